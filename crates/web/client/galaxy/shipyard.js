// The shipyard. Every click is an edit that the server makes to the draft, and its answer is drawn.

import { fill, h, set } from "/viewer/dom.js";
import { shipPicture } from "/viewer/games/galaxy/ships.js";
import { button, counted, titled } from "/viewer/widgets.js";
import { openButton, save, sourceOf } from "../files.js";
import { recall, remember } from "../memory.js";
import { getCatalog, post, sentence } from "../server.js";
import { TITLES, dialog, entitle, pageHead, redraw, speak, toast } from "../ui.js";
import { createArena } from "./arena.js";
import { dock, manifest, squadronsOf } from "./designs.js";
import { createEnemy } from "./enemy.js";

/** @import { ShipSpec } from "/viewer/games/galaxy.js" */
/** @import { Choice } from "../server.js" */
/** @import { Change, Parts } from "./designs.js" */

/**
 * @typedef {{ fleets: (Choice & { is_mix: boolean })[], computers: Choice[], parts: Parts }} GalaxyCatalog
 * @typedef {{ name: string, ships: string[] }} Draft
 * @typedef {{ cost: number, max_cost: number, ships: ShipSpec[], text: string }} Sheet
 * @typedef {{ draft: Draft, sheet: Sheet, notices: string[] }} Yard
 */

const EMPTY = { name: "my-fleet", ships: [] };
const MOST_UNDOS = 100;

/** The fleet's points as a bar with a block for each ship. @param {Sheet} sheet */
function costMeter({ cost, max_cost, ships }) {
  const blocks = ships.map((ship) =>
    h("span", { class: ship.class, style: { width: `${(100 * ship.cost) / max_cost}%` } }),
  );
  return [h("p", {}, h("b", {}, cost), ` of ${max_cost} command points`), h("div", { class: "meter" }, blocks)];
}

