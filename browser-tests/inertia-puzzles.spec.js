import { execFileSync } from "node:child_process";
import {
  PHONE,
  PROGRAM,
  SLOW,
  button,
  choose,
  download,
  expect,
  expectAccessible,
  expectInView,
  expectThroughReload,
  figure,
  test,
  upload,
} from "./support.js";

const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };

const solve = (map) => JSON.parse(execFileSync(PROGRAM, ["inertia", "solve", map, "--json"])).moves;
const stars = (page) => page.locator(".award .stars");
const heading = (page) => page.getByRole("heading", { level: 1 });

async function start(page, address) {
  await page.goto(address);
  await button(page, "Play").click();
  await expect(figure(page, "Moves").first()).toHaveText("0");
}

async function slide(page, moves) {
  for (const move of moves) await page.keyboard.press(KEYS[move]);
}

test.describe("on a slow line", () => {
  test.use(SLOW);

  test("a win in par earns three stars, which are kept, lead on, and go with Forget me", async ({ page, network }) => {
    await network.failOnce("**/api/inertia/packs");
    await start(page, "/inertia");
    await expect(figure(page, "Par")).toHaveText("4");
    await network.failOnce("**/api/inertia/briefing");
    await slide(page, solve("walls-1"));
    await expectThroughReload(page, () => expect(stars(page)).toHaveText("★★★"));
    await expectInView(page, stars(page), button(page, "Next puzzle"));
    await button(page, "Next puzzle").dblclick();
    await expect(heading(page)).toHaveText("Walls 2");
    await button(page, "Hint").click();
    await expect(page.locator(".commentary b")).toContainText("Slide");
    await slide(page, solve("walls-2"));
    await expect(stars(page)).toHaveText("★★☆");

    await page.getByRole("link", { name: "Choose a map" }).click();
    await expect(page.locator(".preview h2")).toHaveText("Walls 3");
    await expect(page.getByRole("radio", { name: "Walls 1 3 stars" })).toBeVisible();
    await expectAccessible(page);
    await page.evaluate(() => fetch("/api/me", { method: "DELETE" }));
    await page.reload();
    await expect(page.getByRole("radio", { name: "Walls 1 0 stars" })).toBeVisible();
  });

  test("today's puzzle has a streak, a line to share, and a scoreboard that others see", async ({ page, visitor }) => {
    await start(page, "/inertia#daily");
    const date = (await heading(page).textContent()).replace("Daily ", "");
    await slide(page, solve(`daily-${date}`));
    await expect(page.getByLabel("Your result, to share")).toHaveValue(new RegExp(`^Wardroom Inertia ${date} ★★★`));
    await page.goto("/");
    await page.getByRole("link", { name: "Today's puzzle" }).click();
    await expect(page.locator(".today")).toContainText("a streak of 1 day");
    const other = await visitor(page.url());
    await expect(other.getByRole("group", { name: "Today's scoreboard" })).toContainText("★★★");
    await expect(other.locator(".today")).not.toContainText("streak");
  });

  test("a random map has its difficulty, is saved and shared, and leads on to another", async ({
    page,
    visitor,
  }, info) => {
    await page.goto("/inertia");
    await button(page, "Random map").click();
    await choose(page, "Difficulty", "Easy");
    await button(page, "Make the map").click();
    await expectThroughReload(page, () => expect(page.locator(".preview")).toContainText("easy"));
    const saving = page.waitForEvent("download");
    const { text } = await download(page, button(page, "Save map"));
    await (await saving).saveAs(info.outputPath("random.game"));
    await button(page, "Share map").click();
    const friend = await visitor(await page.getByLabel("Anybody with this link").inputValue());
    expect((await download(friend, button(friend, "Save map"))).text).toBe(text);

    await button(friend, "Play").click();
    await expect(figure(friend, "Par")).toBeVisible();
    await slide(friend, solve(info.outputPath("random.game")));
    await button(friend, "Another map").click();
    await expect(heading(friend)).toHaveText("Random");
  });

  test("choosing a map offers its unfinished game, and Play means the latest choice", async ({ page }) => {
    await start(page, "/inertia#stops-1");
    await slide(page, solve("stops-1").slice(0, 1));
    await expect(figure(page, "Moves")).toHaveText("1");
    await page.goto("/inertia#stops-1");
    await page.getByRole("link", { name: "Continue" }).click();
    await expect(figure(page, "Moves")).toHaveText("1");
    await page.goto("/inertia");
    await page.getByRole("radio", { name: "Mines 2" }).click();
    await button(page, "Play").click();
    await expect(heading(page)).toHaveText("Mines 2");
  });

  test("a dead end's warning comes even if the line drops, and is in view with the pad and Undo", async ({
    page,
    network,
  }) => {
    await page.goto("/inertia");
    await upload(page, "Open a file", "chute.game", "4\n4\n\nGPWW\nWGWW\nW.WW\n....");
    await expect(page.locator(".preview h2")).toHaveText("Chute");
    await button(page, "Play").click();
    await button(page, "Player 1 down").click();
    await expect(figure(page, "Moves")).toHaveText("1");
    await button(page, "Player 1 right").click();
    await expect(figure(page, "Moves")).toHaveText("2");
    network.dropSockets();
    await expectThroughReload(page, () => expect(page.locator(".commentary b")).toContainText("no longer be won"));
    const needed = [page.locator(".live .map"), page.locator(".commentary b"), page.locator(".pad")];
    await expectInView(page, ...needed, button(page, "Undo"));
  });
});

test("a race's seats are in view in the lobby, and its robot menu leaves the arrows to the game", async ({ page }) => {
  await page.goto("/inertia");
  await page.getByRole("radio", { name: "Four Corners" }).click();
  await choose(page, "Player 4", "Greedy");
  await choose(page, "Robots' pace", "Slow");
  await expectInView(page, page.locator(".seating"), button(page, "Play"));
  await button(page, "Play").click();
  await expectInView(page, page.locator(".live .map"), page.locator(".own .pad"));
  const menu = page.getByLabel("Player 4's robot");
  await menu.focus();
  await page.keyboard.press("ArrowDown");
  await expect(figure(page.locator(".own"), "Moves")).toHaveText("1");
  await expect(menu).toHaveValue("greedy");
});

test("a long route is shown whole", async ({ page }) => {
  await start(page, "/inertia#long-haul");
  await slide(page, solve("long-haul"));
  const route = page.locator(".route span").first();
  await expect(route.locator("svg")).toHaveCount(59);
  await expect(route.locator("svg").last()).toBeInViewport();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap slides towards the finger", async ({ page }) => {
    await start(page, `/inertia#map=${encodeURIComponent("2\n3\n\nP..\n..G")}`);
    const map = page.locator(".live .map");
    const { width, height } = await map.boundingBox();
    await map.tap({ position: { x: width * 0.85, y: height * 0.3 } });
    await expect(figure(page, "Moves")).toHaveText("1");
    await map.tap({ position: { x: width * 0.85, y: height * 0.8 } });
    await expect(page.getByRole("heading", { name: "You win" })).toBeVisible();
  });
});
