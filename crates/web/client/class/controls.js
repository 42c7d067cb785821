// What the instructor does for the whole class: the ladder, downloads, a fight and the showdown.

import { fill, h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";
import { post, request } from "../server.js";
import { choice, labelled, linkButton, panel, redraw } from "../ui.js";
import { watch } from "./watch.js";

/** @import { Overview, TriedGame } from "#schema/class-answer" */

function downloads() {
  const files = ["grades.csv", "canvas.csv", "moodle.csv", "links.csv", "entries.zip"];
  const links = files.map((name) => linkButton("save", name, `/api/class/downloads/${name}`, { download: "" }));
  return panel("Downloads", h("div", { class: "row" }, links));
}

/** @param {() => unknown} refresh */
function ladderSettings(refresh) {
  const body = h("div", { class: "row" });
  /** @param {Overview} overview */
  function update(overview) {
    /** @param {object} changes */
    async function change(changes) {
      try {
        await request("PUT", "class/ladder/settings", changes);
      } catch (error) {
        update(overview);
        throw error;
      }
      refresh();
    }
    /** @param {string[]} words @returns {[string, string][]} */
    const options = (...words) => words.map((word) => [word, word]);
    const { mode, shows_names } = overview.ladder;
    redraw(
      body,
      choice("The ladder is", options("open", "frozen", "hidden"), mode, (mode) => change({ mode })),
      choice("Students see", options("aliases", "names"), shows_names ? "names" : "aliases", (shown) =>
        change({ shows_names: shown === "names" }),
      ),
    );
  }
  return { element: panel("Ladder", body), update };
}

function showdown() {
  const sides = [h("select", {}), h("select", {})];
  function fight() {
    const [first, second] = sides.map((side) => side.value);
    /** @type {Promise<TriedGame>} */
    const game = post("class/fights", { first, second });
    return watch(`${first} against ${second}`, game, ({ verdict }) => h("p", { role: "status" }, verdict));
  }

  const places = h("input", { type: "number", min: 2, value: 8 });
  const state = h("div", { role: "status" });
  const hold = async () => showState(await post("class/showdown", { playoff: places.valueAsNumber }));
  /** @param {Overview["showdown"]} showdown */
  function showState({ is_running, is_ready, failure }) {
    const page = "/api/class/showdown/projector.html";
    fill(
      state,
      is_running && h("p", { class: "about" }, "The showdown is played as soon as the ladder is up to date."),
      failure && h("p", { class: "bad" }, failure),
      is_ready && !is_running && h("a", { href: page, target: "_blank" }, "Open the page for the projector"),
    );
  }

  /** @param {Overview} overview */
  function update({ entries, showdown }) {
    sides.forEach((side, place) => {
      if ([...side.options].map(({ value }) => value).join("\n") === entries.join("\n")) return;
      const chosen = entries.includes(side.value) ? side.value : entries[place];
      fill(
        side,
        entries.map((name) => h("option", { value: name, selected: name === chosen }, name)),
      );
    });
    showState(showdown);
  }
  const pair = [labelled("Entry", sides[0]), labelled("Against", sides[1]), button("play", "Fight", fight)];
  const playoff = [labelled("Playoff of", places), button("flag", "Hold the showdown", hold)];
  const rows = [pair, playoff].map((fields) => h("div", { class: "row fields" }, fields));
  return { element: panel("In class", rows, state), update };
}

/** The panels stay in place while the page refreshes, so that nothing half chosen is lost. @param {() => unknown} refresh */
export function controls(refresh) {
  const ladder = ladderSettings(refresh);
  const inClass = showdown();
  return {
    element: h("div", { class: "overview" }, ladder.element, inClass.element, downloads()),
    /** @param {Overview} overview */
    update(overview) {
      ladder.update(overview);
      inClass.update(overview);
    },
  };
}
