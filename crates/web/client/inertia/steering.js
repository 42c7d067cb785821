// Turns keys and swipes into slides.

import { isGameKey } from "/viewer/dom.js";
import { COMPASS } from "./maps.js";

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
 * @param {SVGElement} board Where swipes count. They are the first hand's.
 * @param {string[]} directions Those that this map has.
 * @param {(hand: number, direction: string) => boolean} slide Says whether that hand has a player.
 */
export function steer(board, directions, slide) {
  const compass = Object.keys(COMPASS);
  document.addEventListener("keydown", (event) => {
    const hand = HANDS.findIndex(({ codes }) => event.code && codes.includes(event.code));
    const direction = compass[HANDS[hand]?.codes.indexOf(event.code)];
    if (!isGameKey(event) || !directions.includes(direction)) return;
    // A held key would slide on into the next mine.
    if (event.repeat || slide(hand, direction)) event.preventDefault();
  });

  /** @type {PointerEvent | undefined} */
  let start;
  board.addEventListener("pointerdown", (event) => board.setPointerCapture((start = event).pointerId));
  board.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!start) return;
    const [right, up] = [clientX - start.clientX, start.clientY - clientY];
    const ways = compass.filter((direction) => directions.includes(direction));
    const way = ways.at(Math.round((Math.atan2(right, up) / (2 * Math.PI)) * ways.length));
    if (way && Math.hypot(right, up) >= SHORTEST_SWIPE) slide(0, way);
    start = undefined;
  });
}
