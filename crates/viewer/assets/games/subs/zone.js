// One side's waters on the war-room screen: a table of cells, with hulls drawn over it.

import { fill, h, isStill, path, picture, set, svg } from "../../dom.js";
import { counted, percent } from "../../widgets.js";

/** @import { Class, Distance, Scene, Ship, ZoneFrame as Zone } from "#schema/subs" */

/** The class and the outline of each symbol, in a cell of 20 units. @type {Record<string, [string, string]>} */
const MARKS = {
  "~": ["water", "M6 10.5q2-2 4 0t4 0"],
  "@": ["ship", ""],
  ".": ["miss", "M10 5.5a4.5 4.5 0 1 0 .01 0zM10 9.4a.6.6 0 1 0 .01 0z"],
  "*": ["hit", "M10 2l1.8 4.6L16.5 4l-2 4.8L19 11l-4.8 1 1.3 5-4.3-3L8 18.5 7.4 13.3 2 14l3.8-3.7L2.5 6l5 .9z"],
  X: ["sunk", "M4.5 4.5l11 11M15.5 4.5l-11 11"],
  "-": ["clear", "M7 10h6"],
  "?": ["called", "M10 5a5 5 0 1 0 .01 0zM10 2v5M10 13v5M2 10h5M13 10h5"],
};

/** A ship seen from above, or a one-cell submarine from the side. @param {number} length @param {boolean} [isDown] */
export function hull(length, isDown = false) {
  const long = length * 20;
  const turrets = Array.from({ length }, (_, cell) => `M${cell * 20 + 7} 7.5h4.5v5h-4.5zm4.5 2.5h4`).join("");
  const outlines =
    length === 1
      ? [path("M3.5 12Q5 9 8 9V6h4v3h3a3 3 0 0 1 0 6H8q-3 0-4.5-3l-2 2.5v-5z", "plating"), path("M10 6V3.5h2", "deck")]
      : [
          path(`M5 3.5H${long - 14}q9 1 12.5 6.5q-3.5 5.5-12.5 6.5H5q-3 0-3-6.5t3-6.5z`, "plating"),
          path(turrets, "deck"),
        ];
  if (isDown) for (const outline of outlines) outline.setAttribute("transform", "matrix(0 1 1 0 0 0)");
  const drawn = picture(isDown ? `0 0 20 ${long}` : `0 0 ${long} 20`, "hull", outlines);
  return set(drawn, { style: { "--across": isDown ? 1 : length, "--down": isDown ? length : 1 } });
}

/** @param {string} symbol */
function mark(symbol) {
  const [name, outline] = MARKS[symbol] ?? MARKS["~"];
  return picture("0 0 20 20", `mark ${name}`, path(outline));
}

/** @param {string | number} steps @param {boolean} [isFaded] */
function number(steps, isFaded) {
  return picture("0 0 20 20", `mark distance${isFaded ? " faded" : ""}`, svg("text", { x: 10, y: 14.5 }, steps));
}

/** @param {Distance} distance */
function distanceInWords({ steps, accounted_for }) {
  return `miss, ${counted(steps, "step")}${accounted_for ? " from a sunk submarine" : ""}`;
}

/** A symbol as it looks in a zone, for a legend. @param {string} symbol @param {boolean} hasLongShips */
export function sample(symbol, hasLongShips) {
  if (/\d/.test(symbol)) return number(symbol);
  return symbol === "@" ? hull(hasLongShips ? 2 : 1) : mark(symbol);
}

/** @param {Ship} ship */
export function liesDown({ cells }) {
  return cells.length > 1 && cells[0][0] === cells[1][0];
}

/** The whole fleet in a row, with those that are gone struck out. @param {Class[]} fleet @param {Class[]} afloat */
function muster(fleet, afloat) {
  const left = afloat.map((ship) => ship.name);
  return fleet.map(({ name, length }) => {
    const isAfloat = left.includes(name);
    // Several ships may have one name, so each that is afloat is used once.
    if (isAfloat) left.splice(left.indexOf(name), 1);
    const label = `${name}, ${isAfloat ? "afloat" : "sunk"}`;
    return h("span", { role: "img", "aria-label": label, title: label, class: isAfloat ? null : "lost" }, hull(length));
  });
}

