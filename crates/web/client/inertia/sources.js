// The lobby's other ways to a map: a random one, a file, a Tatham ID and the editor.

import { h } from "/viewer/dom.js";
import { button, titled } from "/viewer/widgets.js";
import { openButton, sourceOf } from "../files.js";
import { recall, remember } from "../memory.js";
import { choice, dialog, labelled, linkButton, stepper } from "../ui.js";
import { directionsChoice, generate } from "./maps.js";

/** @import { InertiaCatalog } from "#schema/answer" */
/** @import { Source } from "#schema/request" */

/** @typedef {(map: Source) => Promise<void>} Choose */

const SMALLEST_RANDOM_SIDE = 4;
/** In place of a level, for a map that is asked for by its size and its players. */
const BY_SIZE = "size";

/** @param {InertiaCatalog} catalog @param {Choose} choose */
function askForRandomMap({ max_side, max_players, levels }, choose) {
  const wish = recall("inertia-random", {
    level: /** @type {string} */ (levels[1]),
    width: 10,
    height: 8,
    players: 1,
    diagonals: false,
  });
  /** @param {string} label @param {"width" | "height" | "players"} key @param {[number, number]} range */
  const dial = (label, key, range) => stepper(label, wish[key], range, (value) => (wish[key] = value));
  const dials = h(
    "div",
    { class: "row", hidden: wish.level !== BY_SIZE },
    dial("Columns", "width", [SMALLEST_RANDOM_SIDE, max_side]),
    dial("Rows", "height", [SMALLEST_RANDOM_SIDE, max_side]),
    dial("Players", "players", [1, max_players]),
  );
  /** @type {[string, string][]} */
  const kinds = levels.map((level) => [level, titled(level)]);
  const difficulty = choice("Difficulty", [...kinds, [BY_SIZE, "By size and players"]], wish.level, (level) => {
    wish.level = level;
    dials.hidden = level !== BY_SIZE;
  });
  const ways = directionsChoice(wish.diagonals, (diagonals) => (wish.diagonals = diagonals));

  async function roll() {
    remember("inertia-random", wish);
    const { level, width, height, players, diagonals } = wish;
    const bySize = { size: { width, height }, players, tatham: diagonals && players === 1 };
    await choose(await generate(level === BY_SIZE ? bySize : { level, players: 1, tatham: diagonals }));
    asked.close();
  }
  const asked = dialog(
    "A random map",
    difficulty,
    dials,
    ways,
    button("dice", "Make the map", roll, { class: "primary" }),
  );
}

/** @param {Choose} choose */
function askForId(choose) {
  const field = h("input", { required: true, placeholder: "10x8:sbgm…", autocomplete: "off", spellcheck: "false" });
  async function onsubmit(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    await choose({ named: field.value.trim() });
    asked.close();
  }
  const open = h("button", { class: "primary" }, "Open");
  const asked = dialog(
    "A board from Tatham's puzzles",
    h("p", {}, "Paste its ID, or its link by game ID. These boards are played alone, in eight directions."),
    h("form", { class: "link-field", onsubmit }, labelled("Game ID", field), open),
  );
  field.focus();
}

/** @param {InertiaCatalog} catalog @param {Choose} choose */
export function otherSources(catalog, choose) {
  return h(
    "div",
    { class: "row" },
    button("dice", "Random map", () => askForRandomMap(catalog, choose)),
    openButton("Open a file", async (file) => choose(await sourceOf(file))),
    button("link", "Tatham ID", () => askForId(choose)),
    linkButton("pencil", "Map editor", "/inertia/editor"),
  );
}
