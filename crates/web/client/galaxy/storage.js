// Where a shipyard keeps the player's fleets and the enemy.

import { PREFIX } from "../memory.js";

/**
 * Values are JSON. `read` and `write` may return promises, and may throw a `Refusal`.
 * @typedef {object} Storage
 * @property {(key: string) => any} read Gives `undefined` if nothing is there.
 * @property {(key: string, value: unknown) => unknown} write
 * @property {(key: string, changed: () => void) => void} [watch] Tells when another tab has written.
 * @property {() => boolean} [isLasting] False once a value could not be kept beyond this page.
 */

/**
 * This browser's own storage, which Forget me erases. What the browser refuses is kept until the page is left.
 * @param {string} name Keeps one shipyard's values apart from another's.
 * @returns {Storage}
 */
export function browserStorage(name) {
  const place = (/** @type {string} */ key) => `${PREFIX}${name}-${key}`;
  const refused = new Map();
  return {
    read(key) {
      try {
        return refused.get(key) ?? JSON.parse(localStorage.getItem(place(key)) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(key, value) {
      try {
        localStorage.setItem(place(key), JSON.stringify(value));
        refused.delete(key);
      } catch {
        refused.set(key, value);
      }
    },
    watch(key, changed) {
      addEventListener("storage", (event) => event.key === place(key) && changed());
    },
    isLasting: () => refused.size === 0,
  };
}
