// A code editor: a text area with line numbers and Python's indentation.

import { h } from "/viewer/dom.js";

const INDENT = "    ";

/**
 * Types over a range. Setting the value would do the same, but would empty the browser's own undo history.
 * @param {HTMLTextAreaElement} area
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
function replace(area, start, end, text) {
  area.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** Where the line that holds `place` begins. @param {string} text @param {number} place */
function lineStart(text, place) {
  return text.slice(0, place).lastIndexOf("\n") + 1;
}

/** Rewrites each selected line. @param {HTMLTextAreaElement} area @param {(line: string) => string} rewrite */
function rewriteLines(area, rewrite) {
  const { value, selectionStart, selectionEnd } = area;
  const start = lineStart(value, selectionStart);
  const isCaret = selectionStart === selectionEnd;
  const lineEnd = value.indexOf("\n", isCaret ? selectionEnd : selectionEnd - 1);
  const end = lineEnd < 0 ? value.length : lineEnd;
  const before = value.slice(start, end);
  const after = before.split("\n").map(rewrite).join("\n");
  if (after === before) return;
  replace(area, start, end, after);
  const caret = Math.max(start, selectionStart + after.length - before.length);
  if (isCaret) area.setSelectionRange(caret, caret);
  else area.setSelectionRange(start, start + after.length);
}

/**
 * Handles a key that has to do with indentation.
 * @param {HTMLTextAreaElement} area
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether it was such a key.
 */
function indentByKey(area, { key, shiftKey }) {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const typed = value.slice(lineStart(value, start), start);
  if (key === "Tab" && shiftKey) {
    rewriteLines(area, (line) => line.replace(/^( {1,4}|\t)/, ""));
  } else if (key === "Tab" && start < end) {
    rewriteLines(area, (line) => line && INDENT + line);
  } else if (key === "Tab") {
    replace(area, start, end, INDENT.slice(typed.length % INDENT.length));
  } else if (key === "Enter") {
    const indent = typed.match(/^[ \t]*/)?.[0] ?? "";
    const opensBlock = /^[^#]*:\s*$/.test(typed);
    replace(area, start, end, `\n${indent}${opensBlock ? INDENT : ""}`);
  } else if (key === "Backspace" && start === end && /^ +$/.test(typed)) {
    replace(area, start - (typed.length % INDENT.length || INDENT.length), end, "");
  } else {
    return false;
  }
  return true;
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => void} [onChange] Without it, the text is only for reading.
 */
export function codeEditor(label, text, onChange) {
  const numbers = h("pre", { class: "line-numbers", "aria-hidden": true });
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off", wrap: "off" };
  const area = h("textarea", { ...plain, "aria-label": label, readonly: !onChange });
  area.value = text;

  function numberLines() {
    const lines = area.value.split("\n");
    numbers.textContent = lines.map((_, index) => index + 1).join("\n");
    numbers.scrollTop = area.scrollTop;
  }
  numberLines();
  area.addEventListener("scroll", () => (numbers.scrollTop = area.scrollTop));
  area.addEventListener("input", () => {
    numberLines();
    onChange?.(area.value);
  });

  // Tab indents, so Escape and then Tab is a keyboard's way out.
  let isLeaving = false;
  area.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const leaves = isLeaving && event.key === "Tab";
    if (onChange && isPlain && !leaves && indentByKey(area, event)) event.preventDefault();
    if (event.key !== "Shift") isLeaving = event.key === "Escape";
  });

  /** Selects a line and brings it into view. @param {number} number */
  function goTo(number) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
    area.scrollTo(0, number * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2);
    area.scrollIntoView({ block: "nearest" });
  }

  return { element: h("div", { class: "code" }, numbers, area), goTo };
}
