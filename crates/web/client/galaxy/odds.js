// The odds, which follow every change to either side.

import { fill, h } from "/viewer/dom.js";
import { findingsList } from "/viewer/games/galaxy/why.js";
import { bar, button, counted, figures, percent } from "/viewer/widgets.js";
import { Refusal, latestOnly, post } from "../server.js";
import { isPassing } from "./steps.js";

/** @import { ExplainedOdds as Odds } from "#schema/answer" */

/** @param {Odds} odds */
function details({ battles, right_wins, draws, mean_rounds, left_mean_cost, left_chance, why }) {
  // Rounded outwards, so that it claims no more than is known.
  const [low, high] = [Math.floor(100 * left_chance.low), Math.ceil(100 * left_chance.high)];
  const shares = { Lost: percent(right_wins / battles), Drawn: percent(draws / battles) };
  return [
    figures({ ...shares, "Points kept": left_mean_cost.toFixed(1), Rounds: Math.round(mean_rounds) }),
    h("p", { class: "about" }, `Your chance is very likely between ${low}% and ${high}%.`),
    findingsList(why.findings),
  ];
}

/** @param {() => object | undefined} duel The two sides as they are now, unless the fleet has no ships. */
export function createOdds(duel) {
  const chance = h("div", { class: "chance", role: "status" });
  const more = h("div", { class: "odds" });

  /** @returns {Promise<Odds | Refusal | undefined>} */
  async function ask() {
    try {
      const sides = duel();
      return sides && (await post("galaxy/odds", sides));
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  /** @param {Odds | Refusal | undefined} answer */
  function show(answer) {
    chance.ariaBusy = more.ariaBusy = "false";
    if (answer instanceof Refusal) {
      fill(chance, h("p", {}, "No odds. ", isPassing(answer) && button("turn", "Ask again", reckon)));
      fill(more, h("p", { class: "bad" }, answer.message));
    } else if (answer) {
      const share = answer.left_wins / answer.battles;
      fill(chance, h("p", {}, h("b", {}, percent(share)), ` won of ${counted(answer.battles, "battle")}`), bar(share));
      fill(more, details(answer));
    } else {
      fill(chance, h("p", {}, "Add a ship to see your odds."));
      fill(more);
    }
  }

  const askLatest = latestOnly(ask, show);

  /** Asks again. Until the answer comes, the last odds are shown as out of date. */
  function reckon() {
    chance.ariaBusy = more.ariaBusy = "true";
    askLatest();
  }

  /** Asks again after a change that leaves the last odds meaning nothing. */
  function restart() {
    fill(chance, h("p", {}, "Working out the odds…"));
    fill(more);
    reckon();
  }

  return { chance, more, reckon, restart };
}
