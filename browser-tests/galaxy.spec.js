import {
  PHONE,
  REFUSED,
  SLOW,
  button,
  download,
  expect,
  expectAccessible,
  expectInView,
  expectThroughReload,
  test,
  upload,
} from "./support.js";

const cost = (page) => page.locator(".cost b");
const chance = (page) => page.locator(".chance b");
const press = (page, name) => page.getByRole("button", { name }).first().press("Enter");
const fleetName = (page) => page.getByLabel("The fleet's name");
const enemy = (page) => page.getByRole("combobox", { name: "The enemy" });
const problem = (page) => page.getByRole("alert");
const decided = (page) => page.getByRole("heading", { name: "What decided it" });
const MODULES = { R: "Railgun", L: "Laser", T: "Torpedo", A: "Tritanium Armor", P: "Point Defense" };

/** Adds a row and fits it out, as fast as the page lets a player. */
async function build(page, hull, letters) {
  await press(page, `Add a ${hull}`);
  for (const letter of letters) await press(page, new RegExp(`^${letter} ?${MODULES[letter]}`));
}

/** Opens the shipyard with this fleet. */
async function openWith(page, name, ships) {
  await page.goto("/galaxy");
  await upload(page, "Open", `${name}.txt`, ships);
  await expect(fleetName(page)).toHaveValue(name);
}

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

test("a fleet file's mistake is shown with its line until it is mended", async ({ page, consoleErrors }) => {
  consoleErrors.excused.push(REFUSED);
  await openWith(page, "pair", "# two\r\nfighter t\r\nD, R L P");
  await upload(page, "Open", "typo.txt", "F T\nF Q");
  await expect(problem(page)).toContainText(/In typo.txt, line 2.*F Q/);
  await expect(cost(page)).toHaveText("3");
  await upload(page, "Open", "typo.txt", "F T\nF R");
  await expect(cost(page)).toHaveText("2");
  await expect(problem(page)).toBeEmpty();
});

test("the fleet that the first release kept is in the list", async ({ page }) => {
  await page.goto("/");
  await page.evaluate(() => localStorage.setItem("wardroom.galaxy", '{"draft":{"name":"old","ships":["C RL"]}}'));
  await page.goto("/galaxy");
  await expectThroughReload(page, () => expect(fleetName(page)).toHaveValue("old"));
});

test("what a player needs next is in view on every screen", async ({ page }) => {
  await page.goto("/galaxy");
  await expectInView(page, button(page, "To battle"), enemy(page), chance(page));
  await button(page, "To battle").click();
  await button(page, "Go to the end").click();
  await expectInView(page, button(page, "Play"), decided(page), page.locator(".decided li").first());
  await page.goto("/galaxy/campaign/hammer-and-anvil");
  await expectInView(page, button(page, "To battle"), page.locator(".enemy-ships"));
});

