// What the shipyard's routes take and give. `crates/web/src/protocol/galaxy.rs` documents each.

/** @import { ShipSpec } from "/viewer/games/galaxy.js" */
/** @import { Class } from "/viewer/games/galaxy/ships.js" */
/** @import { Choice, Source } from "../server.js" */

/**
 * @typedef {{ class: Class, name: string, cost: number }} ClassPart
 * @typedef {{ module: string, letter: string, name: string, about: string }} ModulePart
 * @typedef {{ classes: ClassPart[], weapons: ModulePart[], defenses: ModulePart[] }} Parts
 * @typedef {{ count: number, ship: ShipSpec, cost: number, can_grow: boolean, fits: string[] }} Row
 * @typedef {{ id: number, name: string, summary: string, problem: string | null }} ListedFleet
 *
 * @typedef {object} Sheet
 * @property {number} id
 * @property {string} name
 * @property {string} file_name
 * @property {string} text
 * @property {number} cost
 * @property {number} budget
 * @property {Row[]} rows
 * @property {{ ships: number }} statistics
 * @property {Class[]} room_for
 * @property {boolean} is_designed
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {ListedFleet[]} fleets
 *
 * @typedef {{ action: string } & Record<string, unknown>} Action
 * @typedef {"more" | "fewer" | "fill" | "remove" | { fit: string } | { unfit: number }} RowEdit
 *
 * @typedef {object} Mission
 * @property {string} name
 * @property {number} number
 * @property {string} title
 * @property {string} briefing
 * @property {string} lesson
 * @property {string} terms
 * @property {string} goal
 * @property {string} enemy
 * @property {string} computer
 * @property {string | null} following
 *
 * @typedef {object} Catalog
 * @property {Parts} parts
 * @property {Choice[]} ready_fleets
 * @property {boolean} allows_random
 * @property {(Choice & { summary: string })[]} enemies
 * @property {Choice[]} computers
 * @property {{ enemy: Source, computers: [string, string] }} opponent
 * @property {boolean} is_standard
 * @property {number} max_name_chars
 * @property {Mission | null} mission
 *
 * @typedef {{ right: Source, left_computer: string, right_computer: string }} Opponent
 * @typedef {{ stars: number, points: number, words: string }} Verdict
 *
 * @typedef {object} Campaign
 * @property {(Mission & { best: { stars: number, points: number } })[]} missions
 * @property {Mission | null} next
 * @property {number} stars
 * @property {number} most_stars
 * @property {boolean} saving
 */

export {};
