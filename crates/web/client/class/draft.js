// A student's draft. The server keeps it; this browser also keeps each change until the server has it.

import { h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";
import { recall, remember } from "../memory.js";
import { Refusal, get, request } from "../server.js";
import { dialog } from "../ui.js";
import { codeEditor } from "./editor.js";

/** @import { Draft, EntryFile, Welcome } from "#schema/class-answer" */
/** @import { DraftChange } from "#schema/class-request" */

const PAUSE_IN_TYPING_MS = 700;
const RETRY_MS = 3000;

/**
 * Asks which of two drafts to go on with, and shows where they differ.
 * @param {EntryFile[]} ours
 * @param {EntryFile[]} theirs
 * @returns {Promise<boolean>} Whether to keep ours. Closing the question keeps nothing from the other side.
 */
function askWhichToKeep(ours, theirs) {
  /** @param {string} title @param {EntryFile[]} files @param {EntryFile[]} others */
  function version(title, files, others) {
    const differs = (/** @type {EntryFile} */ file) =>
      !others.some(({ path, text }) => path === file.path && text === file.text);
    const shown = files
      .filter(differs)
      .map(({ path, text }) => [h("p", { class: "about" }, path), codeEditor(`${title}: ${path}`, text ?? "").element]);
    return h("div", {}, h("h3", {}, title), shown);
  }
  return new Promise((resolve) => {
    const asked = dialog(
      "Two versions of your draft",
      h("p", {}, "The draft was also changed in another tab, on another device or by your partner."),
      h("div", { class: "side-by-side" }, version("This one", ours, theirs), version("The other", theirs, ours)),
      h(
        "div",
        { class: "row" },
        button(null, "Keep this one", () => asked.close("ours"), { class: "primary" }),
        button(null, "Take the other", () => asked.close("theirs")),
      ),
    );
    asked.classList.add("wide");
    asked.addEventListener("close", () => {
      if (asked.returnValue) resolve(asked.returnValue === "ours");
      else resolve(askWhichToKeep(ours, theirs));
    });
  });
}

/** @param {Welcome} welcome */
export async function openDraft(welcome) {
  const memoryKey = `draft ${welcome.storage_key}`;
  /** @type {Draft} */
  const stored = await get("class/draft");
  /** @type {{ unsent: DraftChange | null }} */
  const { unsent } = recall(memoryKey, { unsent: null });
  // The writer's name lets the server tell a change that is sent again from another device's change.
  const current = unsent ?? { ...stored, writer: crypto.getRandomValues(new Uint32Array(2)).join("-") };
  const status = h("span", { class: "draft-status muted", role: "status" }, "Saved");
  let isSent = !unsent;
  let isSending = false;
  let timer = 0;
  let onReplaced = () => {};

  function keepHere() {
    remember(memoryKey, { unsent: isSent ? null : current });
  }

  /** @param {Draft} theirs */
  function take(theirs) {
    Object.assign(current, theirs);
    isSent = true;
    onReplaced();
  }

  async function sendOnce() {
    const files = current.files;
    try {
      current.revision = (await request("PUT", "class/draft", current)).revision;
      isSent = files === current.files;
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "conflict")) throw error;
      /** @type {Draft} */
      const theirs = await get("class/draft");
      if (await askWhichToKeep(current.files, theirs.files)) current.revision = theirs.revision;
      else take(theirs);
    }
    keepHere();
  }

  async function send() {
    if (isSending) return;
    isSending = true;
    try {
      while (!isSent) await sendOnce();
      status.textContent = "Saved";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      status.textContent = `Kept in this browser only. ${error.message}`;
      sendIn(RETRY_MS);
    } finally {
      isSending = false;
    }
  }

  /** @param {number} ms */
  function sendIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(send, ms);
  }

  /** @param {EntryFile[]} files */
  function replace(files) {
    current.files = files;
    isSent = false;
    keepHere();
    status.textContent = "Saving…";
    sendIn(PAUSE_IN_TYPING_MS);
  }

  /** Takes what another device has written meanwhile, before anything is typed over it. */
  async function catchUp() {
    /** @type {Draft | undefined} */
    const theirs = await get("class/draft").catch(() => undefined);
    if (theirs && isSent && theirs.revision > current.revision) take(theirs);
  }
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", () => (document.hidden ? send() : catchUp()));
  if (!isSent) replace(current.files);

  return {
    status,
    files: () => current.files,
    replace,
    send,
    /** Changes a file, or adds it. @param {string} path @param {string} text */
    write(path, text) {
      const place = current.files.findIndex((file) => file.path === path);
      replace(place < 0 ? [...current.files, { path, text }] : current.files.with(place, { path, text }));
    },
    /** @param {() => void} listener Called when another device's draft takes this one's place. */
    onReplaced(listener) {
      onReplaced = listener;
    },
  };
}
