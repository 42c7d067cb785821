// The shipyard's page, for battles of the player's own choosing.

import { recall, remember } from "../memory.js";
import { TITLES, entitle, linkButton } from "../ui.js";
import { mountShipyard } from "./shipyard.js";
import { browserStorage } from "./storage.js";

/** @import { Shipyard } from "./shipyard.js" */

/** Moves the one fleet that the first release kept into the list. @param {Shipyard} shipyard */
async function takeOverDraft(shipyard) {
  const { draft } = recall("galaxy", { draft: /** @type {{ name: string, ships: string[] } | null} */ (null) });
  if (!draft?.ships.length) return;
  const isKept = await shipyard.open({ file: { path: `${draft.name}.txt`, text: draft.ships.join("\n") } });
  if (isKept) remember("galaxy", { draft: null });
}

/** @param {HTMLElement} main */
export async function open(main) {
  entitle(TITLES.galaxy, "galaxy");
  const campaign = linkButton("play", "Campaign", "/galaxy/campaign", { class: "button to-campaign" });
  await takeOverDraft(await mountShipyard(main, { storage: browserStorage("galaxy"), actions: [campaign] }));
}
