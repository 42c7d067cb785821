// Inertia's lobby: a map, and who takes each seat on it.

import { fill, h } from "/viewer/dom.js";
import { tilesOf } from "/viewer/games/inertia/board.js";
import { mapPicture, swatch } from "/viewer/games/inertia/tiles.js";
import { button, counted, titled } from "/viewer/widgets.js";
import { myName, recall, remember } from "../memory.js";
import { Refusal, get, getCatalog, openTable, request } from "../server.js";
import { TITLES, choice, confirmFirst, entitle, linkButton, nameField, pageHead, redraw, speak, toast } from "../ui.js";
import { gallery, resultsOf } from "./gallery.js";
import { guideButton } from "./guide.js";
import { USUAL_PACE, asFile, brief, getToday, parOf } from "./maps.js";
import { patiently } from "./patiently.js";
import { SHARED_MAP, keepers } from "./sharing.js";
import { otherSources } from "./sources.js";

/** @import { BriefedMap as Briefing, PackProgress as Pack } from "#schema/answer" */
/** @import { NewSeat, Source } from "#schema/request" */

/** How long robots wait before a move, in milliseconds. @type {[string, string][]} */
const PACES = [
  ["2000", "Slow"],
  [USUAL_PACE, "Steady"],
  ["400", "Fast"],
  ["100", "Flat out"],
];

/** The map that the address names: `#daily`, `#walls-3`, or a whole shared map. @param {string} daily */
function linkedMap(daily) {
  const [name, text] = [...new URLSearchParams(location.hash.slice(1))][0] ?? [];
  if (!name) return null;
  if (name === SHARED_MAP) return asFile("shared", text);
  return { named: name === "daily" ? daily : name };
}

/** @param {Briefing} briefing */
function previewOf(briefing) {
  const { picture, title, about, level, warning } = briefing;
  const { scene, frame } = picture;
  const aim = parOf(briefing) ? `par ${parOf(briefing)}` : counted(frame.players.length, "player");
  const facts = [`${scene.cols}×${scene.rows}`, counted(scene.gems, "gem"), aim, level].filter(Boolean).join(" · ");
  speak(`${title}: ${facts}. ${warning ?? about}`);
  return [
    h("div", { class: "who" }, h("h2", {}, titled(title)), h("span", { class: "muted" }, facts)),
    h("p", { class: warning ? "bad" : "muted" }, warning ?? about),
    mapPicture(tilesOf(picture)),
  ];
}

