// The server sends the same document for every page. This picks the page by its path.

import { fill, h } from "/viewer/dom.js";
import { Refusal } from "./server.js";
import { deadEnd, toastUncaughtRefusals } from "./ui.js";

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

toastUncaughtRefusals();

const main = document.querySelector("main") ?? h("main");
const path = location.pathname.replace(/(?<=.)\/$/, "");
document.querySelector(`nav a[href="/${CSS.escape(path.split("/")[1])}"]`)?.setAttribute("aria-current", "page");

async function openPage() {
  for (const [pattern, load] of PAGES) {
    const match = pattern.exec(path);
    if (!match) continue;
    const page = await load();
    return page.open(main, match[1] ?? "");
  }
  fill(main, deadEnd("There is no page at this address."));
}

try {
  await openPage();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  fill(main, deadEnd(error.message));
}
