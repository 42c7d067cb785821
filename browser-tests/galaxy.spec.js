import { PHONE, REFUSED, button, choose, download, expect, expectAccessible, test, upload } from "./support.js";

const cost = (page) => page.locator(".cost b");
const chance = (page) => page.locator(".chance b");
const press = (page, name) => page.getByRole("button", { name }).first().press("Enter");

test("a fleet is built by keyboard, with its cost, table and odds alive, and is saved and kept", async ({ page }) => {
  await page.goto("/galaxy");
  await press(page, "Start from");
  await press(page, "Empty");
  await expect(cost(page)).toHaveText("0");
  await expect(button(page, "To battle")).toBeDisabled();
  await press(page, "Add a Battleship");
  for (const module of ["Railgun", "Torpedo", "Laser", "Shield Generator"])
    await press(page, new RegExp(`^. ?${module}`));
  await press(page, "Remove Torpedo");
  await press(page, "One more B RLS");
  await expect(cost(page)).toHaveText("16");
  await expect(page.getByRole("row", { name: "Battleship" })).toContainText("1,500");
  await expect(chance(page)).toHaveText("0%");
  await expectAccessible(page);
  expect(await download(page, button(page, "Save"))).toEqual({ name: "my-fleet.txt", text: "B RLS\nB RLS\n" });

  await upload(page, "Enemy from a file", "lone.txt", "F R");
  await expect(chance(page)).toHaveText("100%");
  await press(page, "Fill");
  await expect(cost(page)).toHaveText("96");
  await press(page, "Undo");
  await expect(cost(page)).toHaveText("16");
  await page.reload();
  await expect(cost(page)).toHaveText("16");
});

test("a fleet file with a mistake is refused with its line, and the fleet stays", async ({ page, consoleErrors }) => {
  consoleErrors.excused.push(REFUSED);
  await page.goto("/galaxy");
  await upload(page, "Open", "pair.txt", "# two\r\nfighter t\r\nD, R L P");
  await expect(cost(page)).toHaveText("3");
  await upload(page, "Open", "typo.txt", "F T\nF Q");
  await expect(page.locator("#toast")).toContainText("In typo.txt, line 2");
  await expect(cost(page)).toHaveText("3");
});

test("a battle plays to its end and is explained, scrubbed, saved and shared @firefox", async ({
  page,
  visitor,
  browserName,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("/galaxy");
  await upload(page, "Open", "picket.txt", "D RLS\nF T");
  await expect(cost(page)).toHaveText("3");
  await button(page, "To battle").click();
  await expect(page.getByRole("img", { name: "Hit points through the battle" })).toBeVisible();
  await page.keyboard.press("6");
  await expect(page.getByRole("heading", { name: "What decided it" })).toBeVisible();
  const result = await page.locator(".caption").textContent();
  expect(result).toContain("balanced wins");
  await expectAccessible(page);
  await page.getByLabel("Time line").fill("0");
  await expect(page.locator(".caption")).toContainText("Before the battle");

  // Firefox ESR does not tell Playwright of a download.
  if (browserName === "firefox") return;
  const replay = await download(page, button(page, "Save"));
  await button(page, "Share").click();
  const friend = await visitor(await page.getByLabel("Anybody with this link").inputValue());
  await button(friend, "Go to the end").click();
  await expect(friend.locator(".caption")).toHaveText(result);
  await friend.goto("/replays");
  await upload(friend, "Open a replay", replay.name, replay.text);
  await button(friend, "Go to the end").click();
  await expect(friend.locator(".caption")).toHaveText(result);

  await button(page, "Close").click();
  await page.goBack();
  await expect(cost(page)).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a counter is found that beats the enemy", async ({ page }) => {
    await page.goto("/galaxy");
    await upload(page, "Open", "one.txt", "F R");
    await choose(page, "Enemy", "Wolfpack");
    await expect(chance(page)).toHaveText("0%");
    await button(page, "Find a counter").tap();
    await button(page, "See the fleet").tap({ timeout: 60_000 });
    await expect(chance(page)).not.toHaveText("0%");
    await expectAccessible(page);
    await button(page, "To battle").tap();
    await expect(page.locator(".caption")).toContainText("Before the battle");
    await expectAccessible(page);
  });
});
