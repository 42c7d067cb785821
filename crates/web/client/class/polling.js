// Keeps a page current.

import { Refusal, get } from "../server.js";

/**
 * Asks for `route` now and then, and draws each answer that differs from the last. Only the first request may fail.
 * @template Answer
 * @param {string} route
 * @param {(answer: Answer) => void} draw
 * @param {(answer: Answer) => number} waitMs How long until the next request. `Infinity` ends the asking.
 * @returns {Promise<() => Promise<void>>} A function that asks again at once.
 */
export async function poll(route, draw, waitMs) {
  let shown = "";
  let timer = 0;
  let wait = 0;
  let asked = 0;

  async function ask() {
    const number = ++asked;
    const answer = await get(route);
    if (number !== asked) return;
    const text = JSON.stringify(answer);
    if (text !== shown) draw(answer);
    shown = text;
    wait = waitMs(answer);
  }

  async function askAgain() {
    clearTimeout(timer);
    try {
      if (!document.hidden) await ask();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The link was revoked, or another tab signed out. Loading the page again says so.
      if (error.code === "unauthorized") location.reload();
    }
    schedule();
  }

  function schedule() {
    clearTimeout(timer);
    if (wait < Infinity) timer = setTimeout(askAgain, wait);
  }

  await ask();
  schedule();
  return askAgain;
}
