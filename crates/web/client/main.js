// The server sends the same document for every page. This picks the page by its path.

import { fill, h } from "/viewer/dom.js";
import { Refusal } from "./server.js";
import { deadEnd, toast } from "./ui.js";

/** @type {[RegExp, () => Promise<{ open(main: HTMLElement, link: string): unknown }>][]} */
const PAGES = [
  [/^\/$/, () => import("./pages/home.js")],
  [/^\/subs$/, () => import("./subs/title.js")],
  [/^\/inertia$/, () => import("./inertia/lobby.js")],
  [/^\/inertia\/editor$/, () => import("./inertia/editor.js")],
  [/^\/galaxy$/, () => import("./galaxy/page.js")],
  [/^\/galaxy\/campaign(?:\/([\w-]+))?$/, () => import("./galaxy/campaign.js")],
  [/^\/table\/([\w-]+)$/, () => import("./table/page.js")],
  [/^\/replays(?:\/([\w-]+))?$/, () => import("./pages/replays.js")],
  [/^\/scores$/, () => import("./pages/scores.js")],
];

// A refusal that nothing caught is for the visitor to read. Anything else is a bug, and stays in the console.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message, "bad");
});

const main = document.querySelector("main") ?? h("main");
const path = location.pathname.replace(/(?<=.)\/$/, "");
document.querySelector(`nav a[href="/${CSS.escape(path.split("/")[1])}"]`)?.setAttribute("aria-current", "page");

const [pattern, load] = PAGES.find(([pattern]) => pattern.test(path)) ?? [];
try {
  if (load) await (await load()).open(main, pattern?.exec(path)?.[1] ?? "");
  else fill(main, deadEnd("There is no page at this address."));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  fill(main, deadEnd(error.message));
}
