// Marks: a submission's, test by test, and charts of many.

import { h, svg } from "/viewer/dom.js";
import { bar } from "/viewer/widgets.js";

/** @import { Grade, Submission } from "#schema/class-answer" */

/** @param {number} score */
const written = (score) => score.toLocaleString("en", { maximumFractionDigits: 1 });

/** @param {number} score @param {number} most */
export const outOf = (score, most) => `${written(score)} / ${written(most)}`;

/** @param {Submission} submission */
export function stateInWords({ state, ahead, score, max_score }) {
  if (typeof score === "number") return outOf(score, max_score);
  if (state === "marking") return "Being marked";
  if (state === "replaced") return "Not marked: a newer one took its place";
  return ahead ? `Waiting behind ${ahead}` : "Waiting to be marked";
}

/**
 * @param {Grade} grade
 * @param {(text: string) => HTMLElement} output Draws feedback.
 */
export function gradeView(grade, output) {
  const tests = grade.tests.map((test) =>
    h(
      "details",
      { class: "test" },
      h(
        "summary",
        {},
        h("span", {}, test.name),
        h("b", {}, outOf(test.score, test.max_score)),
        bar(test.score / test.max_score),
      ),
      output(test.output),
    ),
  );
  const fault = grade.fault && output(`${grade.fault.message}\n${grade.fault.detail}`.trim());
  const printed = grade.printed && h("details", {}, h("summary", {}, "What it printed"), output(grade.printed));
  return h("div", { class: "grade" }, fault, tests, output(grade.notes.join("\n")), printed);
}

const CHART_WIDTH = 360;
const CHART_HEIGHT = 90;
const LABEL_HEIGHT = 16;

/**
 * A column chart. Its label says in words what it shows.
 * @param {string} label
 * @param {{ name: string, value: number }[]} columns
 * @param {number} most The value of a column of full height.
 */
export function chart(label, columns, most) {
  const step = CHART_WIDTH / Math.max(columns.length, 10);
  const hasRoomForWords = columns.length <= 14;
  const drawn = columns.map(({ name, value }, place) => {
    const height = Math.max(1, (CHART_HEIGHT * value) / (most || 1));
    const middle = (place + 0.5) * step;
    const top = LABEL_HEIGHT + CHART_HEIGHT - height;
    return [
      svg("rect", { x: middle - step * 0.4, y: top, width: step * 0.8, height }, svg("title", {}, written(value))),
      hasRoomForWords && svg("text", { x: middle, y: top - 4 }, written(value)),
      hasRoomForWords && svg("text", { x: middle, y: CHART_HEIGHT + 2 * LABEL_HEIGHT - 4, class: "name" }, name),
    ];
  });
  const words = `${label}: ${columns.map(({ name, value }) => `${name}, ${written(value)}`).join("; ")}`;
  const viewBox = `0 0 ${CHART_WIDTH} ${CHART_HEIGHT + 2 * LABEL_HEIGHT}`;
  const picture = svg("svg", { viewBox, role: "img", "aria-label": words }, drawn);
  return h("figure", { class: "column-chart" }, h("figcaption", { class: "eyebrow" }, label), picture);
}
