// The pieces that the client's pages share.

import { fill, h, isGameKey, set } from "/viewer/dom.js";
import { button, icon, iconButton } from "/viewer/widgets.js";
import { USUAL_NAME, recall, remember } from "./memory.js";
import { Refusal } from "./server.js";

/** @import { Attributes, Child } from "/viewer/dom.js" */
/** @import { Icon } from "/viewer/widgets.js" */

/** @type {Record<string, string>} */
export const TITLES = { subs: "Submarine Domination", inertia: "Inertia", galaxy: "Galaxy Conflict" };

/** @type {Record<string, [rows: number, columns: number]>} */
export const ARROW_STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Names the page, and gives it a game's colour. @param {string} title @param {string} [game] */
export function entitle(title, game) {
  document.title = `${title} · Wardroom`;
  set(document.body, { "data-game": game });
}

/** @param {string} eyebrow @param {Child} title @param {Child[]} actions */
export function pageHead(eyebrow, title, ...actions) {
  const words = h("div", {}, h("p", { class: "eyebrow" }, eyebrow), h("h1", {}, title));
  return h("div", { class: "page-head" }, words, h("div", { class: "row" }, ...actions));
}

/** A panel under a heading. @param {string} title @param {Child[]} children */
export function panel(title, ...children) {
  return h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...children);
}

/**
 * A link that looks like a button.
 * @param {Icon | null} picture
 * @param {string} label
 * @param {string} href
 * @param {Attributes} attributes
 */
export function linkButton(picture, label, href, attributes = {}) {
  return h("a", { class: "button", href, ...attributes }, picture && icon(picture), label);
}

/** A page that can go no further. @param {string} reason */
export function deadEnd(reason) {
  const home = linkButton(null, "Back to the wardroom", "/", { class: "button primary" });
  return h("div", { class: "hero" }, h("h1", {}, "Off the chart"), h("p", { role: "alert" }, reason), home);
}

let toastTimer = 0;

/** Shows a message for about as long as it takes to read twice. @param {string} message @param {"good" | "bad"} tone */
export function toast(message, tone = "good") {
  const corner = /** @type {HTMLElement} */ (document.getElementById("toast"));
  // Nothing outside a modal dialog can be seen over it, or is read out.
  const place = document.querySelector("dialog[open] [role=status]") ?? corner;
  fill(place, h("p", { class: `panel ${tone}` }, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(place), 3000 + 70 * message.length);
}

/** A refusal that nothing caught is for the visitor to read. Anything else is a bug, and stays in the console. */
export function toastUncaughtRefusals() {
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    toast(event.reason.message, "bad");
  });
}

/** Tells a screen reader, and nobody else. @param {string} message */
export function speak(message) {
  const log = /** @type {HTMLElement} */ (document.getElementById("spoken"));
  log.append(h("p", {}, message));
  if (log.children.length > 5) log.children[0].remove();
}

/**
 * Fills an element anew. The focus returns to whatever has the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function redraw(element, ...children) {
  const key = element.querySelector(":focus")?.getAttribute("data-key");
  fill(element, ...children);
  if (!key) return;
  const again = element.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? element.querySelector("[data-key]");
  if (again instanceof HTMLElement) again.focus();
}

/** Keys for the whole page, in lower case. @param {Record<string, () => unknown>} keys */
export function shortcuts(keys) {
  document.addEventListener("keydown", (event) => {
    const press = isGameKey(event) && !event.repeat && keys[event.key?.toLowerCase()];
    if (!press) return;
    event.preventDefault();
    press();
  });
}

/** Opens a modal dialog, which is gone once it closes. @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const same = document.querySelector(`dialog[open][aria-label="${CSS.escape(title)}"]`);
  // A double click asks twice.
  if (same instanceof HTMLDialogElement) return same;
  const head = h(
    "div",
    { class: "who" },
    h("h2", {}, title),
    iconButton("close", "Close", () => element.close()),
  );
  const element = h("dialog", { class: "panel", "aria-label": title }, head, ...children, h("div", { role: "status" }));
  element.addEventListener("close", () => element.remove());
  document.body.appendChild(element).showModal();
  return element;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} action
 * @param {string} warning
 * @param {() => unknown} go
 */
