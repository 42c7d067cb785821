// Does what the player asks for in order, however slowly the server answers, and says what went wrong.

import { fill, h } from "/viewer/dom.js";
import { button, iconButton } from "/viewer/widgets.js";
import { Refusal } from "../server.js";

/** @typedef {ReturnType<typeof createSteps>} Steps */

/** Whether asking again could give another answer. @param {Refusal} refusal */
export const isPassing = (refusal) => refusal.code !== "bad_input" && refusal.code !== "too_large";

export function createSteps() {
  const problem = h("div", { class: "problem", role: "alert" });
  let queue = Promise.resolve(true);
  let breaks = 0;

  /** @param {Refusal} refusal @param {() => unknown} step The one that failed. */
  function complain(refusal, step) {
    function retry() {
      fill(problem);
      run(step);
    }
    const words = h("p", { class: "bad" }, refusal.message, refusal.excerpt && h("code", {}, refusal.excerpt));
    const again = isPassing(refusal) && button("turn", "Try again", retry);
    const dismiss = iconButton("close", "Dismiss", () => fill(problem));
    fill(problem, h("div", { class: "panel" }, words, again, dismiss));
  }

  /**
   * Runs a step after those before it, and gives whether it succeeded. If the connection fails one, the steps that wait
   * behind it are dropped, since they were meant to build on it.
   * @param {() => unknown} step
   * @returns {Promise<boolean>}
   */
  function run(step) {
    const breaksBefore = breaks;
    async function attempt() {
      try {
        if (breaks !== breaksBefore) return false;
        await step();
        fill(problem);
        return true;
      } catch (error) {
        if (error instanceof Refusal) {
          if (isPassing(error)) breaks++;
          complain(error, step);
        } else reportError(error);
        return false;
      }
    }
    queue = queue.then(attempt);
    return queue;
  }

  return { element: problem, run };
}
