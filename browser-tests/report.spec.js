import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PROGRAM, button, expect, expectAccessible, test } from "./support.js";

const FLEETS = { heavy: "B RRLLSSA\n", light: "F R\n" };

/** Returns the contest's folder. */
function holdContest(server) {
  const [entries, out] = [join(server.home, "entries"), join(server.home, "contest")];
  for (const [name, fleet] of Object.entries(FLEETS)) {
    mkdirSync(join(entries, name, "fleets"), { recursive: true });
    writeFileSync(join(entries, name, "fleets", "student.txt"), fleet);
  }
  // No entry has a computer, so there is no code to confine.
  const args = ["contest", "galaxy", entries, "--out", out, "--seed", "1", "--playoff", "2", "--no-sandbox"];
  execFileSync(PROGRAM, args, { env: { ...process.env, WARDROOM_HOME: server.home }, stdio: "pipe" });
  return out;
}

test("a contest's report plays its replays from disk, and a game with no drawing is shown by its captions", async ({
  page,
  server,
}) => {
  const out = holdContest(server);
  await page.goto(pathToFileURL(join(out, "public", "index.html")).href);
  await expectAccessible(page);
  await page.getByRole("link", { name: "heavy" }).first().click();
  await page.getByRole("link", { name: "Watch" }).first().click();
  await button(page, "Go to the end").click();
  await expect(page.locator(".caption")).toContainText("wins after");
  await expect(page.getByRole("heading", { name: "What decided it" })).toBeVisible();

  const detail = {
    game: "nim",
    players: ["a", "b"],
    frames: [{}, {}],
    captions: ["3 left.", "a wins."],
    faults: [],
  };
  await page.evaluate((detail) => document.dispatchEvent(new CustomEvent("wardroom-film", { detail })), detail);
  await expect(page.locator(".caption")).toHaveText("3 left.");
  await button(page, "Step forward").click();
  await expect(page.locator(".caption")).toHaveText("a wins.");
});

test("the projector's page gives nothing away, and Space takes it from the last entry to the champion", async ({
  page,
  server,
}) => {
  await page.goto(pathToFileURL(join(holdContest(server), "public", "projector.html")).href);
  const shown = () => page.locator("main").innerText();
  const next = () => page.keyboard.press("Space");
  expect(await shown()).not.toMatch(/heavy|light/);
  await next();
  await next();
  expect(await shown()).toContain("light");
  expect(await shown()).not.toContain("heavy");
  await next();
  await page.reload();
  expect(await shown()).toContain("heavy");
  await next();
  await expect(page.locator(".tie b:visible")).toHaveCount(0);
  await next();
  await expect(page.locator(".caption")).toContainText("heavy has 1 ship");
  await next();
  await expect(page.locator(".tie b:visible")).toHaveText(["4", "0"]);
  await next();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("heavy");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("heading", { name: "The playoff" })).toBeVisible();
});
