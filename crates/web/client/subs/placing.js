// Hiding the fleet: the dock, the ghost of a ship in hand, and the gestures that become edits.

import { fill, h, set } from "/viewer/dom.js";
import { hull, liesDown } from "/viewer/games/subs/zone.js";
import { button } from "/viewer/widgets.js";
import { latestOnly } from "../server.js";
import { speak } from "../ui.js";
import { way } from "./arrangement.js";
import { cellAt, createCursor } from "./cursor.js";

/** @import { ArrangementFrame as Arranged } from "#schema/answer" */
/** @import { ArrangementStep as Step, Edit } from "#schema/request" */

/**
 * @param {import("./cursor.js").ZoneView} zone The player's own.
 * @param {number} width
 * @param {{ send(step: Step): unknown, allows(edit: Edit): Promise<boolean> | undefined }} fleet
 */
export function createPlacing(zone, width, fleet) {
  /** Nothing while no fleet is being arranged. @type {Arranged | undefined} */
  let frame;
  let isDown = false;
  /** The cell under the pointer or the focus. @type {string | undefined} */
  let over;
  /** Where a press began; with no cell, in the dock. @type {{ from?: string } | undefined} */
  let press;
  /** The cell by which a ship was lifted with Enter. @type {string | undefined} */
  let lifted;
  /** What letting go would do. @type {Edit | undefined} */
  let intent;
  let ghost = hull(1);

  const edit = (/** @type {Edit} */ edit) => fleet.send({ edit });
  const shipAt = (/** @type {string | undefined} */ cell) =>
    frame?.zone.ships.find(({ cells }) => cell && cells.includes(cell));
  const placing = (/** @type {string} */ cell) => /** @type {const} */ ({ cell, direction: way(isDown) });

  const judge = latestOnly(
    async () => !intent || fleet.allows(intent),
    (isAllowed) => set(ghost, { "data-refused": !isAllowed }),
  );

  /** Shows the ship in hand over a cell. @param {string | undefined} cell */
  function hover(cell) {
    over = cell;
    const from = press?.from ?? lifted;
    const ship = shipAt(from);
    /** @type {Edit | undefined} */
    let wanted;
    if (cell && from && ship) wanted = { move: { from, to: cell } };
    else if (cell && frame?.next_ship && (press || !shipAt(cell))) wanted = { place: placing(cell) };
    if (ghost.isConnected && JSON.stringify(wanted) === JSON.stringify(intent)) return;
    intent = wanted;
    ghost.remove();
    if (!cell || !wanted) return;
    const [down, grip] = ship && from ? [liesDown(ship), ship.cells.indexOf(from)] : [isDown, 0];
    ghost = set(hull(ship?.cells.length ?? frame?.next_ship?.length ?? 1, down), { "data-ghost": true });
    zone.cells.get(cursor.shifted(cell, down ? [-grip, 0] : [0, -grip]))?.append(ghost);
    judge();
  }

  function turnNext() {
    isDown = !isDown;
    speak(`The next ship lies ${way(isDown)}.`);
    hover(over);
  }

  /** @param {string} cell */
  function onEnter(cell) {
    if (!frame) return;
    const from = lifted;
    const ship = shipAt(cell);
    lifted = !from && ship ? cell : undefined;
    if (from) edit({ move: { from, to: cell } });
    else if (ship) speak(`The ${ship.name} is lifted. Enter puts it down.`);
    else edit({ place: placing(cell) });
    hover(cell);
  }

  /** @param {string} cell */
  function onSpace(cell) {
    if (!frame) return;
    if (shipAt(lifted ?? cell)) edit({ turn: lifted ?? cell });
    else turnNext();
  }

  /** @param {PointerEvent} event */
  const cellUnder = (event) => cellAt(zone, document.elementFromPoint(event.clientX, event.clientY));

  const cursor = createCursor(zone, width, { Enter: onEnter, " ": onSpace });
  set(zone.grid, {
    onfocusin: ({ target }) => press || hover(cellAt(zone, target)),
    onfocusout: () => press || hover(undefined),
    onpointerleave: () => press || hover(undefined),
    onkeydown({ key }) {
      if (key !== "Escape") return;
      lifted = undefined;
      hover(over);
    },
    oncontextmenu(event) {
      if (!frame) return;
      event.preventDefault();
      turnNext();
    },
    onpointerdown(/** @type {PointerEvent} */ event) {
      const from = cellAt(zone, event.target);
      if (from && !event.button && frame) {
        press = { from };
        lifted = undefined;
      }
    },
  });
  addEventListener("pointermove", (event) => {
    if (!frame) return;
    const cell = cellUnder(event);
    if (press || cell) hover(cell);
  });
  addEventListener("pointercancel", () => (press = undefined));
  addEventListener("pointerup", (event) => {
    if (!press) return;
    const { from } = press;
    const to = cellUnder(event);
    press = undefined;
    hover(undefined);
    if (!to) return;
    // The picture may be a few edits behind, so the server decides what lies under a touch.
    if (from === to) edit({ touch: placing(to) });
    else edit(from && shipAt(from) ? { move: { from, to } } : { place: placing(to) });
  });

  const dock = h("div", { class: "dock", onpointerdown: () => (press = {}) });
  const turner = button("turn", "Turn", turnNext);
  const atRandom = button("dice", "Place at random", () => edit("random"));
  const undo = button("undo", "Undo", () => edit("undo"));
  const ready = button("target", "Ready", () => fleet.send({ line: "ready" }), { class: "primary" });
  const tools = h("div", { class: "row" }, dock, turner, atRandom, undo, ready);
  return {
    tools,
    focus: cursor.focus,
    /** @param {Arranged | undefined} next */
    show(next) {
      frame = next;
      const ship = frame?.next_ship;
      if (!shipAt(lifted)) lifted = undefined;
      zone.element.classList.toggle("arranging", Boolean(frame));
      tools.hidden = !frame;
      dock.hidden = !ship;
      turner.hidden = !ship || ship.length === 1;
      ready.hidden = !frame?.confirmation;
      // A button that is only greyed keeps the focus.
      set(undo, { "aria-disabled": !frame?.may_undo });
      fill(dock, ship && [hull(ship.length), h("span", {}, ship.name)]);
      ghost.remove();
      hover(over);
    },
  };
}
