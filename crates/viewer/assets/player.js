// Plays a film of any game: a time line, the buttons, and the captions.

import { fill, h, isGameKey, isStill, set } from "./dom.js";
import { icon, iconButton } from "./widgets.js";

/**
 * @template [Scene=unknown]
 * @template [Frame={ caption?: string }]
 * @typedef {object} Film
 * @property {string} game
 * @property {string[]} players
 * @property {Scene} scene
 * @property {Frame[]} frames
 * @property {string[]} [captions] One for each frame, where frames may have none of their own.
 * @property {{ seat: number, step: number, kind: string }[]} faults
 * @property {{ winners: number[] } | null} outcome
 */

/**
 * What `stage(film)` in a game's module returns.
 * @typedef {object} Stage
 * @property {HTMLElement} element The board.
 * @property {(step: number, ms: number) => void} show Draws a frame, taking `ms` to get there from the one before.
 * @property {number} stepMs How long a step lasts at normal speed.
 * @property {HTMLElement} [track] Stands over the time line, and is as wide.
 * @property {HTMLElement} [after] Stands under the controls.
 */

/** The keys 0 to 9 choose among these. */
const SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2, 4, 8, 16, 32];
const SHORTEST_STEP_MS = 30;

/** @param {Film} film @returns {Promise<Stage>} */
async function stageOf(film) {
  try {
    return (await import(`./games/${encodeURIComponent(film.game)}.js`)).stage(film);
  } catch (error) {
    console.warn(`${film.game} has no drawing, so it is shown by its captions`, error);
    return { element: h("h2", {}, film.players.join(" · ")), show() {}, stepMs: 1200 };
  }
}

/** @param {Film} film */
function faultList({ faults, players }) {
  const told = faults.map(({ seat, step, kind }) =>
    h("li", {}, `${players[seat]} had a fault at step ${step}: ${kind}.`),
  );
  return told.length > 0 && h("ul", { class: "faults" }, told);
}

/**
 * Makes a player, which starts by itself unless the visitor asked for reduced motion.
 * @param {Film} film
 * @param {AbortSignal} signal Stops it, and frees its keys.
 */
export async function filmPlayer(film, signal) {
  const stage = await stageOf(film);
  const last = film.frames.length - 1;
  let step = 0;
  let timer = 0;

  const caption = h("p", { class: "caption" });
  const counter = h("span", { class: "counter" });
  const timeLine = h("input", { type: "range", max: last, "aria-label": "Time line" });
  const speed = h(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((x) => h("option", { selected: x === 1 }, `${x}×`)),
  );
  const toggle = iconButton("play", "Play", () => (timer ? pause() : play()), { class: "square primary" });
  timeLine.addEventListener("input", () => seek(timeLine.valueAsNumber));

  /** @param {number} to @param {number} ms */
  function show(to, ms) {
    const before = step;
    step = Math.max(0, Math.min(last, to));
    stage.show(step, step > before && !isStill() ? ms : 0);
    caption.textContent = film.captions?.[step] ?? film.frames[step].caption ?? "";
    counter.textContent = `${step} / ${last}`;
    timeLine.valueAsNumber = step;
  }

  /** @param {boolean} isPlaying */
  function mark(isPlaying) {
    const label = isPlaying ? "Pause" : "Play";
    fill(set(toggle, { "aria-label": label, title: label }), icon(isPlaying ? "pause" : "play"));
    // Captions at playing speed would swamp a screen reader.
    set(caption, { "aria-live": isPlaying ? "off" : "polite" });
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    mark(false);
  }

  function advance() {
    const ms = stage.stepMs / SPEEDS[speed.selectedIndex];
    const stride = Math.ceil(SHORTEST_STEP_MS / ms);
    if (step + stride >= last) pause();
    else timer = setTimeout(advance, ms * stride);
    show(step + stride, ms * stride);
  }

  function play() {
    if (step === last) show(0, 0);
    mark(true);
    timer = setTimeout(advance, 400);
  }

  /** @param {number} to */
  function seek(to) {
    pause();
    show(to, to === step + 1 ? Math.max(stage.stepMs, 400) : 0);
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    " ": () => toggle.click(),
    ArrowLeft: () => seek(step - 1),
    ArrowRight: () => seek(step + 1),
    Home: () => seek(0),
    End: () => seek(last),
    ...Object.fromEntries(SPEEDS.map((_, digit) => [digit, () => (speed.selectedIndex = digit)])),
  };
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const own = event.key === " " ? "button, summary" : ".scroll";
    if (!isGameKey(event) || !keys[event.key] || /** @type {Element} */ (event.target).closest(own)) return;
    event.preventDefault();
    keys[event.key]();
  }
  document.addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", pause);

  const buttons = [
    iconButton("first", "Go to the start", keys.Home),
    iconButton("back", "Step back", keys.ArrowLeft),
    toggle,
    iconButton("forward", "Step forward", keys.ArrowRight),
    iconButton("last", "Go to the end", keys.End),
  ];
  const transport = h("div", { class: "transport" }, counter, h("div", { class: "row" }, buttons), speed);
  show(0, 0);
  if (isStill() || signal.aborted) pause();
  else play();
  return h(
    "section",
    { class: "player", "data-game": film.game, "aria-label": "Replay" },
    stage.element,
    h("div", { class: "deck panel" }, caption, stage.track, timeLine, transport),
    faultList(film),
    stage.after,
  );
}
