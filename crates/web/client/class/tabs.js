// An entry's files, each under its own tab.

import { h } from "/viewer/dom.js";
import { button } from "/viewer/widgets.js";
import { redraw } from "../ui.js";
import { codeEditor } from "./editor.js";

/** @import { EntryFile } from "#schema/class-answer" */

/** A line of a file, as a traceback or a compiler names it: `bot.py", line 6` or `bot.c:6`. */
const MENTION = /([\w./-]+\.\w+"?(?:, line |:)\d+)/;

/**
 * @param {() => EntryFile[]} files
 * @param {string} firstPath The file to open first.
 * @param {(path: string, text: string) => void} [onChange] Without it, the files are only for reading.
 */
export function fileTabs(files, firstPath, onChange) {
  const element = h("div");
  let openPath = firstPath;

  /** Opens a file, at a line if one is given. @param {string} path @param {number} [line] */
  function show(path = openPath, line) {
    const file = files().find((file) => file.path === path) ?? files().at(0);
    if (!file) return redraw(element, h("p", { class: "muted" }, "There are no files."));
    openPath = file.path;
    const tabs = files().map(({ path }) =>
      button(null, path, () => show(path), { "aria-pressed": path === openPath, "data-key": path }),
    );
    const edit = onChange && ((/** @type {string} */ text) => onChange(file.path, text));
    const editor = typeof file.text === "string" ? codeEditor(file.path, file.text, edit) : null;
    const body = editor?.element ?? h("p", { class: "panel muted" }, "This file is not text, so it is not shown.");
    redraw(element, h("div", { class: "tabs", role: "group", "aria-label": "Files" }, tabs), body);
    if (line) editor?.goTo(line);
  }

  /** A mention of some other file stays text. @param {string} mention */
  function jumpButton(mention) {
    const [, named, line] = mention.match(/^([^",:]+)\D+(\d+)$/) ?? [];
    const file = named && files().find(({ path }) => `/${path}`.endsWith(`/${named}`) || named.endsWith(`/${path}`));
    return file ? button(null, mention, () => show(file.path, Number(line)), { class: "jump" }) : mention;
  }

  /**
   * A program's output, in which each mention of a line of these files is a button that jumps there.
   * @param {string} text
   */
  function output(text) {
    // Splitting by a group leaves the mentions at the odd places.
    const parts = text.split(MENTION).map((part, index) => (index % 2 ? jumpButton(part) : part));
    return h("pre", { class: "output", tabindex: 0 }, parts);
  }

  show();
  return { element, show, output, openPath: () => openPath };
}
