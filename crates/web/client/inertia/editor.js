// The map editor's page: the canvas, the tools beside it, and the server's verdict on the map.

import { fill, h, isGameKey, set } from "/viewer/dom.js";
import { swatch } from "/viewer/games/inertia/tiles.js";
import { button, titled } from "/viewer/widgets.js";
import { openButton, save, sourceOf } from "../files.js";
import { recall, remember } from "../memory.js";
import { Refusal, getCatalog, latestOnly } from "../server.js";
import { choice, entitle, labelled, pageHead, redraw, speak, stepper } from "../ui.js";
import { createCanvas } from "./canvas.js";
import { asFile, check, directionsChoice, generate } from "./maps.js";
import { patiently } from "./patiently.js";
import { MEMORY, keepSketch } from "./sketch.js";

/** @import { EditedMap } from "#schema/answer" */
/** @import { Cell, Tile } from "#schema/inertia" */
/** @import { MapEdit as Edit, MapStep as Step } from "#schema/request" */

/** @typedef {{ tone: keyof typeof SIGNS, text: string, cell?: Cell | null, isPlayable?: boolean }} Judgement */

const MOST_LIVES = 99;
const USUAL_NAME = "my-map";
const SIGNS = { good: "✓", warning: "!", bad: "✕", waiting: "…" };
/** @type {Judgement} */
const CHECKING = { tone: "waiting", text: "Checking the map." };
/** @type {Judgement} */
const STALLED = { tone: "warning", text: "The server does not answer. Your drawing is kept, and will be sent again." };

/** A file's name without its ending. @param {string} path */
const stem = (path) => path.trim().replace(/\.(game|txt)$/i, "");

/** @param {Step} step */
function strokesOf(step) {
  if (step === "undo" || !("edit" in step)) return [];
  return step.edit !== "clear" && "stroke" in step.edit ? [step.edit.stroke] : [];
}

/** @param {HTMLElement} main */
export async function open(main) {
  const { max_side } = (await patiently(getCatalog)).inertia;
  /** @type {EditedMap} */
  let map;
  /** @type {Tile} */
  let brush = "wall";
  let isSettled = false;
  const palette = h("div");
  const dials = h("div", { class: "row" });
  const verdict = h("p", { class: "verdict", role: "status" });
  const name = h("input", { value: recall(MEMORY, { name: USUAL_NAME }).name, maxlength: 60 });
  const keepName = () => remember(MEMORY, { name: name.value });
  const fileName = () => stem(name.value) || USUAL_NAME;

  /** @param {Edit} edit */
  const make = (edit) => sketch.take({ edit });
  const canvas = createCanvas(
    () => brush,
    (stroke) => make({ stroke }),
  );

  /** @param {Judgement} judgement */
  function announce({ tone, text, cell = null, isPlayable = false }) {
    fill(set(verdict, { "data-tone": tone }), h("span", { "aria-hidden": true }, SIGNS[tone]), text);
    canvas.showBlame(cell);
    player.disabled = !isPlayable;
  }

  /** @returns {Promise<Judgement>} */
  async function askForVerdict() {
    const stall = () => announce({ tone: "warning", text: "The map could not be checked. Trying again." });
    try {
      const { picture, winnable, cell, text } = await patiently(() => check(asFile(fileName(), map.text)), stall);
      if (!picture) return { tone: "bad", text, cell };
      return { tone: winnable ? "good" : "warning", text, cell, isPlayable: true };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { tone: "bad", text: error.message };
    }
  }
  const judge = latestOnly(askForVerdict, (judgement) => isSettled && announce(judgement));

  function showPalette() {
    if (!map.brushes.includes(brush)) brush = map.brushes[0];
    /** @type {[string, Node[]][]} */
    const faces = map.brushes.map((tile) => [tile, [swatch(tile), h("small", {}, titled(tile))]]);
    const choose = (/** @type {string} */ tile) => (brush = /** @type {Tile} */ (tile));
    redraw(palette, choice("Draw", faces, brush, choose, "palette"));
  }

  function showDials() {
    const writeLives = (/** @type {number} */ lives) => String(lives || "∞");
    redraw(
      dials,
      stepper("Columns", map.tiles[0].length, [1, max_side], (columns) => make({ columns })),
      stepper("Rows", map.tiles.length, [1, max_side], (rows) => make({ rows })),
      !map.has_diagonals && stepper("Lives", map.lives ?? 0, [0, MOST_LIVES], (lives) => make({ lives }), writeLives),
      directionsChoice(map.has_diagonals, (diagonals) => make({ diagonals })),
    );
  }

  const sketch = keepSketch({
    changed(edited, step) {
      map = edited;
      canvas.show(map.tiles);
      if (step && step !== "undo" && "open" in step && "file" in step.open) {
        name.value = stem(step.open.file.path);
        keepName();
      }
    },
    waiting(steps, isStalled) {
      isSettled = steps.length === 0 && !isStalled;
      canvas.showWaiting(steps.flatMap(strokesOf));
      announce(isStalled ? STALLED : CHECKING);
      undoer.disabled = isSettled && !map?.can_undo;
      // Until then, the tools show what was asked of them.
      if (!isSettled || !map) return;
      showPalette();
      showDials();
      judge();
    },
  });

  async function roll() {
    const { tiles, players, has_diagonals: diagonals } = map;
    const size = { width: tiles[0].length, height: tiles.length };
    await sketch.take({ open: await generate({ size, players: Math.max(1, players), tatham: diagonals }) });
  }

  async function download() {
    if (!isSettled) await sketch.settle();
    save(`${fileName()}.game`, map.text);
  }

  function play() {
    remember("inertia", { map: asFile(fileName(), map.text) });
    location.assign("/inertia");
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const tile = map?.brushes[Number(event.key) - 1];
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && event.target !== name) sketch.take("undo");
    else if (tile && isGameKey(event)) {
      brush = tile;
      speak(`Drawing with ${brush}`);
      showPalette();
    } else return;
    event.preventDefault();
  }

  const player = button("play", "Play this map", play, { class: "primary" });
  const undoer = button("undo", "Undo", () => sketch.take("undo"));
  const edits = [undoer, button("close", "Clear", () => make("clear")), button("dice", "Random", roll)];
  const files = [
    openButton("Open", async (file) => sketch.take({ open: await sourceOf(file) })),
    button("save", "Save", download),
  ];
  const tools = [palette, h("div", { class: "row" }, edits), dials, labelled("Name", set(name, { oninput: keepName }))];
  addEventListener("keydown", onkeydown);
  entitle("Map editor", "inertia");
  announce(CHECKING);
  fill(
    main,
    pageHead("Inertia", "Map editor", files, player),
    h(
      "div",
      { class: "inertia-table editor" },
      h("div", {}, canvas.element, verdict),
      h("div", { class: "panel stack" }, tools),
    ),
  );
  await sketch.settle();
}
