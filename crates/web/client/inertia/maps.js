// Maps as the server describes them, and the directions as they are drawn and spoken.

import { Refusal, post } from "../server.js";

/** @import { Frame, Scene } from "/viewer/games/inertia/board.js" */
/** @import { Cell } from "/viewer/games/inertia/tiles.js" */
/** @import { Choice, Mistake, Source } from "../server.js" */

/**
 * @typedef {{ text: string, scene: Scene, frame: Frame }} Picture
 * @typedef {Choice & { title: string, picture: Picture }} BundledMap
 * @typedef {{ maps: BundledMap[], robots: Choice[], max_side: number, max_players: number }} InertiaCatalog
 *
 * @typedef {object} Verdict
 * @property {Picture | null} picture
 * @property {Mistake | null} mistake
 * @property {Cell | null} cell
 * @property {boolean | null} winnable
 * @property {string} text
 */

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

/** The verdict on a map that must be legal. @param {Source} map */
export async function load(map) {
  const { picture, mistake, ...verdict } = await check(map);
  if (!picture) throw new Refusal({ cause: verdict.text, ...mistake, file: "file" in map ? map.file.path : null });
  return { picture, ...verdict };
}

/** @param {string} name @param {string} text @returns {Source} */
export const asFile = (name, text) => ({ file: { path: `${name}.game`, text } });

/**
 * @param {{ width: number, height: number, players: number, diagonals: boolean }} wish
 * @returns {Promise<Source>}
 */
export async function generate({ width, height, players, diagonals }) {
  return asFile(
    "random",
    (await post("inertia/generate", { size: { width, height }, players, tatham: diagonals })).text,
  );
}
