// The shipyard's model is on the server, which keeps nothing: each action goes there with all that is stored.

import { post } from "../server.js";

/** @import { ShipyardSheet as Sheet } from "#schema/answer" */
/** @import { ShipyardAction as Action } from "#schema/request" */
/** @import { Storage } from "./storage.js" */

const KEY = "shipyard";

/** @param {Storage} storage @param {string | undefined} mission */
export function createModel(storage, mission) {
  /** Each tab has its own fleet open, and has it still after a reload. @type {number | undefined} */
  let open = history.state?.fleet;

  return {
    /**
     * Does an action, or with none only looks. What is stored is replaced only once its replacement has arrived.
     * @param {Action} [action]
     * @returns {Promise<{ sheet: Sheet, row: number | null, notices: string[] }>}
     */
    async perform(action) {
      for (;;) {
        const saved = await storage.read(KEY);
        const answer = await post("galaxy/shipyard", { mission, saved, open, action });
        // Another tab has stored something meanwhile, so the action is done again on top of that.
        if (JSON.stringify(await storage.read(KEY)) !== JSON.stringify(saved)) continue;
        if (action) await storage.write(KEY, answer.saved);
        if (open !== answer.sheet.id) {
          open = answer.sheet.id;
          history.replaceState({ ...history.state, fleet: open }, "");
        }
        return answer;
      }
    },
    /** @param {() => void} changed */
    watch: (changed) => storage.watch?.(KEY, changed),
  };
}
