// Takes a zip, a folder or files from a student's own computer.

import { h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";
import { Refusal } from "../server.js";

/** @import { EntryFile, Welcome } from "#schema/class-answer" */
/** @typedef {{ path: string, file: File }} Picked */

/** Folders that tools make, and that can hold thousands of files. */
const CLUTTER = /(^|\/)(\.[^/]+|__pycache__|node_modules|venv)(\/|$)/;

/** @param {FileSystemEntry} entry @returns {Promise<Picked[]>} */
async function filesUnder(entry) {
  const path = entry.fullPath.slice(1);
  if (CLUTTER.test(path)) return [];
  if (entry.isFile) {
    const file = await new Promise((found, failed) => /** @type {FileSystemFileEntry} */ (entry).file(found, failed));
    return [{ path, file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const picked = [];
  // A folder is listed in batches, and an empty batch ends it.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((found, failed) => reader.readEntries(found, failed));
    if (batch.length === 0) return picked;
    for (const child of batch) picked.push(...(await filesUnder(child)));
  }
}

/** @param {Picked} picked @returns {Promise<EntryFile>} */
function encoded({ path, file }) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ path, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Refusal({ cause: "this file cannot be read", file: path }));
    reader.readAsDataURL(file);
  });
}

/**
 * The body of a request that hands these files in.
 * @param {Picked[]} picked
 * @param {Welcome} welcome
 */
async function bodyOf(picked, { max_bytes }) {
  if (picked.length === 0) throw new Refusal({ cause: "there are no files in what you chose" });
  if (picked.reduce((bytes, { file }) => bytes + file.size, 0) > max_bytes) {
    const cause = `these files are larger than the limit of ${max_bytes >> 20} MiB`;
    throw new Refusal({ cause, mend: "leave out what your bot does not need" });
  }
  if (picked.length === 1 && /\.zip$/i.test(picked[0].path)) {
    return new Blob([picked[0].file], { type: "application/zip" });
  }
  return { files: await Promise.all(picked.map(encoded)) };
}

/**
 * Buttons that ask for files or a folder. What is dropped on the page is taken too.
 * @param {Welcome} welcome
 * @param {(paths: string[], body: object) => void} use
 */
export function uploadButtons(welcome, use) {
  /** @param {Picked[]} picked */
  async function take(picked) {
    const paths = picked.map(({ path }) => path);
    use(paths, await bodyOf(picked, welcome));
  }

  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", async (event) => {
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.length === 0) return;
    event.preventDefault();
    await take((await Promise.all(entries.map(filesUnder))).flat());
  });

  /** @param {string} label @param {Record<string, boolean>} kind */
  function picker(label, kind) {
    const input = h("input", { type: "file", ...kind });
    input.addEventListener("change", async () => {
      const picked = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      input.value = "";
      await take(picked.filter(({ path }) => !CLUTTER.test(path)));
    });
    return button("open", label, () => input.click());
  }
  return [picker("A zip or files", { multiple: true }), picker("A folder", { webkitdirectory: true })];
}
