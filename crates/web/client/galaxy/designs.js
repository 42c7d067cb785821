// The two views of a fleet in the shipyard: the manifest of all its rows, and the dock where one is fitted out.

import { h } from "/viewer/dom.js";
import { shipPicture } from "/viewer/games/galaxy/ships.js";
import { button, figures, iconButton, percent, table } from "/viewer/widgets.js";

/** @import { ModulePart, Parts, RowSheet as Row, ShipyardSheet as Sheet } from "#schema/answer" */
/** @import { RowEdit } from "#schema/request" */

/** @param {Parts} parts @param {Row} row */
const className = (parts, row) => parts.classes.find((part) => part.class === row.ship.class)?.name;

/** @param {string} letter */
const token = (letter) => h("span", { class: "token", "data-module": letter }, letter);

/** The fleet's points as a bar with a block for each ship. @param {Sheet} sheet */
export function costMeter({ cost, budget, rows }) {
  const blocks = rows.flatMap(({ count, ship }) =>
    Array.from({ length: count }, () =>
      h("span", { class: ship.class, style: { width: `${(100 * ship.cost) / budget}%` } }),
    ),
  );
  return [h("p", {}, h("b", {}, cost), ` of ${budget} command points`), h("div", { class: "meter" }, blocks)];
}

/** @param {Row} row @param {(edit: RowEdit) => unknown} edit @param {string} key */
function shipCount({ count, ship, can_grow }, edit, key) {
  const more = { "data-key": `more ${key}`, "aria-disabled": !can_grow };
  return h(
    "div",
    { class: "stepper" },
    iconButton("minus", `One ${ship.design} fewer`, () => edit("fewer"), { "data-key": `fewer ${key}` }),
    h("b", {}, count),
    iconButton("plus", `One more ${ship.design}`, () => edit("more"), more),
  );
}

/**
 * @param {Row[]} rows
 * @param {number} chosen
 * @param {Parts} parts
 * @param {(row: number) => unknown} choose
 * @param {(edit: RowEdit, row: number) => unknown} edit
 */
export function manifest(rows, chosen, parts, choose, edit) {
  const lines = rows.map((row, place) => {
    const { ship } = row;
    const face = [shipPicture(ship.class), h("span", {}, className(parts, row)), " ", ...[...ship.modules].map(token)];
    const attributes = { class: "design", "aria-pressed": place === chosen, "data-key": `design ${place}` };
    const picker = h("button", { type: "button", ...attributes, onclick: () => choose(place) }, face);
    const count = shipCount(row, (change) => edit(change, place), String(place));
    const { hull, armor, shields } = ship.max;
    const chances = [ship.point_defense, ship.evasion].map(percent);
    return [picker, count, hull, armor, shields, ...chances, ship.dps, ship.damage_per_round];
  });
  return table("Manifest", ["Design", "Ships", "Hull", "Armor", "Shields", "PD", "Evasion", "DPS", "Round"], lines);
}

/**
 * The slots of one kind, and the modules for them.
 * @param {string} heading
 * @param {ModulePart[]} modules
 * @param {number} free
 * @param {Row} row
 * @param {(edit: RowEdit) => unknown} edit
 */
function rack(heading, modules, free, { ship, fits }, edit) {
  const filled = [...ship.modules].flatMap((letter, place) => {
    const part = modules.find((part) => part.letter === letter);
    if (!part) return [];
    const attributes = { class: "socket", "aria-label": `Remove ${part.name}`, "data-key": `socket ${place}` };
    return h("button", { type: "button", ...attributes, onclick: () => edit({ unfit: place }) }, token(letter));
  });
  const empty = Array.from({ length: free }, () =>
    h("span", { class: "socket", role: "img", "aria-label": "Empty slot" }),
  );
  const sockets = [...filled, ...empty];
  const offers = modules.map(({ module, letter, name, about }) => {
    const attributes = { class: "module", "aria-disabled": !fits.includes(module), "data-key": module };
    const words = h("span", {}, h("b", {}, name), h("small", {}, about));
    return h("button", { type: "button", ...attributes, onclick: () => edit({ fit: module }) }, token(letter), words);
  });
  const slots = sockets.length ? sockets : h("span", { class: "muted" }, "No slots");
  const head = h("div", { class: "row" }, h("h3", { class: "eyebrow" }, heading), slots);
  return h("div", { class: "rack" }, head, offers);
}

/** @param {Row} row @param {Parts} parts @param {(edit: RowEdit) => unknown} edit */
export function dock(row, parts, edit) {
  const { ship } = row;
  const actions = [
    shipCount(row, edit, "docked"),
    button(null, "Fill", () => edit("fill"), {
      "aria-disabled": !row.can_grow,
      "data-key": "fill",
      title: "Spend the points that are left on more of these",
    }),
    button(null, "Scrap", () => edit("remove"), { "data-key": "scrap" }),
  ];
  const { hull, armor, shields } = ship.max;
  const numbers = figures({ Hull: hull, Armor: armor, Shields: shields, Evasion: percent(ship.evasion) });
  const title = h("h2", {}, className(parts, row));
  return [
    h("div", { class: "berth" }, title, shipPicture(ship.class), numbers, h("div", { class: "row" }, actions)),
    rack("Weapons", parts.weapons, ship.free_weapon_slots, row, edit),
    rack("Defenses", parts.defenses, ship.free_defense_slots, row, edit),
  ];
}
