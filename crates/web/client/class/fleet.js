// The shipyard, for the fleet in a student's draft.

import { button } from "/viewer/widgets.js";
import { mountShipyard } from "../galaxy/shipyard.js";
import { browserStorage } from "../galaxy/storage.js";
import { toast } from "../ui.js";
import { openDraft } from "./draft.js";

/** @import { Welcome } from "#schema/class-answer" */

/** Under this the shipyard's storage has the draft's fleet as it was when the shipyard last had it. */
const KNOWN_FLEET = "draft";

/** @param {HTMLElement} main @param {Welcome} welcome */
export async function open(main, welcome) {
  const path = welcome.fleet_path ?? "";
  const draft = await openDraft(welcome);
  const storage = browserStorage(`class ${welcome.storage_key}`);

  async function useFleet() {
    const sheet = await shipyard.sheet();
    if (!sheet?.rows.length) return toast("There is no fleet to use yet.", "bad");
    draft.write(path, sheet.text);
    storage.write(KNOWN_FLEET, sheet.text);
    await draft.send();
    toast(`This fleet is now ${path} in your draft. Submit the draft to enter it.`);
  }
  const use = button("flag", "Use this fleet", useFleet, { class: "primary" });
  const shipyard = await mountShipyard(main, { storage, actions: [use] });

  const text = draft.files().find((file) => file.path === path)?.text;
  const isNew = text && text !== storage.read(KNOWN_FLEET);
  if (isNew && (await shipyard.open({ file: { path: "My entry.txt", text } }))) storage.write(KNOWN_FLEET, text);
}
