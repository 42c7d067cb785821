// The server under test, the network before it, and visitors whose console errors fail the test.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { relay } from "./network.js";

export { expect };

export const PROGRAM = resolve(import.meta.dirname, "..", process.env.WARDROOM_BIN ?? "target/debug/wardroom");
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

/** `test.use(SLOW)` makes every request and every message on a socket take 150 ms longer to be answered. */
export const SLOW = { latency: 150 };

/** A phone upright, a phone on its side, and a small laptop. */
const SCREENS = [
  { width: 390, height: 720 },
  { width: 720, height: 390 },
  { width: 1366, height: 650 },
];

/** What Chromium logs by itself when the server refuses a request. */
export const REFUSED = /Failed to load resource: the server responded with a status of 4/;

const serve = (home, port) => startServer(["serve", "--host", "127.0.0.1", "--port", port], { WARDROOM_HOME: home });

/** Runs the program until it says where it listens. */
export async function startServer(args, env = {}) {
  const child = spawn(PROGRAM, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] });
  const url = await new Promise((found, failed) => {
    let said = "";
    child.stdout.on("data", (more) => {
      said += more;
      const address = said.match(/http:\/\/[\w.]+:\d+(?=\D)/);
      if (address) found(address[0]);
    });
    child.on("error", failed).on("exit", () => failed(new Error(`the server ended, having said: ${said}`)));
  });
  return { url, stop: () => child.kill() && once(child, "exit") };
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const home = await mkdtemp(join(tmpdir(), "wardroom-"));
      let running = await serve(home, "0");
      const { url } = running;
      async function restart() {
        await running.stop();
        running = await serve(home, new URL(url).port);
      }
      await use({ url, home, restart });
      await running.stop();
      await rm(home, { recursive: true });
    },
    { scope: "worker" },
  ],

  latency: [0, { option: true }],

  line: async ({ server, latency }, use) => {
    const line = await relay(server.url, latency);
    await use(line);
    line.close();
  },

  baseURL: ({ line }, use) => use(line.url),

  /** Breaks the connection in the ways of `network.js`, or fails one request. The browser may complain of either. */
  network: async ({ line, context, consoleErrors }, use) => {
    consoleErrors.excused.push(/WebSocket connection .* failed/, /net::ERR_CONNECTION_RESET/);
    /**
     * Fails the next request whose URL matches `pattern`, and no other. If it `arrives`, only its answer is lost.
     * Await `failed` in what this returns, to be sure that there was such a request.
     */
    async function failOnce(pattern, { arrives = false } = {}) {
      let done;
      const failed = new Promise((resolve) => (done = resolve));
      async function fail(route) {
        if (arrives) await route.fetch();
        await route.abort("connectionreset");
        done();
      }
      await context.route(pattern, fail, { times: 1 });
      return { failed };
    }
    await use({ failOnce, dropSockets: line.dropSockets, loseNextMessage: line.loseNextMessage });
  },

  /** A test that provokes console errors names them in `excused`. */
  consoleErrors: async ({ context }, use) => {
    const [errors, excused] = [[], []];
    const watch = (context) => {
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(String(error.error().stack)));
    };
    watch(context);
    await use({ watch, excused });
    expect(errors.filter((error) => !excused.some((pattern) => pattern.test(error)))).toEqual([]);
  },

  page: ({ page, consoleErrors }, use) => use(consoleErrors && page),

  /** Opens a page as somebody else, in a browser profile of their own. */
  visitor: async ({ browser, consoleErrors }, use) => {
    const contexts = [];
    await use(async (url) => {
      const context = await browser.newContext();
      contexts.push(context);
      consoleErrors.watch(context);
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** Checks the page with axe, and that nothing sticks out sideways. */
export async function expectAccessible(page) {
  // Preloading would copy the stylesheets inline, which the Content-Security-Policy forbids.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ preload: false, resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
}

/** Makes the same checks before a reload and after it. */
export async function expectThroughReload(page, check) {
  await check();
  await page.reload();
  await check();
}

/** Checks that on each of the `SCREENS` all of these are wholly in view, with the page scrolled to its top. */
export async function expectInView(page, ...locators) {
  const usual = page.viewportSize();
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await page.evaluate(() => scrollTo(0, 0));
    for (const locator of locators) {
      await expect(locator, `${locator} at ${screen.width}x${screen.height}`).toBeInViewport({ ratio: 0.99 });
    }
  }
  await page.setViewportSize(usual);
}

/** The text of an Inertia map's file. */
export const game = (lives, ...rows) => [rows.length, rows[0].length, lives, ...rows, ""].join("\n");

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const choose = (scope, group, name) =>
  scope.getByRole("group", { name: group, exact: true }).getByRole("radio", { name, exact: true }).check();

/** The figure with this name, on a panel of figures. */
export const figure = (scope, name) => scope.locator(`dt:text-is("${name}") + dd`);

export async function upload(page, label, name, contents) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, label).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
}

export async function download(page, control) {
  const started = page.waitForEvent("download");
  await control.click();
  const file = await started;
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}
