// A battle of the fleet that is in the shipyard.
import { fill, h, set } from "/viewer/dom.js";
import { filmPlayer } from "/viewer/player.js";
import { button } from "/viewer/widgets.js";
import { keepButtons } from "../pages/replays.js";
import { post } from "../server.js";
import { TITLES, pageHead } from "../ui.js";

/**
 * Shows a battle in place of the shipyard, until the browser goes back.
 * @param {HTMLElement} main
 * @param {() => object} duel
 */
export function createArena(main, duel) {
  const shipyard = () => /** @type {HTMLElement} */ (main.firstElementChild);
  const element = h("div", { hidden: true });
  let playing = new AbortController();

  async function fight() {
    const { film, replay } = await post("galaxy/battle", duel());
    if (element.hidden) history.pushState(null, "");
    playing.abort();
    playing = new AbortController();
    const back = button("back", "Shipyard", () => history.back());
    const again = button("turn", "Fight again", fight, { class: "primary" });
    const head = pageHead(TITLES.galaxy, "Battle", back, again, keepButtons("galaxy", new Blob([replay])));
    fill(element, head, await filmPlayer(film, playing.signal));
    [shipyard().hidden, element.hidden] = [true, false];
    set(head, { tabindex: -1 }).focus();
  }

  const launcher = button("target", "To battle", fight, { class: "primary" });
  addEventListener("popstate", () => {
    playing.abort();
    [shipyard().hidden, fill(element).hidden] = [false, true];
    launcher.focus();
  });
  return { element, launcher };
}
