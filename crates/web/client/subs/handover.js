// Two people at one screen: each sees their own waters only after saying that the other has looked away.

import { fill, h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";

/** A second click or Enter of the player who has just moved comes sooner than this. */
const GUARD_MS = 700;

/** @param {() => void} onTaken */
export function createHandOver(onTaken) {
  const element = h("div", { class: "hand-over", hidden: true });
  /** The seat whose person has the screen. @type {number | undefined} */
  let holder;
  /** The seat that it is offered to. @type {number | undefined} */
  let offered;

  /** @param {number} seat @param {string} name */
  function offer(seat, name) {
    const take = button(null, `I am ${name}`, onclick, { class: "primary", "aria-disabled": true });
    function onclick() {
      if (take.ariaDisabled === "true") return;
      holder = seat;
      onTaken();
    }
    holder = undefined;
    offered = seat;
    fill(element, h("p", { role: "status" }, `Hand over to ${name}, and look away.`), take);
    element.hidden = false;
    take.focus({ preventScroll: true });
    setTimeout(() => (take.ariaDisabled = "false"), GUARD_MS);
  }

  return {
    element,
    /**
     * Returns whether the fleets must stay hidden.
     * @param {number | null} seat Whose turn it is, if two share this screen.
     * @param {string[]} names
     */
    show(seat, names) {
      if (seat === null || seat === holder) {
        element.hidden = true;
        offered = undefined;
      } else if (seat !== offered) offer(seat, names[seat]);
      return !element.hidden;
    },
  };
}
