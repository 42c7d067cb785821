// Opens and saves the visitor's files.

import { h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";
import { Refusal } from "./server.js";
import { toast } from "./ui.js";

/** @import { Source } from "#schema/request" */

/** Far more than any map or fleet. The server has its own limit; this one spares reading a huge file first. */
const MAX_TEXT_BYTES = 1 << 20;

/**
 * A button that asks for a file. One that is dropped on the page is taken too.
 * @param {string} label
 * @param {(file: File) => unknown} use
 * @param {{ takesDrops?: boolean, className?: string }} options
 */
export function openButton(label, use, { takesDrops = true, className } = {}) {
  if (takesDrops) {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      if (event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory)
        toast(`${file.name} is a folder. Drop one of the files in it.`, "bad");
      else use(file);
    });
  }
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => {
    if (input.files?.[0]) use(input.files[0]);
    input.value = "";
  });
  return button("open", label, () => input.click(), { class: className });
}

/**
 * @param {File} file
 * @returns {Promise<Source>}
 */
export function sourceOf(file) {
  return new Promise((resolve, reject) => {
    const refuse = (/** @type {string} */ cause) => reject(new Refusal({ cause, file: file.name }));
    if (file.size > MAX_TEXT_BYTES) return refuse("this file is far too large to be a map or a fleet");
    // Unlike `file.text()`, this honours a UTF-16 byte-order mark.
    const reader = new FileReader();
    reader.onload = () => resolve({ file: { path: file.name, text: String(reader.result) } });
    reader.onerror = () => refuse("this file cannot be read");
    reader.readAsText(file);
  });
}

/** @param {string} name @param {string | Blob} contents */
export function save(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
