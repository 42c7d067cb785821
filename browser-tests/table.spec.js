// A table's life, and what all the pages share, on a slow line.

import { SLOW, button, expect, expectAccessible, expectInView, expectThroughReload, figure, test } from "./support.js";

test.use(SLOW);

const ME = { kind: "me", name: "Ada" };
const GUEST = { kind: "guest" };
/** Two players, and one gem that the first takes by sliding right. */
const SPRINT = "2\n3\n\nPGS\nP..";
/** Three lanes, each with a gem at its far end. */
const LANES = "5\n6\n\nPSSSSG\nSWWWWW\nPSSSSG\nSWWWWW\nPSSSSG";

const notices = (page) => page.locator(".notices");
const moves = (page, seat) => figure(page, "Moves").nth(seat);

async function openTable(page, text, seats, interval_ms = 10_000) {
  const data = { game: "inertia", terms: { file: { path: "test.game", text } }, seats, interval_ms };
  const { link } = await (await page.request.post("/api/tables", { data })).json();
  return `/table/${link}`;
}

/** Opens a table, and seats Bo in its open seat. */
async function withFriend(page, visitor, text, seats) {
  await page.goto(await openTable(page, text, seats));
  const friend = await visitor(await page.getByLabel("Send this invitation").inputValue());
  await friend.getByLabel("Your name").fill("Bo");
  await button(friend, "Take the seat").click();
  await expect(page.getByRole("timer")).toBeVisible();
  await expect(page.getByRole("timer")).toBeHidden();
  return friend;
}

test("a rematch is an offer, which can be declined, outlives a restart, and takes both to one table", async ({
  page,
  visitor,
  server,
  consoleErrors,
}) => {
  consoleErrors.excused.push(/WebSocket connection .* failed/);
  const friend = await withFriend(page, visitor, SPRINT, [ME, GUEST]);
  const first = page.url();
  await page.keyboard.press("ArrowRight");
  await expect(friend.getByRole("heading", { name: /^Ada wins/ })).toBeVisible();
  await expect(page.getByRole("group", { name: "Records" }).locator("[aria-current]")).toHaveCount(2);
  await button(page, "Play again").click();
  await button(friend, "Decline").click();
  await expect(notices(page)).toBeEmpty();
  await button(page, "Play again").click();
  await expect(notices(page)).toContainText("Waiting for Bo");
  await server.restart();
  await friend.reload();
  await expect(notices(friend)).toContainText("Ada would like to play again");
  await expectAccessible(friend);
  await expect(notices(page)).toContainText("Waiting for Bo");
  await button(friend, "Accept").click();
  await expect(friend).not.toHaveURL(first);
  await expect(page).toHaveURL(friend.url());
});

test("a race pauses for a friend who is gone, and a friend who has left can be played on without", async ({
  page,
  visitor,
}) => {
  const friend = await withFriend(page, visitor, LANES, [ME, GUEST, { kind: "robot", robot: "greedy" }]);
  await expect(page.getByRole("switch")).toHaveCount(1);
  await friend.goto(new URL("/", page.url()).href);
  await expectThroughReload(page, () => expect(notices(page)).toContainText("paused until Bo is back"));
  await expectInView(page, button(page, "Play on"));
  await friend.getByRole("button", { name: /^Discard/ }).click();
  await button(friend, "Discard").click();
  await expect(notices(page)).toContainText("Bo has left");
  await button(page, "Play on").click();
  await expect(notices(page)).toBeEmpty();
  await page.keyboard.press("ArrowRight");
  await expect(moves(page, 0)).toHaveText("1");
});

test("robots wait behind the help, and each person at one keyboard keeps their keys", async ({ page }) => {
  await page.goto(await openTable(page, LANES, [ME, { ...ME, name: "Bo" }, { kind: "robot", robot: "greedy" }]));
  await page.getByRole("switch").first().click();
  await expect(page.getByRole("switch").first()).toBeChecked();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("d");
  await button(page, "How to play").click();
  await expect(notices(page)).toContainText("The race is paused");
  await expect(moves(page, 1)).toHaveText("1");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("timer")).toBeVisible();
});

test("an invitation is not spoilt without a question, and offers its seat to a tab that is watching", async ({
  page,
  visitor,
}) => {
  await page.goto(await openTable(page, SPRINT, [ME, GUEST]));
  await expect(page.getByText("works only on this computer")).toBeVisible();
  await expect(button(page, "Start again")).toBeHidden();
  for (const control of [button(page, "New map"), page.getByRole("switch").last()]) {
    await control.click();
    await expect(page.getByRole("dialog")).toContainText("The invitation will no longer");
    await button(page, "Cancel").click();
  }
  const watcher = await visitor(page.url());
  await expect(notices(watcher)).toHaveText("You are watching.");
  await watcher.goto(await page.getByLabel("Send this invitation").inputValue());
  await expect(button(watcher, "Take the seat")).toBeVisible();
});

test("a double click acts once, a failed request can be made again, and a slow one is shown", async ({
  page,
  network,
}) => {
  await page.goto("/subs");
  const play = page.locator("main button.primary").first();
  await network.failOnce("**/api/tables");
  await play.click();
  await expect(page.locator("#toast")).toContainText("does not answer");
  let release;
  await page.route("**/api/tables", (route) => (release = () => route.continue()));
  await play.dblclick();
  await expect(page.getByText("Waiting for the server…")).toBeVisible();
  await release();
  await button(page, "Share").dblclick();
  await expect(page.getByRole("dialog")).toHaveCount(1);
  expect((await (await page.request.get("/api/me")).json()).games).toHaveLength(1);
});

test("the home page reaches every open game, and a long name leaves the scores in view", async ({ page }) => {
  for (let game = 0; game < 13; game++) await openTable(page, SPRINT, [ME, GUEST]);
  await page.goto("/");
  await button(page, "Show all 13").click();
  await expect(page.getByRole("button", { name: /^Discard/ })).toHaveCount(13);

  await page.goto(await openTable(page, "1\n2\n\nPG", [{ ...ME, name: "W".repeat(40) }]));
  await button(page, "Player 1 right").click();
  await expect(page.getByRole("group", { name: "Records" })).toBeVisible();
  await page.goto("/scores");
  await page.getByRole("radio", { name: "Inertia" }).check();
  await expectInView(page, page.getByRole("columnheader", { name: "Quickest win" }));
});

test("a dropped folder is called a folder", async ({ page, server }) => {
  await page.goto("/replays");
  await expect(button(page, "Open a replay")).toBeVisible();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [server.home], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await expect(page.locator("#toast")).toContainText("is a folder");
});
