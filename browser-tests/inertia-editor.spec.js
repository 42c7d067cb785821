import {
  REFUSED,
  SLOW,
  button,
  choose,
  download,
  expect,
  expectAccessible,
  expectInView,
  expectThroughReload,
  game,
  test,
  upload,
} from "./support.js";

const CORNER = game(3, "M..", "PG.", "W.G");

const expectVerdict = (page, tone) => expect(page.locator(".verdict")).toHaveAttribute("data-tone", tone);
const saved = async (page) => (await download(page, button(page, "Save"))).text;

async function edit(page, text, tone) {
  await page.goto("/inertia/editor");
  await expectVerdict(page, "bad");
  await upload(page, "Open", "corner.game", text);
  await expect(page.getByLabel("Name")).toHaveValue("corner");
  await expectVerdict(page, tone);
}

/** Drags from one cell's centre to another's, with no pointer events between. */
async function drag(page, [rows, columns], ...cells) {
  const { x, y, width, height } = await page.locator(".easel .floor").boundingBox();
  for (const [index, [row, column]] of cells.entries()) {
    await page.mouse.move(x + ((column + 0.5) * width) / columns, y + ((row + 0.5) * height) / rows);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test.use(SLOW);

test("a map is judged as it is drawn, saved and played", async ({ page }) => {
  await edit(page, CORNER, "good");
  await page.getByRole("application").focus();
  for (const key of ["4", "ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expectVerdict(page, "warning");
  await choose(page, "Draw", "Wall");
  await drag(page, [3, 3], [1, 0]);
  await expectVerdict(page, "bad");
  await expect(button(page, "Play this map")).toBeDisabled();
  await expectAccessible(page);
  await expectInView(page, page.locator(".easel .map"), page.locator(".verdict"), button(page, "Undo"));

  await button(page, "Undo").click();
  await page.getByLabel("Name").fill("mine.game");
  expect(await download(page, button(page, "Save"))).toEqual({ name: "mine.game", text: game(3, "M..", "PM.", "W.G") });
  await button(page, "Play this map").click();
  await expect(page.locator(".preview")).toContainText("3×3");
});

test("quick drags leave no gaps, and outlive a failed request and a reload with their undo", async ({
  page,
  network,
}) => {
  await edit(page, game("", "P....G", "......", "......"), "good");
  const { failed } = await network.failOnce("**/api/inertia/edit", { arrives: true });
  await drag(page, [3, 6], [1, 0], [1, 5]);
  await drag(page, [3, 6], [2, 0], [2, 3]);
  await failed;
  await expect(page.locator(".verdict")).toContainText("Your drawing is kept");
  await page.reload();
  await expectVerdict(page, "good");
  expect(await saved(page)).toBe(game("", "P....G", "WWWWWW", "WWWW.."));
  await button(page, "Undo").click();
  expect(await saved(page)).toBe(game("", "P....G", "WWWWWW", "......"));
});

test("an illegal draft opens again, and a file that is no map changes nothing", async ({ page, consoleErrors }) => {
  consoleErrors.excused.push(REFUSED);
  await edit(page, game(2, "PWG"), "bad");
  await upload(page, "Open", "short.game", game("", "PG.", ".."));
  await expect(page.locator("#toast")).toContainText("In short.game, line 5");
  await expectThroughReload(page, async () => {
    await expect(page.locator(".verdict")).toContainText("can never slide over the gem");
    expect(await saved(page)).toBe(game(2, "PWG"));
  });
});

test("the verdict is never an earlier map's", async ({ page, network, consoleErrors }) => {
  consoleErrors.excused.push(REFUSED);
  await edit(page, game(1, "P".repeat(16) + ".G"), "good");
  await network.failOnce("**/api/inertia/check");
  await choose(page, "Draw", "Player");
  await drag(page, [1, 18], [0, 16]);
  await expect(page.locator(".verdict")).toContainText("could not be checked");
  await expect(page.locator(".verdict")).toContainText("at most 16 players");
  await expect(button(page, "Play this map")).toBeDisabled();
});

test("a Tatham board keeps its diagonals", async ({ page }) => {
  await edit(page, "3x3:Sbbbgbbbb", "good");
  await drag(page, [3, 3], [0, 2]);
  expect(await saved(page)).toBe("3x3:Sbwbgbbbb\n");
});

test("a draft from release 0.1 is taken up, and a second tab follows the first", async ({ page, context }) => {
  await page.goto("/");
  const draft = { name: "old", tiles: [["player", "floor", "gem"]], lives: 2 };
  await page.evaluate((draft) => localStorage.setItem("wardroom.inertia-editor", JSON.stringify(draft)), draft);
  const other = await context.newPage();
  for (const tab of [other, page]) {
    await tab.goto("/inertia/editor");
    await expectVerdict(tab, "good");
  }
  await drag(page, [1, 3], [0, 1]);
  await expectVerdict(other, "bad");
  expect(await saved(other)).toBe(game(2, "PWG"));
});
