// Builds elements. A string always becomes text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Part */
/** @typedef {Part | Part[] | Part[][]} Child */

/**
 * Attributes by name. `onclick` and the like are listeners, `style` is an object of properties, and an attribute that
 * is `false` or missing is left out (except `aria-`, where false means something).
 * @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string | number>
 *   | ((event: any) => void)>} Attributes
 */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === "object") {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(2)) {
    if (child || child === 0) fragment.append(typeof child === "number" ? String(child) : child);
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return set(fill(document.createElement(tag), ...children), attributes);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return set(fill(document.createElementNS("http://www.w3.org/2000/svg", tag), ...children), attributes);
}

/**
 * @param {string} d
 * @param {string} [className]
 */
export function path(d, className) {
  return svg("path", { d, class: className });
}

/**
 * A drawing that says nothing to a screen reader.
 * @param {string} viewBox
 * @param {string} className
 * @param {Child[]} children
 */
export function picture(viewBox, className, ...children) {
  return svg("svg", { viewBox, class: className, "aria-hidden": true }, ...children);
}

/** Whether the visitor asked for reduced motion. */
export function isStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Whether a key is free for a game to use: it is no shortcut of the browser's, and is not being typed into a field.
 * @param {KeyboardEvent} event
 */
export function isGameKey(event) {
  const field = "input:not([type=range]), select, textarea, dialog";
  const isTyped = event.target instanceof Element && event.target.closest(field);
  return !(isTyped || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey);
}
