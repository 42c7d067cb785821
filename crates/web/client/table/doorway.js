// The invitation to send, or the seat to take.

import { fill, h } from "/viewer/dom.js";
import { counted } from "/viewer/widgets.js";
import { myName } from "../memory.js";
import { linkField, nameField } from "../ui.js";

/** @import { Ask, Update } from "./connection.js" */

/** Whether this page's address holds an invitation to a seat that is still open. @param {Update} update */
export const isInvited = ({ stage, invitation }) => stage === "waiting" && !invitation && location.hash.length > 1;

/** @param {string} link @param {Ask} ask @param {number} maxNameChars */
export function createDoorway(link, ask, maxNameChars) {
  const element = h("div");
  let isJoining = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isJoining) return;
    isJoining = true;
    await ask("join", { invitation: location.hash.slice(1), name: myName() }).finally(() => (isJoining = false));
    history.replaceState(null, "", location.pathname);
  }

  /** It is left alone while the same, since somebody may be typing. @param {Update} now */
  function show(now) {
    const open = now.seats.filter((seat) => seat.open).length;
    let state = "";
    if (now.invitation) state = `host ${open}`;
    else if (isInvited(now)) state = "guest";
    if (element.dataset.state === state) return;
    element.dataset.state = state;
    if (state === "guest") {
      const parts = [nameField(maxNameChars), h("button", { class: "primary" }, "Take the seat")];
      fill(element, h("form", { class: "panel doorway", onsubmit }, h("h2", {}, "A seat is kept for you"), parts));
    } else if (state) {
      const field = linkField("Send this invitation", `/table/${link}#${now.invitation}`);
      fill(element, h("div", { class: "panel doorway" }, h("h2", {}, `Waiting for ${counted(open, "friend")}`), field));
    } else fill(element);
  }

  return { element, show };
}
