// Turns keys, swipes and taps into slides.

import { isGameKey } from "/viewer/dom.js";
import { TILE, centre } from "/viewer/games/inertia/tiles.js";
import { COMPASS } from "./maps.js";

/** @import { Cell } from "#schema/inertia" */

/** Each hand's keys by their place on the keyboard, clockwise from up as in `COMPASS`. */
export const HANDS = [
  {
    name: "Arrow keys",
    codes: ["ArrowUp", "PageUp", "ArrowRight", "PageDown", "ArrowDown", "End", "ArrowLeft", "Home"],
  },
  { name: "W A S D", codes: ["KeyW", "KeyE", "KeyD", "KeyC", "KeyS", "KeyZ", "KeyA", "KeyQ"] },
  { name: "I J K L", codes: ["KeyI", "", "KeyL", "", "KeyK", "", "KeyJ", ""] },
  { name: "Number pad", codes: [8, 9, 6, 3, 2, 1, 4, 7].map((digit) => `Numpad${digit}`) },
];

const SHORTEST_SWIPE = 24;

/**
 * @param {SVGSVGElement} board Where swipes and taps count. They are the first hand's.
 * @param {string[]} directions Those that this map has.
 * @param {(hand: number, direction: string) => boolean} slide Says whether that hand has a player.
 * @param {() => Cell | null} origin Where the first hand's player stands. A tap slides it towards the finger.
 */
export function steer(board, directions, slide, origin) {
  const compass = Object.keys(COMPASS);
  document.addEventListener("keydown", (event) => {
    const hand = HANDS.findIndex(({ codes }) => event.code && codes.includes(event.code));
    const direction = compass[HANDS[hand]?.codes.indexOf(event.code)];
    if (!isGameKey(event) || !directions.includes(direction)) return;
    // A held key would slide on into the next mine.
    if (event.repeat || slide(hand, direction)) event.preventDefault();
  });

  /** @param {number} right @param {number} down */
  function slideTowards(right, down) {
    const ways = compass.filter((direction) => directions.includes(direction));
    const way = ways.at(Math.round((Math.atan2(right, -down) / (2 * Math.PI)) * ways.length));
    if (way) slide(0, way);
  }

  /** @param {PointerEvent} event */
  function tap({ clientX, clientY }) {
    const cell = origin();
    if (!cell) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
    const [right, down] = [x - centre(cell)[0], y - centre(cell)[1]];
    if (Math.max(Math.abs(right), Math.abs(down)) > TILE / 2) slideTowards(right, down);
  }

  /** @type {PointerEvent | undefined} */
  let start;
  board.addEventListener("pointerdown", (event) => {
    // A second finger is a pinch.
    start = event.isPrimary && event.button === 0 ? event : undefined;
    if (start) board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = undefined;
    if (Math.hypot(right, down) >= SHORTEST_SWIPE) slideTowards(right, down);
    else tap(event);
  });
}

/**
 * Passes the game's keys on from a closed menu, where they would change its choice. Space and Enter still open it.
 * @param {KeyboardEvent} event
 */
export function passKeysToTheGame(event) {
  const isForTheGame = /^(\S|Arrow.*|Page.*|Home|End)$/.test(event.key);
  if (!isForTheGame || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.target instanceof HTMLElement) event.target.blur();
  document.body.dispatchEvent(new KeyboardEvent(event.type, event));
}