test.describe("on a slow line", () => {
  test.use(SLOW);

  test("quick clicks go to the new row, and Save has the name that was just typed", async ({ page }) => {
    await openWith(page, "ten", "D RR\n".repeat(10));
    await build(page, "Destroyer", "RRP");
    await fleetName(page).fill("student.txt");
    const file = await download(page, button(page, "Save"));
    expect(file).toEqual({ name: "student.txt", text: `${"D RR\n".repeat(10)}D RRP\n` });
  });

  test("a request that fails on loading or during Undo loses nothing", async ({ page, network }) => {
    await openWith(page, "mine", "C RL");
    await press(page, "Fill");
    await expect(cost(page)).toHaveText("100");
    await network.failOnce("**/api/galaxy/shipyard");
    await page.reload();
    await button(page, "Try again").click();
    await expect(cost(page)).toHaveText("100");

    await network.failOnce("**/api/galaxy/shipyard", { arrives: true });
    await press(page, "Undo");
    await expect(button(page, "Try again")).toBeVisible();
    await expectThroughReload(page, () => expect(cost(page)).toHaveText("100"));
    await press(page, "Undo");
    await expectThroughReload(page, () => expect(cost(page)).toHaveText("4"));
  });

  test("two tabs keep both their fleets, and a deleted one comes back", async ({ page, context }) => {
    await openWith(page, "first", "F R");
    const other = await context.newPage();
    await openWith(other, "second", "D T");
    await Promise.all([press(page, "One more F R"), press(other, "One more D T")]);
    await expect(cost(other)).toHaveText("4");
    await expect(cost(page)).toHaveText("2");
    await expectThroughReload(page, () => expect(fleetName(page)).toHaveValue("first"));
    await press(page, "My fleets");
    await expect(page.getByRole("dialog")).toContainText(/first2 F R.*second2 D T/);
    await expectAccessible(page);
    await press(page, "Delete first");
    await expect(fleetName(page)).toHaveValue("second");
    await press(page, "Undo");
    await expect(fleetName(page)).toHaveValue("first");
  });

  test("odds that cannot be had are not the last enemy's, and a mix can be the enemy", async ({ page, network }) => {
    await openWith(page, "mine", "D RLE\nD RLE");
    await upload(page, "Enemy from a file", "few.mix", "[one] 1\nF R\n[two] 3\nF L");
    await expect(chance(page)).toHaveText("100%");
    await network.failOnce("**/api/galaxy/odds");
    await enemy(page).selectOption("swarm");
    await expect(button(page, "Ask again")).toBeVisible();
    await expect(chance(page)).toHaveCount(0);
    await button(page, "Ask again").click();
    await expectThroughReload(page, () => expect(chance(page)).toHaveText("0%"));
  });

  test("a double click fights one battle, which a reload keeps, and wrecks have no shields", async ({ page }) => {
    await openWith(page, "mine", "D TTE\n".repeat(4));
    await upload(page, "Enemy from a file", "shielded.txt", "C RSS");
    await expect(chance(page)).toHaveText("100%");
    const asked = [];
    page.on("request", (request) => request.url().endsWith("/battle") && asked.push(request));
    await button(page, "To battle").dblclick();
    await button(page, "Go to the end").click();
    await expect(page.locator(".caption")).toContainText("You win");
    await expect(page.locator(".fleet-figures.right .layers")).toHaveText("Shields0Armor0Hull0");
    expect(asked).toHaveLength(1);
    const account = await page.locator(".why").textContent();
    await page.reload();
    await expect(page.locator(".why")).toHaveText(account);
    await button(page, "Shipyard").click();
    await expect(cost(page)).toHaveText("8");
  });

  test("missions are won for stars that are kept, and a hint earns two at most", async ({ page, network }) => {
    const stars = page.locator(".mission-result").getByRole("img");
    await page.goto("/");
    await page.getByRole("link", { name: "First command" }).click();
    await build(page, "Destroyer", "LLA");
    await press(page, "Fill");
    await network.failOnce("**/api/galaxy/campaign/first-command", { arrives: true });
    await button(page, "To battle").click();
    await button(page, "Try again").click();
    await button(page, "Go to the end").click();
    await expect(stars).toHaveAccessibleName("3 of 3 stars");
    const onward = page.getByRole("link", { name: "Next mission" });
    await expectInView(page, onward, decided(page), button(page, "Play"));
    await expectAccessible(page);

    await onward.click();
    await expect(page.getByRole("heading", { name: "A cloud of gnats" })).toBeVisible();
    await press(page, "Hint");
    await press(page, "Ask the designer");
    await button(page, "See the fleet").click({ timeout: 60_000 });
    await button(page, "To battle").click();
    await button(page, "Go to the end").click();
    await expect(stars).toHaveAccessibleName("2 of 3 stars");

    await page.goto("/galaxy/campaign");
    await expect(page.locator(".page-head")).toContainText(/5 of 36 stars.*Next: The wolf pack/);
    await expectAccessible(page);
  });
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
  await expect(decided(page)).toBeVisible();
  const result = await page.locator(".caption").textContent();
  expect(result).toContain("The enemy wins");
  await expectAccessible(page);
  await page.getByLabel("Time line").fill("0");
  await expect(page.locator(".caption")).toContainText("Before the battle");

  // Firefox ESR does not tell Playwright of a download.
  if (browserName === "firefox") return;
  // Whoever opens a replay may be somebody else, so it names the fleets.
  const shared = result.replace("The enemy", "lancers");
  const replay = await download(page, button(page, "Save"));
  await button(page, "Share").click();
  const friend = await visitor(await page.getByLabel("Anybody with this link").inputValue());
  await button(friend, "Go to the end").click();
  await expect(friend.locator(".caption")).toHaveText(shared);
  await friend.goto("/replays");
  await upload(friend, "Open a replay", replay.name, replay.text);
  await button(friend, "Go to the end").click();
  await expect(friend.locator(".caption")).toHaveText(shared);

  await button(page, "Close").click();
  await page.goBack();
  await expect(cost(page)).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a counter beats the enemy, and after a reload Undo brings one's own fleet back", async ({ page }) => {
    await openWith(page, "one", "F R");
    await enemy(page).selectOption("wolfpack");
    await expect(chance(page)).toHaveText("0%");
    await button(page, "Find a counter").tap();
    await button(page, "See the fleet").tap({ timeout: 60_000 });
    await expect(chance(page)).not.toHaveText("0%");
    await expectAccessible(page);
    await button(page, "To battle").tap();
    await expect(page.locator(".caption")).toContainText("Before the battle");
    await expectAccessible(page);
    await page.goto("/galaxy/");
    await button(page, "Undo").tap();
    await expect(fleetName(page)).toHaveValue("one");
  });
});
