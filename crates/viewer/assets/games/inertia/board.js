// Inertia's board: it draws a frame, and shows the slide that led to it.

import { fill, h, isStill, svg } from "../../dom.js";
import { centre, colourOf, mapPicture, onto, sprite } from "./tiles.js";

/** @import { Cell, Frame, Moved, Panel, Scene, Tile } from "#schema/inertia" */

const MS_PER_CELL = 55;

/** @param {Cell} cell */
const keyOf = ({ row, col }) => `${row},${col}`;

/** @param {Panel} panel @returns {Cell | null} */
export function cellOf({ row, col }) {
  return row === null || col === null ? null : { row, col };
}

/** A line through these cells. @param {Cell[]} cells @param {string} className @param {number} seat */
function trail(cells, className, seat) {
  return svg("polyline", {
    points: cells.map(centre).join(" "),
    pathLength: 1,
    class: className,
    style: { color: colourOf(seat) },
  });
}

/** The ground with everything on it. @param {{ scene: Scene, frame: Frame }} picture @returns {Tile[][]} */
export function tilesOf({ scene, frame }) {
  const tiles = scene.tiles.map((row) => [...row]);
  for (const { row, col } of frame.gems) tiles[row][col] = "gem";
  for (const { row, col } of frame.extra_lives) tiles[row][col] = "life";
  for (const cell of frame.players.map(cellOf)) if (cell) tiles[cell.row][cell.col] = "player";
  return tiles;
}

/** Each row in words, for those who cannot see the picture. @param {Scene} scene @param {Frame} frame */
function inWords(scene, frame) {
  /** @type {string[][]} */
  const rows = tilesOf({ scene, frame });
  frame.players.map(cellOf).forEach((cell, seat) => {
    if (cell) rows[cell.row][cell.col] = `player ${seat + 1}`;
  });
  return rows.map((words, row) => h("li", {}, `Row ${row + 1}: ${words.join(", ")}.`));
}

/** @param {Scene} scene */
export function createBoard(scene) {
  const pickupLayer = svg("g");
  const puckLayer = svg("g");
  const effects = svg("g");
  const overlay = svg("g");
  const map = mapPicture(scene.tiles);
  map.append(pickupLayer, effects, puckLayer, overlay);
  const words = h("ul");
  const reading = h("details", { class: "reading" }, h("summary", {}, "The board in words"), words);
  const element = h("div", { class: "inertia-board" }, map, reading);
  /** @type {Map<string, SVGGElement>} */
  const pickups = new Map();
  /** @type {SVGGElement[]} */
  const pucks = [];
  /** @type {Frame | undefined} */
  let shown;

  const read = () => shown && reading.open && fill(words, inWords(scene, shown));
  reading.addEventListener("toggle", read);

  /**
   * Shows a shape for as long as it moves.
   * @param {SVGElement} shape @param {Keyframe[] | PropertyIndexedKeyframes} keyframes @param {KeyframeAnimationOptions} timing
   */
  function flash(shape, keyframes, timing) {
    effects.append(shape);
    shape.animate(keyframes, { fill: "both", ...timing }).onfinish = () => shape.remove();
  }

  /** @param {Tile} tile @param {Cell} cell */
  function addPickup(tile, cell) {
    if (!pickups.has(keyOf(cell))) pickups.set(keyOf(cell), pickupLayer.appendChild(sprite(tile, cell)));
  }

  /** @param {Frame} frame */
  function place(frame) {
    const wanted = new Set([...frame.gems, ...frame.extra_lives].map(keyOf));
    for (const [key, drawn] of pickups) {
      if (wanted.has(key)) continue;
      pickups.delete(key);
      drawn.remove();
    }
    for (const cell of frame.gems) addPickup("gem", cell);
    for (const cell of frame.extra_lives) addPickup("life", cell);
    frame.players.map(cellOf).forEach((cell, seat) => {
      pucks[seat] ??= puckLayer.appendChild(sprite("player", undefined, seat));
      pucks[seat].style.opacity = cell ? "1" : "0";
      if (cell) pucks[seat].style.transform = onto(cell);
    });
  }

  /** @param {Moved} moved @param {number} longestMs */
  function slide({ seat, outcome, path, pickups: taken }, longestMs) {
    const start = onto(path[0]);
    const end = onto(path[path.length - 1]);
    const duration = Math.min(longestMs, 60 + MS_PER_CELL * (path.length - 1));
    const puck = pucks[seat];
    for (const earlier of puck.getAnimations()) earlier.cancel();
    const wake = { strokeDashoffset: [1, 0, 0], opacity: [0.5, 0.4, 0], offset: [0, 0.5, 1] };
    flash(trail(path, "wake", seat), wake, { duration: duration * 2 });
    if (outcome === "dead" || outcome === "out") {
      const steps = { transform: [start, end, end, start, start], opacity: [1, 1, 0, 0, Number(outcome === "dead")] };
      puck.animate({ ...steps, offset: [0, 0.4, 0.45, 0.75, 1] }, duration * 2.5);
      const grows = [0, 1, 1.6].map((scale, at) => ({ transform: `${end} scale(${scale})`, opacity: at < 2 ? 1 : 0 }));
      flash(svg("circle", { class: "blast", r: 14 }), grows, { delay: duration, duration: 420 });
      return;
    }
    puck.animate({ transform: [start, end] }, duration);
    if (outcome !== "alive") return;
    for (const pickup of taken) {
      const delay = (duration * path.findIndex((cell) => keyOf(cell) === keyOf(pickup))) / path.length;
      const rises = [{ opacity: 1 }, { transform: `${onto(pickup)} translateY(-12px) scale(1.6)`, opacity: 0 }];
      flash(sprite(pickup.tile, pickup), rises, { delay, duration: 320 });
    }
  }

  return {
    element,
    map,
    /** The board in words. */
    reading,
    /** A layer over the pieces, for hints. */
    overlay,
    /** @param {Frame} frame @param {number} longestMs How long its slide may take; 0 for no motion. */
    show(frame, longestMs) {
      shown = frame;
      place(frame);
      read();
      const moved = frame.last_move;
      const hasSlid = moved && moved.path.length > 1;
      // Without motion, a line that stays tells what the slide would have.
      if (!longestMs || isStill()) fill(effects, hasSlid && trail(moved.path, "wake kept", moved.seat));
      else {
        effects.querySelector(".kept")?.remove();
        if (hasSlid) slide(moved, longestMs);
      }
    },
  };
}
