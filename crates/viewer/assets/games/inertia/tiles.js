// Inertia's art. A tile is 20 units square, and is drawn about its centre.

import { path, picture, svg } from "../../dom.js";

/** @import { Cell, Tile } from "#schema/inertia" */

export const TILE = 20;

const PLAYER_COLOURS = ["#ffc857", "#ff8fb8", "#9be564", "#b9a3ff", "#ff9d5c", "#f2efe6", "#7fb8ff", "#5fe0c0"];

/** Each tile's outlines, with their classes. @type {Record<Tile, Record<string, string>>} */
const ART = {
  floor: {},
  wall: {
    "wall-side": "M-10-10h20v20h-20z",
    "wall-top": "M-9.4-9.4h18.8v15.4h-18.8z",
    "wall-edge": "M-9.4-9.4h18.8v1.2h-18.8z",
  },
  stop: { "stop-pad": "M0-7.5a7.5 7.5 0 1 0 .01 0z", "stop-grip": "M-2.2-2.2h4.4v4.4h-4.4z" },
  mine: {
    "mine-spikes": "M0-7.5v15M-7.5 0h15M-5.3-5.3l10.6 10.6M5.3-5.3l-10.6 10.6",
    "mine-shell": "M0-4.8a4.8 4.8 0 1 0 .01 0z",
    "mine-eye": "M0-1.6a1.6 1.6 0 1 0 .01 0z",
  },
  gem: {
    "gem-body": "M-3.5-5.5h7l3.3 4L0 7l-6.8-8.5z",
    "gem-shade": "M2.4-1.5h4.4L0 7z",
    "gem-light": "M-3.5-5.5H0l-2.4 4h-4.4zM0-5.5h3.5l-1.1 4z",
  },
  life: { heart: "M0 6.5C-10 0-6-9 0-3.5 6-9 10 0 0 6.5z" },
  player: { "puck-shadow": "M0-6.3a7.6 7.6 0 1 0 .01 0z", puck: "M0-7.6a7.6 7.6 0 1 0 .01 0z" },
};

/** @param {number} seat */
export function colourOf(seat) {
  return PLAYER_COLOURS[seat % PLAYER_COLOURS.length];
}

/** A cell's centre. @param {Cell} cell */
export function centre({ row, col }) {
  return [(col + 0.5) * TILE, (row + 0.5) * TILE];
}

/** The CSS transform that puts a sprite on a cell. @param {Cell} cell */
export function onto(cell) {
  const [x, y] = centre(cell);
  return `translate(${x}px, ${y}px)`;
}

/**
 * @param {Tile} tile
 * @param {Cell} [cell]
 * @param {number} [seat] For a player: its number and colour.
 */
export function sprite(tile, cell, seat = 0) {
  const outlines = Object.entries(ART[tile]).map(([className, d]) => path(d, className));
  const isPlayer = tile === "player";
  const style = { ...(cell && { transform: onto(cell) }), ...(isPlayer && { color: colourOf(seat) }) };
  return svg("g", { style }, outlines, isPlayer && svg("text", { class: "puck-number", y: 3.3 }, seat + 1));
}

/** One tile by itself, for a legend or a heading. @param {Tile} tile @param {number} [seat] */
export function swatch(tile, seat) {
  return picture("-10 -10 20 20", "swatch", path("M-10-10h20v20h-20z", "floor"), sprite(tile, undefined, seat));
}

/**
 * A whole map. Players are numbered in reading order.
 * @param {Tile[][]} tiles
 */
export function mapPicture(tiles) {
  const [rows, cols] = [tiles.length, tiles[0].length];
  const cells = tiles.flatMap((line, row) => line.map((tile, col) => ({ tile, row, col })));
  const squares = cells.filter(({ row, col }) => (row + col) % 2).map(({ row, col }) => `M${col * TILE} ${row * TILE}`);
  let seats = 0;
  const drawn = picture(
    `0 0 ${cols * TILE} ${rows * TILE}`,
    "map",
    svg("rect", { class: "floor", width: cols * TILE, height: rows * TILE }),
    path(squares.map((corner) => `${corner}h${TILE}v${TILE}h-${TILE}z`).join(""), "floor-light"),
    cells.filter(({ tile }) => tile !== "floor").map((at) => sprite(at.tile, at, at.tile === "player" ? seats++ : 0)),
  );
  drawn.style.setProperty("--rows", String(rows));
  drawn.style.setProperty("--cols", String(cols));
  return drawn;
}
