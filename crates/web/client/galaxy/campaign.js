// The campaign: the list of missions, and the shipyard of one.

import { fill, h } from "/viewer/dom.js";
import { counted, icon } from "/viewer/widgets.js";
import { get } from "../server.js";
import { TITLES, entitle, pageHead } from "../ui.js";
import { mountShipyard } from "./shipyard.js";
import { stars } from "./stars.js";
import { createSteps } from "./steps.js";
import { browserStorage } from "./storage.js";

/** @import { Campaign } from "#schema/answer" */

const pathOf = (/** @type {{ name: string }} */ mission) => `/galaxy/campaign/${mission.name}`;

/** @param {Campaign["missions"][number]} mission @param {boolean} isNext */
function card(mission, isNext) {
  const { number, title, briefing, computer, best } = mission;
  const record = best.stars ? `Your best: ${counted(best.points, "point")} kept` : `Against ${computer}`;
  const link = h(
    "a",
    { class: "panel", href: pathOf(mission), "aria-current": isNext ? "step" : undefined },
    h("div", { class: "who" }, h("h2", {}, `${number}. ${title}`), stars(best.stars)),
    h("p", {}, briefing),
    h("p", { class: "eyebrow" }, record),
  );
  return h("li", {}, link);
}

/** @param {Campaign} campaign */
function missionList({ missions, next, stars, most_stars, saving }) {
  const onward = next && h("a", { class: "button primary", href: pathOf(next) }, icon("play"), `Next: ${next.title}`);
  const shipyard = h("a", { class: "button", href: "/galaxy" }, "Shipyard");
  const cards = missions.map((mission) => card(mission, mission.name === next?.name));
  return [
    pageHead(`${TITLES.galaxy} · ${stars} of ${most_stars} stars`, "The campaign", onward, shipyard),
    !saving && h("p", { class: "bad" }, "This server has no database, so it cannot keep your stars."),
    h("ol", { class: "missions" }, cards),
  ];
}

/** @param {HTMLElement} main @param {string} mission A mission's name, or nothing for the list. */
export async function open(main, mission) {
  entitle("The campaign", "galaxy");
  if (mission) {
    const actions = [h("a", { class: "button", href: "/galaxy/campaign" }, icon("back"), "Missions")];
    const storage = browserStorage(`galaxy-${mission}`);
    const { catalog } = await mountShipyard(main, { storage, mission, actions });
    return entitle(catalog.mission?.title ?? mission, "galaxy");
  }
  const [list, steps] = [h("div"), createSteps()];
  const load = () => steps.run(async () => fill(list, missionList(await get("galaxy/campaign"))));
  fill(main, list, steps.element);
  // Going back to this page may show it as it was left, before the latest stars.
  addEventListener("pageshow", (event) => event.persisted && load());
  await load();
}
