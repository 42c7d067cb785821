// How to play Inertia.

import { h } from "/viewer/dom.js";
import { swatch } from "/viewer/games/inertia/tiles.js";
import { button } from "/viewer/widgets.js";
import { dialog } from "../ui.js";

/** @import { Tile } from "#schema/inertia" */

/** @type {[Tile, string][]} */
const TILES = [
  ["player", "You slide until something stops you. Other players are in the way, as walls are."],
  ["gem", "Slide over a gem to take it. The game ends with the last one, and the highest score wins."],
  ["wall", "A wall, or the edge, stops you in front of it."],
  ["stop", "A stop holds you on it."],
  ["mine", "A mine costs a life, and sends you back to where the slide began, without what you picked up."],
  ["life", "An extra life."],
];

const KEYS = {
  "Arrows, a swipe or a tap": "slide. With several players here, the second has W A S D and the third I J K L.",
  "Q E Z C": "slide diagonally, on boards that allow it. The number pad does too.",
  "U and H": "undo and hint, when you play alone. After a hint, your games on that map count as assisted.",
  "R and N": "start again, and a new random map.",
};

export function guideButton() {
  const tiles = () => TILES.map(([tile, words]) => h("li", {}, swatch(tile), words));
  const keys = () => Object.entries(KEYS).map(([key, words]) => h("p", {}, h("b", {}, key), ": ", words));
  const score = "Gems raise your score. Moves, undos and deaths lower it. There are no turns: everybody moves at once.";
  const stars =
    "Par is the fewest moves that win a puzzle. A win earns one star, a win near par two, and par with no help three.";
  const show = () =>
    dialog(
      "How to play Inertia",
      h("ul", { class: "tile-guide" }, tiles()),
      h("p", {}, score),
      h("p", {}, stars),
      keys(),
    );
  return button("help", "How to play", show);
}
