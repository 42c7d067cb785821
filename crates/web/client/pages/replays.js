// Replays of any game, from a file or a link.

import { fill, h } from "/viewer/dom.js";
import { filmPlayer } from "/viewer/player.js";
import { button, icon } from "/viewer/widgets.js";
import { openButton, save } from "../files.js";
import { get, post } from "../server.js";
import { TITLES, dialog, entitle, linkButton, linkField, pageHead } from "../ui.js";
import { myGames } from "./home.js";

/** @import { Film } from "/viewer/player.js" */

/** @param {string} link */
function offerLink(link) {
  dialog("Share this replay", linkField("Anybody with this link can watch", `/replays/${link}`));
}

/** Saves the replay that the server keeps under this link. @param {string} game @param {string} link */
export function saveLink(game, link) {
  return linkButton("save", "Save", `/api/replays/${link}`, { download: `${game}-replay.json` });
}

/** Buttons to save and to share a replay that only this browser has. @param {string} game @param {Blob} replay */
export function keepButtons(game, replay) {
  /** @type {Promise<{ link: string }> | undefined} */
  let shared;
  async function share() {
    shared ??= post("replays", replay);
    shared.catch(() => (shared = undefined));
    offerLink((await shared).link);
  }
  return [button("save", "Save", () => save(`${game}-replay.json`, replay)), button("link", "Share", share)];
}

/** @param {HTMLElement} main @param {string} link */
export async function open(main, link) {
  let playing = new AbortController();

  /** @param {Film} film @param {HTMLElement[]} actions */
  async function play(film, actions) {
    playing.abort();
    playing = new AbortController();
    const title = TITLES[film.game] ?? film.game;
    entitle(`${title} replay`, film.game);
    opener.className = "";
    fill(main, pageHead("Replay", title, actions, opener), await filmPlayer(film, playing.signal));
  }

  /** @param {File} file */
  async function openFile(file) {
    const film = await post("film", file);
    history.replaceState(null, "", "/replays");
    await play(film, keepButtons(film.game, file));
  }

  const opener = openButton("Open a replay", openFile, { className: "primary" });
  if (link) {
    const film = await get(`replays/${link}/film`);
    return play(film, [saveLink(film.game, link), button("link", "Share", () => offerLink(link))]);
  }
  entitle("Replays");
  const words = h(
    "p",
    { class: "muted" },
    "Drop a replay of any of the three games here, and step through it move by move.",
  );
  const hero = h("div", { class: "hero drop" }, icon("play"), h("h1", {}, "Replays"), words, opener);
  fill(main, hero, await myGames("Your finished games", true));
}
