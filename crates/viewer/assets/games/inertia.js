// Inertia in a replay, and the parts of a player's panel that live play shares.

import { fill, h } from "../dom.js";
import { figures } from "../widgets.js";
import { createBoard } from "./inertia/board.js";
import { colourOf, swatch } from "./inertia/tiles.js";

/** @import { Frame, Panel, Scene } from "#schema/inertia" */
/** @import { Film, Stage } from "../player.js" */

/** @param {Scene} scene @param {number} seat */
export function playerCard(scene, seat) {
  const name = h("h2");
  const status = h("span", { class: "badge" });
  const numbers = h("div");
  const heading = h("div", { class: "who" }, swatch("player", seat), name, status);
  const style = { "--accent": colourOf(seat) };
  const element = h(
    "section",
    { class: "panel player-card", style, "aria-label": `Player ${seat + 1}` },
    heading,
    numbers,
  );
  return {
    element,
    /** @param {Panel} panel @param {string} player @param {string} [par] */
    show({ status: word, score, gems, lives, moves, undos, deaths }, player, par) {
      name.textContent = player;
      status.textContent = element.dataset.status = word;
      const counts = { Moves: moves, Par: par, Undos: scene.is_solo ? undos : undefined, Deaths: deaths };
      fill(numbers, figures({ Score: score, Gems: gems, Lives: lives ?? "∞", ...counts }));
    },
  };
}

/** @param {Film<Scene, Frame>} film @returns {Stage} */
export function stage({ scene, frames, players }) {
  const board = createBoard(scene);
  const cards = players.map((_, seat) => playerCard(scene, seat));
  const side = h(
    "div",
    { class: "player-cards" },
    cards.map((card) => card.element),
  );
  return {
    element: h("div", { class: "inertia-table" }, board.element, side),
    stepMs: Math.max(200, 520 / players.length),
    show(step, ms) {
      board.show(frames[step], ms);
      cards.forEach((card, seat) => card.show(frames[step].players[seat], players[seat]));
    },
  };
}
