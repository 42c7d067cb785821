// How to play. The words are the game's own; this adds the keys and gestures.

import { h } from "/viewer/dom.js";
import { createZone, hull, mark } from "/viewer/games/subs/zone.js";
import { titled } from "/viewer/widgets.js";
import { dialog } from "../ui.js";

/**
 * @typedef {object} Guide
 * @property {{ title: string, text: string }[]} sections
 * @property {{ own: string[], enemy: string[], notes: string[] }} example
 */

const CONTROLS = {
  title: "Mouse, finger and keys",
  text:
    "Click or tap a cell to place or to fire. Drag a ship from the dock onto your waters; until the first shot, drag a " +
    "placed ship to move it, or tap it to turn it. On a zone the arrow keys aim, Enter places or fires, and Space turns.",
};

/** A symbol of the terminal's, as it is drawn here. @param {string} symbol */
function drawn(symbol) {
  return h("span", { class: "symbol", role: "img", "aria-label": symbol }, symbol === "@" ? hull(1) : mark(symbol));
}

/** @param {string[]} rows @param {string} name */
function exampleZone(rows, name) {
  const size = { width: rows[0].length, height: rows.length };
  const columns = [..."ABCDEFGH".slice(0, size.width)];
  const legend = [...new Set(rows.join(""))].map((symbol) => ({ symbol, meaning: symbol }));
  const zone = createZone({ rules: "", size, columns, fleet: [], legend });
  const cells = [...zone.cells.keys()].filter((_, at) => rows.join("")[at] === "@");
  zone.show({ rows, afloat: [], latest: [], ships: cells.map((cell) => ({ name: "", cells: [cell], sunk: false })) }, name, 0);
  return zone.element;
}

/** @param {import("./title.js").RuleSet} rules */
export function showGuide({ name, guide: { sections, example } }) {
  const symbols = /((?<=^| )[@~.*X-](?= ))/;
  const notes = example.notes.map((note) => h("li", {}, note.split(symbols).map((part, at) => (at % 2 ? drawn(part) : part))));
  const zones = h("div", { class: "zones" }, exampleZone(example.own, "Yours"), exampleZone(example.enemy, "Theirs"));
  const parts = [...sections, CONTROLS].map(({ title, text }) => h("div", {}, h("h3", {}, title), h("p", {}, text)));
  dialog(`How to play: ${titled(name)}`, parts[0], zones, h("ul", {}, notes), parts.slice(1)).classList.add("war-room", "guide");
}
