// The ways to keep a map, and to pass it on.

import { button } from "/viewer/widgets.js";
import { save } from "../files.js";
import { dialog, linkField } from "../ui.js";

/** A link that holds a whole map has it under this name, after the `#`. */
export const SHARED_MAP = "map";

/** The buttons that keep a map which is not bundled. @param {string} name @param {string} text */
export function keepers(name, text) {
  const link = `/inertia#${SHARED_MAP}=${encodeURIComponent(text)}`;
  return [
    button("save", "Save map", () => save(`${name}.game`, text)),
    button("link", "Share map", () => dialog("Share this map", linkField("Anybody with this link can play it", link))),
  ];
}
