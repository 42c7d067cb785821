// The fleet that is being arranged. The server applies each step to it; this browser keeps it until it is confirmed.

import { liesDown } from "/viewer/games/subs/zone.js";
import { recall, remember } from "../memory.js";
import { Refusal, post } from "../server.js";

/** @import { ArrangementFrame as Arranged, Reply } from "#schema/answer" */
/** @import { ArrangementStep as Step, Edit } from "#schema/request" */
/** @import { Scene, Ship } from "#schema/subs" */

const MEMORY = "subs-fleets";
const RETRY_MS = 1000;

/** @param {boolean} isDown */
export const way = (isDown) => (isDown ? "down" : "across");

/** @param {number} seat */
const keyOf = (seat) => `${location.pathname} ${seat}`;

/** Drops what is kept of a fleet that the game now has. @param {number} seat */
export const forgetArrangement = (seat) => remember(MEMORY, { [keyOf(seat)]: undefined });

/**
 * Steps are sent one at a time and in order, and each is sent again until it is answered, so none is lost.
 * @param {Scene} scene
 * @param {number} seat
 * @param {Ship[]} placed The ships that the game has already.
 * @param {{ answer(frame: Arranged, reply: Reply): unknown, trouble(words: string): void }} on
 */
export function openArrangement(scene, seat, placed, on) {
  const ships = placed.map((ship) => ({ cell: ship.cells[0], direction: way(liesDown(ship)) }));
  const fresh = { rules: { name: scene.rules, ...scene.size }, ships };
  let arrangement = recall(MEMORY, /** @type {Record<string, object>} */ ({}))[keyOf(seat)] ?? fresh;
  let queue = Promise.resolve();
  let isOpen = true;

  /** @param {Step | null} step */
  async function answerTo(step) {
    while (isOpen) {
      try {
        return await post("subs/arrange", { arrangement, step });
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        if (refusal.code !== "bad_input") {
          on.trouble("The server does not answer. Your fleet is kept; trying again…");
          await new Promise((resume) => setTimeout(resume, RETRY_MS));
        } else if (step || arrangement === fresh) throw refusal;
        // What this browser had kept is damaged.
        else arrangement = fresh;
      }
    }
  }

  /** @param {Step | null} step */
  function send(step) {
    const sent = queue.then(async () => {
      const answer = await answerTo(step);
      if (!isOpen) return;
      arrangement = answer.arrangement;
      remember(MEMORY, { [keyOf(seat)]: arrangement });
      await on.answer(answer.frame, answer.reply);
    });
    queue = sent.catch(() => {});
    // This promise, unlike the queue's, reports a refusal to the visitor.
    return sent.then(() => {});
  }

  send(null);
  return {
    seat,
    send,
    /** Whether an edit would be made. It changes nothing, so a failure is only a guess of yes. @param {Edit} edit */
    allows: (edit) =>
      post("subs/arrange", { arrangement, step: { edit } }).then(
        ({ reply }) => !reply.refused,
        () => true,
      ),
    close() {
      isOpen = false;
    },
  };
}
