// The class's site, from a student's link to the instructor's gradebook.

import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PROGRAM, REFUSED, SLOW, button, choose, download, expect, expectAccessible, expectInView } from "./support.js";
import { startServer, test as base, upload } from "./support.js";

const ASSIGNMENT = `game = "galaxy"
title = "Showdown"
seed = 1
deadline = "2020-01-01 12:00"
time_zone = "UTC"
late_credit = 80

[[test]]
habit = "wrecks"
points = 10
`;
const ROSTER = "Name,Email\n<i>Ada</i>,ada@example.edu\nBo,bo@example.edu\nCy,cy@example.edu\nDi,di@example.edu\n";
const AIMS = `def set_targets(mine, enemy):
    alive = [ship for ship in enemy.ships if ship.hull > 0]
    for ship in mine.ships:
        for weapon in ship.weapons:
            weapon.target = alive[0]
`;

const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "wardroom-"));
      execFileSync(PROGRAM, ["class", "new", "galaxy", folder]);
      await writeFile(join(folder, "assignment.toml"), ASSIGNMENT);
      await writeFile(join(folder, "roster.csv"), ROSTER);
      const { url, stop } = await startServer(["class", "serve", folder, "--port", "0"]);
      const { instructor, people } = JSON.parse(execFileSync(PROGRAM, ["class", "links", folder, "--json"]));
      await use({ url, instructor: `/#${instructor.token}`, students: people.map(({ token }) => `/#${token}`) });
      await stop();
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
});
test.skip(process.platform !== "linux", "The class's site needs the sandbox.");
test.use(SLOW);

const editor = (page) => page.getByRole("textbox", { name: "computers/student.py" });
const result = (page) => page.getByRole("region", { name: "The result" });
const open = (page, name) => page.getByRole("link", { name, exact: true }).click();

test("a draft survives a failed request, a reload and another device", async ({
  page,
  server,
  network,
  visitor,
  consoleErrors,
}) => {
  consoleErrors.excused.push(REFUSED);
  await page.goto(server.students[3]);
  await editor(page).fill("");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  const { failed } = await network.failOnce("**/api/class/draft");
  await editor(page).pressSequentially("if a:\nb\n");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("c");
  await failed;
  await page.reload();
  await expect(editor(page)).toHaveValue("if a:\n    b\nc");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  const phone = await visitor(server.students[3]);
  await expect(editor(phone)).toHaveValue("if a:\n    b\nc");
  await editor(phone).fill("# from the phone");
  await expect(phone.getByText("Saved", { exact: true })).toBeVisible();
  await editor(page).fill("# from the laptop");
  await button(page, "Take the other").click();
  await expect(editor(page)).toHaveValue("# from the phone");
});

test("students write, try and submit, and the instructor ends with a gradebook", async ({
  page,
  server,
  network,
  visitor,
  consoleErrors,
}) => {
  consoleErrors.excused.push(REFUSED);
  await page.goto(server.students[0]);
  await editor(page).fill(`print("<b>hello</b>")\n${AIMS.replace("alive[0]", "alive[100 // 0]")}`);
  expect(page.url()).not.toContain("#");
  await expectInView(page, button(page, "Try"), button(page, "Submit"));
  await button(page, "Try").click();
  await expect(result(page)).toContainText("<b>hello</b>");
  await result(page)
    .getByRole("button", { name: /line 6/ })
    .last()
    .click();
  const selected = await editor(page).evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd));
  expect(selected).toContain("100 // 0");
  await expectAccessible(page);

  // The answer to the first press is lost, and the second must not hand it in twice.
  await editor(page).fill(AIMS);
  await network.failOnce("**/api/class/submissions", { arrives: true });
  await button(page, "Submit").click();
  await expect(result(page).getByRole("alert")).toBeVisible();
  await button(page, "Submit").click();
  await expect(result(page).getByRole("heading")).toHaveText("10 / 10");

  await open(page, "Fleet");
  await expect(page.getByRole("textbox", { name: "The fleet's name" })).toHaveValue("My entry");
  await button(page, "Use this fleet").click();
  await expect(page.getByText("This fleet is now fleets/student.txt")).toBeVisible();
  await open(page, "Code");
  await editor(page).fill("# a false start");
  await open(page, "Submissions");
  await expect(page.getByRole("button", { name: /^#\d/ })).toHaveCount(1);
  await expectAccessible(page);
  await button(page, "Restore").click();
  await button(page.getByRole("dialog"), "Restore").click();
  await expect(editor(page)).toHaveValue(AIMS);

  const bo = await visitor(server.students[1]);
  await upload(bo, "A zip or files", "student.py", "def set_targets(mine, enemy):\n    raise KeyError\n");
  await button(bo, "Hand in these files").click();
  await expect(result(bo).getByRole("heading")).toHaveText("0 / 10");
  await open(page, "Ladder");
  await expect(page.getByRole("row")).toHaveCount(3);
  await expect(page.getByText("It is up to date.")).toBeVisible();
  await page.getByRole("button", { name: /^Watch Entry/ }).click();
  await expect(page.getByRole("region", { name: "Replay" })).toBeVisible();

  const instructor = await visitor(server.instructor);
  await expect(instructor.getByRole("region", { name: "Stuck: 1" })).toContainText(/KeyError.*Bo/);
  await expect(instructor.getByRole("region", { name: /Not started/ })).toContainText("Cy");
  await expectAccessible(instructor);
  const ada = instructor.getByRole("row", { name: "<i>Ada</i>" });
  await expect(ada).toContainText("8 / 10");
  await button(ada, "Manage <i>Ada</i>").click();
  await instructor.getByLabel("Extension", { exact: true }).fill("2090-01-01");
  await button(instructor, "Grant").click();
  await expect(ada).toContainText("10 / 10");
  await choose(instructor, "Students see", "names");
  await button(instructor, "Hold the showdown").click();
  const opened = instructor.waitForEvent("popup");
  await open(instructor, "Open the page for the projector");
  await expect((await opened).getByRole("heading", { name: "Galaxy Conflict" })).toBeVisible();
  const { text } = await download(instructor, instructor.getByRole("link", { name: "grades.csv" }));
  expect(text.trim().split("\n")).toHaveLength(5);
  expect(text).toMatch(/Ada.*,10\b/);

  await button(instructor, "Manage Bo").click();
  await button(instructor, "Revoke").click();
  await button(instructor, "Revoke the link").click();
  await expect(instructor.getByText("The link is revoked.")).toBeVisible();
  await bo.reload();
  await expect(bo.getByRole("heading", { name: "Open your personal link" })).toBeVisible();
});
