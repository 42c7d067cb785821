// How to play. The words are the game's own; this adds the keys and gestures.

import { h } from "/viewer/dom.js";
import { createZone, sample } from "/viewer/games/subs/zone.js";
import { titled } from "/viewer/widgets.js";
import { dialog } from "../ui.js";

/** @import { RuleSetChoice as RuleSet } from "#schema/answer" */

const CONTROLS = {
  title: "Mouse, finger and keys",
  text:
    "Click or tap your waters to place the next ship. Drag a placed ship to move it, or tap it to turn it. Press " +
    "Ready when you like your fleet, and then click or tap the enemy's waters to fire. On a zone the arrow keys " +
    "aim, Space turns, and Enter places, lifts a ship, puts it down, or fires.",
};

/** @param {string[]} rows @param {string} name */
function exampleZone(rows, name) {
  const size = { width: rows[0].length, height: rows.length };
  const columns = [..."ABCDEFGH".slice(0, size.width)];
  const legend = [...new Set(rows.join(""))].map((symbol) => ({ symbol, shown: symbol, meaning: symbol }));
  const zone = createZone({ size, columns, fleet: [], legend });
  const ships = rows.flatMap((line, row) =>
    [...line.matchAll(/@[@*]*/g)].map((ship) => {
      const cells = columns.slice(ship.index, ship.index + ship[0].length).map((column) => `${column}${row + 1}`);
      return { name: "", cells, sunk: false };
    }),
  );
  const distances = rows.flatMap((line, row) =>
    [...line.matchAll(/\d/g)].map((digit) => {
      return { cell: `${columns[digit.index]}${row + 1}`, steps: Number(digit[0]), accounted_for: false };
    }),
  );
  zone.show({ rows, afloat: [], latest: [], ships, distances }, name, 0);
  return zone.element;
}

/** @param {RuleSet} rules */
export function showGuide({ name, guide: { sections, example } }) {
  const symbols = /((?<=^| )[@~.*X-](?= ))/;
  const drawn = (/** @type {string} */ symbol) =>
    h("span", { class: "symbol", role: "img", "aria-label": symbol }, sample(symbol, example.own[0].includes("@@")));
  const notes = example.notes.map((note) =>
    h(
      "li",
      {},
      note.split(symbols).map((part, at) => (at % 2 ? drawn(part) : part)),
    ),
  );
  const zones = h("div", { class: "zones" }, exampleZone(example.own, "Yours"), exampleZone(example.enemy, "Theirs"));
  const parts = [...sections, CONTROLS].map(({ title, text }) => h("div", {}, h("h3", {}, title), h("p", {}, text)));
  const shown = dialog(`How to play: ${titled(name)}`, parts[0], zones, h("ul", {}, notes), parts.slice(1));
  shown.classList.add("war-room", "guide");
}
