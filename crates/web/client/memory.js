// What this browser remembers: a name, the last choices, and work in progress. A browser may refuse to keep anything.

export const PREFIX = "wardroom.";
/** The name of a visitor who gives none. */
export const USUAL_NAME = "Commander";

/**
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {T}
 */
export function recall(key, defaults) {
  try {
    return { ...defaults, ...JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}") };
  } catch {
    return defaults;
  }
}

/** @param {string} key @param {object} changes */
export function remember(key, changes) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ ...recall(key, {}), ...changes }));
  } catch {
    // Only a convenience is lost.
  }
}

export function myName() {
  return recall("me", { name: "" }).name.trim() || USUAL_NAME;
}

export function forgetAll() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
