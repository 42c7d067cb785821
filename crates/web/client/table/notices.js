// What the head of a table says about its stage, and the buttons that answer it.

import { fill, h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";

/** @import { Child } from "/viewer/dom.js" */
/** @import { SeatNow as Seat } from "#schema/answer" */
/** @import { Ask, Update } from "./connection.js" */

/** @param {Seat[]} seats */
const namesOf = (seats) => new Intl.ListFormat("en").format(new Set(seats.map(({ name }) => name)));

/** The people who are not at this browser. @param {Update} update */
export const friendsAt = ({ seats }) => seats.filter((seat) => seat.is_person && !seat.yours && !seat.left);

/** @param {Update} update */
export const isPlayer = ({ seats }) => seats.some((seat) => seat.yours);

/** @param {Ask} ask @param {() => void} leave */
export function createNotices(ask, leave) {
  const element = h("div", { class: "notices", role: "status" });

  /** It is left alone while the same, so that its buttons keep the focus. @param {(Child[] | false)[]} lines */
  function say(lines) {
    const shown = lines.flatMap((line) => (line ? [h("p", {}, ...line)] : []));
    if (element.textContent !== shown.map((line) => line.textContent).join("")) fill(element, shown);
  }

  /** @param {Update} now @param {boolean} isInvited */
  function show(now, isInvited) {
    const { stage, seats, outcome, saved } = now;
    const plays = isPlayer(now);
    /** @param {string} label @param {string} request */
    const answer = (label, request) => plays && button(null, label, () => ask(request));
    const [gone, away] = [seats.filter((seat) => seat.left), friendsAt(now).filter((seat) => !seat.present)];
    const willing = friendsAt(now).filter((seat) => seat.wants_rematch);
    const hasOffered = seats.some((seat) => seat.yours && seat.wants_rematch);
    const awaited = namesOf(friendsAt(now).filter((seat) => !seat.wants_rematch));
    say([
      !plays && !isInvited && ["You are watching."],
      stage === "paused" && !away.length && ["The race is paused."],
      stage === "paused" &&
        away.length > 0 && [`The race is paused until ${namesOf(away)} is back. `, answer("Play on", "play_on")],
      ...away.map(({ name }) => stage !== "paused" && !outcome && [`${name} is away. The seat is kept.`]),
      stage === "left" && [
        `${namesOf(gone)} has left. If you play on, they resign. `,
        answer("Play on", "play_on"),
        plays && button(null, "Leave", leave),
      ],
      hasOffered && [`Waiting for ${awaited} to accept the rematch. `, answer("Withdraw", "decline")],
      !hasOffered &&
        willing.length > 0 && [
          `${namesOf(willing)} would like to play again. `,
          answer("Accept", "restart"),
          answer("Decline", "decline"),
        ],
      !saved && ["This game is not being saved, so a restart of the server would lose it."],
    ]);
  }

  return { element, show, say };
}
