// The list of the player's fleets, and the ways to start another.

import { h } from "/viewer/dom.js";
import { iconButton, titled } from "/viewer/widgets.js";
import { sentence } from "../server.js";
import { dialog, toast } from "../ui.js";

/** @import { ListedFleet, ShipyardCatalog as Catalog, ShipyardSheet as Sheet } from "#schema/answer" */
/** @import { FleetStart, ShipyardAction as Action } from "#schema/request" */
/** @import { Attributes } from "/viewer/dom.js" */
/** @typedef {(action: Action) => Promise<boolean>} Act */

/** @param {string} title @param {string} about @param {() => unknown} onclick @param {Attributes} attributes */
function offer(title, about, onclick, attributes = {}) {
  const words = h("span", {}, h("b", {}, title), h("small", {}, about));
  return h("button", { type: "button", class: "module", onclick, ...attributes }, words);
}

/** @param {Catalog} catalog @param {Act} act */
export function offerStarts({ ready_fleets, allows_random }, act) {
  /** @param {FleetStart} from */
  function start(from) {
    asked.close();
    act({ action: "start", from });
  }
  const offers = [
    offer("Empty", "no ships at all", () => start("empty")),
    offer("A copy", "the open fleet, to try a change on", () => start("copy")),
    ...ready_fleets.map(({ name, about }) => offer(titled(name), about, () => start({ source: { named: name } }))),
    allows_random && offer("Random", "whatever the dice give", () => start("random")),
  ];
  const promise = h("p", { class: "muted" }, "Whatever you have built stays under My fleets.");
  const asked = dialog("Start from", promise, h("div", { class: "rack" }, offers));
}

/** @param {Sheet} sheet @param {Act} act */
export function listFleets(sheet, act) {
  /** @param {ListedFleet} fleet */
  function entry({ id, name, summary, problem }) {
    function open() {
      asked.close();
      act({ action: "open", fleet: id });
    }
    async function remove() {
      asked.close();
      if (await act({ action: "delete", fleet: id })) toast(`${name} is deleted. Undo brings it back.`);
    }
    const about = problem ? `Not under these rules. ${sentence(problem)}` : summary;
    const attributes = { "aria-current": id === sheet.id, "aria-disabled": problem !== null };
    return h("li", {}, offer(name, about, open, attributes), iconButton("close", `Delete ${name}`, remove));
  }
  const asked = dialog("My fleets", h("ul", { class: "fleet-list" }, sheet.fleets.map(entry)));
}
