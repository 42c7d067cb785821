// The ladder: a round robin of everybody's latest entry.

import { fill, h } from "/viewer/dom.js";
import { counted, iconButton, table } from "/viewer/widgets.js";
import { get } from "../server.js";
import { labelled, pageHead, redraw } from "../ui.js";
import { poll } from "./polling.js";
import { watch } from "./watch.js";

/** @import { Ladder, Welcome } from "#schema/class-answer" */

/** @param {Ladder} ladder */
function stateInWords({ mode, pending, standings }) {
  if (mode === "hidden" && standings.length === 0) return "Your instructor has hidden the ladder for now.";
  const state = {
    open: "Everybody's latest entry plays everybody else's.",
    frozen: "The ladder is frozen: newer submissions are marked, but do not enter it.",
    hidden: "The ladder is hidden from the students.",
  }[mode];
  return `${state} ${pending > 0 ? `${counted(pending, "job")} still to do.` : "It is up to date."}`;
}

/** @param {HTMLElement} main @param {Welcome} welcome */
export async function open(main, welcome) {
  const body = h("section", { class: "panel", "aria-label": "Standings" });
  const game = h("input", { type: "number", min: 1, value: 1 });
  const whose = h("select", {});
  const gameField = labelled("Game to watch", game);
  fill(main, pageHead(welcome.title, "The ladder", welcome.is_instructor && labelled("Games of", whose), gameField));
  main.append(body);

  /** @param {string} first @param {string} second */
  function watchGame(first, second) {
    const query = new URLSearchParams({ first, second, game: game.value });
    return watch(`${first} against ${second}`, get(`class/ladder/game?${query}`));
  }

  /** @param {Ladder} ladder */
  function draw(ladder) {
    const names = ladder.standings.map(({ name }) => name);
    const chosen = whose.value;
    fill(
      whose,
      names.toSorted().map((name) => h("option", { selected: name === chosen }, name)),
    );
    whose.onchange = () => draw(ladder);
    gameField.hidden = ladder.games < 2;
    game.max = String(ladder.games);
    const own = welcome.is_instructor ? whose.value : ladder.own;
    const rows = ladder.standings.map(({ rank, name, wins, draws, losses, score }) => [
      [`${rank}. ${name} `, name === ladder.own && h("span", { class: "badge good" }, "you")],
      wins,
      draws,
      losses,
      score,
      own && own !== name ? iconButton("play", `Watch ${name}`, () => watchGame(own, name), { "data-key": name }) : "",
    ]);
    const standings = table("Standings", ["Entry", "Won", "Drawn", "Lost", "Score", "Watch"], rows);
    const nobody = ladder.mode !== "hidden" && h("p", { class: "muted" }, "Nobody has entered yet.");
    redraw(body, h("p", { role: "status" }, stateInWords(ladder)), rows.length > 0 ? standings : nobody);
  }
  await poll("class/ladder", draw, ({ pending }) => (pending > 0 ? 2000 : 10_000));
}
