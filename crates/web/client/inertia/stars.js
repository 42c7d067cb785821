// Stars, and the ways to pass a map or a result on.

import { h } from "/viewer/dom.js";
import { button, counted } from "/viewer/widgets.js";
import { save } from "../files.js";
import { dialog, linkField } from "../ui.js";

/** What follows the `#` of a link that holds a whole map. */
export const SHARED_MAP = "map=";

/** @param {number} count From 0 to 3. */
export const starsOf = (count) =>
  h("span", { class: "stars", role: "img", "aria-label": counted(count, "star") }, "★".repeat(count).padEnd(3, "☆"));

/** The buttons that keep a map which is not bundled. @param {string} name @param {string} text */
export function keepers(name, text) {
  const link = `/inertia#${SHARED_MAP}${encodeURIComponent(text)}`;
  return [
    button("save", "Save map", () => save(`${name}.game`, text)),
    button("link", "Share map", () => dialog("Share this map", linkField("Anybody with this link can play it", link))),
  ];
}
