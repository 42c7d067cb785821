// Hiding the fleet: the dock, the ghost of a ship in hand, and dragging and turning.

import { fill, h, set } from "/viewer/dom.js";
import { hull, liesDown } from "/viewer/games/subs/zone.js";
import { button } from "/viewer/widgets.js";
import { latestOnly } from "../server.js";
import { speak } from "../ui.js";
import { cellAt, createCursor } from "./cursor.js";

/** @import { Frame } from "/viewer/games/subs.js" */
/** @import { Ship } from "/viewer/games/subs/zone.js" */
/** @import { Ask } from "../table/connection.js" */
/** @typedef {{ cell: string, direction: "across" | "down" }} Placement */

/** @param {boolean} isDown */
const way = (isDown) => (isDown ? "down" : "across");

/** @param {Ship} ship @returns {Placement} */
const placementOf = (ship) => ({ cell: ship.cells[0], direction: way(liesDown(ship)) });

/**
 * @param {import("./cursor.js").ZoneView} zone The player's own.
 * @param {number} width
 * @param {Ask} ask
 * @param {(refusal: string) => void} refuse
 */
export function createPlacing(zone, width, ask, refuse) {
  /** @type {Frame} */
  let frame;
  let [isDown, isEnabled, isRearranging] = [false, false, false];
  /** Where the ship in hand would go. @type {Placement | undefined} */
  let aim;
  /** A drag: of a placed ship, by its number and the cell of it that is held, or else of the next ship. */
  let held = /** @type {{ ship: number, grip: number, from?: string } | undefined} */ (undefined);
  let ghost = hull(1);

  const ships = () => frame.zones[frame.you ?? 0].ships;
  const shipAt = (/** @type {string} */ cell) => ships().findIndex(({ cells }) => cells.includes(cell));
  const takeBack = () => ask("act", { seat: frame.you, action: "take_back" });

  /** @param {Placement} placement @returns {Promise<string | undefined>} Why not. */
  const place = async (placement) => (await ask("pick", placement)).reply.refused;

  /** Makes the fleet lie so from ship `first` on. @param {Placement[]} layout @param {number} first */
  async function lay(layout, first) {
    while (ships().length > first) await takeBack();
    for (const placement of layout.slice(ships().length)) {
      const refusal = await place(placement);
      if (refusal) return refusal;
    }
  }

  /**
   * Ships are placed in order, so to move one is to take it back with all after it.
   * @param {number} ship
   * @param {Placement} to
   */
  async function move(ship, to) {
    if (isRearranging) return;
    isRearranging = true;
    const layout = ships().map(placementOf);
    try {
      const refusal = await lay(layout.with(ship, to), ship);
      if (refusal) await lay(layout, ship);
      refuse(refusal ?? "");
    } finally {
      isRearranging = false;
    }
  }

  /** Turns the ship on this cell, or else places the next one there. @param {string} cell */
  async function choose(cell) {
    const ship = ships()[shipAt(cell)];
    if (!isEnabled) return;
    if (ship?.cells.length > 1) await move(shipAt(cell), { cell: ship.cells[0], direction: way(!liesDown(ship)) });
    else if (frame.next_ship) refuse((await place({ cell, direction: way(isDown) })) ?? "");
  }

  const judge = latestOnly(
    async () => (aim && ghost.isConnected && !ships()[held?.ship ?? -1] ? (await ask("preview", aim)).refusal : null),
    (refusal) => set(ghost, { "data-refused": Boolean(refusal) }),
  );

  /** Shows the ship in hand over a cell. @param {string | undefined} cell */
  function hover(cell) {
    const moved = ships()[held?.ship ?? -1];
    const length = moved?.cells.length ?? frame.next_ship?.length;
    const [down, grip] = [moved ? liesDown(moved) : isDown, held?.grip ?? 0];
    const wanted = cell
      ? { cell: cursor.shifted(cell, down ? [-grip, 0] : [0, -grip]), direction: way(down) }
      : undefined;
    if (ghost.isConnected && JSON.stringify(wanted) === JSON.stringify(aim)) return;
    aim = /** @type {Placement | undefined} */ (wanted);
    ghost.remove();
    if (!isEnabled || !aim || !length || (!held && shipAt(aim.cell) >= 0)) return;
    ghost = set(hull(length, down), { "data-ghost": true });
    zone.cells.get(aim.cell)?.append(ghost);
    judge();
  }

  function turn() {
    isDown = !isDown;
    speak(`The ship lies ${way(isDown)}.`);
    hover(aim?.cell);
  }

  /** @param {PointerEvent} event */
  const cellUnder = (event) => cellAt(zone, document.elementFromPoint(event.clientX, event.clientY));

  const cursor = createCursor(zone, width, { Enter: choose, " ": turn });
  set(zone.grid, {
    onfocusin: ({ target }) => held || hover(cellAt(zone, target)),
    onfocusout: () => held || hover(undefined),
    onpointerleave: () => held || hover(undefined),
    oncontextmenu(event) {
      if (!isEnabled) return;
      event.preventDefault();
      turn();
    },
    onpointerdown(/** @type {PointerEvent} */ event) {
      const from = cellAt(zone, event.target);
      if (!from || event.button || !isEnabled) return;
      held = { ship: shipAt(from), grip: ships()[shipAt(from)]?.cells.indexOf(from) ?? 0, from };
    },
  });
  addEventListener("pointermove", (event) => isEnabled && (held || cellUnder(event)) && hover(cellUnder(event)));
  addEventListener("pointercancel", () => (held = undefined));
  addEventListener("pointerup", (event) => {
    if (!held) return;
    const [{ ship, from }, cell] = [held, cellUnder(event)];
    hover(cell);
    held = undefined;
    if (cell && aim) void (ship >= 0 && cell !== from ? move(ship, aim) : choose(cell));
    hover(undefined);
  });

  const dock = h("div", { class: "dock", onpointerdown: () => (held = { ship: -1, grip: 0 }) });
  const turner = button("turn", "Turn", turn);
  const atRandom = button("dice", "Place at random", () => ask("act", { seat: frame.you, action: "place_at_random" }));
  const undo = button("undo", "Take back", takeBack);
  return {
    tools: [dock, turner, atRandom, undo],
    focus: cursor.focus,
    /** @param {Frame} next @param {boolean} mayAct */
    show(next, mayAct) {
      frame = next;
      const ship = mayAct ? frame.next_ship : null;
      isEnabled = mayAct && (Boolean(ship) || frame.may_rearrange);
      zone.element.classList.toggle("arranging", isEnabled);
      dock.hidden = atRandom.hidden = !ship;
      turner.hidden = !ship || ship.length === 1;
      undo.hidden = !mayAct || !frame.may_take_back;
      fill(dock, ship && [hull(ship.length), ship.name]);
      ghost.remove();
      hover(aim?.cell);
    },
  };
}