/** @param {HTMLElement} main */
export async function open(main) {
  const catalog = (await getCatalog()).galaxy;
  const { parts } = catalog;
  const [cost, docked, listed] = [
    h("div", { class: "cost" }),
    h("section", { class: "panel drydock" }),
    h("div", { class: "panel manifest" }),
  ];
  const name = h("input", {
    "aria-label": "The fleet's name",
    maxlength: 40,
    onchange: () => edit(() => [{ edit: "rename", name: name.value }]),
  });
  /** @type {Draft[]} */
  const earlier = [];
  /** @type {Yard} */
  let yard;
  /** A ship of the squadron that is in the dock. */
  let chosen = 0;
  let queue = Promise.resolve();

  const fileName = () => `${yard.draft.name.trim() || EMPTY.name}.txt`;
  const enemy = createEnemy(catalog, () =>
    yard.sheet.ships.length ? { file: { path: fileName(), text: yard.sheet.text } } : undefined,
  );
  const arena = createArena(main, enemy.duel);

  function show() {
    const { draft, sheet } = yard;
    const squadrons = squadronsOf(sheet.ships);
    const squadron = squadrons.find(({ ships }) => ships.includes(chosen)) ?? squadrons.at(-1);
    const left = sheet.max_cost - sheet.cost;
    if (name !== document.activeElement) name.value = draft.name;
    fill(cost, costMeter(sheet));
    const invitation = h(
      "p",
      { class: "vacant" },
      "The dock is empty. Choose a hull above, or start from a ready fleet.",
    );
    redraw(docked, squadron ? dock(squadron, parts, left, change) : invitation);
    redraw(listed, manifest(squadrons, squadron, parts, choose, change));
    listed.hidden = arena.launcher.disabled = saver.disabled = !squadron;
    hulls.forEach((hull, at) => set(hull, { "aria-disabled": parts.classes[at].cost > left }));
  }

  /** @param {number} ship */
  function choose(ship) {
    chosen = ship;
    show();
    docked.scrollIntoView({ block: "nearest" });
  }

  /** Requests go one at a time, since each starts from the answer to the last. @param {() => object} request */
  function send(request, isUndone = false) {
    const done = queue.then(async () => {
      const before = yard;
      yard = await post("galaxy/draft", request());
      if (before && !isUndone && earlier.push(before.draft) > MOST_UNDOS) earlier.shift();
      remember("galaxy", { draft: yard.draft });
      show();
      if (yard.notices.length) toast(yard.notices.map(sentence).join(" "));
      if (before) speak(`${counted(yard.sheet.ships.length, "ship")}, ${counted(yard.sheet.cost, "command point")}.`);
      if (yard.sheet.text !== before?.sheet.text) enemy.reckon();
    });
    queue = done.catch(() => {});
    // The queue has handled this promise's refusal, so the caller gets one of its own.
    return done.then();
  }

  /** @param {() => object[]} edits */
  const edit = (edits) => send(() => ({ from: { draft: yard.draft }, edits: edits() }));

  /** @param {unknown} from */
  const start = (from) => send(() => ((chosen = 0), { from }));

  /** @type {Change} */
  const change = (ship, edits) =>
    edit(() => {
      const squadron = squadronsOf(yard.sheet.ships).find(({ ships }) => ships.includes((chosen = ship)));
      return squadron ? edits(squadron) : [];
    });

  function offerFleets() {
    /** @param {string} title @param {string} about @param {unknown} from */
    const offer = (title, about, from) =>
      h(
        "button",
        { type: "button", class: "module", onclick: () => (asked.close(), start(from)) },
        h("span", {}, h("b", {}, title), h("small", {}, about)),
      );
    const ready = catalog.fleets
      .filter(({ is_mix }) => !is_mix)
      .map(({ name, about }) => offer(titled(name), about, { source: { named: name } }));
    const others = [
      offer("Random", "whatever the dice give", "random"),
      offer("Empty", "a clear slipway", { draft: EMPTY }),
    ];
    const asked = dialog("Start from", h("div", { class: "rack" }, others[1], ready, others[0]));
  }

  async function findCounter() {
    const report = h(
      "div",
      { role: "status" },
      h("p", {}, "The designers are trying fleets against this enemy…"),
      h("div", { class: "working" }),
    );
    const asked = dialog("Find a counter", report);
    try {
      const { right: against, left_computer, right_computer } = enemy.duel();
      const { draft, reasons } = await post("galaxy/counter", { against, left_computer, right_computer });
      if (!asked.open) return;
      await start({ draft });
      const kept = h(
        "p",
        { class: "muted" },
        "It is in the shipyard now, with its odds. Undo brings your own fleet back.",
      );
      fill(
        report,
        h(
          "ul",
          { class: "findings" },
          reasons.map((/** @type {string} */ reason) => h("li", {}, reason)),
        ),
        kept,
      );
      report.after(button(null, "See the fleet", () => asked.close(), { class: "primary" }));
    } catch (error) {
      asked.close();
      throw error;
    }
  }

  const hulls = parts.classes.map((part) => {
    const onclick = () => edit(() => ((chosen = yard.sheet.ships.length), [{ edit: "add_ship", class: part.class }]));
    const words = h("span", {}, h("b", {}, part.name), h("small", {}, counted(part.cost, "point")));
    return h(
      "button",
      { type: "button", class: "module", onclick },
      h("span", { class: "unseen" }, "Add a "),
      shipPicture(part.class),
      words,
    );
  });
  const saver = button("save", "Save", () => save(fileName(), yard.sheet.text));
  const actions = [
    button("undo", "Undo", () => send(() => ({ from: { draft: earlier.pop() ?? yard.draft } }), true)),
    button("plus", "Start from", offerFleets),
    openButton("Open", async (file) => start({ source: await sourceOf(file) })),
    saver,
  ];
  const slipway = h(
    "div",
    { class: "panel slipway" },
    h("div", { class: "fleet-head" }, name, cost),
    h("div", { class: "hulls" }, hulls),
  );
  const orders = h("div", { class: "row" }, arena.launcher, button("hint", "Find a counter", findCounter));
  const rival = h(
    "section",
    { class: "panel stack", "aria-label": "The enemy" },
    enemy.odds,
    orders,
    enemy.picker,
    enemy.opener,
    enemy.findings,
  );

  entitle(TITLES.galaxy, "galaxy");
  const first = { from: { source: { named: catalog.fleets[0].name } }, edits: [{ edit: "rename", name: EMPTY.name }] };
  const { draft } = recall("galaxy", { draft: null });
  await send(() => (draft ? { from: { draft } } : first)).catch(() => send(() => first));
  const floor = h("div", { class: "shipyard" }, h("div", { class: "stack" }, slipway, docked, listed), rival);
  fill(main, h("div", {}, pageHead(TITLES.galaxy, "Shipyard", actions), floor), arena.element);
}
