// Inertia at the table: the board, a panel for each player, and a lone player's help.

import { fill, h, path, set, svg } from "/viewer/dom.js";
import { cellOf, createBoard } from "/viewer/games/inertia/board.js";
import { onto } from "/viewer/games/inertia/tiles.js";
import { button, icon, titled } from "/viewer/widgets.js";
import { myName, recall } from "../memory.js";
import { latestOnly, openTable } from "../server.js";
import { friendsAt } from "../table/notices.js";
import { isPlayer, isUnderWay } from "../table/page.js";
import { confirmFirst, shortcuts, speak } from "../ui.js";
import { guideButton } from "./guide.js";
import { USUAL_PACE } from "./lobby.js";
import { COMPASS, angleOf, generate } from "./maps.js";
import { createPanel } from "./panel.js";
import { HANDS, steer } from "./steering.js";

/** @import { Frame, Scene } from "/viewer/games/inertia/board.js" */
/** @import { NewSeat, Source } from "../server.js" */
/** @import { Update } from "../table/connection.js" */
/** @import { Screen, Table } from "../table/page.js" */

const LONGEST_SLIDE_MS = 420;

/** A route as a row of arrows. @param {string} label @param {string[]} moves */
function route(label, moves) {
  const words = moves.map((move) => COMPASS[/** @type {keyof typeof COMPASS} */ (move)] ?? move);
  const arrows = moves.map((move) =>
    move in COMPASS ? set(icon("arrow"), { style: { rotate: `${angleOf(move)}deg` } }) : icon("undo"),
  );
  return h(
    "p",
    { class: "route" },
    h("b", {}, label),
    h("span", { role: "img", "aria-label": words.join(", ") || "no moves" }, arrows),
  );
}

/** @param {Scene} scene @param {Table} table @returns {Screen} */
export function sit(scene, { ask, catalog, afterwards, mayMove, unlessWaiting }) {
  const board = createBoard(scene);
  const bundled = catalog.inertia.maps.find(({ name }) => name === scene.name);
  const [cards, finale] = [h("div", { class: "player-cards" }), h("div", { class: "panel finale", hidden: true })];
  const [commentary, advice] = [h("span"), h("b", { role: "status" })];
  /** @type {ReturnType<typeof createPanel>[]} */
  let panels = [];
  /** @type {HTMLElement | null} */
  let revealer = null;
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

  steer(board.map, scene.directions, (hand, action) => {
    const seat = handed().length === 1 ? handed()[0] : handed()[hand];
    if (seat === undefined || !isUnderWay(now)) return false;
    if (mayMove() && manual().includes(seat) && now.frame.players[seat].status === "playing")
      ask("act", { seat, action });
    return true;
  });

  /** @param {string} words @param {string} tone */
  const advise = (words, tone) => fill(set(advice, { class: tone }), words);

  const warn = latestOnly(
    async () => (mayAdvise() ? (await ask("outlook")).warning : null),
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
    const seats = now.seats.map(({ name, robot, is_person, open, left }) =>
      open || left
        ? { kind: "guest" }
        : robot && !is_person
          ? { kind: "robot", robot }
          : { kind: "me", name: scene.is_solo ? myName() : name },
    );
    return openTable({
      game: "inertia",
      terms,
      seats,
      interval_ms: Number(recall("inertia", { pace: USUAL_PACE }).pace),
    });
  }

  async function newMap() {
    const diagonals = scene.directions.includes("UL");
    await moveTo(await generate({ width: scene.cols, height: scene.rows, players: now.seats.length, diagonals }));
  }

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

  async function finish() {
    const next = bundled && catalog.inertia.maps[catalog.inertia.maps.indexOf(bundled) + 1];
    const mayGoOn = scene.is_solo && isPlayer(now) && now.frame.winners?.length && next?.picture.scene.is_solo;
    const onward = mayGoOn
      ? button("forward", `Next: ${next.title}`, () => moveTo({ named: next.name }), { class: "primary" })
      : null;
    const heading = h("h2", { tabindex: -1 }, now.frame.notice);
    const [review, maps] = [h("div"), h("a", { class: "button", href: "/inertia" }, "Choose a map")];
    fill(
      set(finale, { hidden: false }),
      h("div", {}, heading, review, h("div", { class: "row" }, onward, afterwards(), maps)),
    );
    heading.focus();
    if (scene.is_solo && isPlayer(now)) await showReview(review, false);
  }

  /** @param {HTMLElement} place @param {boolean} solution */
  async function showReview(place, solution) {
    const { text, played, best, withholds } = await ask("review", { solution });
    const cost = "Your later games on this map then count as assisted.";
    const reveal = () => confirmFirst("Show the best route", cost, () => showReview(place, true));
    revealer = withholds ? button("hint", "Show the best route", reveal, { "aria-keyshortcuts": "h" }) : null;
    fill(
      place,
      h("p", {}, text),
      route("Yours", played),
      best && route("Best", best.moves),
      revealer && h("p", {}, revealer),
    );
  }

  const tools = {
    u: button("undo", "Undo", () => ask("act", { seat: 0, action: "undo" })),
    h: button("hint", "Hint", hint, { title: "The game then counts as assisted" }),
    r: button("turn", "Start again", restart),
    n: button("dice", "New map", askForNewMap),
  };
  const resigner = button("flag", "Resign", () =>
    confirmFirst("Resign", "You leave the board, and the others play on.", resign),
  );
  for (const [key, tool] of Object.entries(tools)) {
    set(tool, { "aria-keyshortcuts": key });
    shortcuts({ [key]: () => tool.hidden || tool.click() });
  }
  shortcuts({ h: () => revealer?.click() });
  board.map.after(h("p", { class: "commentary" }, commentary, " ", advice));
  const side = h(
    "div",
    { class: "stack" },
    finale,
    cards,
    h("div", { class: "row tools" }, Object.values(tools), resigner),
  );

  return {
    title: bundled?.title ?? titled(scene.name),
    element: h("div", { class: "inertia-table live" }, board.element, side),
    actions: [guideButton()],
    show(update, isNewStep) {
      const { frame, seats } = update;
      const [isFirst, couldAdvise] = [!now, now && mayAdvise()];
      now = update;
      if (isFirst) {
        panels = seats.map((_, seat) =>
          createPanel(scene, seat, catalog.inertia.robots, { ask, mayMove, unlessWaiting }),
        );
        fill(
          cards,
          panels.map(({ element }) => element),
        );
      }
      panels.forEach((panel, seat) =>
        panel.show(frame.players[seat], seats[seat], isUnderWay(now), HANDS[handed().indexOf(seat)]?.name),
      );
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
      if (now.outcome && finale.hidden) finish();
    },
  };
}
