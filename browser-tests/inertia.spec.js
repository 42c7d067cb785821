import { PHONE, REFUSED, button, choose, expect, expectAccessible, figure, game, test, upload } from "./support.js";

/** Up is a mine, and right then down wins. */
const CORNER = game(3, "M..", "PG.", "W.G");
const RACE = game("", "PGG.", "WWW.", "P.G.");

const player = (page, number) => page.getByRole("region", { name: `Player ${number}` });

async function openMap(page, name, contents) {
  await page.goto("/inertia");
  await upload(page, "Open a file", `${name}.game`, contents);
  await expect(page.locator(".preview h2")).toHaveText(name);
}

async function play(page) {
  await button(page, "Play").click();
  await expect(player(page, 1)).toBeVisible();
}

async function openId(page, id) {
  await page.goto("/inertia");
  await button(page, "Tatham ID").click();
  await page.getByLabel("Game ID").fill(id);
  await button(page, "Open").click();
}

test("a map from a file is won by keyboard, with a death, an undo, a reload and a hint, and is replayed @firefox", async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await openMap(page, "Corner", Buffer.from(`\ufeff${CORNER.replaceAll("\n", "\r\n")}`, "utf16le"));
  await play(page);
  await page.keyboard.press("ArrowUp");
  await expect(figure(page, "Lives")).toHaveText("2");
  await page.keyboard.press("ArrowRight");
  await expect(figure(page, "Gems")).toHaveText("1");
  await page.keyboard.press("u");
  await expect(figure(page, "Gems")).toHaveText("0");

  await page.reload();
  await expect(figure(page, "Undos")).toHaveText("1");
  await page.getByText("The board in words").click();
  await expect(page.getByText("Row 2: player 1, gem, floor.")).toBeVisible();
  await page.keyboard.press("h");
  await expect(page.locator(".commentary b")).toContainText("right");
  await expectAccessible(page);
  await page.keyboard.press("d");
  await page.keyboard.press("s");
  await expect(page.getByRole("heading", { name: "You win with 19 points!" })).toBeVisible();
  const bestRoute = page.getByRole("img", { name: "right, down", exact: true });
  await expect(button(page, "Show the best route")).toBeVisible();
  await expect(bestRoute).toBeHidden();
  await page.keyboard.press("h");
  await button(page.getByRole("dialog"), "Show the best route").click();
  await expect(bestRoute).toBeVisible();

  await page.getByRole("link", { name: "Replay", exact: true }).click();
  await expect(page.locator(".caption")).toContainText("You win with 19 points!");
});

test("a slide that leaves a gem out of reach brings a warning, an undo ends it, and N deals a new map", async ({
  page,
}) => {
  await openMap(page, "Chute", game("", "GPWW", "WGWW", "W.WW", "...."));
  await play(page);
  await button(page, "Player 1 down").click();
  await button(page, "Player 1 right").click();
  await expect(page.locator(".commentary")).toContainText("can no longer be won");
  await button(page, "Undo").click();
  await expect(page.locator(".commentary")).not.toContainText("can no longer be won");
  await page.keyboard.press("n");
  await button(page.getByRole("dialog"), "New map").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Random");
});

test("a robot's switch turns the buttons off, and robots play to the end", async ({ page }) => {
  await page.goto("/inertia");
  await page.getByRole("radio", { name: "Duel" }).check();
  await choose(page, "Player 2", "Here");
  await choose(page, "Robots' pace", "Flat out");
  await expectAccessible(page);
  await play(page);
  const [robot, arrow] = [player(page, 1).getByRole("switch"), button(page, "Player 1 down")];
  await player(page, 1).getByRole("combobox").selectOption("random");
  await robot.click();
  await expect(arrow).toBeDisabled();
  await robot.click();
  await expect(arrow).toBeEnabled();
  // With robots in both seats the game must end, if only by adjudication.
  await robot.click();
  await player(page, 2).getByRole("switch").click();
  await expect(page.locator(".finale h2")).toBeVisible({ timeout: 60_000 });
});

test("two browsers race on one board, and neither has the other's buttons", async ({ page, visitor }) => {
  await openMap(page, "Race", RACE);
  await choose(page, "Player 2", "Friend");
  await play(page);
  const guest = await visitor(await page.getByLabel("Send this invitation").inputValue());
  await button(guest, "Take the seat").click();
  await expect(button(guest, "Player 2 right")).toBeEnabled();
  await expect(button(guest, "Player 1 right")).toBeHidden();
  for (const racer of [page, guest]) await expect(racer.getByRole("timer")).toBeHidden();
  await guest.keyboard.press("ArrowRight");
  await expect(figure(player(page, 2), "Gems")).toHaveText("1");
  await button(page, "Player 1 right").click();
  await expect(guest.getByRole("heading", { name: "Commander (player 1) wins with 31 points!" })).toBeVisible();
});

test("a map with a mistake is refused with its file and line", async ({ page, consoleErrors }) => {
  consoleErrors.excused.push(REFUSED);
  await page.goto("/inertia");
  await upload(page, "Open a file", "short.game", game("", "PG.", ".."));
  await expect(page.locator("#toast")).toContainText("In short.game, line 5");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a Tatham board is won by a diagonal swipe", async ({ page }) => {
    await openId(page, "3x3:Sbbbgbbbb");
    await expect(page.locator(".preview")).toContainText("3×3");
    await play(page);
    await expect(button(page, "Player 1 down-right")).toBeVisible();
    await expectAccessible(page);
    const { x, y } = await page.locator(".map").boundingBox();
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 40, y: y + 40 }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 120, y: y + 130 }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(page.getByRole("heading", { name: "You win" })).toBeVisible();
  });
});
