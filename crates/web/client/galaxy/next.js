// The next mission, for the home page.

import { h } from "/viewer/dom.js";
import { get } from "../server.js";

/** @import { Campaign } from "#schema/answer" */

export async function nextMissionCard() {
  /** @type {Campaign} */
  const { next, stars, most_stars } = await get("galaxy/campaign");
  const [heading, title] = next ? ["Next mission", `${next.number}. ${next.title}`] : ["The campaign", "Complete"];
  const words = [h("span", { class: "eyebrow" }, heading), h("b", {}, `${title} · ${stars} of ${most_stars} stars`)];
  const link = h("a", { href: `/galaxy/campaign/${next?.name ?? ""}` }, words);
  return h("div", { class: "panel saved-game", "data-game": "galaxy" }, link);
}
