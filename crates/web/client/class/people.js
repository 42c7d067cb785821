// The instructor's list of the class, and what can be done for one person.

import { fill, h } from "/viewer/dom.js";
import { button, table } from "/viewer/widgets.js";
import { get, request } from "../server.js";
import { confirmFirst, dialog, labelled, linkField, toast, when } from "../ui.js";
import { outOf } from "./marks.js";

/** @import { Overview, PersonalLink, Progress } from "#schema/class-answer" */

/** @param {Progress} person */
export function personLink({ key, name }) {
  return h("a", { href: `/submissions?person=${encodeURIComponent(key)}`, "data-key": `name ${key}` }, name);
}

/** @param {Progress} person @param {() => unknown} refresh */
async function manage(person, refresh) {
  const route = `class/people/${encodeURIComponent(person.key)}`;
  const linkPart = h("div", { class: "stack" });

  /** @param {PersonalLink} link */
  function showLink({ token }) {
    /** @param {string} label @param {string} method */
    async function change(label, method) {
      async function go() {
        showLink(await request(method, `${route}/link`));
        refresh();
      }
      if (token) confirmFirst(label, `The link that ${person.name} has now stops working at once.`, go);
      else await go();
    }
    const issue = button("link", "Issue a new link", () => change("Issue a new link", "POST"));
    const revoke = token && button("close", "Revoke", () => change("Revoke the link", "DELETE"));
    const advice =
      "To reach your class, put the site behind HTTPS and start it with wardroom class serve --public-url.";
    const field = token
      ? linkField("Personal link", `/#${token}`, advice)
      : h("p", { class: "bad" }, "The link is revoked.");
    fill(linkPart, field, h("div", { class: "row" }, issue, revoke));
  }
  showLink(await get(`${route}/link`));

  const until = h("input", { placeholder: "2 days, or 2027-03-14 23:59" });
  /** @param {string | null} extension */
  async function grant(extension) {
    await request("PUT", `${route}/extension`, { extension });
    asked.close();
    toast(extension ? `${person.name} has the extension.` : `${person.name} has the roster's deadline again.`);
    refresh();
  }
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    grant(until.value);
  }
  const form = h(
    "form",
    { class: "row fields", onsubmit },
    labelled("Extension", until),
    h("button", {}, "Grant"),
    person.extension && button(null, "Take it back", () => grant(null)),
  );
  const granted = person.extension && h("p", {}, "The deadline is extended to ", when(person.extension), ".");
  const asked = dialog(person.name, granted, form, linkPart);
}

/** @param {Progress} person */
function handedIn({ submitted_at, has_started }) {
  if (submitted_at) return when(submitted_at);
  return has_started ? "writing" : "not started";
}

/** @param {Overview} overview @param {() => unknown} refresh */
export function peopleTable({ people, max_score }, refresh) {
  const rows = people.map((person) => [
    personLink(person),
    typeof person.score === "number" ? outOf(person.score, max_score) : "–",
    person.submissions,
    [
      handedIn(person),
      " ",
      person.is_late && h("span", { class: "badge bad" }, "late"),
      person.extension && h("span", { class: "badge" }, "extension"),
      !person.has_link && h("span", { class: "badge bad" }, "revoked"),
    ],
    person.partners.join(", "),
    button("pencil", "Manage", () => manage(person, refresh), {
      "aria-label": `Manage ${person.name}`,
      "data-key": `manage ${person.key}`,
    }),
  ]);
  return table("People", ["Name", "Marks", "Submissions", "Handed in", "With", "Link and extension"], rows);
}
