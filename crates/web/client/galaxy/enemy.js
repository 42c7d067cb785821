// The enemy, and the computer that aims for each side. A mission fixes all three.

import { fill, h } from "/viewer/dom.js";
import { titled } from "/viewer/widgets.js";
import { openButton, sourceOf } from "../files.js";
import { post, sentence } from "../server.js";
import { labelled, toast } from "../ui.js";

/** @import { Choice, MissionBrief as Mission, ShipyardCatalog as Catalog } from "#schema/answer" */
/** @import { Source } from "#schema/request" */
/** @import { Steps } from "./steps.js" */
/** @import { Storage } from "./storage.js" */
/** @typedef {Pick<import("#schema/request").Duel, "right" | "left_computer" | "right_computer">} Opponent */

/**
 * @typedef {object} Enemy
 * @property {HTMLElement} element Who the enemy is.
 * @property {HTMLElement} [settings] The choices that are needed less often.
 * @property {() => Opponent} opponent
 */

const KEY = "enemy";

/** The choice of an enemy that came from a file. No bundled name has a space. */
const FROM_FILE = "from a file";

/** @param {Catalog} catalog @returns {Opponent} */
function firstOpponent({ opponent: { enemy, computers } }) {
  return { right: enemy, left_computer: computers[0], right_computer: computers[1] };
}

/** @param {Catalog} catalog @param {Mission} mission @returns {Enemy} */
export function missionEnemy(catalog, { enemy, computer }) {
  const heading = h("p", { class: "eyebrow" }, `The enemy (${computer})`);
  const element = h("div", { class: "enemy" }, heading, h("p", { class: "enemy-ships" }, enemy));
  return { element, opponent: () => firstOpponent(catalog) };
}

/** @param {Choice[]} choices */
const optionsOf = (choices) =>
  choices.map(({ name, about }) => h("option", { value: name, title: about }, titled(name)));

/**
 * @param {Catalog} catalog
 * @param {Storage} storage
 * @param {Steps} steps
 * @param {() => void} changed
 * @returns {Promise<Enemy>}
 */
export async function chosenEnemy(catalog, storage, steps, changed) {
  /** @type {Opponent & { file_summary?: string }} */
  let chosen = { ...firstOpponent(catalog), ...(await storage.read(KEY)) };
  const fromFile = h("option", { value: FROM_FILE });
  const fleet = h("select", { onchange: () => change({ right: { named: fleet.value } }) }, optionsOf(catalog.enemies));
  const mine = h("select", { onchange: () => change({ left_computer: mine.value }) }, optionsOf(catalog.computers));
  const theirs = h(
    "select",
    { onchange: () => change({ right_computer: theirs.value }) },
    optionsOf(catalog.computers),
  );
  const ships = h("p", { class: "enemy-ships" });
  const aim = h("p", { class: "about" });

  function show() {
    const { right, left_computer, right_computer, file_summary } = chosen;
    if ("file" in right) fleet.append(fill(fromFile, right.file.path));
    else fromFile.remove();
    fleet.value = "file" in right ? FROM_FILE : right.named;
    mine.value = left_computer;
    theirs.value = right_computer;
    const summary = catalog.enemies.find(({ name }) => name === fleet.value)?.summary ?? file_summary;
    ships.title = summary ?? "";
    fill(ships, summary);
    const computer = catalog.computers.find(({ name }) => name === right_computer);
    fill(aim, computer && `${titled(computer.name)} ${computer.about}.`);
  }

  /** @param {Partial<typeof chosen>} changes */
  function change(changes) {
    chosen = { ...chosen, ...changes };
    show();
    changed();
    steps.run(() => storage.write(KEY, chosen));
  }

  /** @param {File} file */
  async function load(file) {
    /** @type {Source} */
    const right = await sourceOf(file);
    const { summary, notices } = await post("galaxy/enemy", { enemy: right });
    if (notices.length) toast(notices.map(sentence).join(" "));
    change({ right, file_summary: summary });
  }

  show();
  const opener = openButton("Enemy from a file", (file) => steps.run(() => load(file)), { takesDrops: false });
  const computers = h(
    "div",
    { class: "computers" },
    labelled("Your computer", mine),
    labelled("Their computer", theirs),
  );
  return {
    element: h("div", { class: "enemy" }, labelled("The enemy", fleet), ships),
    settings: h("div", { class: "stack" }, h("div", {}, computers, aim), opener),
    opponent: () => ({
      right: chosen.right,
      left_computer: chosen.left_computer,
      right_computer: chosen.right_computer,
    }),
  };
}
