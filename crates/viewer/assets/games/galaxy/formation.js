// Where ships stand. The rules have no positions, so this is only a picture: small ships in front, in curved ranks.

import { SHAPES } from "./ships.js";

/** @import { Class } from "#schema/galaxy" */

/** @typedef {{ x: number, y: number, radius: number }} Berth */

/** The share of the field's length that one fleet may fill. */
const DEPTH = 0.36;
/** From one ship to the next, in radii. */
const SPACING = 2.35;

/** @param {Class[]} ships @param {number} unit A fighter's radius. @param {number} breadth */
function ranksOf(ships, unit, breadth) {
  return Object.entries(SHAPES).flatMap(([kind, { size }]) => {
    const members = [...ships.keys()].filter((ship) => ships[ship] === kind);
    const radius = unit * size;
    const count = Math.ceil(members.length / Math.max(1, Math.floor((breadth * 0.94) / (radius * SPACING))));
    const cut = (/** @type {number} */ rank) => Math.round((rank * members.length) / count);
    return Array.from({ length: count }, (_, rank) => ({ radius, members: members.slice(cut(rank), cut(rank + 1)) }));
  });
}

/**
 * Both fleets' berths, at the largest scale at which both fit. The first fleet is at the low end of x.
 * @param {Class[][]} fleets
 * @param {number} length
 * @param {number} breadth
 * @returns {Berth[][]}
 */
export function formations(fleets, length, breadth) {
  const depthOf = (/** @type {Class[]} */ ships, /** @type {number} */ unit) =>
    ranksOf(ships, unit, breadth).reduce((depth, { radius }) => depth + radius * SPACING, 0);
  let unit = breadth / 24;
  while (fleets.some((ships) => depthOf(ships, unit) > length * DEPTH)) unit *= 0.96;

  return fleets.map((ships, side) => {
    /** @type {Berth[]} */
    const berths = [];
    let front = length * 0.04 + (length * DEPTH + depthOf(ships, unit)) / 2;
    for (const { radius, members } of ranksOf(ships, unit, breadth)) {
      members.forEach((ship, place) => {
        const offset = (place - (members.length - 1) / 2) * radius * SPACING;
        const x = front - (radius * SPACING) / 2 - (offset / breadth) ** 2 * length * 0.13;
        berths[ship] = { x: side ? length - x : x, y: breadth / 2 + offset, radius };
      });
      front -= radius * SPACING;
    }
    return berths;
  });
}
