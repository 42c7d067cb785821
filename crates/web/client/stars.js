// The stars that a win has earned.

import { h } from "/viewer/dom.js";
import { counted } from "/viewer/widgets.js";

const MOST = 3;

/** @param {number} earned @param {string} className @param {string} label */
function starRow(earned, className, label) {
  return h("span", { class: className, role: "img", "aria-label": label }, "★".repeat(earned).padEnd(MOST, "☆"));
}

/** @param {number} earned */
export const missionStars = (earned) => starRow(earned, "mission-stars", `${earned} of ${MOST} stars`);

/** @param {number} earned */
export const puzzleStars = (earned) => starRow(earned, "stars", counted(earned, "star"));
