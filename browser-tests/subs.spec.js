import { PHONE, REFUSED, SLOW, button, choose, figure, test } from "./support.js";
import { expect, expectAccessible, expectInView, expectThroughReload } from "./support.js";

const own = (page) => page.locator(".zones .zone").first();
const enemy = (page) => page.locator(".zones .zone").last();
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
  if (opponent !== "Two here") await expect(own(page)).toHaveClass(/arranging/);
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
  await type(page, "b 1", "1c", "d", "1", "e1", "ready");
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
  await expect(page.getByRole("table", { name: "Latest games" })).toContainText(name);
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
  await cell(zone, "B5").click();
  await expectShips(zone, "J1 J2 J3 J4 B5 B6 B7 B8 B9");
  await drag(page, cell(zone, "J2"), cell(zone, "B6"));
  await expect(page.locator(".remark")).toContainText("occupied by a Carrier");
  await expectShips(zone, "J1 J2 J3 J4 B5 B6 B7 B8 B9");

  await cell(zone, "J1").focus();
  for (const key of ["Enter", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expectShips(zone, "I1 I2 I3 I4 B5 B6 B7 B8 B9");
});

test.describe("on a slow line", () => {
  test.use(SLOW);

  test("a fleet outlives hurried clicks, failed requests and a reload, and is confirmed once", async ({
    page,
    network,
  }) => {
    await start(page, { rules: "Salvo", opponent: "Easy" });
    const zone = own(page);
    for (const name of ["A1", "A1", "C1", "C2"]) await cell(zone, name).click();
    await expectShips(zone, "A1 C1 D1 E1 F1 A2 C2 D2 E2 A3 A4 A5");

    // Typing, unlike the mouse, asks for no previews, so the request that fails is the edit's.
    const { failed } = await network.failOnce("**/api/subs/arrange", { arrives: true });
    // Only the last edit gives the expected fleet, so the reload cannot come while some are still to be sent.
    await type(page, "move c2 c8", "turn c8", "undo", "move c8 c9");
    await failed;
    await expectThroughReload(page, () => expectShips(zone, "A1 C1 D1 E1 F1 A2 A3 A4 A5 C9 D9 E9"));

    await button(page, "Place at random").press("Enter");
    await expect(button(page, "Ready")).toBeVisible();
    await expect(button(page, "Place at random")).toBeFocused();
    const fleet = (await shipsIn(zone)).join(" ");
    const lost = network.loseNextMessage();
    await button(page, "Ready").click();
    await lost;
    await expect(page.locator(".notices")).toContainText("connection is lost");
    await expect(page.locator(".notices")).toBeEmpty();
    await button(page, "Ready").dblclick();
    await myShot(page);
    await expect(cell(enemy(page), "A1")).toBeFocused();
    await expectShips(zone, fleet);

    await cell(zone, "J10").click();
    await type(page, "a1 b2 c3 d4 e5");
    await expect(page.locator(".reports")).toContainText("Our volley of 5");
    await expect(cell(enemy(page), "J10")).toHaveText("J10 water");
    await type(page, "surrender");
    await button(page.getByRole("dialog"), "Cancel").click();
    await expect(page.locator(".turn")).toHaveText("Turn 2");
  });
});

test("sonar is offered first, keeps its numbers, and ends with a record and a heat map", async ({ page }) => {
  await page.goto("/subs");
  await expect(page.getByRole("radio", { name: "Sonar" })).toBeChecked();
  await expectInView(page, button(page, "New game"));
  await start(page, { rules: "Sonar", opponent: "Sweep" });
  await type(page, "d5", "e5", "f5", "g5", "h5", "");
  await myShot(page);
  // The hints find five submarines long before `sweep` reaches H5, on turn 40.
  const finale = page.locator(".finale");
  for (let turn = 1; !(await finale.isVisible()); turn++) {
    await button(page, "Hint").press("Enter");
    await enemy(page).locator("[data-best]").press("Enter");
    await expect(
      finale.or(page.getByText(`Turn ${turn + 1}`, { exact: true })).filter({ visible: true }),
    ).toBeVisible();
  }
  await expectThroughReload(page, async () => {
    await expect(cell(own(page), "A1")).toContainText("miss, 7 steps");
    await expect(page.locator(".record")).toHaveText("Ada has won 1 of 1 against sweep.");
    await expect(figure(page, "Hits")).toContainText("5 of");
    await expect(page.locator(".heat [data-shade]")).toHaveCount(5);
  });
  await expectInView(page, page.locator(".record"), button(page, "Play again"), page.locator(".heat table"));
  await expectAccessible(page);
});

test("what a player needs next is in view on every screen", async ({ page }) => {
  await start(page, { rules: "Classic", opponent: "Easy" });
  const needed = (zone) => [page.locator(".status"), zone.locator("table"), page.locator(".turn-controls")];
  await expectInView(page, ...needed(own(page)));
  await type(page, "random", "ready");
  await myShot(page);
  await type(page, "e5");
  await expect(page.locator(".turn")).toHaveText("Turn 2");
  await expectInView(page, ...needed(enemy(page)), page.locator(".reports"));
});

test("two people at one screen never see each other's fleet, even after a reload", async ({ page }) => {
  const ships = page.locator('.plot .hull:not([data-ghost]), [data-symbol="@"]');
  async function takeOver(name, ...lines) {
    await expect(button(page, `I am ${name}`)).toBeEnabled();
    await expect(ships).toHaveCount(0);
    await page.keyboard.press("Enter");
    await type(page, ...lines);
  }
  await start(page, { rules: "Sonar", opponent: "Two here" });
  await takeOver("Ada", ...FIRST_ROW, "ready");
  await takeOver("Admiral", ...LAST_ROW, "ready");
  await takeOver("Ada", "a3");
  await expectThroughReload(page, () => expect(page.locator(".reports")).toContainText("a submarine lies 2 steps"));
  await expectInView(page, button(page, "I am Admiral"), enemy(page).locator("table"));
  await takeOver("Admiral", "resign");
  await expectShips(own(page), LAST_ROW.join(" "));
  await button(page.getByRole("dialog"), "Resign").click();
  await expect(page.locator(".record")).toHaveText("Ada has won 1 of 1 against Admiral.");
  await expect(page.locator(".heat")).toBeEmpty();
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
  await type(page, ...FIRST_ROW, "ready");
  await type(guest, "a1", ...LAST_ROW.slice(1));
  await expect(button(guest, "Ready")).toBeVisible();
  await drag(guest, cell(own(guest), "A1"), cell(own(guest), "A5"));
  await button(guest, "Ready").click();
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
  await button(page, "Accept").click();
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
    await button(page, "Ready").tap();
    await myShot(page);
    await cell(enemy(page), "E5").tap();
    await expect(cell(enemy(page), "E5")).toHaveText("E5 called");
    await expectAccessible(page);

    await page.goto("/");
    await expect(page.getByRole("heading", { name: "Continue a game" })).toBeVisible();
    await expectAccessible(page);
    await page.locator(".saved-games a").tap();
    await expect(cell(enemy(page), "E5")).toHaveText("E5 called");

    await page.goto("/");
    await page.getByRole("button", { name: "Discard" }).tap();
    await button(page.getByRole("dialog"), "Discard").tap();
    await expect(page.locator(".saved-games .saved-game")).toHaveCount(0);
  });
});
