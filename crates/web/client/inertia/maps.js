// Maps as the server describes them, and the directions as they are drawn and spoken.

import { get, post } from "../server.js";
import { choice } from "../ui.js";
import { patiently } from "./patiently.js";

/** @import { BriefedMap as Briefing, Day, MapVerdict as Verdict } from "#schema/answer" */
/** @import { Source } from "#schema/request" */

/** How long robots usually wait before a move, in milliseconds. */
export const USUAL_PACE = "1000";

/** Clockwise from the top, so that each is 45° on from the last. */
export const COMPASS = {
  U: "up",
  UR: "up-right",
  R: "right",
  DR: "down-right",
  D: "down",
  DL: "down-left",
  L: "left",
  UL: "up-left",
};

/** @param {string} direction */
export const angleOf = (direction) => Object.keys(COMPASS).indexOf(direction) * 45;

/** The choice of four directions or eight. @param {boolean} hasDiagonals @param {(hasDiagonals: boolean) => unknown} choose */
export function directionsChoice(hasDiagonals, choose) {
  /** @type {[string, string][]} */
  const counts = [
    ["4", "Four"],
    ["8", "Eight, for one player"],
  ];
  return choice("Directions", counts, hasDiagonals ? "8" : "4", (count) => choose(count === "8"));
}

/** @param {Source} map @returns {Promise<Verdict>} */
export const check = (map) => post("inertia/check", { map });

/**
 * @param {Source} map
 * @param {{ moves: number, assisted: boolean }} [win] A lone player's, for its award.
 * @returns {Promise<Briefing>}
 */
export const brief = (map, win) => patiently(() => post("inertia/briefing", { map, win }));

/** @param {Briefing} briefing */
export const parOf = ({ par }) => (par ? `${par.proved ? "" : "≤ "}${par.moves}` : undefined);

/** The puzzle of the visitor's own date. @returns {Promise<Day>} */
export function getToday() {
  const now = new Date();
  return patiently(() => get(`inertia/daily?date=${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`));
}

/** @param {string} name @param {string} text @returns {Source} */
export const asFile = (name, text) => ({ file: { path: `${name}.game`, text } });

/** @param {{ size?: { width: number, height: number }, players: number, tatham: boolean, level?: string }} wish */
export const generate = async (wish) => asFile("random", (await post("inertia/generate", wish)).text);

/** A random map like this one. @param {Source} map */
export const another = async (map) => asFile("random", (await post("inertia/another", { map })).text);
