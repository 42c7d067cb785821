// The map editor. It only draws; after every stroke the server says whether the map is legal and can be won.

import { fill, h, isGameKey, set, svg } from "/viewer/dom.js";
import { tilesOf } from "/viewer/games/inertia/board.js";
import { TILE, mapPicture, onto, swatch } from "/viewer/games/inertia/tiles.js";
import { button, titled } from "/viewer/widgets.js";
import { openButton, save, sourceOf } from "../files.js";
import { recall, remember } from "../memory.js";
import { getCatalog, latestOnly } from "../server.js";
import { ARROW_STEPS, choice, clamp, entitle, labelled, pageHead, redraw, speak, stepper } from "../ui.js";
import { asFile, check, generate, load } from "./maps.js";

/** @import { Cell, Tile } from "/viewer/games/inertia/tiles.js" */
/** @import { Source } from "../server.js" */
/** @import { Verdict } from "./maps.js" */
/** @typedef {{ tiles: Tile[][], lives: number }} Sketch No lives means unlimited. */

/** Each tile's letter in a `.game` file. @type {Record<Tile, string>} */
const LETTERS = { wall: "W", stop: "S", gem: "G", mine: "M", life: "L", player: "P", floor: "." };
const BRUSHES = /** @type {Tile[]} */ (Object.keys(LETTERS));
const MOST_UNDOS = 200;
const MOST_LIVES = 99;

/** @param {Sketch} sketch */
function fileText({ tiles, lives }) {
  return [
    tiles.length,
    tiles[0].length,
    lives || "",
    ...tiles.map((row) => row.map((tile) => LETTERS[tile]).join("")),
    "",
  ].join("\n");
}

/** @param {Tile[][]} tiles @param {number} rows @param {number} cols @returns {Tile[][]} */
function resized(tiles, rows, cols) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => tiles[row]?.[col] ?? "floor"),
  );
}

/** @param {Cell} cell @param {string} className */
function outline(cell, className) {
  return svg("rect", {
    class: className,
    x: -TILE / 2,
    y: -TILE / 2,
    width: TILE,
    height: TILE,
    style: { transform: onto(cell) },
  });
}

