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

  /** It is left alone while the same, so that its buttons keep the focus. @param {Child[][]} lines */
  function say(lines) {
    const shown = lines.map((line) => h("p", {}, ...line));
    if (element.textContent !== shown.map((line) => line.textContent).join("")) fill(element, shown);
  }

  /** @param {Update} now @param {boolean} isInvited */
  function show(now, isInvited) {
    const { stage, seats, outcome, saved } = now;
    const plays = isPlayer(now);
    /** @param {string} label @param {string} request */
    const answer = (label, request) => plays && button(null, label, () => ask(request));
    const gone = seats.filter((seat) => seat.left);
    const away = friendsAt(now).filter((seat) => !seat.present);
    const willing = friendsAt(now).filter((seat) => seat.wants_rematch);
    const hasOffered = seats.some((seat) => seat.yours && seat.wants_rematch);
    const awaited = namesOf(friendsAt(now).filter((seat) => !seat.wants_rematch));

    /** @type {Child[][]} */
    const lines = [];
    if (!plays && !isInvited) lines.push(["You are watching."]);
    if (stage === "paused" && away.length > 0) {
      lines.push([`The race is paused until ${namesOf(away)} is back. `, answer("Play on", "play_on")]);
    } else if (stage === "paused") {
      lines.push(["The race is paused."]);
    } else if (!outcome) {
      for (const { name } of away) lines.push([`${name} is away. The seat is kept.`]);
    }
    if (stage === "left") {
      const leaver = plays && button(null, "Leave", leave);
      lines.push([`${namesOf(gone)} has left. If you play on, they resign. `, answer("Play on", "play_on"), leaver]);
    }
    if (hasOffered) {
      lines.push([`Waiting for ${awaited} to accept the rematch. `, answer("Withdraw", "decline")]);
    } else if (willing.length > 0) {
      const offer = `${namesOf(willing)} would like to play again. `;
      lines.push([offer, answer("Accept", "restart"), answer("Decline", "decline")]);
    }
    if (!saved) lines.push(["This game is not being saved, so a restart of the server would lose it."]);
    say(lines);
  }

  return { element, show, say };
}
