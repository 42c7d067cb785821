// The small pieces that every page shares.

import { h, path, picture } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

const ICONS = {
  arrow: "M12 20V5M5 11l7-7 7 7",
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  first: "M6 5v14M18 5l-8 7 8 7z",
  flag: "M6 21V4h12l-3 4 3 4H6",
  forward: "M9 5l7 7-7 7",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.6-2 3.1M12 19h.01",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  last: "M18 5v14M6 5l8 7-8 7z",
  link: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  minus: "M5 12h14",
  open: "M3 19V5h6l2 3h10v11z",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M7 4l13 8-13 8z",
  plus: "M5 12h14M12 5v14",
  save: "M12 4v11M7 11l5 5 5-5M4 20h16",
  target: "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
  turn: "M19 12a7 7 0 1 1-2.5-5.4M18 2v5h-5",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return picture("0 0 24 24", "icon", path(ICONS[name]));
}

/**
 * @param {Icon | null} picture
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Attributes} attributes
 */
export function button(picture, label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, picture && icon(picture), label);
}

/**
 * A button that shows only its icon.
 * @param {Icon} picture
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Attributes} attributes
 */
export function iconButton(picture, label, onclick, attributes = {}) {
  return button(picture, "", onclick, { class: "square", "aria-label": label, title: label, ...attributes });
}

/**
 * Large figures, each over its name.
 * @param {Record<string, string | number | undefined>} named
 */
export function figures(named) {
  const known = Object.entries(named).filter(([, figure]) => figure !== undefined);
  const pairs = known.map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure)));
  return h("dl", { class: "figures" }, pairs);
}

/**
 * A table that scrolls sideways on a narrow screen. The first cell of a row is its heading.
 * @param {string} caption
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(caption, headings, rows) {
  const isFigure = (/** @type {Child} */ cell) => typeof cell === "number" || /^(\d+%|–)$/.test(String(cell));
  const kinds = headings.map((_, column) => (rows.every((cells) => isFigure(cells[column])) ? "number" : undefined));
  const line = (/** @type {Child[]} */ cells) =>
    cells.map((cell, column) => {
      const shown = typeof cell === "number" ? whole(cell) : cell;
      return column ? h("td", { class: kinds[column] }, shown) : h("th", { scope: "row" }, shown);
    });
  const head = h(
    "tr",
    {},
    headings.map((heading, column) => h("th", { scope: "col", class: kinds[column] }, heading)),
  );
  const body = h(
    "tbody",
    {},
    rows.map((cells) => h("tr", {}, line(cells))),
  );
  const element = h("table", {}, h("caption", {}, caption), h("thead", {}, head), body);
  return h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": caption }, element);
}

/**
 * A bar that is `share` full. Its figure must stand in words nearby.
 * @param {number} share
 * @param {string} className
 */
export function bar(share, className = "") {
  return h("span", { class: `bar ${className}`, style: { "--share": share || 0 } });
}

/** @param {number} figure */
export function whole(figure) {
  return Math.round(figure).toLocaleString("en");
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A name from JSON, like `sea-battle`, as a heading. @param {string} name */
export function titled(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[-_]/g, " ");
}
