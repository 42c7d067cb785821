// The editor's picture of a map, which turns the pointer and the keys into strokes.

import { fill, h, isGameKey, set, svg } from "/viewer/dom.js";
import { TILE, centre, mapPicture, onto, sprite } from "/viewer/games/inertia/tiles.js";
import { ARROW_STEPS, clamp, speak } from "../ui.js";

/** @import { Cell, Tile } from "#schema/inertia" */
/** @import { Stroke } from "./sketch.js" */

/** A longer drag is sent as several strokes, so that each fits in a request. */
const LONGEST_STROKE = 300;
const LABEL = "Map. Arrow keys move, Space draws, Delete clears, and 1 to 7 choose a tile";

/** @param {Cell} cell @param {string} className */
function outline(cell, className) {
  const square = { x: -TILE / 2, y: -TILE / 2, width: TILE, height: TILE };
  return svg("rect", { class: className, ...square, style: { transform: onto(cell) } });
}

/** What a stroke looks like until the server has drawn it. @param {Stroke} stroke */
function preview({ tile, through }) {
  const band = svg("polyline", { class: "stroke", points: [through[0], ...through].map(centre).join(" ") });
  return [band, ...through.map((cell) => sprite(tile, cell))];
}

/** @param {() => Tile} brush @param {(stroke: Stroke) => void} draw */
export function createCanvas(brush, draw) {
  const previews = svg("g", { class: "previews" });
  const blame = svg("g");
  const pointer = svg("g");
  const element = h("div", { class: "inertia-board easel", tabindex: 0, role: "application", "aria-label": LABEL });
  /** @type {Tile[][]} */
  let tiles = [["floor"]];
  let cursor = { row: 0, col: 0 };
  /** @type {Stroke[]} */
  let unanswered = [];
  /** The stroke under the pointer. @type {Stroke | undefined} */
  let drag;

  const showPreviews = () => fill(previews, unanswered.map(preview), drag && preview(drag));

  /** @param {Cell} cell */
  function point({ row, col }) {
    cursor = { row: clamp(row, 0, tiles.length - 1), col: clamp(col, 0, tiles[0].length - 1) };
    fill(pointer, outline(cursor, "pointer"));
  }

  /** Moves the cursor under the pointer, and says whether that is on the map. @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const toMap = element.querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toMap);
    const [row, col] = [Math.floor(y / TILE), Math.floor(x / TILE)];
    if (tiles[row]?.[col] || drag) point({ row, col });
    return cursor.row === row && cursor.col === col;
  }

  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    if (!event.isPrimary || !follow(event)) return;
    element.setPointerCapture(event.pointerId);
    drag = { tile: event.button === 2 ? "floor" : brush(), through: [cursor] };
    showPreviews();
  }

  /** @param {PointerEvent} event */
  function onpointermove(event) {
    const last = cursor;
    if (event.isPrimary) follow(event);
    if (!drag || (cursor.row === last.row && cursor.col === last.col)) return;
    drag.through.push(cursor);
    if (drag.through.length === LONGEST_STROKE) {
      draw(drag);
      drag = { tile: drag.tile, through: [cursor] };
    }
    showPreviews();
  }

  function lift() {
    const stroke = drag;
    drag = undefined;
    if (stroke) draw(stroke);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!isGameKey(event)) return;
    const step = ARROW_STEPS[event.key];
    /** @type {Record<string, Tile | undefined>} */
    const drawnBy = { " ": brush(), Enter: brush(), Delete: "floor", Backspace: "floor" };
    const tile = drawnBy[event.key];
    if (step) point({ row: cursor.row + step[0], col: cursor.col + step[1] });
    else if (tile) draw({ tile, through: [cursor] });
    else return;
    event.preventDefault();
    speak(`Row ${cursor.row + 1}, column ${cursor.col + 1}: ${tile ?? tiles[cursor.row][cursor.col]}`);
  }

  const oncontextmenu = (/** @type {Event} */ event) => event.preventDefault();
  return {
    element: set(element, { onpointerdown, onpointermove, onlostpointercapture: lift, onkeydown, oncontextmenu }),
    /** @param {Tile[][]} rows */
    show(rows) {
      tiles = rows;
      const map = mapPicture(tiles);
      map.append(previews, blame, pointer);
      fill(element, map);
      point(cursor);
    },
    /** @param {Stroke[]} strokes Those that the server has yet to draw. */
    showWaiting(strokes) {
      unanswered = strokes;
      showPreviews();
    },
    /** @param {Cell | null} cell What is wrong with the map. */
    showBlame: (cell) => fill(blame, cell && outline(cell, "blamed")),
  };
}
