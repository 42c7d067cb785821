// A live table of any game: the connection, its stages, and what follows the end.

import { fill, h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";
import { saveLink } from "../pages/replays.js";
import { scoreTables } from "../pages/scores.js";
import { getCatalog, request } from "../server.js";
import { TITLES, confirmFirst, deadEnd, dialog, entitle, linkButton, linkField, pageHead, speak } from "../ui.js";
import { connect } from "./connection.js";
import { createCountdown } from "./countdown.js";
import { createDoorway, isInvited } from "./doorway.js";
import { createNotices, friendsAt, isPlayer } from "./notices.js";

/** @import { Catalog } from "#schema/answer" */
/** @import { Ask, Update } from "./connection.js" */

/**
 * What a game's screen is given.
 * @typedef {object} Table
 * @property {Ask} ask
 * @property {Catalog} catalog
 * @property {() => HTMLElement[]} afterwards The buttons for a game that is over.
 * @property {() => boolean} mayMove False while the game is stopped, and during a countdown with friends.
 * @property {(action: string, go: () => unknown) => unknown} unlessWaiting Asks first, if that would spoil an invitation.
 *
 * What `sit(scene, table)` in a game's `play.js` returns.
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement} element
 * @property {HTMLElement[]} actions For the head of the page.
 * @property {(update: Update, isNewStep: boolean) => void} show
 */

/** Whether every seat is taken and the game is not over. @param {Update} update */
export const isUnderWay = ({ stage, outcome }) => !outcome && stage !== "waiting";

/** @param {HTMLElement} main @param {string} link */
export async function open(main, link) {
  const catalog = await getCatalog();
  /** @type {Ask} */
  const ask = (type, fields) => connection(type, fields);
  const notices = createNotices(ask, askToLeave);
  const countdown = createCountdown();
  const doorway = createDoorway(link, ask, catalog.max_name_chars);
  const scores = h("section", { class: "panel after-game", hidden: true });
  const leaver = button("close", "Leave", askToLeave);
  /** @type {Promise<Screen> | undefined} */
  let seated;
  /** @type {Update} */
  let now;
  /** What the server has been told over this connection. */
  let isAway = false;

  function askToLeave() {
    confirmFirst("Leave", "The game leaves your list for good. It does not count as lost.", async () => {
      await request("DELETE", `tables/${link}`);
      location.assign("/");
    });
  }

  /** A race pauses behind a dialog, and in a hidden tab. */
  function tellIfAway() {
    const away = document.hidden || document.querySelector("dialog[open]") !== null;
    if (!now || away === isAway) return;
    isAway = away;
    // If the connection is lost, so is what the server knew, and the next one starts afresh.
    ask("away", { away }).catch(() => {});
  }

  /** @type {Table} */
  const table = {
    ask,
    catalog,
    afterwards: () => [
      ...(isPlayer(now) ? [button("turn", "Play again", () => ask("restart"), { class: "primary" })] : []),
      linkButton("play", "Replay", `/replays/${link}`),
      saveLink(now.game, link),
    ],
    mayMove: () => now.stage === "playing" && !(countdown.isRunning() && friendsAt(now).length),
    unlessWaiting: (action, go) =>
      now.stage === "waiting"
        ? confirmFirst(action, "The invitation will no longer give your friend that seat.", go)
        : go(),
  };

  /** @param {Update} first */
  async function sit({ game, scene }) {
    /** @type {Screen} */
    const screen = (await import(`../${game}/play.js`)).sit(scene, table);
    const share = () => dialog("Let people watch", linkField("Anybody with this link can watch", `/table/${link}`));
    entitle(TITLES[game], game);
    const head = pageHead(TITLES[game], screen.title, screen.actions, button("link", "Share", share), leaver);
    fill(main, head, notices.element, doorway.element, screen.element, countdown.element, scores);
    return screen;
  }

  function showStage() {
    notices.show(now, isInvited(now));
    doorway.show(now);
    leaver.hidden = !isPlayer(now) || Boolean(now.outcome);
  }

  async function showScores() {
    scores.hidden = false;
    try {
      fill(scores, h("h2", {}, "Scoreboard"), scoreTables(now.game, await ask("records")));
    } catch {
      // The next update tries again.
      scores.hidden = true;
    }
  }

  /** @param {Update} update */
  async function onUpdate(update) {
    seated ??= sit(update);
    const screen = await seated;
    const before = now;
    now = update;
    showStage();
    countdown.set(now.countdown_ms);
    screen.show(now, before !== undefined && now.steps > before.steps);
    tellIfAway();
    if (before?.stage === "waiting" && isUnderWay(now)) speak("Every seat is taken, and the game has begun.");
    if (now.outcome && scores.hidden) await showScores();
  }

  notices.say([["Connecting to the table…"]]);
  fill(main, notices.element);
  // An invitation that is pasted into a tab which is already watching changes only the hash.
  addEventListener("hashchange", () => now && showStage());
  document.addEventListener("visibilitychange", tellIfAway);
  new MutationObserver(tellIfAway).observe(document.body, { childList: true });
  const connection = connect(link, {
    update: onUpdate,
    drop() {
      isAway = false;
      notices.say([["The connection is lost. Trying again…"]]);
    },
    end(refusal) {
      if (refusal.code !== "idle") fill(main, deadEnd(refusal.message));
      else notices.say([[refusal.message, " ", button(null, "Come back", () => location.reload())]]);
    },
  });
}
