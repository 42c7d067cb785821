// The shipyard, as a component. It sends each act of the player's to the model, and draws the sheet that comes back.
// It needs only the routes under /api/galaxy, whose rules it follows.

import { fill, h, isGameKey, set } from "/viewer/dom.js";
import { shipPicture } from "/viewer/games/galaxy/ships.js";
import { button, counted, iconButton } from "/viewer/widgets.js";
import { openButton, save, sourceOf } from "../files.js";
import { get, sentence } from "../server.js";
import { TITLES, pageHead, redraw, speak, toast } from "../ui.js";
import { createBattle } from "./battle.js";
import { findCounter } from "./counter.js";
import { costMeter, dock, manifest } from "./designs.js";
import { chosenEnemy, missionEnemy } from "./enemy.js";
import { listFleets, offerStarts } from "./fleets.js";
import { createModel } from "./model.js";
import { createOdds } from "./odds.js";
import { createSteps } from "./steps.js";

/** @import { ClassPart, ShipyardCatalog as Catalog, ShipyardSheet as Sheet } from "#schema/answer" */
/** @import { RowEdit, ShipyardAction as Action, Source } from "#schema/request" */
/** @import { Steps } from "./steps.js" */
/** @import { Storage } from "./storage.js" */

/**
 * @typedef {object} Options
 * @property {Storage} storage Keeps the fleets and the enemy.
 * @property {string} [mission] The name of a mission, which sets the enemy and the limits.
 * @property {HTMLElement[]} [actions] The page's own buttons, which stand before the shipyard's.
 *
 * @typedef {object} Shipyard
 * @property {Catalog} catalog
 * @property {() => Promise<Sheet | undefined>} sheet The open fleet after every edit so far, unless one of them failed.
 * @property {(source: Source) => Promise<boolean>} open Adds a fleet to the list, and opens it.
 */

/**
 * Fills an element with the shipyard. If it cannot be loaded it says so, and the promise waits for another try.
 * @param {HTMLElement} element
 * @param {Options} options
 * @returns {Promise<Shipyard>}
 */
export function mountShipyard(element, options) {
  const steps = createSteps();
  const stage = h("div");
  fill(element, stage, steps.element);
  return new Promise((mounted) => steps.run(async () => mounted(await build(stage, steps, options))));
}

/** @param {ClassPart} part @param {() => unknown} onclick */
function hullButton(part, onclick) {
  const words = h("span", {}, h("b", {}, part.name), h("small", {}, counted(part.cost, "point")));
  const face = [h("span", { class: "unseen" }, "Add a "), shipPicture(part.class), words];
  return h("button", { type: "button", class: "module", onclick }, face);
}

