// Submarine Domination's war-room screen, for live play and for replays.

import { fill, h } from "../dom.js";
import { createZone, sample } from "./subs/zone.js";

/** @import { Frame, Scene } from "#schema/subs" */
/** @import { Film, Stage } from "../player.js" */

/** @param {Scene} scene */
export function legend(scene) {
  const entries = scene.legend.map(({ shown, meaning }) =>
    h("li", {}, sample(shown, scene.fleet[0].length > 1), meaning),
  );
  return h("ul", { class: "legend", "aria-label": "Legend" }, entries);
}

/** Both zones, the viewer's own first. @param {Scene} scene */
export function createScreen(scene) {
  const near = createZone(scene);
  const far = createZone(scene);
  const turn = h("span", { class: "turn" });
  const reports = h("div", { class: "reports" });
  const status = h("p", { class: "status" });
  const zones = h("div", { class: "zones" }, near.element, far.element);
  const element = h("div", { class: "war-room" }, h("div", { class: "wire" }, turn, status), zones, reports);
  return {
    element,
    near,
    far,
    /** @param {Frame} frame @param {string[]} players @param {number} ms */
    show(frame, players, ms) {
      const first = frame.you ?? 0;
      element.dataset.phase = frame.phase;
      const numbered = players.map((name, seat) => `Player ${seat + 1}: ${name}`);
      const names = frame.you === null ? numbered : ["Your waters", `Enemy: ${players[1 - first]}`];
      near.show(frame.zones[first], names[0], ms);
      far.show(frame.zones[1 - first], names[1], ms);
      turn.textContent = frame.turn ? `Turn ${frame.turn}` : "Placing";
      status.textContent = frame.status.text;
      status.dataset.tone = frame.status.tone;
      fill(
        reports,
        frame.reports.map(({ text, tone }) => h("p", { "data-tone": tone }, text)),
      );
    },
  };
}

/** @param {Film<Scene, Frame>} film @returns {Stage} */
export function stage({ scene, frames, players }) {
  const screen = createScreen(scene);
  screen.element.append(legend(scene));
  return { element: screen.element, stepMs: 650, show: (step, ms) => screen.show(frames[step], players, ms) };
}
