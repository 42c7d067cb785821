// Maps as the server describes them, and the directions as they are drawn and spoken.

import { get, post } from "../server.js";
import { patiently } from "./patiently.js";

/** @import { Frame, Scene } from "/viewer/games/inertia/board.js" */
/** @import { Cell } from "/viewer/games/inertia/tiles.js" */
/** @import { Choice, Mistake, Source } from "../server.js" */

/**
 * @typedef {{ text: string, scene: Scene, frame: Frame }} Picture
 * @typedef {Choice & { title: string, picture: Picture }} BundledMap
 * @typedef {{ maps: BundledMap[], robots: Choice[], levels: string[], max_side: number, max_players: number }} InertiaCatalog
 *
 * @typedef {object} Verdict
 * @property {Picture | null} picture
 * @property {Mistake | null} mistake
 * @property {Cell | null} cell
 * @property {boolean | null} winnable
 * @property {string} text
 *
 * @typedef {object} Briefing
 * @property {Picture} picture
 * @property {string} title
 * @property {string} about
 * @property {{ moves: number, proved: boolean } | null} par
 * @property {string | null} level
 * @property {string | null} daily
 * @property {boolean} is_custom
 * @property {string | null} next
 * @property {string | null} warning
 * @property {string | null} saved
 * @property {{ stars: number, goal: string | null, share: string | null } | null} award
 *
 * @typedef {object} Day
 * @property {string} name
 * @property {string} title
 * @property {number} par
 * @property {number} stars
 * @property {number} streak
 * @property {string | null} share
 * @property {{ name: string, moves: number, stars: number, assisted: boolean }[]} scoreboard
 *
 * @typedef {{ name: string, title: string, stars: number }} Puzzle
 * @typedef {{ title: string, idea: string, stars: number, most_stars: number, puzzles: Puzzle[] }} Pack
 */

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