/** @param {HTMLElement} stage @param {Steps} steps @param {Options} options @returns {Promise<Shipyard>} */
async function build(stage, steps, { storage, mission: missionName, actions = [] }) {
  const model = createModel(storage, missionName);
  /** @type {[Catalog, { sheet: Sheet }]} */
  const [catalog, first] = await Promise.all([
    get(`galaxy/catalog${missionName ? `?mission=${encodeURIComponent(missionName)}` : ""}`),
    model.perform(),
  ]);
  const { parts, mission } = catalog;
  let { sheet } = first;
  /** The row that is in the dock. */
  let chosen = 0;
  /** A name that has been typed and not yet sent. @type {{ fleet: number, name: string } | undefined} */
  let typed;

  /** @returns {Source} */
  const myFleet = () => ({ file: { path: sheet.file_name, text: sheet.text } });
  const duel = () => ({ left: myFleet(), ...enemy.opponent(), mission: missionName, own: true });
  const odds = createOdds(() => (sheet.rows.length ? duel() : undefined));
  const enemy = mission ? missionEnemy(catalog, mission) : await chosenEnemy(catalog, storage, steps, odds.restart);

  /** @param {Action} [action] */
  async function perform(action) {
    const before = sheet;
    const answer = await model.perform(action);
    sheet = answer.sheet;
    chosen = Math.max(0, Math.min(answer.row ?? chosen, sheet.rows.length - 1));
    show();
    if (answer.notices.length) toast(answer.notices.map(sentence).join(" "));
    if (sheet.text === before.text) return;
    speak(`${counted(sheet.statistics.ships, "ship")}, ${counted(sheet.cost, "command point")}.`);
    if (sheet.id === before.id) odds.reckon();
    else odds.restart();
  }

  /** @param {Action} action */
  const act = (action) => steps.run(() => perform(action));

  /**
   * @param {RowEdit} edit
   * @param {number} [row] By default, the one that is in the dock when the edit's turn comes.
   */
  function editRow(edit, row) {
    return steps.run(() => {
      chosen = row ?? chosen;
      return perform({ action: "edit_row", row: chosen, edit });
    });
  }

  /** @param {number} row */
  function choose(row) {
    steps.run(() => {
      chosen = row;
      show();
      docked.scrollIntoView({ block: "nearest" });
    });
  }

  async function sendName() {
    const sent = typed;
    if (sent?.fleet === sheet.id) await perform({ action: "rename", name: sent.name });
    if (typed === sent) typed = undefined;
    showName();
  }

  /** @param {File} file */
  async function openFile(file) {
    await perform({ action: "start", from: { source: await sourceOf(file) } });
  }

  async function saveFile() {
    await sendName();
    save(sheet.file_name, sheet.text);
  }

  function showName() {
    if (typed?.fleet !== sheet.id && name.value !== sheet.name) name.value = sheet.name;
  }

  function show() {
    const row = sheet.rows.at(chosen);
    showName();
    fill(cost, costMeter(sheet));
    const invitation = h("p", { class: "vacant" }, "The dock is empty. Choose a hull above.");
    redraw(docked, row ? dock(row, parts, editRow) : invitation);
    redraw(listed, manifest(sheet.rows, chosen, parts, choose, editRow));
    listed.hidden = !row;
    battle.launcher.disabled = !row;
    saver.disabled = !row;
    set(undoer, { "aria-disabled": !sheet.can_undo });
    set(redoer, { "aria-disabled": !sheet.can_redo });
    hulls.forEach((hull, at) => set(hull, { "aria-disabled": !sheet.room_for.includes(parts.classes[at].class) }));
    unkept.hidden = storage.isLasting?.() ?? true;
  }

  const name = h("input", {
    "aria-label": "The fleet's name",
    maxlength: catalog.max_name_chars,
    oninput: () => (typed = { fleet: sheet.id, name: name.value }),
    onchange: () => steps.run(sendName),
  });
  const cost = h("div", { class: "cost" });
  const docked = h("section", { class: "panel drydock" });
  const listed = h("div", { class: "panel manifest" });
  const unkept = h("p", { class: "bad" }, "This browser is not keeping your fleets. Save any that you want to keep.");
  const hulls = parts.classes.map((part) => hullButton(part, () => act({ action: "add_row", class: part.class })));
  const undoer = button("undo", "Undo", () => act({ action: "undo" }));
  const redoer = iconButton("undo", "Redo", () => act({ action: "redo" }), { class: "square redo" });
  const saver = button("save", "Save", () => steps.run(saveFile));
  const opener = openButton("Open", (file) => steps.run(() => openFile(file)));
  const lister = button("flag", "My fleets", () => steps.run(() => listFleets(sheet, act)));
  const starter = button("plus", "Start from", () => offerStarts(catalog, act));
  const designer = button("hint", mission ? "Hint" : "Find a counter", () =>
    findCounter(enemy.opponent(), missionName, act),
  );

  const floor = h("div", { class: "shipyard-page" });
  const battle = createBattle(floor, steps, mission, () =>
    mission
      ? { route: `galaxy/campaign/${mission.name}`, body: { fleet: myFleet(), is_designed: sheet.is_designed } }
      : { route: "galaxy/battle", body: { ...duel(), seed: crypto.getRandomValues(new Uint32Array(1))[0] } },
  );

  const slipway = h(
    "div",
    { class: "panel" },
    unkept,
    h("div", { class: "fleet-head" }, name, h("div", { class: "row" }, undoer, redoer), cost),
    h("div", { class: "hulls" }, hulls),
  );
  const briefing =
    mission && h("p", { class: "briefing" }, mission.briefing, " ", h("b", {}, `You have ${mission.terms}.`));
  const orders = h("div", { class: "battle-orders" }, odds.chance, battle.launcher);
  const goal = mission && h("p", { class: "about" }, mission.goal);
  const rival = h(
    "aside",
    { "aria-label": "The enemy and the odds" },
    h("div", { class: "panel stack rival" }, enemy.element, orders, goal),
    h("div", { class: "panel stack" }, designer, odds.more, enemy.settings),
  );
  const rules = catalog.is_standard ? TITLES.galaxy : `${TITLES.galaxy}, under this site's rules`;
  const [eyebrow, title] = mission ? [`Mission ${mission.number}`, mission.title] : [rules, "Shipyard"];
  fill(
    floor,
    pageHead(eyebrow, title, actions, lister, starter, opener, saver),
    h("div", { class: "shipyard" }, h("div", { class: "stack building" }, briefing, slipway, docked, listed), rival),
  );
  fill(stage, floor, battle.element);

  document.addEventListener("keydown", (event) => {
    if (event.key === "u" && isGameKey(event) && !floor.hidden) undoer.click();
  });
  model.watch(() => steps.run(() => perform()));
  show();
  odds.restart();
  battle.followHistory();
  return {
    catalog,
    sheet: async () => ((await steps.run(sendName)) ? sheet : undefined),
    open: (source) => act({ action: "start", from: { source } }),
  };
}
