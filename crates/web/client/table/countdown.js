// The seconds before a race starts, or goes on after a pause.

import { h } from "/viewer/dom.js";

export function createCountdown() {
  const element = h("div", { class: "countdown", role: "timer", "aria-live": "assertive", hidden: true });
  let endsAt = 0;
  let timer = 0;

  function tick() {
    const left = endsAt - performance.now();
    const seconds = String(Math.ceil(left / 1000));
    element.hidden = left <= 0;
    if (left > 0 && element.textContent !== seconds) element.textContent = seconds;
    clearTimeout(timer);
    if (left > 0) timer = setTimeout(tick, left % 1000 || 1000);
  }

  return {
    element,
    isRunning: () => !element.hidden,
    /** @param {number | null} milliseconds */
    set(milliseconds) {
      endsAt = performance.now() + (milliseconds ?? 0);
      tick();
    },
  };
}
