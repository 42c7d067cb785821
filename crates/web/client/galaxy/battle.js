// A battle of the open fleet. It stands in place of the shipyard until the browser goes back.

import { fill, h, set } from "/viewer/dom.js";
import { filmPlayer } from "/viewer/player.js";
import { button } from "/viewer/widgets.js";
import { keepButtons } from "../pages/replays.js";
import { post } from "../server.js";
import { missionStars } from "../stars.js";
import { TITLES, linkButton, pageHead } from "../ui.js";

/** @import { MissionBrief as Mission, MissionResult as Verdict } from "#schema/answer" */
/** @import { Steps } from "./steps.js" */

/**
 * The request for a battle. The same one gives the same battle, so the browser's history keeps it for a reload.
 * @typedef {{ route: string, body: object }} BattleRequest
 */

/** @param {Mission} mission @param {Verdict} verdict @param {boolean} isSaved */
function result({ lesson, following }, { stars: earned, words }, isSaved) {
  const [label, path] = following ? ["Next mission", `/${following}`] : ["All missions", ""];
  const onward = earned
    ? linkButton("forward", label, `/galaxy/campaign${path}`, { class: "button primary" })
    : button("back", "Change your fleet", () => history.back(), { class: "primary" });
  const unsaved = earned > 0 && !isSaved && " The server could not keep this result.";
  const earnings = h("p", {}, missionStars(earned), words, unsaved);
  return h("div", { class: "mission-result" }, earnings, onward, h("p", { class: "lesson" }, lesson));
}

/**
 * @param {HTMLElement} shipyard
 * @param {Steps} steps
 * @param {Mission | null} mission
 * @param {() => BattleRequest} nextRequest
 */
export function createBattle(shipyard, steps, mission, nextRequest) {
  const element = h("div", { class: "own-battle", hidden: true });
  let playing = new AbortController();
  let isAsking = false;

  /** @param {BattleRequest} request */
  async function show(request) {
    const { film, replay, verdict, is_saved } = await post(request.route, request.body);
    const entry = { ...history.state, battle: request };
    if (history.state?.battle) history.replaceState(entry, "");
    else history.pushState(entry, "");
    playing.abort();
    playing = new AbortController();
    const player = await filmPlayer(film, playing.signal);
    if (mission) {
      player.querySelector(".decided")?.prepend(result(mission, verdict, is_saved));
    }
    const back = button("back", "Shipyard", () => history.back());
    const again = !mission && button("turn", "Fight again", fight, { class: "primary" });
    const [eyebrow, title] = mission ? [`Mission ${mission.number}`, mission.title] : [TITLES.galaxy, "Battle"];
    const head = pageHead(eyebrow, title, back, again, keepButtons("galaxy", new Blob([replay])));
    fill(element, head, player);
    shipyard.hidden = true;
    element.hidden = false;
    set(head, { tabindex: -1 }).focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  async function fight() {
    if (isAsking) return;
    isAsking = true;
    await steps.run(() => show(nextRequest()));
    isAsking = false;
  }

  /** Shows the battle of this place in the browser's history, or else the shipyard. */
  async function followHistory() {
    const request = history.state?.battle;
    if (request) await steps.run(() => show(request));
    else if (!element.hidden) {
      playing.abort();
      fill(element);
      shipyard.hidden = false;
      element.hidden = true;
      launcher.focus();
    }
  }

  const launcher = button("target", "To battle", fight, { class: "primary" });
  addEventListener("popstate", followHistory);
  return { element, launcher, followHistory };
}
