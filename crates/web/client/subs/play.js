// Submarine Domination at the table: firing, the typed prompt and hints, and which part of the game is on show.

import { h, isGameKey } from "/viewer/dom.js";
import { createScreen, legend } from "/viewer/games/subs.js";
import { shade } from "/viewer/games/subs/zone.js";
import { button, titled } from "/viewer/widgets.js";
import { isUnderWay } from "../table/page.js";
import { confirmFirst, shortcuts, speak } from "../ui.js";
import { forgetArrangement, openArrangement } from "./arrangement.js";
import { cellAt, createCursor } from "./cursor.js";
import { createEnding } from "./ending.js";
import { showGuide } from "./guide.js";
import { createHandOver } from "./handover.js";
import { createPlacing } from "./placing.js";

/** @import { ArrangementFrame as Arranged, Reply } from "#schema/answer" */
/** @import { Frame, Scene } from "#schema/subs" */
/** @import { Update } from "../table/connection.js" */
/** @import { Screen, Table } from "../table/page.js" */

const LANDING_MS = 600;

/** A hint holds for as long as this stays the same, as it does through the calls of a salvo. @param {Frame} frame */
const answersHeard = ({ zones, you }) => `${you} ${zones[1 - (you ?? 0)].accuracy.shots}`;

/** The second click of a double click may fall on whatever the first one brought. @param {MouseEvent} event */
const isFirstClick = ({ detail }) => detail < 2;

/**
 * A reply has one of these, or none.
 * @param {Reply} reply
 * @returns {{ act?: unknown, command?: string, refused?: string, salvo?: string[] }}
 */
const partsOf = (reply) => (reply === "ask" ? {} : reply);

