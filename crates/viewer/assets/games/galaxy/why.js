// Why a battle went as it did: the findings, and the figures behind them.

import { h } from "../../dom.js";
import { table, titled } from "../../widgets.js";

/** @import { Why } from "#schema/galaxy" */

/**
 * @typedef {"shots" | "hits" | "evaded" | "stopped" | "at_wrecks" | "damage" | "overkill" | "wrong_layer"} Count
 */

/** @type {Count[]} */
const COUNTS = ["shots", "hits", "evaded", "stopped", "at_wrecks", "damage", "overkill", "wrong_layer"];

/** @param {string[]} findings */
export function findingsList(findings) {
  const items = findings.map((finding) => h("li", {}, finding));
  return h("ul", { class: "findings" }, items);
}

/** It stands over the field, on the loser's side. @param {Why} why @param {number | undefined} winner */
export function findingsPanel({ findings }, winner) {
  const heading = winner === undefined ? "Why it was drawn" : "What decided it";
  const attributes = { class: "panel decided", "data-winner": winner, "aria-label": heading, tabindex: 0 };
  return h("section", attributes, h("h2", {}, heading), findingsList(findings));
}

/** @param {Why} why */
export function figuresPanel({ fleets }) {
  const tables = fleets.map(({ name, weapons, designs }) => [
    table(
      `${name}: where the shots went`,
      ["Weapon", ...COUNTS.map(titled)],
      weapons.map((account) => [titled(account.weapon), ...COUNTS.map((count) => account[count])]),
    ),
    table(
      `${name}: what each design was worth`,
      ["Design", "Ships", "Lost", "Dealt a point", "Taken a point"],
      designs.map((worth) => [worth.design, worth.ships, worth.lost, worth.dealt_per_cost, worth.taken_per_cost]),
    ),
  ]);
  return h("details", { class: "panel why" }, h("summary", {}, "The figures"), tables);
}
