// Shows one game in a dialog.

import { fill, h } from "/viewer/dom.js";
import { filmPlayer } from "/viewer/player.js";
import { Refusal } from "../server.js";
import { dialog } from "../ui.js";

/** @import { Child } from "/viewer/dom.js" */
/** @import { Film } from "/viewer/player.js" */

/**
 * @template {{ film: unknown }} Game
 * @param {string} title
 * @param {Promise<Game>} coming
 * @param {(game: Game) => Child} [above] What to say above the player.
 */
export async function watch(title, coming, above) {
  const body = h("div", {}, h("div", { class: "working" }));
  const shown = dialog(title, body);
  const closed = new AbortController();
  shown.classList.add("wide");
  shown.addEventListener("close", () => closed.abort());
  try {
    const game = await coming;
    fill(body, above?.(game), await filmPlayer(/** @type {Film} */ (game.film), closed.signal));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(body, h("p", { class: "bad", role: "alert" }, error.message));
  }
}
