// Makes a zone a grid that can be aimed at: one stop for the Tab key, and arrow keys within it.

import { set } from "/viewer/dom.js";
import { ARROW_STEPS, clamp } from "../ui.js";

/** @typedef {ReturnType<typeof import("/viewer/games/subs/zone.js").createZone>} ZoneView */

/** The name of the cell that holds this, like `C4`. @param {ZoneView} zone @param {EventTarget | null} target */
export function cellAt(zone, target) {
  const cell = target instanceof Element && zone.grid.contains(target) ? target.closest("td") : null;
  return cell?.dataset.cell;
}

/**
 * @param {ZoneView} zone
 * @param {number} width
 * @param {{ Enter(cell: string): unknown, " "(cell: string): unknown }} keys
 */
export function createCursor(zone, width, keys) {
  const names = [...zone.cells.keys()];
  const cells = [...zone.cells.values()];
  const height = cells.length / width;
  let at = 0;

  /**
   * The cell so many rows and columns from another, or the nearest on the grid.
   * @param {string} from
   * @param {number[]} step
   */
  function shifted(from, [rows, columns]) {
    const start = names.indexOf(from);
    const row = clamp(Math.floor(start / width) + rows, 0, height - 1);
    const column = clamp((start % width) + columns, 0, width - 1);
    return names[row * width + column];
  }

  cells.forEach((cell, index) => (cell.tabIndex = index ? -1 : 0));
  set(zone.plot, { tabindex: null });
  set(zone.grid, {
    role: "grid",
    onfocusin({ target }) {
      cells[at].tabIndex = -1;
      at = cells.indexOf(target);
      cells[at].tabIndex = 0;
    },
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key === "Enter" || event.key === " ") keys[event.key](names[at]);
      else if (event.key in ARROW_STEPS) zone.cells.get(shifted(names[at], ARROW_STEPS[event.key]))?.focus();
      else return;
      event.preventDefault();
    },
  });
  return { shifted, focus: () => cells[at].focus() };
}