/** @param {Scene} scene @param {Table} table @returns {Screen} */
export function sit(scene, table) {
  const { ask, catalog } = table;
  const screen = createScreen(scene);
  const { near, far } = screen;
  const remark = h("p", { class: "remark", role: "status" });
  const question = h("span");
  const line = h("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
    maxlength: 60,
  });
  /** @type {Update<Frame>} */
  let now;
  /** The fleet that is being arranged. @type {ReturnType<typeof openArrangement> | undefined} */
  let fleet;
  /** Its picture, once the server has given one. @type {Arranged | undefined} */
  let arranged;
  let caption = "";
  let isHandingOver = false;

  /** @param {string} words */
  function say(words) {
    remark.textContent = words;
  }

  const help = () =>
    showGuide(catalog.subs.rule_sets.find(({ name }) => name === scene.rules) ?? catalog.subs.rule_sets[0]);
  const isSeated = () => now.frame.you !== null && !now.outcome && !isHandingOver;

  async function hint() {
    const asked = answersHeard(now.frame);
    const answer = await ask("hint");
    if (asked !== answersHeard(now.frame)) return;
    shade(far, answer);
    say(answer.text);
  }

  function resign() {
    const act = { seat: now.frame.you, action: "resign" };
    confirmFirst("Resign", "The game counts as lost.", () => ask("act", act));
  }

  /** @type {Record<string, () => unknown>} */
  const commands = { help, hint, board: () => speak(caption), quit: () => location.assign("/") };

  /** @param {Reply} reply */
  async function follow(reply) {
    const { act, command = "", refused = "" } = partsOf(reply);
    say(refused);
    if (act === "resign") resign();
    await commands[command]?.();
  }

  /** @param {string} type @param {object} fields */
  async function order(type, fields) {
    const { reply, question: next } = await ask(type, fields);
    question.textContent = next;
    if (reply === "ask") speak(next);
    await follow(reply);
  }

  /** @param {number} seat */
  function arrange(seat) {
    return openArrangement(scene, seat, now.frame.zones[seat].ships, {
      trouble: say,
      async answer(frame, reply) {
        arranged = frame;
        draw(0);
        await follow(reply);
        const { act } = partsOf(reply);
        if (act && act !== "resign") await ask("act", { seat, action: act });
      },
    });
  }

  /** @param {string | undefined} cell */
  const fire = (cell) =>
    cell && isSeated() && now.frame.phase === "battle" && order("pick", { cell, direction: "across" });
  const sights = createCursor(far, scene.size.width, { Enter: fire, " ": fire });
  far.grid.addEventListener("click", (event) => isFirstClick(event) && fire(cellAt(far, event.target)));
  const placing = createPlacing(near, scene.size.width, {
    send: (step) => fleet?.send(step),
    allows: (edit) => fleet?.allows(edit),
  });
  const focusZone = () => (fleet ? placing : sights).focus();

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (fleet) fleet.send({ line: line.value });
    else order("line", { line: line.value, confirm_resign: true });
    line.value = "";
  }

  // Whatever is typed, wherever the focus is, goes to the prompt. The arrow keys lead back to the zone.
  document.addEventListener("keydown", (event) => {
    const leavesPrompt = event.target === line && (event.key === "ArrowUp" || event.key === "ArrowDown");
    if (!now || !isSeated()) return;
    if (isGameKey(event) && /^[\w?]$/.test(event.key)) line.focus();
    else if (leavesPrompt || (event.target === document.body && event.key.startsWith("Arrow"))) {
      event.preventDefault();
      focusZone();
    }
  });
  shortcuts({ n: () => now.outcome && now.frame.you !== null && ask("restart") });

  const hinter = button("hint", "Hint", (event) => isFirstClick(event) && hint(), {
    title: "If it favours a cell, the game counts as assisted",
  });
  const resigner = button("flag", "Resign", resign);
  const prompt = h("form", { class: "prompt", onsubmit }, h("label", {}, question, line));
  const controls = h("div", { class: "turn-controls" }, prompt, placing.tools, hinter);
  const ending = createEnding(scene, table);
  const handOver = createHandOver(() => {
    draw(0);
    focusZone();
  });
  screen.element.prepend(ending.element);
  screen.element.append(remark, handOver.element, controls, legend(scene));

  /** Opens the arrangement of the seat that is to place, and closes any other. */
  function keepArrangement() {
    const seat = isSeated() && now.frame.next_ship ? now.frame.you : null;
    if (fleet && fleet.seat !== seat) {
      fleet.close();
      fleet = undefined;
      arranged = undefined;
    }
    if (seat !== null) fleet ??= arrange(seat);
  }

  /** The game's picture, with the fleet that is being arranged in it. */
  function picture() {
    const { frame, shared_frame, outcome } = now;
    if (shared_frame && (isHandingOver || outcome)) return shared_frame;
    if (!arranged || !fleet) return frame;
    const { zone, status } = arranged;
    const zones = /** @type {Frame["zones"]} */ (frame.zones.with(fleet.seat, zone));
    return { ...frame, zones, status, caption: status.text };
  }

  /** @param {number} ms How long a new shot takes to land. */
  function draw(ms) {
    const { frame, seats, shared_frame, outcome } = now;
    const names = seats.map(({ name, open }) => (open ? "awaited" : name));
    const hadFocus = [placing.tools, near.grid].some((part) => part.contains(document.activeElement));
    const wasArranging = Boolean(fleet);
    isHandingOver = handOver.show(shared_frame && !outcome ? frame.you : null, names);
    keepArrangement();
    const shown = picture();
    screen.show(shown, names, ms);
    placing.show(arranged);

    const isBattle = isSeated() && frame.phase === "battle";
    far.element.classList.toggle("aiming", isBattle && frame.to_act.includes(frame.you ?? -1));
    // On a small screen this zone comes first. At a hand-over it is the one that has just been fired at.
    const isFarForemost = isHandingOver ? frame.you === 1 : isBattle;
    near.element.classList.toggle("foremost", !isFarForemost);
    far.element.classList.toggle("foremost", isFarForemost);
    screen.element.classList.toggle("seated", isSeated() || isHandingOver);
    controls.hidden = remark.hidden = !isSeated();
    resigner.hidden = !isSeated() || !isUnderWay(now);
    hinter.hidden = !isBattle;
    question.textContent = arranged?.question ?? now.question ?? "Stand by";
    if (shown.caption !== caption) speak(shown.caption);
    caption = shown.caption;
    if (wasArranging && !fleet && hadFocus && isSeated()) sights.focus();
  }

  return {
    title: `${titled(scene.rules)} ${scene.size.width}×${scene.size.height}`,
    element: screen.element,
    actions: [button("help", "How to play", help), resigner],
    show(update, isNewStep) {
      if (isNewStep && answersHeard(now.frame) !== answersHeard(update.frame)) {
        shade(far);
        say("");
      }
      now = update;
      draw(isNewStep ? LANDING_MS : 0);
      if (now.frame.phase !== "placing") [0, 1].forEach(forgetArrangement);
      if (now.outcome) ending.show(now, isNewStep);
    },
  };
}
