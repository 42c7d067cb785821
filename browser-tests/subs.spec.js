import { PHONE, REFUSED, button, choose, expect, expectAccessible, test } from "./support.js";

const own = (page) => page.locator(".zone").first();
const enemy = (page) => page.locator(".zone").last();
const cell = (zone, name) => zone.locator(`[data-cell="${name}"]`);
const shipsIn = (zone) => zone.locator('[data-symbol="@"]').evaluateAll((cells) => cells.map((it) => it.dataset.cell));
const expectShips = (zone, cells) => expect.poll(async () => (await shipsIn(zone)).join(" ")).toBe(cells);

const FIRST_ROW = ["A1", "B1", "C1", "D1", "E1"];
const LAST_ROW = ["A5", "B5", "C5", "D5", "E5"];

async function start(page, { name = "Ada", rules = "Domination", opponent }) {
  await page.goto("/subs");
  await page.getByLabel("Your name").fill(name);
  await choose(page, "Rules", rules);
  await choose(page, "Opponent", opponent);
  await choose(page, "Pace", "Quick");
  await button(page, "New game").click();
  await expect(own(page)).toBeVisible();
}

async function type(page, ...lines) {
  for (const line of lines) await page.keyboard.type(`${line}\n`);
}

const myShot = (page) => expect(enemy(page)).toHaveClass(/aiming/);

async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  await to.hover();
  await page.mouse.up();
}

test("a game is played to its end by keyboard, through a reload, and is scored until I am forgotten @firefox", async ({
  page,
}) => {
  const name = "<b>Ada</b>";
  await start(page, { name, opponent: "Sweep" });
  await type(page, "a1", "a1");
  await expect(page.locator(".remark")).toContainText("A1");
  await type(page, "b 1", "1c", "d", "1", "e1");
  await myShot(page);

  await type(page, "hint");
  await expect(enemy(page).locator("[data-best]")).toHaveCount(1);
  await expectAccessible(page);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(cell(own(page), "A1")).toHaveText("A1 sunk");
  await expect(cell(enemy(page), "B1")).toHaveText(/miss|sunk/);

  await page.reload();
  await expectShips(own(page), "B1 C1 D1 E1");
  // `sweep` fires in reading order, so it wins on turn 5 unless these five shots all hit: once in 658,008 games.
  for (const [turn, target] of LAST_ROW.slice(1).entries()) {
    await expect(page.locator(".turn")).toHaveText(`Turn ${turn + 2}`);
    await type(page, target);
  }
  await expect(page.getByRole("heading", { name: "Defeat" })).toBeFocused();
  await expect(enemy(page).locator(".plot .hull")).toHaveCount(5);
  await expect(page.getByRole("table", { name: "Latest games" })).toContainText(`${name} assisted`);
  await expectAccessible(page);

  await page.goto("/scores");
  await expect(page.getByRole("main")).toContainText(name);
  await button(page, "Forget me").click();
  await button(page.getByRole("dialog"), "Forget me").click();
  await expect(page.getByRole("main")).not.toContainText(name);
});

test("ships are dragged and turned, and one that would not fit goes back", async ({ page }) => {
  await start(page, { rules: "Classic", opponent: "Normal" });
  const zone = own(page);
  await drag(page, page.locator(".dock"), cell(zone, "B2"));
  await expectShips(zone, "B2 C2 D2 E2 F2");
  await button(page, "Turn").click();
  await cell(zone, "J1").click();
  await expectShips(zone, "J1 B2 C2 D2 E2 F2 J2 J3 J4");

  await drag(page, cell(zone, "C2"), cell(zone, "C5"));
  await expectShips(zone, "J1 J2 J3 J4 B5 C5 D5 E5 F5");
  await cell(zone, "D5").click();
  await expectShips(zone, "J1 J2 J3 J4 B5 B6 B7 B8 B9");
  await cell(zone, "J2").click();
  await expect(page.locator(".remark")).toContainText("Battleship");
  await expectShips(zone, "J1 J2 J3 J4 B5 B6 B7 B8 B9");
});

test("two friends play to the end through a restart of the server, and a watcher sees no ship", async ({
  page,
  visitor,
  server,
  consoleErrors,
}) => {
  consoleErrors.excused.push(/WebSocket connection .* failed/);
  await start(page, { name: "Host", opponent: "A friend" });
  const guest = await visitor(await page.getByLabel("Send this invitation").inputValue());
  await guest.getByLabel("Your name").fill("Guest");
  await button(guest, "Take the seat").click();
  await expect(enemy(page).getByRole("heading")).toHaveText("Enemy: Guest");
  await expect(guest.locator(".prompt")).toBeVisible();
  await type(page, ...FIRST_ROW);
  await type(guest, ...LAST_ROW);
  await myShot(page);

  const watcher = await visitor(page.url());
  await expect(watcher.getByText("You are watching.")).toBeVisible();
  await expect(watcher.locator(".turn")).toHaveText("Turn 1");
  await expect(watcher.locator('.plot .hull, [data-symbol="@"]')).toHaveCount(0);

  await server.restart();
  await guest.reload();
  await expectShips(own(guest), LAST_ROW.join(" "));
  await expect(page.locator(".notices")).toBeEmpty();
  for (const [turn, target] of LAST_ROW.entries()) {
    await myShot(page);
    await cell(enemy(page), target).click();
    if (turn === 4) break;
    await myShot(guest);
    await cell(enemy(guest), target).click();
    await expect(cell(own(page), target)).toHaveText(`${target} miss`);
  }
  await expect(page.getByRole("heading", { name: "Victory" })).toBeVisible();
  await expect(guest.getByRole("heading", { name: "Defeat" })).toBeVisible();
  await expectShips(own(watcher), FIRST_ROW.join(" "));

  await button(guest, "Play again").click();
  await expect(page.locator(".turn")).toHaveText("Placing");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a fleet that cannot fit is refused, and a game is played by tapping and continued from home", async ({
    page,
    consoleErrors,
  }) => {
    consoleErrors.excused.push(REFUSED);
    await page.goto("/subs");
    await expectAccessible(page);
    await button(page, "How to play").tap();
    await expect(page.getByRole("dialog")).toContainText("Your mission");
    await button(page, "Close").tap();
    await choose(page, "Rules", "Classic");
    for (let step = 0; step < 9; step++) await button(page, "Rows: less").tap();
    await button(page, "New game").tap();
    await expect(page.locator("#toast")).toContainText("10x1");

    await start(page, { rules: "Salvo", opponent: "Hard" });
    await cell(own(page), "A1").tap();
    await expectShips(own(page), FIRST_ROW.join(" "));
    await button(page, "Place at random").tap();
    await myShot(page);
    await cell(enemy(page), "E5").tap();
    await expect(cell(enemy(page), "E5")).toHaveText("E5 called");
    await expectAccessible(page);

    await page.goto("/");
    await expect(page.getByRole("heading", { name: "Continue a game" })).toBeVisible();
    await expectAccessible(page);
    await page.locator(".saved-game a").tap();
    await expect(cell(enemy(page), "E5")).toHaveText("E5 called");

    await page.goto("/");
    await page.getByRole("button", { name: "Discard" }).tap();
    await button(page.getByRole("dialog"), "Discard").tap();
    await expect(page.locator(".saved-game")).toHaveCount(0);
  });
});