/** @param {HTMLElement} main */
export async function open(main) {
  /** @type {Promise<{ packs: Pack[], next: string | null }>} */
  const listing = patiently(() => get("inertia/packs"));
  const [{ inertia: catalog, max_name_chars }, today, { packs, next }] = await Promise.all([
    patiently(getCatalog),
    getToday(),
    listing,
  ]);
  const wish = recall("inertia", { map: /** @type {Source | null} */ (null), seats: ["me"], pace: USUAL_PACE });
  const offers = h("div", { class: "stack" });
  const preview = h("div", { class: "preview" });
  const seating = h("div", { class: "seating" });
  const starters = h("div", { class: "row" });
  const extras = h("div", { class: "stack" });
  const go = h("div", { class: "link-field" }, nameField(max_name_chars), starters);
  const panel = h("section", { class: "panel stack" }, preview, seating, go, extras);
  /** What is on show. @type {{ map: Source, briefing: Briefing }} */
  let shown;
  /** The latest choice, which may still be on its way. @type {Promise<Briefing> | undefined} */
  let choosing;

  const lastRobot = catalog.robots[catalog.robots.length - 1].name;
  const seats = () => shown.briefing.picture.frame.players.map((_, seat) => wish.seats[seat] ?? lastRobot);

  /** @param {Partial<typeof wish>} changes */
  function change(changes) {
    Object.assign(wish, changes);
    remember("inertia", changes);
  }

  function showSeats() {
    /** @type {[string, string][]} */
    const takers = [
      ["me", "Here"],
      ["guest", "Friend"],
    ];
    for (const { name } of catalog.robots) takers.push([name, titled(name)]);
    const rows = seats().map((taker, seat) => {
      const take = (/** @type {string} */ name) => change({ seats: seats().with(seat, name) });
      return h("div", { class: "seat" }, swatch("player", seat), choice(`Player ${seat + 1}`, takers, taker, take));
    });
    const pace = choice("Robots' pace", PACES, wish.pace, (pace) => change({ pace }));
    redraw(seating, !shown.briefing.picture.scene.is_solo && [...rows, pace]);
  }

  function showOffers() {
    const name = shown && "named" in shown.map ? shown.map.named : "";
    redraw(
      offers,
      gallery({ today, packs, maps: catalog.maps }, name, (named) => pick({ named })),
    );
  }

  function showChoice() {
    const { picture, saved, is_custom } = shown.briefing;
    fill(preview, previewOf(shown.briefing));
    showSeats();
    const resume = saved && linkButton("play", "Continue", `/table/${saved}`, { class: "button primary" });
    const start = saved
      ? button("turn", "New game", () => startAnew(saved))
      : button("play", "Play", play, { class: "primary" });
    fill(starters, resume, start);
    const keeping = is_custom && h("div", { class: "row" }, keepers(picture.scene.name, picture.text));
    fill(extras, keeping, picture.scene.name === today.name && resultsOf(today));
  }

  /** @param {Source} map */
  async function choose(map) {
    const asked = brief(map);
    choosing = asked;
    try {
      const briefing = await asked;
      if (asked !== choosing) return;
      shown = { map, briefing };
      // A puzzle stays only in the address, so that the next visit starts at the next one.
      const isPuzzle = briefing.picture.scene.is_solo && !briefing.is_custom && "named" in map;
      remember("inertia", { map: isPuzzle ? null : map });
      history.replaceState(null, "", isPuzzle ? `#${map.named === today.name ? "daily" : map.named}` : "/inertia");
      showChoice();
    } finally {
      if (asked === choosing) showOffers();
    }
  }

  /** @param {Source} map */
  async function pick(map) {
    await choose(map);
    preview.scrollIntoView({ block: "nearest" });
  }

  async function play() {
    // A quick click on Play means the map that was chosen just before it.
    await choosing?.catch(() => {});
    const takers = shown.briefing.picture.scene.is_solo ? ["me"] : seats();
    /** @type {NewSeat[]} */
    const taken = takers.map((taker, seat) => {
      if (taker === "me") return { kind: taker, name: seat === takers.indexOf("me") ? myName() : `Player ${seat + 1}` };
      return taker === "guest" ? { kind: taker } : { kind: "robot", robot: taker };
    });
    return openTable({ game: "inertia", terms: shown.map, seats: taken, interval_ms: Number(wish.pace) });
  }

  /** @param {string} saved The link of the unfinished game on this map. */
  function startAnew(saved) {
    if (!shown.briefing.picture.scene.is_solo) return play();
    confirmFirst("New game", "The moves of your unfinished game on this map are lost.", async () => {
      await request("DELETE", `tables/${saved}`);
      shown.briefing.saved = null;
      showChoice();
      await play();
    });
  }

  const nextPuzzle = { named: next ?? today.name };
  await choose(linkedMap(today.name) ?? wish.map ?? nextPuzzle).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message, "bad");
    return choose(nextPuzzle);
  });
  addEventListener("hashchange", () => pick(linkedMap(today.name) ?? nextPuzzle));
  // The Back button would bring this page back with the stars that it had.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  entitle(TITLES.inertia, "inertia");
  fill(
    main,
    pageHead("Nothing stops you but the walls", TITLES.inertia, guideButton()),
    h("div", { class: "lobby" }, panel, h("div", { class: "stack" }, otherSources(catalog, pick), offers)),
  );
}
