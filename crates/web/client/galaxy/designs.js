// The two views of a fleet in the shipyard: the manifest of all its designs, and the dock where one is fitted out.

import { h } from "/viewer/dom.js";
import { shipPicture } from "/viewer/games/galaxy/ships.js";
import { button, figures, iconButton, percent, table } from "/viewer/widgets.js";

/** @import { ShipSpec } from "/viewer/games/galaxy.js" */
/** @import { Class } from "/viewer/games/galaxy/ships.js" */

/**
 * @typedef {{ class: Class, name: string, cost: number, weapon_slots: number, defense_slots: number }} ClassPart
 * @typedef {{ module: string, letter: string, name: string, about: string }} ModulePart
 * @typedef {{ max_cost: number, classes: ClassPart[], weapons: ModulePart[], defenses: ModulePart[] }} Parts
 *
 * Ships of one design that stand together in the fleet. A change to one is made to all.
 * @typedef {{ spec: ShipSpec, ships: number[] }} Squadron
 *
 * Asks for edits to the squadron that holds this ship. They are worked out when their turn comes.
 * @typedef {(ship: number, edits: (squadron: Squadron) => object[]) => unknown} Change
 */

/** @param {ShipSpec[]} specs */
export function squadronsOf(specs) {
  /** @type {Squadron[]} */
  const squadrons = [];
  specs.forEach((spec, ship) => {
    if (spec.design !== specs[ship - 1]?.design) squadrons.push({ spec, ships: [] });
    squadrons[squadrons.length - 1].ships.push(ship);
  });
  return squadrons;
}

/** @param {Parts} parts @param {ShipSpec} spec */
const className = (parts, spec) => parts.classes.find((part) => part.class === spec.class)?.name;

/** @param {string} letter */
const token = (letter) => h("span", { class: "token", "data-module": letter }, letter);

/** @param {Squadron} squadron @param {Change} change @param {string} key */
function counter({ spec, ships }, change, key) {
  const [first] = ships;
  const fewer = () => change(first, ({ ships }) => [{ edit: "remove_ship", ship: ships.at(-1) }]);
  const more = () => change(first, () => [{ edit: "copy_ship", ship: first }]);
  return h(
    "div",
    { class: "stepper" },
    iconButton("minus", `One ${spec.design} fewer`, fewer, { "data-key": `fewer ${key}` }),
    h("b", {}, ships.length),
    iconButton("plus", `One more ${spec.design}`, more, { "data-key": `more ${key}` }),
  );
}

/**
 * @param {Squadron[]} squadrons
 * @param {Squadron | undefined} chosen
 * @param {Parts} parts
 * @param {(ship: number) => void} choose
 * @param {Change} change
 */
export function manifest(squadrons, chosen, parts, choose, change) {
  const rows = squadrons.map((squadron, row) => {
    const { spec, ships } = squadron;
    const attributes = {
      type: "button",
      class: "design",
      "aria-pressed": squadron === chosen,
      "data-key": `design ${row}`,
    };
    const face = [shipPicture(spec.class), h("span", {}, className(parts, spec)), " ", ...[...spec.modules].map(token)];
    const { hull, armor, shields } = spec.max;
    const chances = [spec.point_defense, spec.evasion].map(percent);
    const picker = h("button", { ...attributes, onclick: () => choose(ships[0]) }, face);
    return [
      picker,
      counter(squadron, change, String(row)),
      hull,
      armor,
      shields,
      ...chances,
      spec.dps,
      spec.damage_per_round,
    ];
  });
  return table("Manifest", ["Design", "Ships", "Hull", "Armor", "Shields", "PD", "Evasion", "DPS", "Round"], rows);
}

/** @param {Squadron} squadron @param {Parts} parts @param {number} pointsLeft @param {Change} change */
export function dock(squadron, parts, pointsLeft, change) {
  const {
    spec,
    ships: [first],
  } = squadron;
  /** @param {object[]} edits */
  const forAll = (...edits) =>
    change(first, ({ ships }) => ships.flatMap((ship) => edits.map((edit) => ({ ...edit, ship }))));

  /** @param {string} heading @param {ModulePart[]} modules @param {number} free */
  function rack(heading, modules, free) {
    const fitted = [...spec.modules].map((letter, place) => {
      const part = modules.find((part) => part.letter === letter);
      const attributes = {
        type: "button",
        class: "socket",
        "aria-label": `Remove ${part?.name}`,
        "data-key": `socket ${place}`,
      };
      return (
        part && h("button", { ...attributes, onclick: () => forAll({ edit: "remove_module", place }) }, token(letter))
      );
    });
    const empty = Array.from({ length: free }, () =>
      h("span", { class: "socket", role: "img", "aria-label": "Empty slot" }),
    );
    const sockets = [...fitted, ...empty].filter(Boolean);
    // In a full rack the new module goes in at the end, and the first drops out.
    const makeRoom = free || !sockets.length ? [] : [{ edit: "remove_module", place: fitted.findIndex(Boolean) }];
    const offers = modules.map(({ module, letter, name, about }) => {
      const attributes = { type: "button", class: "module", "aria-disabled": !sockets.length, "data-key": module };
      const fit = () => forAll(...makeRoom, { edit: "fit_module", module });
      return h(
        "button",
        { ...attributes, onclick: fit },
        token(letter),
        h("span", {}, h("b", {}, name), h("small", {}, about)),
      );
    });
    const slots = sockets.length ? sockets : h("span", { class: "muted" }, "No slots");
    return h(
      "div",
      { class: "rack" },
      h("div", { class: "row" }, h("h3", { class: "eyebrow" }, heading), slots),
      offers,
    );
  }

  const room = Math.floor(pointsLeft / spec.cost);
  const fillUp = () => change(first, () => Array.from({ length: room }, () => ({ edit: "copy_ship", ship: first })));
  const scrap = () => change(first, ({ ships }) => ships.map(() => ({ edit: "remove_ship", ship: first })));
  const actions = [
    counter(squadron, change, "docked"),
    button(null, "Fill", fillUp, {
      "aria-disabled": !room,
      "data-key": "fill",
      title: "Spend the points that are left on more of these",
    }),
    button(null, "Scrap", scrap, { "data-key": "scrap" }),
  ];
  const numbers = figures({
    Hull: spec.max.hull,
    Armor: spec.max.armor,
    Shields: spec.max.shields,
    Evasion: percent(spec.evasion),
  });
  return [
    h(
      "div",
      { class: "berth" },
      h("h2", {}, className(parts, spec)),
      shipPicture(spec.class),
      numbers,
      h("div", { class: "row" }, actions),
    ),
    rack("Weapons", parts.weapons, spec.free_weapon_slots),
    rack("Defenses", parts.defenses, spec.free_defense_slots),
  ];
}