export function confirmFirst(action, warning, go) {
  function agree() {
    asked.close();
    go();
  }
  const yes = button(null, action, agree, { class: "primary" });
  const no = button(null, "Cancel", () => asked.close());
  const asked = dialog(`${action}?`, h("p", {}, warning), h("div", { class: "row" }, yes, no));
}

/**
 * A text with a button that copies it.
 * @param {string} label
 * @param {string} value
 * @param {string} noun What to call it once it is copied.
 * @param {Child} [note]
 */
export function copyField(label, value, noun, note) {
  const field = h("input", { readonly: true, value, onfocus: () => field.select() });
  async function copy() {
    try {
      await navigator.clipboard.writeText(field.value);
      toast(`The ${noun} is copied.`);
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      field.select();
      toast(`The ${noun} is selected, ready for you to copy.`);
    }
  }
  return h("div", { class: "link-field" }, labelled(label, field), button("link", "Copy", copy), note);
}

const FOR_A_FRIEND =
  "For a friend elsewhere, start the server with wardroom serve --host 0.0.0.0 " +
  "and open it by this computer's network address.";

/**
 * A full address, with a button that copies it.
 * @param {string} label
 * @param {string} path
 * @param {string} advice What to do if only this computer can reach the address.
 */
export function linkField(label, path, advice = FOR_A_FRIEND) {
  const isLocal = /(^|\.)localhost$|^127\.|^\[::1\]$/.test(location.hostname);
  const note = isLocal && h("p", { class: "about" }, `This address works only on this computer. ${advice}`);
  return copyField(label, location.origin + path, "link", note);
}

/** @param {string} label @param {HTMLElement} field */
export function labelled(label, field) {
  return h("label", { class: "labelled" }, h("span", { class: "eyebrow" }, label), field);
}

/** The visitor's name, which every game remembers. @param {number} maxlength */
export function nameField(maxlength) {
  const { name: value } = recall("me", { name: "" });
  const field = h("input", { value, maxlength, placeholder: USUAL_NAME, autocomplete: "nickname" });
  field.addEventListener("input", () => remember("me", { name: field.value }));
  return labelled("Your name", field);
}

/**
 * One choice among a few. They are radio buttons to a keyboard and a screen reader.
 * @param {string} label
 * @param {[value: string, face: Child][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 * @param {string} className
 */
export function choice(label, options, chosen, choose, className = "chips") {
  const faces = options.map(([value, face]) => {
    const attributes = { type: "radio", name: label, checked: value === chosen, "data-key": `${label} ${value}` };
    return h("label", {}, h("input", { ...attributes, onchange: () => choose(value) }), face);
  });
  return h(
    "fieldset",
    { class: "choice" },
    h("legend", { class: "eyebrow" }, label),
    h("div", { class: className }, faces),
  );
}

/**
 * A number between two buttons.
 * @param {string} label
 * @param {number} value
 * @param {[low: number, high: number]} range
 * @param {(value: number) => unknown} change
 * @param {(value: number) => string} written
 */
export function stepper(label, value, [low, high], change, written = String) {
  const shown = h("output", {}, written(value));
  /** @param {"minus" | "plus"} sign @param {string} word @param {number} by */
  const step = (sign, word, by) => {
    const press = () => {
      value = clamp(value + by, low, high);
      shown.textContent = written(value);
      change(value);
    };
    return iconButton(sign, `${label}: ${word}`, press, { "data-key": `${label} ${word}` });
  };
  const steps = h("div", { class: "stepper" }, step("minus", "less", -1), shown, step("plus", "more", 1));
  return h("fieldset", { class: "choice" }, h("legend", { class: "eyebrow" }, label), steps);
}

/** A moment in UTC, in the visitor's own time. @param {string} moment */
export function when(moment) {
  return h(
    "time",
    { datetime: moment },
    new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  );
}
