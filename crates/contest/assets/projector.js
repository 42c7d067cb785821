// Steps through the projector's page. The address keeps the step, so a reload in mid-show loses nothing.

const slides = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".slide"))];
const reveals = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-reveal]"))];
const player = /** @type {HTMLElement} */ (document.getElementById("replay"));
const lastStep = Number(slides[slides.length - 1].dataset.last);
let step = 0;

/** @param {number} wanted */
function show(wanted) {
  step = Math.max(0, Math.min(lastStep, Math.trunc(wanted) || 0));
  history.replaceState(null, "", step > 0 ? `#${step}` : location.pathname);
  for (const slide of slides) slide.hidden = step < Number(slide.dataset.first) || step > Number(slide.dataset.last);
  for (const part of reveals) part.classList.toggle("revealed", step >= Number(part.dataset.reveal));
  const film = slides.find((slide) => !slide.hidden)?.dataset.film;
  player.replaceChildren();
  player.hidden = !film;
  if (film) document.head.append(Object.assign(document.createElement("script"), { src: `replays/${film}.js` }));
}

const forward = () => show(step + 1);
const back = () => show(step - 1);

/** A presenter's remote sends the arrows or the page keys. @type {Record<string, () => void>} */
const keys = {
  " ": forward,
  ArrowRight: forward,
  PageDown: forward,
  ArrowLeft: back,
  PageUp: back,
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  // The replay's player would take these keys too.
  event.stopPropagation();
  event.preventDefault();
  // A key that is held down must not give everything away.
  if (!event.repeat) action();
}

addEventListener("keydown", onKey, { capture: true });
addEventListener("hashchange", () => show(Number(location.hash.slice(1))));
for (const slide of slides) slide.addEventListener("click", forward);
show(Number(location.hash.slice(1)));
