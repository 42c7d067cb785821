// A live table of any game: the connection, invitations, watching, and what follows the end.

import { fill, h } from "/viewer/dom.js";
import { button, counted, icon } from "/viewer/widgets.js";
import { myName } from "../memory.js";
import { saveLink } from "../pages/replays.js";
import { scoreboard } from "../pages/scores.js";
import { getCatalog } from "../server.js";
import { TITLES, deadEnd, dialog, entitle, linkField, nameField, pageHead, speak } from "../ui.js";
import { connect } from "./connection.js";

/** @import { Catalog } from "../server.js" */
/** @import { Ask, Update } from "./connection.js" */

/**
 * What a game's screen is given.
 * @typedef {object} Table
 * @property {Ask} ask
 * @property {Catalog} catalog
 * @property {() => HTMLElement[]} afterwards The buttons for a game that is over.
 *
 * What `sit(scene, table)` in a game's `play.js` returns.
 * @typedef {object} Screen
 * @property {string} title
 * @property {string} variant What the scoreboard files this game under.
 * @property {HTMLElement} element
 * @property {HTMLElement[]} actions For the head of the page.
 * @property {(update: Update, isNewStep: boolean) => void} show
 */

const SCORES_SHOWN = 6;

/** @param {Update} update */
export const isPlayer = ({ seats }) => seats.some((seat) => seat.yours);

/** Whether every seat is taken and the game is not over. @param {Update} update */
export const isUnderWay = ({ seats, outcome }) => !outcome && !seats.some((seat) => seat.open);

/** @param {HTMLElement} main @param {string} link */
export async function open(main, link) {
  const catalog = await getCatalog();
  const [notices, doorway] = [h("div", { class: "notices", role: "status" }), h("div")];
  const scores = h("section", { class: "panel after-game", hidden: true });
  const invitation = location.hash.slice(1);
  /** @type {Promise<Screen> | undefined} */
  let seated;
  /** @type {Update} */
  let now;

  /** @param {(string | false)[]} lines */
  function notify(lines) {
    const shown = lines.filter(Boolean);
    if (notices.textContent !== shown.join(""))
      fill(
        notices,
        shown.map((line) => h("p", {}, line)),
      );
  }

  function afterwards() {
    const again = isPlayer(now) ? [button("turn", "Play again", () => ask("restart"), { class: "primary" })] : [];
    return [
      ...again,
      h("a", { class: "button", href: `/replays/${link}` }, icon("play"), "Replay"),
      saveLink(now.game, link),
    ];
  }

  /** @param {Update} first */
  async function sit({ game, scene }) {
    /** @type {Screen} */
    const screen = (await import(`../${game}/play.js`)).sit(scene, { ask, catalog, afterwards });
    const share = () => dialog("Let people watch", linkField("Anybody with this link can watch", `/table/${link}`));
    entitle(TITLES[game], game);
    const head = pageHead(TITLES[game], screen.title, screen.actions, button("link", "Share", share));
    fill(main, head, notices, doorway, screen.element, scores);
    return screen;
  }

  /** @param {SubmitEvent} event */
  async function join(event) {
    event.preventDefault();
    await ask("join", { invitation, name: myName() });
    history.replaceState(null, "", location.pathname);
  }

  /** The invitation to send, or the seat to take. It is left alone while the same, since somebody may be typing. */
  function showDoorway() {
    const open = now.seats.filter((seat) => seat.open).length;
    const state = !open ? "" : now.invitation ? `host ${open}` : invitation ? "guest" : "";
    if (doorway.dataset.state === state) return;
    doorway.dataset.state = state;
    const form = (/** @type {string} */ heading, /** @type {HTMLElement[]} */ ...parts) =>
      h("form", { class: "panel doorway", onsubmit: join }, h("h2", {}, heading), parts);
    if (!state) fill(doorway);
    else if (state === "guest") {
      fill(
        doorway,
        form(
          "A seat is kept for you",
          nameField(catalog.max_name_chars),
          h("button", { class: "primary" }, "Take the seat"),
        ),
      );
    } else {
      const field = linkField("Send this invitation", `/table/${link}#${now.invitation}`);
      fill(doorway, h("div", { class: "panel doorway" }, h("h2", {}, `Waiting for ${counted(open, "friend")}`), field));
    }
  }

  /** @param {Update} update */
  async function onUpdate(update) {
    const screen = await (seated ??= sit(update));
    const before = now;
    now = update;
    const away = now.seats.filter((seat) => !(seat.present || seat.robot || seat.open || seat.yours || now.outcome));
    notify([
      !isPlayer(now) && !(invitation && now.seats.some((seat) => seat.open)) && "You are watching.",
      ...away.map(({ name }) => `${name} is away. The seat is kept.`),
      !now.saved && "This game is not being saved, so a restart of the server would lose it.",
    ]);
    showDoorway();
    screen.show(now, before !== undefined && now.steps > before.steps);
    if (before && !isUnderWay(before) && isUnderWay(now)) speak("Every seat is taken, and the game has begun.");
    if (now.outcome && scores.hidden) {
      scores.hidden = false;
      fill(
        scores,
        h("h2", {}, "Scoreboard"),
        await scoreboard({ game: now.game, variant: screen.variant }, SCORES_SHOWN),
      );
    }
  }

  fill(main, notices);
  const ask = connect(link, {
    update: onUpdate,
    drop: () => notify(["The connection is lost. Trying again…"]),
    end(refusal) {
      if (refusal.code !== "idle") fill(main, deadEnd(refusal.message));
      else
        fill(
          notices,
          h(
            "p",
            {},
            refusal.message,
            " ",
            button(null, "Come back", () => location.reload()),
          ),
        );
    },
  });
}