/** @param {Omit<Scene, "rules">} scene */
export function createZone({ size, columns, fleet, legend }) {
  const meanings = new Map(legend.map(({ symbol, meaning }) => [symbol, meaning]));
  /** @type {Map<string, HTMLTableCellElement>} */
  const cells = new Map();
  const rows = Array.from({ length: size.height }, (_, row) => {
    const line = columns.map((column) => {
      const cell = h("td", { "data-cell": `${column}${row + 1}` });
      cells.set(`${column}${row + 1}`, cell);
      return cell;
    });
    return h("tr", {}, h("th", { scope: "row" }, row + 1), line);
  });
  const letters = h(
    "tr",
    {},
    h("td", { class: "corner" }),
    columns.map((column) => h("th", { scope: "col" }, column)),
  );
  const grid = h("table", {}, h("thead", {}, letters), h("tbody", {}, rows));
  const title = h("h2");
  const count = h("span");
  const ships = h("div", { class: "muster" });
  const plot = h("div", { class: "plot", tabindex: 0 }, grid);
  const style = { "--cols": size.width, "--rows": size.height };
  const element = h("section", { class: "zone", style }, h("div", { class: "zone-head" }, title, count), plot, ships);

  return {
    element,
    plot,
    grid,
    cells,
    /**
     * @param {Omit<Zone, "accuracy">} zone
     * @param {string} name
     * @param {number} ms How long a new shot takes to land; 0 for no motion.
     */
    show(zone, name, ms) {
      title.textContent = grid.ariaLabel = name;
      count.textContent = `${zone.afloat.length} of ${fleet.length} afloat`;
      fill(ships, muster(fleet, zone.afloat));
      const bows = new Map(zone.ships.map((ship) => [ship.cells[0], ship]));
      const distances = new Map(zone.distances.map((distance) => [distance.cell, distance]));
      const symbols = zone.rows.join("");
      [...cells].forEach(([id, cell], at) => {
        const symbol = symbols[at];
        const bow = bows.get(id);
        const distance = distances.get(id);
        const isLatest = zone.latest.includes(id);
        const drawn = JSON.stringify([symbol, bow, distance]);
        cell.classList.toggle("latest", isLatest);
        if (cell.dataset.drawn === drawn) return;
        const isNew = isLatest && cell.dataset.symbol !== symbol;
        set(cell, { "data-drawn": drawn, "data-symbol": symbol });
        const ship = bow && set(hull(bow.cells.length, liesDown(bow)), { "data-sunk": bow.sunk });
        const sign = distance ? number(distance.steps, distance.accounted_for) : mark(symbol);
        const meaning = distance ? distanceInWords(distance) : meanings.get(symbol);
        fill(cell, ship, sign, h("span", { class: "unseen" }, `${id} ${meaning}`));
        if (isNew && ms && !isStill()) land(cell, sign, ms);
      });
    },
  };
}

/**
 * Shades a zone by a figure from 0 to 1 for each cell. With no figures, clears the shading.
 * @param {{ cells: Map<string, HTMLElement> }} zone
 * @param {{ chances: number[][], shades: number[][], best?: string | null }} [figures]
 */
export function shade({ cells }, figures) {
  const shades = figures?.shades.flat();
  const chances = figures?.chances.flat();
  [...cells].forEach(([name, cell], at) => {
    const chance = chances?.[at] ? percent(chances[at]) : null;
    set(cell, { "data-shade": shades?.[at] || null, "data-chance": chance, "data-best": name === figures?.best });
  });
}

/**
 * A ring closes on the cell, and then its answer appears.
 * @param {Element} cell
 * @param {Element} sign
 * @param {number} ms
 */
function land(cell, sign, ms) {
  const ring = cell.appendChild(h("span", { class: "ring" }));
  const closes = { scale: [3, 0.5, 2.2], opacity: [0, 1, 0], offset: [0, 0.45, 1] };
  ring.animate(closes, { duration: ms, easing: "ease-out" }).onfinish = () => ring.remove();
  sign.animate({ scale: [0, 0, 1.5, 1], offset: [0, 0.3, 0.6, 1] }, ms);
}
