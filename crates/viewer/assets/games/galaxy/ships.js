// The four classes' outlines, nose to the right, within 10 units of their centre.

import { path, picture } from "../../dom.js";

/** @import { Class } from "#schema/galaxy" */

/** @type {Record<Class, { size: number, hull: string, detail: string }>} */
export const SHAPES = {
  fighter: { size: 1, hull: "M9 0L0-2.5-6-7.5-4.5-2-7 0-4.5 2-6 7.5 0 2.5z", detail: "M4.5 0L0-1v2z" },
  destroyer: {
    size: 1.45,
    hull: "M10 0L3-2.4H-1l-2-2 5-1-3-1h-7l1.5 4L-9-1.6v3.2l2.5.8-1.5 4h7l3-1-5-1 2-2h4z",
    detail: "M5.5 0L2-1h-2v2h2zM-6-.7h4v1.4h-4z",
  },
  cruiser: {
    size: 2,
    hull: "M10-1.2L6-3H1l-2-3h-6l-1 2.4 2 .8-3 .8v4l3 .8-2 .8 1 2.4h6l2-3h5l4-1.8L6.5.7V-.7z",
    detail: "M4.5 0l-2-1.4H-1v2.8h3.5zM-6-4.9h4.3v1H-6zM-6 3.9h4.3v1H-6zM-7-.5h4.5v1H-7z",
  },
  battleship: {
    size: 2.8,
    hull: "M10 0L7.5-2.2 2-3.4l-.5-1H4v-.9H0L-2-6.5h-6v2l-2 .5v2.4l1 .4v2.4l-1 .4V4l2 .5v2h6l2-1.2h4v-.9H1.5l.5-1 5.5-1.2z",
    detail: "M-6.5-1.6h4L-1 0l-1.5 1.6h-4zM.5-1h2v.7h3v.6h-3V1h-2zM-7-5h5v1h-5zM-7 4h5v1h-5z",
  },
};

/** @param {Class} kind */
export function shipPicture(kind) {
  const { hull, detail } = SHAPES[kind];
  return picture("-11 -8 22 16", `starship ${kind}`, path(hull, "plating"), path(detail, "detail"));
}
