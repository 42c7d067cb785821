// Galaxy Conflict in a replay: the battle, both fleets' figures, the chart of their strength, and what decided it.

import { fill, h, set, svg } from "../dom.js";
import { bar, titled, whole } from "../widgets.js";
import { CONDITIONS, SHOTS, createField } from "./galaxy/field.js";
import { shipPicture } from "./galaxy/ships.js";
import { findingsPanel, figuresPanel } from "./galaxy/why.js";

/** @import { FleetFrame, Frame, Scene } from "#schema/galaxy" */
/** @import { Film, Stage } from "../player.js" */

/**
 * @typedef {"hull" | "armor" | "shields"} Layer
 */

/** @type {Layer[]} */
const LAYERS = ["shields", "armor", "hull"];
const SIDES = ["left", "right"];

/** @param {string} name @param {FleetFrame} fleet */
function fleetFigures(name, { statistics: now, surviving }) {
  const layers = LAYERS.map((layer) =>
    h(
      "div",
      {},
      h("span", {}, titled(layer)),
      h("b", {}, whole(surviving[layer])),
      bar(surviving[layer] / now[`${layer}_total`], layer),
    ),
  );
  const left = `${now.ships}/${now.ships_total} ships · ${now.cost}/${now.cost_total} points`;
  return [h("div", { class: "who" }, h("h2", {}, name), h("span", {}, left)), h("div", { class: "layers" }, layers)];
}

/** The hit points of a fleet's living ships. @param {FleetFrame} fleet */
const strength = ({ surviving }) => surviving.hull + surviving.armor + surviving.shields;

/** @param {Frame[]} frames @param {string[]} names */
function createChart(frames, names) {
  const series = SIDES.map((_, side) => frames.map(({ fleets }) => strength(fleets[side])));
  const top = Math.max(series[0][0], series[1][0]);
  const last = Math.max(1, frames.length - 1);
  const lines = series.map((values, side) => {
    const points = values.map((value, step) => `${step},${(100 - (98 * value) / top).toFixed(1)}`).join(" ");
    const area = svg("polygon", { points: `0,100 ${points} ${last},100` });
    return svg("g", { class: SIDES[side] }, area, svg("polyline", { points }));
  });
  const cursor = svg("line", { y2: 100 });
  const told = series.map(
    (values, side) => `${names[side]} from ${whole(values[0])} to ${whole(values[values.length - 1])}`,
  );
  const label = `Hit points through the battle: ${told.join("; ")}`;
  const plot = svg("svg", {
    viewBox: `0 0 ${last} 100`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": label,
  });
  const keys = SIDES.map((side) => h("span", { class: `key ${side}` }));
  return {
    element: h("figure", { class: "chart" }, h("figcaption", {}, "Strength", keys), fill(plot, lines, cursor)),
    /** @param {number} step */
    show(step) {
      set(cursor, { x1: step, x2: step });
      keys.forEach((key, side) => (key.textContent = `${names[side]} ${whole(series[side][step])}`));
    },
  };
}

function legend() {
  const ships = Object.values(CONDITIONS).map(([color, words]) =>
    h("li", {}, set(shipPicture("destroyer"), { style: { color } }), words),
  );
  const shots = Object.entries(SHOTS).map(([kind, { colour }]) =>
    h("li", {}, h("span", { class: `shot ${kind}`, style: { background: colour } }), kind),
  );
  return h("ul", { class: "legend", "aria-label": "Legend" }, ships, shots);
}

/** @param {Film<Scene, Frame>} film @returns {Stage} */
export function stage({ scene, frames, players, outcome }) {
  const { why } = frames[frames.length - 1];
  // The captions call a side by its fleet or by its player. The other name goes in brackets.
  const names = (why ?? scene).fleets.map(({ name }) => name);
  const headings = names.map((name, side) => {
    const other = name === players[side] ? scene.fleets[side].name : players[side];
    return name.startsWith(other) ? name : `${name} (${other})`;
  });
  const field = createField(scene);
  const chart = createChart(frames, names);
  const sides = SIDES.map((side) => h("div", { class: `fleet-figures ${side}` }));
  const [findings, figures] = why ? [findingsPanel(why, outcome?.winners[0]), figuresPanel(why)] : [];
  return {
    element: h("div", { class: "battle" }, sides[0], field.element, findings, sides[1], legend()),
    track: chart.element,
    after: figures,
    stepMs: 220,
    show(step, ms) {
      const frame = frames[step];
      field.show(frame, ms);
      chart.show(step);
      sides.forEach((element, side) => fill(element, fleetFigures(headings[side], frame.fleets[side])));
      // They would give the ending away.
      if (findings && figures) findings.hidden = figures.hidden = !frame.why;
    },
  };
}
