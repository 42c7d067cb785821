// The instructor's page: how the class is doing.

import { fill, h } from "/viewer/dom.js";
import { button, counted, figures } from "/viewer/widgets.js";
import { post } from "../server.js";
import { confirmFirst, pageHead, panel, redraw } from "../ui.js";
import { controls } from "./controls.js";
import { chart } from "./marks.js";
import { peopleTable, personLink } from "./people.js";
import { poll } from "./polling.js";

/** @import { Child } from "/viewer/dom.js" */
/** @import { Overview, Welcome } from "#schema/class-answer" */

const BANDS = 10;

/** @param {Child[]} items @param {string} otherwise */
function listOr(items, otherwise) {
  const listed = items.map((item) => h("li", {}, item));
  return items.length > 0 ? h("ul", { tabindex: 0 }, listed) : h("p", { class: "muted" }, otherwise);
}

/** @param {Overview} overview */
function marksPanel({ people, max_score, queue }) {
  const shares = people.flatMap(({ score }) => (typeof score === "number" ? [score / max_score] : []));
  const bands = Array.from({ length: BANDS }, (_, band) => ({
    name: `${(100 * band) / BANDS}%`,
    value: shares.filter((share) => Math.min(BANDS - 1, Math.floor(share * BANDS)) === band).length,
  }));
  return panel(
    "Marks and the queue",
    chart("People in each tenth of the marks", bands, Math.max(...bands.map(({ value }) => value))),
    figures({ "Being marked": queue.marking, Waiting: queue.waiting, "Ladder jobs": queue.ladder }),
  );
}

/** People who have the same error stand together, and the commonest error comes first. @param {Overview} overview */
function stuckPanel({ people }) {
  const stuck = people.filter(({ error }) => error);
  const groups = [...Map.groupBy(stuck, ({ error }) => error)].sort(([, one], [, other]) => other.length - one.length);
  const items = groups.map(([error, group]) =>
    h(
      "span",
      {},
      h("code", {}, error),
      group.map((person, place) => [place ? ", " : " – ", personLink(person)]),
    ),
  );
  return panel(`Stuck: ${stuck.length}`, listOr(items, "Nobody's latest try or submission ended in an error."));
}

/** @param {Overview} overview */
function idlePanel({ people }) {
  const names = people.filter(({ has_started }) => !has_started).map(({ name }) => name);
  return panel(`Not started: ${names.length}`, listOr(names, "Everybody has started."));
}

/** @param {Overview} overview */
function alikePanel({ similar }) {
  const groups = similar.map((names) => names.join(", "));
  const page = h("a", { href: "/api/class/similar", target: "_blank" }, "Compare them side by side");
  return panel(`Look alike: ${groups.length}`, listOr(groups, "No entries look alike."), groups.length > 0 && page);
}

/** @param {Overview} overview */
function changeNotice({ assignment_change: change }) {
  if (!change) return null;
  const effect = `Every submission is marked anew, beginning with the ${change.submissions} that count.`;
  const ladder = change.ladder_anew ? " The ladder starts again." : "";
  async function apply() {
    await post("class/assignment", { version: change?.version });
    location.reload();
  }
  const ask = () => confirmFirst("Use the new assignment", effect + ladder, apply);
  const words = "The assignment has changed in the class's folder. The site still uses the one from before. ";
  return h("p", {}, words, button(null, "Use the new assignment", ask, { "data-key": "assignment" }));
}

/** @param {HTMLElement} main @param {Welcome} welcome */
export async function open(main, welcome) {
  const notices = h("div", { class: "notices" });
  const summary = h("div", { class: "overview" });
  const people = h("section", { class: "panel", "aria-label": "The class" });
  const settings = controls(() => refresh());

  /** @param {Overview} overview */
  function draw(overview) {
    const told = overview.notices.map((notice) => h("p", {}, notice));
    redraw(notices, changeNotice(overview), told);
    redraw(summary, marksPanel(overview), stuckPanel(overview), idlePanel(overview), alikePanel(overview));
    settings.update(overview);
    const nobody = h("p", { class: "muted" }, "The roster is empty. Fill in roster.csv in the class's folder.");
    redraw(people, overview.people.length > 0 ? peopleTable(overview, () => refresh()) : nobody);
    const head = pageHead(counted(overview.people.length, "student"), welcome.title);
    if (summary.isConnected) main.firstElementChild?.replaceWith(head);
    else fill(main, head, notices, summary, settings.element, people);
  }
  const refresh = await poll("class/people", draw, () => 3000);
}
