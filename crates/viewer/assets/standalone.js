// The player on a page that is opened from disk, where a film can arrive only as a script.

import { fill, h } from "./dom.js";
import { filmPlayer } from "./player.js";

const root = document.getElementById("replay");
let playing = new AbortController();

/** @param {HTMLElement} root */
function loadNamedFilm(root) {
  const name = location.hash.slice(1);
  const onerror = () => fill(root, h("p", { class: "panel", role: "alert" }, "There is no such replay here."));
  playing.abort();
  if (/^[\w-]+$/.test(name)) document.head.append(h("script", { src: `${root.dataset.films}${name}.js`, onerror }));
  else onerror();
}

if (root) {
  document.addEventListener("wardroom-film", async (event) => {
    playing.abort();
    playing = new AbortController();
    fill(root, await filmPlayer(/** @type {CustomEvent} */ (event).detail, playing.signal));
  });
  if (root.dataset.films !== undefined) {
    addEventListener("hashchange", () => loadNamedFilm(root));
    loadNamedFilm(root);
  }
}
