// The map in the editor. The server makes each edit. This keeps the steps that it has yet to make, in order and across
// a reload, and sends a step again until it is answered.

import { recall, remember } from "../memory.js";
import { Refusal, post } from "../server.js";
import { toast } from "../ui.js";
import { patiently } from "./patiently.js";

/** @import { EditedMap } from "#schema/answer" */
/** @import { Cell, Tile } from "#schema/inertia" */
/** @import { MapStep as Step } from "#schema/request" */

/**
 * @typedef {{ tile: Tile, through: Cell[] }} Stroke
 */

export const MEMORY = "inertia-editor";

/** @returns {{ from: string | object, waiting: Step[] }} */
function stored() {
  const kept = recall(MEMORY, { from: "", waiting: [], tiles: null, lives: 0 });
  // Wardroom 0.1 kept the rows themselves.
  const start = kept.tiles ? { rows: { tiles: kept.tiles, lives: kept.lives } } : "blank";
  return { from: kept.from || start, waiting: kept.waiting };
}

/**
 * @param {object} listener
 * @param {(map: EditedMap, step: Step | null) => void} listener.changed The server has made a step, or none.
 * @param {(waiting: Step[], isStalled: boolean) => void} listener.waiting These steps are not made yet.
 */
export function keepSketch(listener) {
  let { from, waiting } = stored();
  /** @type {Promise<void> | undefined} */
  let sending;
  let isStalled = false;

  function stall() {
    isStalled = true;
    listener.waiting(waiting, isStalled);
  }

  /** @param {Step[]} steps */
  function keepWaiting(steps) {
    waiting = steps;
    remember(MEMORY, { from, waiting });
  }

  /** @param {Step | null} step */
  async function make(step) {
    try {
      /** @type {EditedMap} */
      const map = await patiently(() => post("inertia/edit", { from, step }), stall);
      from = { editor: map.editor };
      return map;
    } catch (error) {
      if (!(error instanceof Refusal) || (from === "blank" && !step)) throw error;
      toast(error.message, "bad");
      if (!step) from = "blank";
    }
  }

  async function sendAll() {
    /** @type {EditedMap | undefined} */
    let map;
    // A refusal brings no map, so one more request shows the map as it still is.
    while (waiting.length > 0 || !map) {
      const step = waiting[0] ?? null;
      map = await make(step);
      if (step) keepWaiting(waiting.slice(1));
      if (map) listener.changed(map, step);
      isStalled = false;
      listener.waiting(waiting, isStalled);
    }
  }

  /** Resolves once every step has been made. */
  function settle() {
    sending ??= sendAll().finally(() => (sending = undefined));
    return sending;
  }

  // Another tab's edits are taken up here, so that this one does not undo them with its next.
  addEventListener("storage", () => {
    const theirs = stored();
    if (sending || theirs.waiting.length > 0 || JSON.stringify(theirs.from) === JSON.stringify(from)) return;
    from = theirs.from;
    settle();
  });

  return {
    settle,
    /** @param {Step} step */
    take(step) {
      keepWaiting([...waiting, step]);
      listener.waiting(waiting, isStalled);
      return settle();
    },
  };
}
