import { h } from "/viewer/dom.js";

const MOST = 3;

/** A mission's stars. @param {number} earned */
export function stars(earned) {
  const label = `${earned} of ${MOST} stars`;
  return h("span", { class: "mission-stars", role: "img", "aria-label": label }, "★".repeat(earned).padEnd(MOST, "☆"));
}
