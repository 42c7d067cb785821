// Submarine Domination at the table: firing, the typed prompt, hints, and the two endings.

import { fill, h, isGameKey, set } from "/viewer/dom.js";
import { createScreen, legend } from "/viewer/games/subs.js";
import { button, percent, titled } from "/viewer/widgets.js";
import { isUnderWay } from "../table/page.js";
import { confirmFirst, shortcuts, speak } from "../ui.js";
import { cellAt, createCursor } from "./cursor.js";
import { showGuide } from "./guide.js";
import { createPlacing } from "./placing.js";

/** @import { Frame } from "/viewer/games/subs.js" */
/** @import { Scene } from "/viewer/games/subs/zone.js" */
/** @import { Update } from "../table/connection.js" */
/** @import { Screen, Table } from "../table/page.js" */
/** @typedef {{ chances: number[][], shades: number[][], best: string | null, text: string }} Hint */

const LANDING_MS = 600;

/** A hint holds for as long as this stays the same, as it does through the calls of a salvo. @param {Frame} frame */
const enemyWaters = ({ zones, you }) => zones[1 - (you ?? 0)].rows.join("").replaceAll("?", "~");

/** @param {Frame} frame @param {HTMLElement[]} buttons */
function ending({ you, winner, status }, buttons) {
  const isDefeat = you !== null && winner === 1 - you;
  const heading = winner === null ? "A draw" : you === null ? "Game over" : isDefeat ? "Defeat" : "Victory";
  const [src, alt] = isDefeat ? ["defeat", "An explosion over water"] : ["subs", "A submarine"];
  const title = h("a", { class: "button", href: "/subs" }, "Title screen");
  const words = [h("h2", { tabindex: -1, "data-tone": status.tone }, heading), h("p", {}, status.text)];
  return [
    h("img", { src: `/art/${src}.svg`, alt, width: 400, height: 260 }),
    h("div", {}, words, h("div", { class: "row" }, buttons, title)),
  ];
}

/** @param {Scene} scene @param {Table} table @returns {Screen} */
export function sit(scene, { ask, catalog, afterwards }) {
  const screen = createScreen(scene);
  const { near, far } = screen;
  const remark = h("p", { class: "remark", role: "status" });
  const [question, finale] = [h("span"), h("div", { class: "finale", hidden: true })];
  const line = h("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
    maxlength: 60,
  });
  /** @type {Update<Frame>} */
  let now;

  const say = (/** @type {string} */ words) => void (remark.textContent = words);
  const help = () =>
    showGuide(catalog.subs.rule_sets.find(({ name }) => name === scene.rules) ?? catalog.subs.rule_sets[0]);
  const mayAct = () => now.frame.you !== null && isUnderWay(now);

  /** @param {Hint} [hint] None clears the shading. */
  function shade(hint) {
    const [shades, chances] = [hint?.shades.flat(), hint?.chances.flat()];
    [...far.cells].forEach(([name, cell], at) => {
      const chance = chances?.[at] ? percent(chances[at]) : null;
      set(cell, { "data-shade": shades?.[at] || null, "data-chance": chance, "data-best": name === hint?.best });
    });
  }

  async function hint() {
    const answer = await ask("hint");
    shade(answer);
    say(answer.text);
  }

  /** @type {Record<string, () => unknown>} */
  const commands = { help, hint, board: () => speak(now.frame.caption), quit: () => location.assign("/") };

  /** @param {string} type @param {object} fields */
  async function order(type, fields) {
    const { reply, question: next } = await ask(type, fields);
    if (next) question.textContent = next;
    say(reply.refused ?? "");
    if (reply === "ask") speak(next);
    await commands[reply.command]?.();
  }

  /** @param {string | undefined} cell */
  const fire = (cell) =>
    cell && mayAct() && now.frame.phase === "battle" && order("pick", { cell, direction: "across" });
  const sights = createCursor(far, scene.size.width, { Enter: fire, " ": fire });
  far.grid.addEventListener("click", ({ target }) => fire(cellAt(far, target)));
  const placing = createPlacing(near, scene.size.width, ask, say);

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (/^\W*(resign|surrender)\W*$/i.test(line.value)) resigner.click();
    else order("line", { line: line.value });
    line.value = "";
  }

  // Whatever is typed, wherever the focus is, goes to the prompt. The arrow keys lead back to the zone.
  document.addEventListener("keydown", (event) => {
    const leavesPrompt = event.target === line && (event.key === "ArrowUp" || event.key === "ArrowDown");
    if (!now || !mayAct()) return;
    if (isGameKey(event) && /^[\w?]$/.test(event.key)) line.focus();
    else if (leavesPrompt || (event.target === document.body && event.key.startsWith("Arrow"))) {
      event.preventDefault();
      (now.frame.phase === "placing" ? placing : sights).focus();
    }
  });
  shortcuts({ n: () => now.outcome && now.frame.you !== null && ask("restart") });

  const resign = () => ask("act", { seat: now.frame.you, action: "resign" });
  const hinter = button("hint", "Hint", hint, { title: "If it favours a cell, the game counts as assisted" });
  const resigner = button("flag", "Resign", () => confirmFirst("Resign", "The game counts as lost.", resign));
  const prompt = h("form", { class: "prompt", onsubmit }, h("label", {}, question, line));
  const desk = h("div", { class: "desk" }, prompt, h("div", { class: "row" }, placing.tools, hinter));
  screen.element.prepend(finale);
  screen.element.append(remark, desk, legend(scene));

  return {
    title: `${titled(scene.rules)} ${scene.size.width}×${scene.size.height}`,
    element: screen.element,
    actions: [button("help", "How to play", help), resigner],
    show(update, isNewStep) {
      const { frame, seats, outcome } = update;
      const before = now?.frame;
      now = update;
      if (isNewStep && enemyWaters(before) !== enemyWaters(frame)) shade();
      const names = seats.map(({ name, open }) => (open ? "awaited" : name));
      screen.show(frame, names, isNewStep ? LANDING_MS : 0);
      placing.show(frame, mayAct());
      const isMyShot = mayAct() && frame.phase === "battle" && frame.to_act.includes(frame.you ?? -1);
      far.element.classList.toggle("aiming", isMyShot);
      screen.element.classList.toggle("seated", mayAct());
      desk.hidden = resigner.hidden = remark.hidden = !mayAct();
      hinter.hidden = frame.phase !== "battle";
      question.textContent = update.question;
      if (frame.caption !== before?.caption) speak(frame.caption);
      if (frame.phase === "battle" && before?.phase === "placing" && near.grid.matches(":has(:focus-visible)"))
        sights.focus();
      if (outcome && finale.hidden) {
        fill(set(finale, { hidden: false }), ending(frame, afterwards()));
        if (isNewStep) finale.querySelector("h2")?.focus();
      }
    },
  };
}
