// Every submission of one entry, with its marks and its files. An instructor chooses whose.

import { fill, h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";
import { get } from "../server.js";
import { confirmFirst, labelled, linkButton, pageHead, redraw, when } from "../ui.js";
import { openDraft } from "./draft.js";
import { chart, gradeView, stateInWords } from "./marks.js";
import { poll } from "./polling.js";
import { fileTabs } from "./tabs.js";

/** @import { EntryFile, History, Overview, Submission, Welcome } from "#schema/class-answer" */

/** The instructor's list of people, and the one who is chosen. */
async function personPicker() {
  /** @type {Overview} */
  const { people } = await get("class/people");
  const asked = new URLSearchParams(location.search).get("person");
  const person = people.find(({ key }) => key === asked) ?? people.at(0);
  const select = h(
    "select",
    { onchange: () => (location.search = `person=${encodeURIComponent(select.value)}`) },
    people.map(({ key, name }) => h("option", { value: key, selected: key === person?.key }, name)),
  );
  return { person, element: labelled("Person", select) };
}

/** @param {Welcome} welcome @param {EntryFile[]} files */
function restoreButton(welcome, files) {
  async function restore() {
    const draft = await openDraft(welcome);
    draft.replace(files);
    await draft.send();
    location.assign("/");
  }
  const warning = "These files take the place of your draft. Changes that you have not submitted are lost.";
  return button("undo", "Restore", () => confirmFirst("Restore", warning, restore));
}

/** @param {Welcome} welcome @param {number} id */
async function submissionView(welcome, id) {
  const route = `class/submissions/${id}`;
  /** @type {[Submission, { files: EntryFile[] }]} */
  const [submission, { files }] = await Promise.all([get(route), get(`${route}/source`)]);
  const tabs = fileTabs(() => files, welcome.bot_path);
  const zip = linkButton("save", "Download", `/api/${route}/files`, { download: "" });
  return [
    h(
      "div",
      { class: "who" },
      h("h2", {}, stateInWords(submission)),
      zip,
      !welcome.is_instructor && restoreButton(welcome, files),
    ),
    h("p", { class: "muted" }, `${submission.author} handed it in `, when(submission.time), "."),
    submission.grade && gradeView(submission.grade, tabs.output),
    tabs.element,
  ];
}

/** @param {HTMLElement} main @param {Welcome} welcome */
export async function open(main, welcome) {
  const picker = welcome.is_instructor ? await personPicker() : null;
  const list = h("div", { class: "stack" });
  const detail = h("section", { class: "panel", "aria-label": "Submission" });
  const head = pageHead(picker?.person?.name ?? welcome.name, "Submissions", picker?.element);
  const empty = h("p", { class: "panel muted" }, "Nothing has been handed in yet.");
  if (picker && !picker.person) return fill(main, head, empty);

  /** @type {History} */
  let history = { submissions: [] };
  let chosen = 0;
  let shown = "";

  async function showChosen() {
    const submission = history.submissions.find(({ id }) => id === chosen) ?? history.submissions[0];
    const wanted = `${submission.id} ${submission.state} ${submission.score}`;
    drawList(submission.id);
    if (wanted === shown) return;
    shown = wanted;
    try {
      const view = await submissionView(welcome, submission.id);
      if (shown === wanted) fill(detail, view);
    } catch (error) {
      shown = "";
      fill(detail, button("turn", "Load it again", showChosen));
      throw error;
    }
  }

  /** @param {number} openId */
  function drawList(openId) {
    const oldestFirst = history.submissions.toReversed();
    const marked = oldestFirst.flatMap(({ score }, place) =>
      typeof score === "number" ? [{ name: `#${place + 1}`, value: score }] : [],
    );
    const rows = oldestFirst.map((submission, place) => {
      function choose() {
        chosen = submission.id;
        showChosen();
      }
      return h(
        "button",
        { type: "button", onclick: choose, "aria-pressed": submission.id === openId, "data-key": submission.id },
        h("span", {}, `#${place + 1} `, when(submission.time)),
        submission.is_late && h("span", { class: "badge bad" }, "late"),
        submission.counts && h("span", { class: "badge good" }, "counts"),
        h("b", {}, stateInWords(submission)),
      );
    });
    const progress = marked.length > 0 && chart("Marks", marked, oldestFirst[0].max_score);
    redraw(list, progress, h("div", { class: "history" }, rows.reverse()));
  }

  const page = h("div", { class: "history-page" }, list, detail);
  /** @param {History} answer */
  function draw(answer) {
    history = answer;
    const hasAny = history.submissions.length > 0;
    if (!page.isConnected) fill(main, head, hasAny ? page : empty);
    if (hasAny) showChosen();
  }
  const isPending = (/** @type {Submission} */ { state }) => state === "waiting" || state === "marking";
  const whose = picker?.person ? `?person=${encodeURIComponent(picker.person.key)}` : "";
  await poll(`class/submissions${whose}`, draw, ({ submissions }) => (submissions.some(isPending) ? 1500 : 15_000));
}
