// The maps that the lobby lists: today's puzzle, the packs with their stars, and the races.

import { h } from "/viewer/dom.js";
import { tilesOf } from "/viewer/games/inertia/board.js";
import { mapPicture } from "/viewer/games/inertia/tiles.js";
import { counted, table } from "/viewer/widgets.js";
import { puzzleStars } from "../stars.js";
import { choice, copyField } from "../ui.js";

/** @import { Day, MapChoice as BundledMap, PackProgress as Pack } from "#schema/answer" */

/** How the visitor stands with a day's puzzle. @param {Day} day */
const standingOf = ({ par, streak }) => `Par ${par}${streak ? ` · a streak of ${counted(streak, "day")}` : ""}`;

/**
 * @param {{ today: Day, packs: Pack[], maps: BundledMap[] }} offers
 * @param {string} chosen A map's name.
 * @param {(name: string) => unknown} choose
 */
export function gallery({ today, packs, maps }, chosen, choose) {
  const day = [h("b", {}, today.title), h("small", {}, standingOf(today)), puzzleStars(today.stars)];

  /** @param {Pack} pack */
  function listed({ title, idea, stars, most_stars, puzzles }) {
    /** @type {[string, Node[]][]} */
    const faces = puzzles.map((puzzle, at) => [
      puzzle.name,
      [
        h("b", { "aria-hidden": true }, at + 1),
        h("span", { class: "unseen" }, puzzle.title),
        puzzleStars(puzzle.stars),
      ],
    ]);
    const words = h("p", { class: "about" }, h("b", {}, `${stars}/${most_stars} ★`), " ", idea);
    return h("div", { class: "pack" }, choice(title, faces, chosen, choose, "puzzles"), words);
  }

  /** @type {[string, Node[]][]} */
  const races = maps
    .filter(({ picture }) => !picture.scene.is_solo)
    .map(({ name, title, picture }) => [
      name,
      [
        mapPicture(tilesOf(picture)),
        h("b", {}, title),
        h("small", {}, counted(picture.frame.players.length, "player")),
      ],
    ]);
  return [
    choice("Today's puzzle", [[today.name, day]], chosen, choose, "today"),
    h("div", { class: "packs" }, packs.map(listed)),
    choice("Races", races, chosen, choose, "gallery"),
  ];
}

/** The visitor's line to share, and the day's scoreboard. @param {Day} day */
export function resultsOf({ share, scoreboard }) {
  const rows = scoreboard.map(({ name, moves, stars, assisted }) => [
    h("span", { class: "scorer" }, name, assisted && " (assisted)"),
    moves,
    puzzleStars(stars),
  ]);
  return [
    share && copyField("Your result, to share", share, "line"),
    rows.length
      ? table("Today's scoreboard", ["Player", "Moves", "Stars"], rows)
      : h("p", { class: "about" }, "Nobody here has won it yet."),
  ];
}

/** The home page's way to today's puzzle. @param {Day} day */
export function todayCard(day) {
  const words = [
    h("span", { class: "eyebrow" }, "Today's puzzle"),
    h("b", {}, standingOf(day), " ", puzzleStars(day.stars)),
  ];
  return h("div", { class: "panel saved-game", "data-game": "inertia" }, h("a", { href: "/inertia#daily" }, words));
}