/** @param {HTMLElement} main */
export async function open(main) {
  const { max_side } = (await getCatalog()).inertia;
  const kept = recall("inertia-editor", { name: "my-map", tiles: resized([["player"]], 7, 9), lives: 0 });
  /** @type {Sketch} */
  let sketch = { tiles: kept.tiles, lives: kept.lives };
  /** @type {Sketch[]} */
  const earlier = [];
  let [brush, cursor] = [BRUSHES[0], { row: 0, col: 0 }];
  const [palette, dials, verdict] = [
    h("div"),
    h("div", { class: "row" }),
    h("p", { class: "verdict", role: "status" }),
  ];
  const [blame, pointer] = [svg("g"), svg("g")];
  const name = h("input", {
    value: kept.name,
    maxlength: 60,
    oninput: () => remember("inertia-editor", { name: name.value }),
  });
  const label = "Map. Arrow keys move, Space draws, Delete clears, and 1 to 7 choose a tile";
  const canvas = h("div", { class: "inertia-board easel", tabindex: 0, role: "application", "aria-label": label });

  const source = () => asFile(name.value.trim() || "my-map", fileText(sketch));
  const judge = latestOnly(
    () => check(source()),
    (/** @type {Verdict} */ { picture, winnable, cell, text }) => {
      const [tone, sign] = !picture ? ["bad", "✕"] : winnable ? ["good", "✓"] : ["warning", "!"];
      fill(set(verdict, { "data-tone": tone }), h("span", { "aria-hidden": true }, sign), text);
      fill(blame, cell && outline(cell, "blamed"));
      player.disabled = !picture;
    },
  );

  /** @param {Cell} cell */
  function point({ row, col }) {
    cursor = { row: clamp(row, 0, sketch.tiles.length - 1), col: clamp(col, 0, sketch.tiles[0].length - 1) };
    fill(pointer, outline(cursor, "pointer"));
  }

  /** @param {Sketch} next @param {boolean} isNewStroke Whether an undo comes back to here. */
  function show(next, isNewStroke = true) {
    if (isNewStroke && earlier.push(sketch) > MOST_UNDOS) earlier.shift();
    sketch = next;
    remember("inertia-editor", sketch);
    const { tiles, lives } = sketch;
    const [rows, cols] = [tiles.length, tiles[0].length];
    const map = mapPicture(tiles);
    map.append(blame, pointer);
    fill(canvas, map);
    point(cursor);
    redraw(
      dials,
      stepper("Columns", cols, [1, max_side], (to) => show({ lives, tiles: resized(tiles, rows, to) })),
      stepper("Rows", rows, [1, max_side], (to) => show({ lives, tiles: resized(tiles, to, cols) })),
      stepper(
        "Lives",
        lives,
        [0, MOST_LIVES],
        (to) => show({ tiles, lives: to }),
        (count) => String(count || "∞"),
      ),
    );
    judge();
  }

  /** @param {Tile} tile @param {boolean} isNewStroke */
  function paint(tile, isNewStroke) {
    const { tiles } = sketch;
    if (tiles[cursor.row][cursor.col] === tile && !isNewStroke) return;
    show({ ...sketch, tiles: tiles.with(cursor.row, tiles[cursor.row].with(cursor.col, tile)) }, isNewStroke);
  }

  /** @param {Tile} tile */
  function takeBrush(tile) {
    brush = tile;
    /** @type {[string, Node[]][]} */
    const faces = BRUSHES.map((tile) => [tile, [swatch(tile), h("small", {}, titled(tile))]]);
    redraw(
      palette,
      choice("Draw", faces, brush, (tile) => (brush = /** @type {Tile} */ (tile)), "palette"),
    );
  }

  /** @param {PointerEvent} event */
  function stroke(event) {
    const toMap = canvas.querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
    const [row, col, isDown] = [Math.floor(y / TILE), Math.floor(x / TILE), event.type === "pointerdown"];
    if (!sketch.tiles[row]?.[col]) return;
    if (isDown) canvas.setPointerCapture(event.pointerId);
    point({ row, col });
    if (canvas.hasPointerCapture(event.pointerId)) paint(event.buttons === 2 ? "floor" : brush, isDown);
  }

  function undo() {
    const last = earlier.pop();
    if (last) show(last, false);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const [{ key }, step] = [event, ARROW_STEPS[event.key]];
    if (key === "z" && (event.ctrlKey || event.metaKey)) undo();
    else if (!isGameKey(event)) return;
    else if (step) point({ row: cursor.row + step[0], col: cursor.col + step[1] });
    else if (key === " " || key === "Enter") paint(brush, true);
    else if (key === "Delete" || key === "Backspace") paint("floor", true);
    else if (BRUSHES[Number(key) - 1]) takeBrush(BRUSHES[Number(key) - 1]);
    else return;
    event.preventDefault();
    const here = `Row ${cursor.row + 1}, column ${cursor.col + 1}: ${sketch.tiles[cursor.row][cursor.col]}`;
    speak(Number(key) ? `Drawing with ${brush}` : here);
  }

  /** @param {Source} map */
  async function copy(map) {
    const { picture } = await load(map);
    remember("inertia-editor", { name: (name.value = picture.scene.name) });
    show({ tiles: tilesOf(picture), lives: picture.frame.players[0].lives ?? 0 });
  }

  async function roll() {
    const { tiles } = sketch;
    const players = Math.max(1, tiles.flat().filter((tile) => tile === "player").length);
    await copy(await generate({ width: tiles[0].length, height: tiles.length, players, diagonals: false }));
  }

  function play() {
    remember("inertia", { map: source() });
    location.assign("/inertia");
  }

  const player = button("play", "Play this map", play, { class: "primary" });
  const clear = () => show({ ...sketch, tiles: resized([], sketch.tiles.length, sketch.tiles[0].length) });
  const edits = h(
    "div",
    { class: "row" },
    button("undo", "Undo", undo),
    button("close", "Clear", clear),
    button("dice", "Random", roll),
  );
  const files = [
    openButton("Open", async (file) => copy(await sourceOf(file))),
    button("save", "Save", () => save(`${name.value.trim() || "my-map"}.game`, fileText(sketch))),
  ];
  set(canvas, {
    onpointerdown: stroke,
    onpointermove: stroke,
    onkeydown,
    oncontextmenu: (event) => event.preventDefault(),
  });
  entitle("Map editor", "inertia");
  takeBrush(brush);
  show(sketch, false);
  const bench = h("div", { class: "panel stack" }, palette, edits, dials, labelled("Name", name));
  fill(
    main,
    pageHead("Inertia", "Map editor", files, player),
    h("div", { class: "inertia-table" }, h("div", {}, canvas, verdict), bench),
  );
}
