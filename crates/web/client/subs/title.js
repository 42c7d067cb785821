// Submarine Domination's title screen, where a mission is chosen.

import { fill, h } from "/viewer/dom.js";
import { button, titled } from "/viewer/widgets.js";
import { myName, recall, remember } from "../memory.js";
import { Refusal, getCatalog, openTable } from "../server.js";
import { TITLES, choice, entitle, labelled, nameField, redraw, shortcuts, stepper } from "../ui.js";
import { showGuide } from "./guide.js";

/** @import { Choice } from "#schema/answer" */
/** @import { NewSeat } from "#schema/request" */

const FRIEND = { name: "a friend", about: "You get a link to send. The game starts when your friend takes the seat." };
const NEIGHBOUR = { name: "two here", about: "Two people take turns at this screen, and hand it over after each go." };
/** How long the computer waits before a shot, in milliseconds. */
const PACES = { steady: 700, quick: 100 };

/** @param {HTMLElement} main */
export async function open(main) {
  const { subs, max_name_chars } = await getCatalog();
  const [usual] = subs.rule_sets;
  const wish = recall("subs", {
    rules: usual.name,
    opponent: subs.default_opponent,
    ...usual.size,
    pace: PACES.steady,
    neighbour: "",
  });
  const orders = h("div", { class: "orders" });
  const neighbour = h("input", { value: wish.neighbour, maxlength: max_name_chars, placeholder: "Admiral" });
  neighbour.addEventListener("input", () => remember("subs", Object.assign(wish, { neighbour: neighbour.value })));

  const rules = () => subs.rule_sets.find(({ name }) => name === wish.rules) ?? usual;
  const rivals = () => [...rules().opponents, FRIEND, NEIGHBOUR];
  const rivalNamed = (/** @type {string} */ wanted) => rivals().find(({ name }) => name === wanted);
  const rival = () => rivalNamed(wish.opponent) ?? rivalNamed(subs.default_opponent) ?? FRIEND;

  /** @param {Partial<typeof wish>} changes */
  function change(changes) {
    remember("subs", Object.assign(wish, changes));
    show();
  }

  /** @param {string} label @param {Choice[]} options @param {Choice} chosen @param {(name: string) => void} choose */
  function explained(label, options, chosen, choose) {
    const chips = choice(
      label,
      options.map(({ name }) => [name, titled(name)]),
      chosen.name,
      choose,
    );
    return h("div", {}, chips, h("p", { class: "about", "aria-live": "polite" }, chosen.about));
  }

  function show() {
    const sizeOf = (/** @type {string} */ name) => subs.rule_sets.find((set) => set.name === name)?.size;
    const paces = Object.entries(PACES).map(
      ([word, ms]) => /** @type {[string, string]} */ ([String(ms), titled(word)]),
    );
    redraw(
      orders,
      explained("Rules", subs.rule_sets, rules(), (name) => change({ rules: name, ...sizeOf(name) })),
      explained("Opponent", rivals(), rival(), (opponent) => change({ opponent })),
      rival() === NEIGHBOUR && labelled("Second player's name", neighbour),
      h(
        "div",
        { class: "row" },
        stepper("Columns", wish.width, [1, subs.max_side], (width) => change({ width })),
        stepper("Rows", wish.height, [1, subs.max_side], (height) => change({ height })),
        choice("Pace", paces, String(wish.pace), (pace) => change({ pace: Number(pace) })),
      ),
    );
  }

  /** @returns {NewSeat} */
  function otherSeat() {
    if (rival() === FRIEND) return { kind: "guest" };
    if (rival() !== NEIGHBOUR) return { kind: "robot", robot: rival().name };
    const name = neighbour.value.trim() || neighbour.placeholder;
    if (name === myName()) throw new Refusal({ cause: "the two players need different names" });
    return { kind: "me", name };
  }

  async function start() {
    const other = otherSeat();
    const terms = { named: `${rules().name}:${wish.width}x${wish.height}` };
    return openTable({ game: "subs", terms, seats: [{ kind: "me", name: myName() }, other], interval_ms: wish.pace });
  }

  const help = () => showGuide(rules());
  const buttons = [
    button("play", "New game", start, { class: "primary", "aria-keyshortcuts": "N" }),
    button("help", "How to play", help, { "aria-keyshortcuts": "I" }),
  ];
  const art = h("img", { src: "/art/subs.svg", alt: "A submarine on a sonar screen", width: 400, height: 260 });
  const keys = h(
    "p",
    { class: "about keys" },
    h("kbd", {}, "N"),
    " new game  ",
    h("kbd", {}, "I"),
    " how to play  ",
    h("kbd", {}, "X"),
    " leave",
  );
  entitle(TITLES.subs, "subs");
  shortcuts({ n: start, i: help, x: () => location.assign("/") });
  show();
  fill(
    main,
    h(
      "div",
      { class: "war-room title-screen" },
      h("div", { class: "poster" }, art, h("h1", {}, TITLES.subs), h("p", {}, "The enemy is out there, Commander.")),
      h(
        "div",
        { class: "orders" },
        nameField(max_name_chars),
        orders,
        h("div", { class: "row launch" }, buttons),
        keys,
      ),
    ),
  );
}
