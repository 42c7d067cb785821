// The campaign: the list of missions, and the shipyard of one.

import { fill, h } from "/viewer/dom.js";
import { counted } from "/viewer/widgets.js";
import { get } from "../server.js";
import { missionStars } from "../stars.js";
import { TITLES, entitle, linkButton, pageHead } from "../ui.js";
import { mountShipyard } from "./shipyard.js";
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
    h("div", { class: "who" }, h("h2", {}, `${number}. ${title}`), missionStars(best.stars)),
    h("p", {}, briefing),
    h("p", { class: "eyebrow" }, record),
  );
  return h("li", {}, link);
}

/** @param {Campaign} campaign */
function missionList({ missions, next, stars, most_stars, saving }) {
  const onward = next && linkButton("play", `Next: ${next.title}`, pathOf(next), { class: "button primary" });
  const shipyard = linkButton(null, "Shipyard", "/galaxy");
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
    const actions = [linkButton("back", "Missions", "/galaxy/campaign")];
    const storage = browserStorage(`galaxy-${mission}`);
    const { catalog } = await mountShipyard(main, { storage, mission, actions });
    return entitle(catalog.mission?.title ?? mission, "galaxy");
  }
  const list = h("div");
  const steps = createSteps();
  const load = () => steps.run(async () => fill(list, missionList(await get("galaxy/campaign"))));
  fill(main, list, steps.element);
  // Going back to this page may show it as it was left, before the latest stars.
  addEventListener("pageshow", (event) => event.persisted && load());
  await load();
}
