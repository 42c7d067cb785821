// Asks the designer for a fleet that beats the enemy.

import { fill, h } from "/viewer/dom.js";
import { findingsList } from "/viewer/games/galaxy/why.js";
import { button } from "/viewer/widgets.js";
import { Refusal, post } from "../server.js";
import { dialog } from "../ui.js";

/** @import { Act } from "./fleets.js" */
/** @import { Opponent } from "./enemy.js" */

/** @param {Opponent} opponent @param {string | undefined} mission @param {Act} act */
export function findCounter({ right: against, left_computer, right_computer }, mission, act) {
  const report = h("div", { class: "stack", role: "status" });
  const asked = dialog(mission ? "Hint" : "Find a counter", report);

  async function search() {
    fill(report, h("p", {}, "The designer is trying fleets against this enemy…"), h("div", { class: "working" }));
    try {
      /** @type {import("#schema/answer").CounterFound} */
      const { draft, reasons } = await post("galaxy/counter", { against, left_computer, right_computer, mission });
      if (!asked.open) return;
      // If this fails, the shipyard says why and offers to try again.
      if (!(await act({ action: "start", from: { designed: draft } }))) return asked.close();
      const kept = "It is open in the shipyard now. Undo, or My fleets, brings your own fleet back.";
      const leave = button(null, "See the fleet", () => asked.close(), { class: "primary" });
      fill(report, findingsList(reasons), h("p", { class: "muted" }, kept), leave);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(report, h("p", { class: "bad" }, error.message), button("turn", "Try again", search));
    }
  }

  if (!mission) return search();
  const price = h("p", {}, "The designer finds a fleet for you. That fleet earns two stars at most.");
  fill(report, price, button("hint", "Ask the designer", search, { class: "primary" }));
}
