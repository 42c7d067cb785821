// The end of a game: who won, a lone player's stars and route, and what to play next.

import { fill, h, set } from "/viewer/dom.js";
import { button, icon } from "/viewer/widgets.js";
import { puzzleStars } from "../stars.js";
import { confirmFirst, copyField, linkButton } from "../ui.js";
import { COMPASS, angleOf, another, asFile, brief } from "./maps.js";
import { patiently } from "./patiently.js";
import { keepers } from "./sharing.js";

/** @import { Frame, Scene } from "#schema/inertia" */
/** @import { Source } from "#schema/request" */
/** @import { Update } from "../table/connection.js" */
/** @import { Table } from "../table/page.js" */

/** A route as rows of arrows. @param {string} label @param {string[]} moves */
function route(label, moves) {
  const words = moves.map((move) => COMPASS[/** @type {keyof typeof COMPASS} */ (move)] ?? move);
  const arrows = moves.map((move) =>
    move in COMPASS ? set(icon("arrow"), { style: { rotate: `${angleOf(move)}deg` } }) : icon("undo"),
  );
  const drawn = h("span", { role: "img", "aria-label": words.join(", ") || "no moves" }, arrows);
  return h("p", { class: "route" }, h("b", {}, label), drawn);
}

/** @param {Scene} scene @param {Table} table @param {(map: Source) => unknown} moveTo */
export function createFinale(scene, { ask, afterwards }, moveTo) {
  const map = asFile(scene.name, scene.text);
  const element = h("div", { class: "panel finale", hidden: true });
  const earned = h("div");
  const actions = h("div", { class: "row" });
  const review = h("div");
  /** @type {HTMLElement | null} */
  let revealer = null;

  /** @param {boolean} solution */
  async function showReview(solution) {
    const { text, played, best, withholds } = await patiently(() => ask("review", { solution }));
    const cost = "Your later games on this map then count as assisted, and earn two stars at most.";
    const reveal = () => confirmFirst("Show the best route", cost, () => showReview(true));
    revealer = withholds ? button("hint", "Show the best route", reveal, { "aria-keyshortcuts": "h" }) : null;
    const routes = [route("Yours", played), best && route("Best", best.moves)];
    fill(review, h("p", {}, text), routes, revealer && h("p", {}, revealer));
  }

  /** @param {Update<Frame>} update */
  async function showAward({ frame, seats }) {
    const win = frame.winners?.length ? { moves: frame.players[0].moves, assisted: seats[0].assisted } : undefined;
    const { award, next, is_custom } = await brief(map, win);
    if (award) {
      const stars = h("p", { class: "award" }, puzzleStars(award.stars), award.goal);
      fill(earned, stars, award.share && copyField("Your result, to share", award.share, "line"));
    }
    if (is_custom) actions.append(...keepers(scene.name, scene.text));
    if (!win) return;
    const primary = { class: "primary" };
    if (next) actions.prepend(button("forward", "Next puzzle", () => moveTo({ named: next }), primary));
    if (is_custom) actions.prepend(button("dice", "Another map", async () => moveTo(await another(map)), primary));
  }

  return {
    element,
    /** Offers the best route, if the review has withheld it. */
    reveal: () => revealer?.click(),
    /** @param {Update<Frame>} update @param {boolean} isPlayer */
    async show(update, isPlayer) {
      const heading = h("h2", { tabindex: -1 }, update.frame.notice);
      fill(actions, afterwards(), linkButton(null, "Choose a map", "/inertia"));
      fill(set(element, { hidden: false }), heading, earned, actions, review);
      heading.focus({ preventScroll: true });
      if (scene.is_solo && isPlayer) await Promise.all([showAward(update), showReview(false)]);
    },
  };
}
