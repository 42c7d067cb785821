// The enemy, both computers, and the odds that follow every change to the fleet.

import { fill, h } from "/viewer/dom.js";
import { bar, counted, figures, percent, titled } from "/viewer/widgets.js";
import { openButton, sourceOf } from "../files.js";
import { recall, remember } from "../memory.js";
import { latestOnly, post } from "../server.js";
import { choice, redraw } from "../ui.js";

/** @import { Choice, Source } from "../server.js" */
/** @import { GalaxyCatalog } from "./shipyard.js" */

/**
 * @typedef {"battles" | "left_wins" | "right_wins" | "draws" | "mean_rounds" | "left_mean_cost"} Figure
 * @typedef {Record<Figure, number> & { left_chance: { low: number, high: number }, why: { findings: string[] } }} Odds
 */

/** The chip of an enemy that came from a file. No bundled name has a space. */
const FROM_FILE = "from a file";

/** @param {Odds} odds */
function oddsReport({ battles, left_wins, right_wins, draws, mean_rounds, left_mean_cost, left_chance }) {
  const numbers = { Lost: percent(right_wins / battles), Drawn: percent(draws / battles) };
  return [
    h(
      "p",
      { class: "chance", role: "status" },
      h("b", {}, percent(left_wins / battles)),
      ` won of ${counted(battles, "battle")}`,
    ),
    bar(left_wins / battles),
    h(
      "p",
      { class: "about" },
      // Rounded outwards, so that it claims no more than is known.
      `Very likely between ${Math.floor(100 * left_chance.low)}% and ${Math.ceil(100 * left_chance.high)}%.`,
    ),
    figures({ ...numbers, "Points kept": left_mean_cost.toFixed(1), Rounds: Math.round(mean_rounds) }),
  ];
}

/** @param {GalaxyCatalog} catalog @param {() => Source | undefined} myFleet */
export function createEnemy({ fleets, computers }, myFleet) {
  const strongest = computers[computers.length - 1].name;
  const right = /** @type {Source} */ ({ named: fleets[0].name });
  const terms = recall("galaxy-enemy", { right, left_computer: strongest, right_computer: strongest });
  const [picker, odds] = [h("div", { class: "stack" }), h("div", { class: "odds" })];
  const findings = h("ul", { class: "findings" });
  const duel = () => ({ ...terms, left: myFleet() });

  const askForOdds = latestOnly(
    async () => myFleet() && post("galaxy/odds", duel()),
    (/** @type {Odds | undefined} */ answer) => {
      fill(odds, answer ? oddsReport(answer) : h("p", { class: "muted" }, "Lay down a ship to see its odds."));
      fill(
        findings,
        answer?.why.findings.map((finding) => h("li", {}, finding)),
      );
    },
  );

  async function reckon() {
    odds.ariaBusy = "true";
    await askForOdds().finally(() => (odds.ariaBusy = "false"));
  }

  /** @param {Partial<typeof terms>} changes */
  function change(changes) {
    remember("galaxy-enemy", Object.assign(terms, changes));
    show();
    reckon();
  }

  /** @param {Choice[]} options @returns {[string, string][]} */
  const chips = (options) => options.map(({ name }) => [name, titled(name)]);

  function show() {
    const { right } = terms;
    const [enemies, chosen] = [chips(fleets), "named" in right ? right.named : FROM_FILE];
    if ("file" in right) enemies.push([FROM_FILE, right.file.path]);
    const about = fleets.find(({ name }) => name === chosen)?.about;
    redraw(
      picker,
      h(
        "div",
        {},
        choice("Enemy", enemies, chosen, (named) => change({ right: { named } })),
        h("p", { class: "about" }, about && `${titled(about)}.`),
      ),
      h(
        "div",
        { class: "row" },
        choice("Your computer", chips(computers), terms.left_computer, (name) => change({ left_computer: name })),
        choice("Theirs", chips(computers), terms.right_computer, (name) => change({ right_computer: name })),
      ),
    );
  }

  /** @param {File} file */
  async function load(file) {
    const source = await sourceOf(file);
    await post("galaxy/draft", { from: { source } });
    change({ right: source });
  }

  show();
  return { picker, odds, findings, opener: openButton("Enemy from a file", load, { takesDrops: false }), duel, reckon };
}
