// The end of a battle: the verdict, the player's record and accuracy, and what `hard` has learnt.

import { fill, h } from "/viewer/dom.js";
import { createZone, shade } from "/viewer/games/subs/zone.js";
import { figures } from "/viewer/widgets.js";
import { linkButton } from "../ui.js";

/** @import { Frame, Scene } from "#schema/subs" */
/** @import { Update } from "../table/connection.js" */
/** @import { Table } from "../table/page.js" */

/** @param {Frame} frame @param {string[]} names */
function heading({ you, winner }, names) {
  if (winner === null) return "A draw";
  if (you === null) return `${names[winner]} wins`;
  return winner === you ? "Victory" : "Defeat";
}

/** @param {Frame} frame @param {string[]} names */
function accuracies({ you, zones }, names) {
  const of = (/** @type {number} */ seat) => `${zones[1 - seat].accuracy.percent}%`;
  if (you === null) return figures({ [`1: ${names[0]}'s accuracy`]: of(0), [`2: ${names[1]}'s accuracy`]: of(1) });
  const { hits, shots } = zones[1 - you].accuracy;
  return figures({ Hits: `${hits} of ${shots}`, Accuracy: of(you), Enemy: of(1 - you) });
}

/** @param {Scene} scene @param {{ shares: number[][], shades: number[][], text: string }} map */
function heatMap(scene, { shares, shades, text }) {
  const zone = createZone(scene);
  const rows = shares.map((row) => "~".repeat(row.length));
  zone.show({ rows, afloat: [], ships: [], latest: [], distances: [] }, "Where you hide", 0);
  shade(zone, { chances: shares, shades });
  return [zone.element, h("p", {}, text)];
}

/** @param {Scene} scene @param {Table} table */
export function createEnding(scene, { ask, afterwards }) {
  const element = h("div", { class: "finale", hidden: true });
  const record = h("p", { class: "record" });
  const heat = h("div", { class: "heat" });
  let hasSummary = false;

  /** @param {Frame} frame @param {string[]} names */
  function draw(frame, names) {
    const isDefeat = frame.you !== null && frame.winner === 1 - frame.you;
    const [src, alt] = isDefeat ? ["defeat", "An explosion over water"] : ["subs", "A submarine"];
    const title = h("h2", { tabindex: -1, "data-tone": frame.status.tone }, heading(frame, names));
    const buttons = h("div", { class: "row" }, afterwards(), linkButton(null, "Title screen", "/subs"));
    const words = h("div", {}, title, h("p", {}, frame.status.text), record, accuracies(frame, names), buttons);
    fill(element, h("img", { src: `/art/${src}.svg`, alt, width: 400, height: 260 }), words, heat);
    element.hidden = false;
    return title;
  }

  /** @param {number} seat @param {boolean} isAlone Whether no rival shares this screen. */
  async function addSummary(seat, isAlone) {
    hasSummary = true;
    const summary = await ask("summary", { seat }).catch(() => {
      // The next update asks again.
      hasSummary = false;
    });
    if (!summary) return;
    record.textContent = summary.text;
    if (summary.is_new_best) record.dataset.tone = "good";
    if (summary.learnt && isAlone) fill(heat, heatMap(scene, summary.learnt));
  }

  return {
    element,
    /** @param {Update<Frame>} update @param {boolean} isNewStep */
    show({ frame, shared_frame, seats }, isNewStep) {
      const names = seats.map(({ name }) => name);
      const title = element.hidden && draw(shared_frame ?? frame, names);
      if (title && isNewStep) title.focus();
      const seat = shared_frame ? (frame.winner ?? 0) : frame.you;
      if (seat !== null && !hasSummary) addSummary(seat, !shared_frame);
    },
  };
}
