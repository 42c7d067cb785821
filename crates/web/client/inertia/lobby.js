// Inertia's lobby: a map, and who takes each seat on it.

import { fill, h } from "/viewer/dom.js";
import { tilesOf } from "/viewer/games/inertia/board.js";
import { mapPicture, swatch } from "/viewer/games/inertia/tiles.js";
import { button, counted, icon, titled } from "/viewer/widgets.js";
import { openButton, sourceOf } from "../files.js";
import { myName, recall, remember } from "../memory.js";
import { getCatalog, openTable } from "../server.js";
import { TITLES, choice, dialog, entitle, labelled, nameField, pageHead, redraw, speak, stepper } from "../ui.js";
import { guideButton } from "./guide.js";
import { generate, load } from "./maps.js";

/** @import { NewSeat, Source } from "../server.js" */
/** @import { InertiaCatalog, Picture } from "./maps.js" */

export const USUAL_PACE = "1000";
/** How long robots wait before a move, in milliseconds. @type {[string, string][]} */
const PACES = [
  ["2000", "Slow"],
  [USUAL_PACE, "Steady"],
  ["400", "Fast"],
  ["100", "Flat out"],
];
const SMALLEST_RANDOM_SIDE = 4;

/** @param {InertiaCatalog} catalog @param {(map: Source) => Promise<void>} choose */
function askForRandomMap({ max_side, max_players }, choose) {
  const wish = recall("inertia-random", { width: 10, height: 8, players: 1, diagonals: false });
  /** @param {string} label @param {"width" | "height" | "players"} key @param {[number, number]} range */
  const dial = (label, key, range) => stepper(label, wish[key], range, (value) => (wish[key] = value));
  const sides = /** @type {[number, number]} */ ([SMALLEST_RANDOM_SIDE, max_side]);
  const dials = [
    dial("Columns", "width", sides),
    dial("Rows", "height", sides),
    dial("Players", "players", [1, max_players]),
  ];
  const ways = choice(
    "Directions",
    [
      ["4", "Four"],
      ["8", "Eight, for one player"],
    ],
    wish.diagonals ? "8" : "4",
    (count) => {
      wish.diagonals = count === "8";
    },
  );
  async function roll() {
    remember("inertia-random", wish);
    await choose(await generate({ ...wish, diagonals: wish.diagonals && wish.players === 1 }));
    asked.close();
  }
  const asked = dialog(
    "A random map",
    h("div", { class: "row" }, dials),
    ways,
    button("dice", "Make the map", roll, { class: "primary" }),
  );
}

/** @param {(map: Source) => Promise<void>} choose */
function askForId(choose) {
  const field = h("input", { required: true, placeholder: "10x8:sbgm…", autocomplete: "off", spellcheck: "false" });
  async function onsubmit(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    await choose({ named: field.value.trim() });
    asked.close();
  }
  const form = h(
    "form",
    { class: "link-field", onsubmit },
    labelled("Game ID", field),
    h("button", { class: "primary" }, "Open"),
  );
  const asked = dialog(
    "A board from Tatham's puzzles",
    h("p", {}, "These boards are played alone, in eight directions."),
    form,
  );
  field.focus();
}

/** @param {HTMLElement} main */
export async function open(main) {
  const { inertia: catalog, max_name_chars } = await getCatalog();
  const first = /** @type {Source} */ ({ named: catalog.maps[0].name });
  const wish = recall("inertia", { map: first, seats: ["me"], pace: USUAL_PACE });
  const [gallery, preview, seating] = [h("div"), h("div", { class: "preview" }), h("div", { class: "seating" })];
  /** @type {Picture} */
  let picture;

  const seats = () =>
    picture.frame.players.map((_, seat) => wish.seats[seat] ?? catalog.robots[catalog.robots.length - 1].name);

  function showSeats() {
    /** @type {[string, string][]} */
    const takers = [
      ["me", "Here"],
      ["guest", "Friend"],
    ];
    for (const { name } of catalog.robots) takers.push([name, titled(name)]);
    const rows = seats().map((taker, seat) => {
      const take = (/** @type {string} */ name) =>
        remember("inertia", Object.assign(wish, { seats: seats().with(seat, name) }));
      return h("div", { class: "seat" }, swatch("player", seat), choice(`Player ${seat + 1}`, takers, taker, take));
    });
    const pace = choice("Robots' pace", PACES, wish.pace, (pace) => remember("inertia", Object.assign(wish, { pace })));
    redraw(seating, !picture.scene.is_solo && [...rows, pace]);
  }

  /** @param {Source} map */
  async function choose(map) {
    const bundled = catalog.maps.find(({ name }) => "named" in map && name === map.named);
    const verdict = bundled ? { picture: bundled.picture, winnable: true, text: "" } : await load(map);
    picture = verdict.picture;
    remember("inertia", Object.assign(wish, { map }));
    const { scene, frame } = picture;
    const counts = [counted(frame.players.length, "player"), counted(scene.gems, "gem")];
    const facts = [`${scene.cols}×${scene.rows}`, ...counts].join(" · ");
    const title = bundled?.title ?? titled(scene.name);
    const words =
      verdict.winnable === false ? h("p", { class: "bad" }, verdict.text) : h("p", { class: "muted" }, bundled?.about);
    fill(
      preview,
      h("div", { class: "who" }, h("h2", {}, title), h("span", { class: "muted" }, facts)),
      words,
      mapPicture(tilesOf(picture)),
    );
    speak(`${title}: ${facts}. ${words.textContent}`);
    /** @type {[string, Node[]][]} */
    const cards = catalog.maps.map(({ name, title, picture }) => [
      name,
      [
        mapPicture(tilesOf(picture)),
        h("b", {}, title),
        h("small", {}, counted(picture.frame.players.length, "player")),
      ],
    ]);
    redraw(
      gallery,
      choice("Maps", cards, bundled?.name ?? "", (named) => choose({ named }), "gallery"),
    );
    showSeats();
  }

  function play() {
    const takers = picture.scene.is_solo ? ["me"] : seats();
    /** @type {NewSeat[]} */
    const taken = takers.map((taker, seat) => {
      if (taker === "me") return { kind: taker, name: seat === takers.indexOf("me") ? myName() : `Player ${seat + 1}` };
      return taker === "guest" ? { kind: taker } : { kind: "robot", robot: taker };
    });
    return openTable({ game: "inertia", terms: wish.map, seats: taken, interval_ms: Number(wish.pace) });
  }

  const sources = h(
    "div",
    { class: "row" },
    button("dice", "Random map", () => askForRandomMap(catalog, choose)),
    openButton("Open a file", async (file) => choose(await sourceOf(file))),
    button("link", "Tatham ID", () => askForId(choose)),
    h("a", { class: "button", href: "/inertia/editor" }, icon("pencil"), "Map editor"),
  );
  const go = h(
    "div",
    { class: "link-field" },
    nameField(max_name_chars),
    button("play", "Play", play, { class: "primary" }),
  );
  entitle(TITLES.inertia, "inertia");
  await choose(wish.map).catch(() => choose(first));
  fill(
    main,
    pageHead("Nothing stops you but the walls", TITLES.inertia, guideButton()),
    h(
      "div",
      { class: "lobby" },
      h("div", { class: "stack" }, sources, gallery),
      h("section", { class: "panel stack" }, preview, seating, go),
    ),
  );
}
