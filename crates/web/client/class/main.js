// The class's site. This signs the visitor in, and picks the page by its path and their role.

import { fill, h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";
import { Refusal, get, post, request } from "../server.js";
import { confirmFirst, entitle, toastUncaughtRefusals } from "../ui.js";

/** @import { Welcome } from "#schema/class-answer" */
/** @typedef {{ open(main: HTMLElement, welcome: Welcome): unknown }} Page */
/** @typedef {{ path: string, title: string, load: () => Promise<Page> }} Route */

/** @type {Route[]} */
const STUDENT_PAGES = [
  { path: "/", title: "Code", load: () => import("./work.js") },
  { path: "/fleet", title: "Fleet", load: () => import("./fleet.js") },
  { path: "/submissions", title: "Submissions", load: () => import("./submissions.js") },
  { path: "/ladder", title: "Ladder", load: () => import("./ladder.js") },
];

/** @type {Route[]} */
const INSTRUCTOR_PAGES = [
  { path: "/", title: "Overview", load: () => import("./overview.js") },
  { path: "/submissions", title: "Submissions", load: () => import("./submissions.js") },
  { path: "/ladder", title: "Ladder", load: () => import("./ladder.js") },
];

/** A personal link has its token after `#`, which a browser never sends. Here it is swapped for a cookie. */
async function signIn() {
  const token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  // Kept for this tab until the server has answered, so that a reload after a failed request still signs in.
  if (token) sessionStorage.setItem("wardroom.token", token);
  const arriving = sessionStorage.getItem("wardroom.token");
  if (!arriving) return get("class/me");
  try {
    const welcome = await post("class/session", { token: arriving });
    sessionStorage.removeItem("wardroom.token");
    return welcome;
  } catch (error) {
    if (error instanceof Refusal && error.code === "unauthorized") sessionStorage.removeItem("wardroom.token");
    throw error;
  }
}

function signOut() {
  confirmFirst("Sign out", "Your personal link signs you in again.", async () => {
    await request("DELETE", "class/session");
    location.assign("/");
  });
}

/** @param {HTMLElement} main @param {Welcome} welcome */
async function openPage(main, welcome) {
  const pages = welcome.is_instructor ? INSTRUCTOR_PAGES : STUDENT_PAGES;
  const offered = pages.filter(({ path }) => path !== "/fleet" || welcome.fleet_path);
  const page = offered.find(({ path }) => path === location.pathname) ?? offered[0];
  const links = offered.map(({ path, title }) =>
    h("a", { href: path, "aria-current": path === page.path ? "page" : undefined }, title),
  );
  const leave = button(null, "Sign out", signOut, { class: "sign-out" });
  fill(document.querySelector("nav") ?? h("nav"), links, leave);
  entitle(`${page.title} · ${welcome.title}`, welcome.game);
  await (await page.load()).open(main, welcome);
}

toastUncaughtRefusals();
// A link that is opened in a tab which already shows the site changes only the part after `#`.
addEventListener("hashchange", () => location.reload());

const main = document.querySelector("main") ?? h("main");
try {
  await openPage(main, await signIn());
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  const isStranger = error.code === "unauthorized";
  const again = button(null, "Try again", () => location.reload(), { class: "primary" });
  const heading = h("h1", {}, isStranger ? "Open your personal link" : "The page did not load");
  fill(main, h("div", { class: "hero" }, heading, h("p", { role: "alert" }, error.message), !isStranger && again));
}
