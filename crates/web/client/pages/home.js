// The front door: the three games, and those of the visitor's that can be continued.

import { fill, h } from "/viewer/dom.js";
import { get } from "../server.js";
import { TITLES, when } from "../ui.js";

/** @typedef {{ link: string, game: string, title: string, finished: boolean, played_at: string }} MyGame */

const MOST_LISTED = 12;

/** The visitor's finished or unfinished games, each as a link. @param {string} heading @param {boolean} finished */
export async function myGames(heading, finished) {
  /** @type {{ games: MyGame[] }} */
  const { games } = await get("me");
  const cards = games
    .filter((game) => game.finished === finished)
    .slice(0, MOST_LISTED)
    .map(({ link, game, title, played_at }) =>
      h(
        "a",
        { class: "panel saved-game", href: `/${finished ? "replays" : "table"}/${link}`, "data-game": game },
        h("span", { class: "eyebrow" }, TITLES[game] ?? game),
        h("b", {}, title),
        when(played_at),
      ),
    );
  return cards.length ? h("section", { class: "shelf" }, h("h2", {}, heading), h("div", {}, cards)) : "";
}

/** @param {HTMLElement} main */
export async function open(main) {
  fill(main, /** @type {HTMLTemplateElement} */ (document.getElementById("home")).content);
  main.append(await myGames("Continue a game", false));
}
