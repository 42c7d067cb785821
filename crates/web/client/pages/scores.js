// The shared scoreboard, and the way to be forgotten.

import { fill, h } from "/viewer/dom.js";
import { button, table, titled } from "/viewer/widgets.js";
import { forgetAll } from "../memory.js";
import { get, request } from "../server.js";
import { TITLES, choice, confirmFirst, entitle, pageHead, toast, when } from "../ui.js";

/** @import { Best, Score, Scores } from "#schema/answer" */
/** @import { Child } from "/viewer/dom.js" */

/**
 * A row. The figures follow the name, where a phone still shows them.
 * @param {Score | Best} entry
 * @param {boolean} isThisGame
 * @param {Child[]} figures
 */
function row({ name, assisted, variant, size, opponent }, isThisGame, figures) {
  const badge = assisted && h("span", { class: "badge muted" }, "assisted");
  const who = h("span", { class: "scorer", "aria-current": isThisGame || null }, name, " ", badge);
  return [who, ...figures, `${titled(variant)} ${size ? `${size.width}x${size.height}` : ""}`, opponent || "alone"];
}

/** The records and the latest results of one game. @param {string} game @param {Scores} scores */
export function scoreTables(game, { games, bests, this_game }) {
  const isThis = (/** @type {number | null} */ id) => id !== null && id === this_game;
  if (!games.length) return [h("p", { class: "muted" }, "Nobody has finished a game yet. The first place is open.")];
  const isSubs = game === "subs";
  const terms = [isSubs ? "Rules" : "Map", "Against"];
  const counts = isSubs ? ["Turns"] : ["Moves", "Score"];
  const records = bests.map((best) =>
    row(best, isThis(best.latest), [best.played, best.wins, best.fewest_turns ?? "–"]),
  );
  const latest = games.map((score) => {
    const result = h("span", { class: score.won ? "good" : "muted" }, score.won ? "Won" : "Lost");
    return [
      ...row(score, isThis(score.replay), isSubs ? [result, score.turns] : [result, score.turns, score.points]),
      when(score.played_at),
    ];
  });
  return [
    table("Records", ["Name", "Played", "Won", "Quickest win", ...terms], records),
    table("Latest games", ["Name", "Result", ...counts, ...terms, "When"], latest),
  ];
}

/** @param {HTMLElement} main */
export async function open(main) {
  const board = h("div");
  let game = "subs";

  async function show() {
    entitle("Scores", game);
    const asked = game;
    const scores = await get(`scores?game=${asked}`);
    if (asked === game) fill(board, scoreTables(game, scores));
  }

  async function forget() {
    await request("DELETE", "me");
    forgetAll();
    toast("You are forgotten.");
    await show();
  }

  const warning =
    "Your games, scores, stars and fleets, and all that the computer has learnt about you, are erased from the server " +
    'and from this browser. A friend keeps the games that you played together, against "somebody".';
  const games = choice(
    "Game",
    ["subs", "inertia"].map((name) => [name, TITLES[name]]),
    game,
    (name) => {
      game = name;
      show();
    },
  );
  fill(
    main,
    pageHead(
      "Games that this server refereed",
      "Scores",
      button(null, "Forget me", () => confirmFirst("Forget me", warning, forget)),
    ),
    h("div", { class: "panel" }, games, board),
  );
  await show();
}
