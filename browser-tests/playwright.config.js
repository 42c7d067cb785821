import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

const chromium = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
if (!chromium) throw new Error("There is no Chromium on the PATH. Install it, or name it in CHROMIUM.");
const firefox = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

/** Playwright turns off updates and reports. These end the rest of Firefox's own traffic. */
const OFFLINE = {
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
};

const projects = [{ name: "chromium", use: { launchOptions: { executablePath: chromium, args: ["--disable-gpu"] } } }];
if (firefox) {
  // This channel drives an ordinary Firefox over WebDriver BiDi, in place of Playwright's own build.
  const launchOptions = { executablePath: firefox, firefoxUserPrefs: OFFLINE };
  // Playwright is held at 1.64, since later ones start by sending a command that Firefox ESR 153 does not know.
  const use = { browserName: "firefox", channel: "moz-firefox", launchOptions };
  // It plays one whole game of each kind: the tests whose titles end with the tag.
  projects.push({ name: "firefox", grep: /@firefox/, use });
}

export default defineConfig({
  projects,
  // Most of a test is spent waiting. Each worker has a server of its own.
  workers: 3,
  forbidOnly: true,
  reporter: "list",
  outputDir: "test-results",
  // Generous, so that a loaded machine fails nothing.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
  },
});
