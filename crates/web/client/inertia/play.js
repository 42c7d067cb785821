// Inertia at the table: the board, a panel for each player, and a lone player's help.

import { fill, h, path, set, svg } from "/viewer/dom.js";
import { cellOf, createBoard } from "/viewer/games/inertia/board.js";
import { onto } from "/viewer/games/inertia/tiles.js";
import { button, titled } from "/viewer/widgets.js";
import { myName, recall } from "../memory.js";
import { latestOnly, openTable } from "../server.js";
import { friendsAt, isPlayer } from "../table/notices.js";
import { isUnderWay } from "../table/page.js";
import { confirmFirst, shortcuts, speak } from "../ui.js";
import { createFinale } from "./finale.js";
import { guideButton } from "./guide.js";
import { COMPASS, USUAL_PACE, angleOf, another, asFile, brief, parOf } from "./maps.js";
import { createPanel } from "./panel.js";
import { patiently } from "./patiently.js";
import { HANDS, steer } from "./steering.js";

/** @import { Frame, Scene } from "#schema/inertia" */
/** @import { NewSeat, Source } from "#schema/request" */
/** @import { Update } from "../table/connection.js" */
/** @import { Screen, Table } from "../table/page.js" */

const LONGEST_SLIDE_MS = 420;

/** @param {Scene} scene @param {Table} table @returns {Screen} */
export function sit(scene, table) {
  const { ask, catalog, mayMove, unlessWaiting } = table;
  const board = createBoard(scene);
  const map = asFile(scene.name, scene.text);
  const cards = h("div", { class: "player-cards" });
  const finale = createFinale(scene, table, moveTo);
  const commentary = h("span");
  const advice = h("b", { role: "status" });
  /** @type {ReturnType<typeof createPanel>[]} */
  let panels = [];
  /** @type {string | undefined} */
  let par;
  /** @type {Update<Frame>} */
  let now;

  /** The seats that are steered from this keyboard. A robot's stays out of it. */
  const manual = () =>
    [...now.seats.keys()].filter((seat) => now.seats[seat].yours && !now.seats[seat].robot && !now.seats[seat].open);
  /** The seat of each set of keys. A person keeps theirs while a robot plays for them. */
  const handed = () => {
    const people = [...now.seats.keys()].filter((seat) => now.seats[seat].yours && now.seats[seat].is_person);
    return [...people, ...manual().filter((seat) => !people.includes(seat))];
  };
  const mayAdvise = () => scene.is_solo && isUnderWay(now) && manual().length > 0;
  const isAlone = () => isPlayer(now) && !friendsAt(now).length;

  /** @param {number} hand @param {string} action */
  function slide(hand, action) {
    const seat = handed().length === 1 ? handed()[0] : handed()[hand];
    if (seat === undefined || !isUnderWay(now)) return false;
    if (mayMove() && manual().includes(seat) && now.frame.players[seat].status === "playing")
      ask("act", { seat, action });
    return true;
  }
  steer(board.map, scene.directions, slide, () => (handed().length ? cellOf(now.frame.players[handed()[0]]) : null));

  /** @param {string} words @param {string} tone */
  const advise = (words, tone) => fill(set(advice, { class: tone }), words);

  const warn = latestOnly(
    () => patiently(async () => (mayAdvise() ? (await ask("outlook")).warning : null)),
    (warning) => warning && mayAdvise() && advise(warning, "bad"),
  );

  async function hint() {
    const { steps, frame } = now;
    const { action, text } = await ask("hint");
    const cell = cellOf(frame.players[0]);
    if (now.steps !== steps) return;
    advise(text, action ? "good" : "bad");
    if (!cell || !(action in COMPASS)) return;
    const transform = `${onto(cell)} rotate(${angleOf(action)}deg)`;
    fill(board.overlay, svg("g", { style: { transform } }, path("M0-24l7 8h-4v6h-6v-6h-4z", "hint-arrow")));
  }

  /** Opens a table for the same players on another map. @param {Source} terms */
  function moveTo(terms) {
    /** @type {NewSeat[]} */
    const seats = now.seats.map(({ name, robot, is_person, open, left }) => {
      if (open || left) return { kind: "guest" };
      if (robot && !is_person) return { kind: "robot", robot };
      return { kind: "me", name: scene.is_solo ? myName() : name };
    });
    return openTable({
      game: "inertia",
      terms,
      seats,
      interval_ms: Number(recall("inertia", { pace: USUAL_PACE }).pace),
    });
  }

  const newMap = async () => moveTo(await another(map));

  function askForNewMap() {
    if (now.outcome || !now.steps) return unlessWaiting("New map", newMap);
    confirmFirst("New map", "This game stays on the home page, to be continued.", newMap);
  }

  function restart() {
    if (now.outcome || !now.steps) return ask("restart");
    confirmFirst("Start again", "The moves so far are lost.", () => ask("restart"));
  }

  async function resign() {
    for (const seat of manual())
      if (now.frame.players[seat].status === "playing") await ask("act", { seat, action: "resign" });
  }

  function showPanels() {
    panels.forEach((panel, seat) => {
      const keys = HANDS[handed().indexOf(seat)]?.name;
      panel.show(now.frame.players[seat], now.seats[seat], { isUnderWay: isUnderWay(now), keys, par });
    });
  }

  async function showPar() {
    par = parOf(await brief(map));
    showPanels();
  }

  const tools = {
    u: button("undo", "Undo", () => ask("act", { seat: 0, action: "undo" })),
    h: button("hint", "Hint", hint, { title: "Your games on this map then count as assisted" }),
    r: button("turn", "Start again", restart),
    n: button("dice", "New map", askForNewMap),
  };
  const resigner = button("flag", "Resign", () =>
    confirmFirst("Resign", "You leave the board, and the others play on.", resign),
  );
  for (const [key, tool] of Object.entries(tools)) {
    set(tool, { "aria-keyshortcuts": key });
    shortcuts({
      [key]() {
        if (!tool.hidden) tool.click();
        else if (key === "h") finale.reveal();
      },
    });
  }
  board.map.after(h("p", { class: "commentary" }, commentary, " ", advice));
  const side = h(
    "div",
    { class: "stack" },
    finale.element,
    h("div", { class: "row tools" }, Object.values(tools), resigner),
    cards,
  );

  return {
    title: scene.title === scene.name ? titled(scene.name) : scene.title,
    element: h("div", { class: "inertia-table live" }, board.element, side, board.reading),
    actions: [guideButton()],
    show(update, isNewStep) {
      const { frame, seats } = update;
      const isFirst = !now;
      const couldAdvise = now && mayAdvise();
      now = update;
      if (isFirst) {
        panels = seats.map((_, seat) =>
          createPanel(scene, seat, catalog.inertia.robots, { ask, mayMove, unlessWaiting }),
        );
        fill(
          cards,
          panels.map(({ element }) => element),
        );
        if (scene.is_solo) showPar();
      }
      showPanels();
      tools.u.hidden = tools.h.hidden = !mayAdvise();
      tools.r.hidden = !isAlone() || !isUnderWay(now);
      tools.n.hidden = !isAlone();
      resigner.hidden =
        isAlone() || !isUnderWay(now) || !manual().some((seat) => frame.players[seat].status === "playing");
      board.map.classList.toggle("steered", isUnderWay(now) && manual().length > 0);
      if (isFirst || isNewStep) {
        board.show(frame, isNewStep ? LONGEST_SLIDE_MS : 0);
        fill(board.overlay);
        commentary.textContent = frame.caption;
        advise(frame.winners ? "" : (frame.notice ?? ""), "bad");
        // Robots move too often for a screen reader to keep up, so it hears people's moves and the notices.
        if (!frame.last_move || !seats[frame.last_move.seat].robot) speak(frame.caption);
        warn();
      } else if (!couldAdvise && mayAdvise()) warn();
      if (now.outcome && finale.element.hidden) finale.show(now, isPlayer(now));
    },
  };
}
