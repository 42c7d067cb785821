// One player's panel at the table: its figures, its arrow buttons and its robot switch.

import { h, set } from "/viewer/dom.js";
import { playerCard } from "/viewer/games/inertia.js";
import { iconButton, titled } from "/viewer/widgets.js";
import { COMPASS, angleOf } from "./maps.js";
import { passKeysToTheGame } from "./steering.js";

/** @import { Choice, SeatNow as Seat } from "#schema/answer" */
/** @import { Direction, Panel, Scene } from "#schema/inertia" */
/** @import { Table } from "../table/page.js" */

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {Choice[]} robots
 * @param {Pick<Table, "ask" | "mayMove" | "unlessWaiting">} table
 */
export function createPanel(scene, seat, robots, { ask, mayMove, unlessWaiting }) {
  let isOpen = false;
  const card = playerCard(scene, seat);
  const ways = /** @type {[Direction, string][]} */ (Object.entries(COMPASS)).filter(([direction]) =>
    scene.directions.includes(direction),
  );
  const arrows = ways.map(([action, word]) =>
    iconButton("arrow", `Player ${seat + 1} ${word}`, () => mayMove() && ask("act", { seat, action }), {
      style: { "grid-area": action, "--angle": `${angleOf(action)}deg` },
    }),
  );
  const isOn = () => toggle.ariaChecked === "true";
  const handOver = (/** @type {boolean} */ on) => ask("robot", { seat, robot: on ? kind.value : null });
  const options = robots.map(({ name, about }) => h("option", { value: name, title: about }, titled(name)));
  const kind = h(
    "select",
    {
      "aria-label": `Player ${seat + 1}'s robot`,
      onchange: () => isOn() && handOver(true),
      onkeydown: passKeysToTheGame,
    },
    options,
  );
  kind.selectedIndex = robots.length - 1;
  const flip = () => (isOpen ? unlessWaiting("Seat a robot", () => handOver(true)) : handOver(!isOn()));
  const toggle = h("button", { type: "button", role: "switch", onclick: flip }, "Robot");
  const keys = h("small", { class: "muted keys" });
  const pad = h("div", { class: `pad of-${ways.length}` }, arrows);
  const controls = h("div", { class: "controls" }, h("div", {}, pad, keys), h("div", { class: "robot" }, toggle, kind));
  card.element.append(controls);

  return {
    element: card.element,
    /** @param {Panel} panel @param {Seat} place @param {{ isUnderWay: boolean, keys?: string, par?: string }} game */
    show(panel, { name, yours, is_person, robot, open }, { isUnderWay, keys: keyNames, par }) {
      const isPlaying = panel.status === "playing";
      isOpen = open;
      card.show(panel, open ? "Open seat" : name, par);
      card.element.classList.toggle("own", yours && is_person);
      controls.hidden = !yours || !isPlaying;
      toggle.ariaChecked = String(robot !== null);
      if (robot) kind.value = robot;
      keys.textContent = keyNames ?? "";
      arrows.forEach((arrow, at) => {
        set(arrow, {
          disabled: robot !== null || !isUnderWay,
          "data-blocked": !panel.directions.includes(ways[at][0]),
        });
      });
    },
  };
}
