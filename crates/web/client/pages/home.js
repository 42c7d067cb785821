// The front door: the three games, and those of the visitor's that can be continued.

import { fill, h } from "/viewer/dom.js";
import { button, iconButton } from "/viewer/widgets.js";
import { nextMissionCard } from "../galaxy/next.js";
import { todayCard } from "../inertia/gallery.js";
import { getToday } from "../inertia/maps.js";
import { get, request } from "../server.js";
import { TITLES, confirmFirst, when } from "../ui.js";

/** @import { MyGame } from "#schema/answer" */

const FIRST_LISTED = 12;

/** @param {MyGame} game */
function card({ link, game, title, finished, played_at }) {
  async function discard() {
    await request("DELETE", `tables/${link}`);
    element.remove();
  }
  const words = [h("span", { class: "eyebrow" }, TITLES[game] ?? game), h("b", {}, title), when(played_at)];
  const opener = h("a", { href: `/${finished ? "replays" : "table"}/${link}` }, words);
  const discarder = iconButton("close", `Discard ${title}`, () =>
    confirmFirst("Discard", `${title} leaves your list for good. A friend who is in it keeps their side.`, discard),
  );
  const element = h("div", { class: "panel saved-game", "data-game": game }, opener, !finished && discarder);
  return element;
}

/** The visitor's finished or unfinished games. @param {string} heading @param {boolean} finished */
export async function myGames(heading, finished) {
  /** @type {{ games: MyGame[] }} */
  const { games } = await get("me");
  const cards = games.filter((game) => game.finished === finished).map(card);
  const list = h("div", {}, cards.slice(0, FIRST_LISTED));
  const more = button(null, `Show all ${cards.length}`, () => {
    list.append(...cards.slice(FIRST_LISTED));
    cards[FIRST_LISTED].querySelector("a")?.focus();
    more.remove();
  });
  return cards.length
    ? h("section", { class: "saved-games" }, h("h2", {}, heading), list, cards.length > FIRST_LISTED && more)
    : "";
}

/** @param {HTMLElement} main */
export async function open(main) {
  fill(main, /** @type {HTMLTemplateElement} */ (document.getElementById("home")).content);
  const upNext = h("div", { class: "up-next" });
  main.querySelector(".hero")?.after(upNext);
  getToday().then((today) => upNext.prepend(todayCard(today)));
  nextMissionCard().then((mission) => upNext.append(mission));
  upNext.before(await myGames("Continue a game", false));
}
