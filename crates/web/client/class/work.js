// A student's first page: the task, the editor, Try and Submit.

import { fill, h, set } from "/viewer/dom.js";
import { filmPlayer } from "/viewer/player.js";
import { button } from "/viewer/widgets.js";
import { recall, remember } from "../memory.js";
import { Refusal, post } from "../server.js";
import { confirmFirst, labelled, linkButton, pageHead, panel, when } from "../ui.js";
import { openDraft } from "./draft.js";
import { gradeView, stateInWords } from "./marks.js";
import { poll } from "./polling.js";
import { fileTabs } from "./tabs.js";
import { uploadButtons } from "./upload.js";

/** @import { Child } from "/viewer/dom.js" */
/** @import { Film } from "/viewer/player.js" */
/** @import { Submission, TriedGame, Welcome } from "#schema/class-answer" */

/** @param {Welcome} welcome */
function deadlineLine({ deadline, is_extended, late_percent }) {
  if (!deadline) return h("p", { class: "muted" }, "There is no deadline.");
  const due = is_extended ? "With your extension, it is due " : "It is due ";
  const late = `, by this device's clock. Later work gets ${late_percent}% of its marks.`;
  return h("p", {}, due, h("b", {}, when(deadline)), late);
}

/** @param {Welcome} welcome */
function taskPanel(welcome) {
  const starter = linkButton("save", "The starter", "/api/class/starter", { download: "" });
  return panel("The task", deadlineLine(welcome), h("p", { class: "task" }, welcome.task), starter);
}

/** @param {HTMLElement} main @param {Welcome} welcome */
export async function open(main, welcome) {
  const draft = await openDraft(welcome);
  const tabs = fileTabs(draft.files, welcome.bot_path, draft.write);
  draft.onReplaced(() => tabs.show());
  const result = h("section", { class: "panel result", hidden: true, tabindex: -1, "aria-label": "The result" });
  let showing = new AbortController();
  let isAsking = false;

  /**
   * Fills the result's panel by one request at a time, so that a second click does nothing.
   * @param {string} title
   * @param {(show: (...children: Child[]) => void, signal: AbortSignal) => Promise<unknown>} work
   */
  async function report(title, work) {
    if (isAsking) return;
    isAsking = true;
    showing.abort();
    showing = new AbortController();
    const { signal } = showing;
    /** @param {Child[]} children */
    function show(...children) {
      if (!signal.aborted) fill(result, ...children);
    }
    set(result, { hidden: false });
    show(h("h2", {}, title), h("div", { class: "working" }));
    result.scrollIntoView({ block: "nearest" });
    try {
      await work(show, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      show(h("h2", {}, "That did not work"), h("p", { class: "bad", role: "alert" }, error.message));
    } finally {
      isAsking = false;
    }
  }

  const { opponent: lastOpponent } = recall("class", { opponent: "" });
  const opponent = h(
    "select",
    { onchange: () => remember("class", { opponent: opponent.value }) },
    welcome.opponents.map((name) => h("option", { selected: name === lastOpponent }, name)),
  );

  function tryOut() {
    return report(`Playing ${opponent.value}…`, async (show, signal) => {
      /** @type {TriedGame} */
      const game = await post("class/tries", { files: draft.files(), opponent: opponent.value });
      show(
        h("h2", { "aria-live": "polite" }, game.verdict),
        game.findings.map(tabs.output),
        game.printed && h("details", { open: true }, h("summary", {}, "What it printed"), tabs.output(game.printed)),
        game.film ? await filmPlayer(/** @type {Film} */ (game.film), signal) : null,
      );
    });
  }

  /** @param {object} body */
  function submit(body) {
    return report("Handing in…", async (show, signal) => {
      const { id } = await post("class/submissions", body);
      /** @param {Submission} submission */
      function draw(submission) {
        show(
          h("h2", { "aria-live": "polite" }, stateInWords(submission)),
          h("p", { class: "muted" }, "Handed in ", when(submission.time), submission.is_late ? ", late." : "."),
          submission.grade ? gradeView(submission.grade, tabs.output) : h("div", { class: "working" }),
        );
      }
      /** @param {Submission} submission */
      const wait = ({ state }) => (signal.aborted || state === "graded" || state === "replaced" ? Infinity : 1000);
      await poll(`class/submissions/${id}`, draw, wait).catch(() => {
        show(h("h2", { "aria-live": "polite" }, "Handed in"), h("a", { href: "/submissions" }, "See its marks"));
      });
    });
  }

  const uploads = uploadButtons(welcome, (paths, body) => {
    const named = paths.length > 6 ? `${paths.slice(0, 6).join(", ")} and more` : paths.join(", ");
    confirmFirst("Hand in these files", `This submits ${named}. The draft in this page stays as it is.`, () =>
      submit(body),
    );
  });
  const actions = h(
    "div",
    { class: "row" },
    labelled("Opponent", opponent),
    button("play", "Try", tryOut, { title: "Ctrl+Enter" }),
    button("flag", "Submit", () => submit({ files: draft.files() }), { class: "primary" }),
  );
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") tryOut();
    else draft.send();
  });

  const keys = h("span", { class: "about" }, "Tab indents. To leave the editor, press Esc and then Tab.");
  const elsewhere = h(
    "section",
    { class: "panel", "aria-label": "Your own files" },
    h("h2", {}, "Working on your own computer?"),
    h("p", { class: "muted" }, "Drop a zip, a folder or files on this page to hand them in, or choose them here."),
    h("div", { class: "row" }, uploads),
  );
  fill(
    main,
    pageHead([welcome.name, ...welcome.partners].join(" and "), welcome.title, actions),
    h(
      "div",
      { class: "workbench" },
      h("div", {}, tabs.element, h("div", { class: "row under-code" }, keys, draft.status)),
      h("div", { class: "stack" }, result, taskPanel(welcome), elsewhere),
    ),
  );
}
