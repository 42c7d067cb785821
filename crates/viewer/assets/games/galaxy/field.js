// The battle on a canvas: both fleets, and a round's shots in flight.

import { h } from "../../dom.js";
import { formations } from "./formation.js";
import { SHAPES } from "./ships.js";

/** @import { Frame, Scene, ShipFrame, ShipSpec } from "#schema/galaxy" */
/** @import { Berth } from "./formation.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** The colour and the words for each of a ship's conditions. @type {Record<string, [string, string]>} */
export const CONDITIONS = {
  u: ["#6fe39b", "untouched"],
  s: ["#6db6ff", "shields hit"],
  a: ["#ffd75e", "armor hit"],
  h: ["#ff7565", "hull hit"],
};

/** How each weapon's shot looks: `tail` is its length as a share of its flight. */
export const SHOTS = {
  railgun: { colour: "#dfe8ff", width: 1, tail: 0.06 },
  laser: { colour: "#ff7ae0", width: 1.6, tail: 0.9 },
  torpedo: { colour: "#ffab4a", width: 4, tail: 0.025 },
};

/** The share of a step after which its shots have landed. */
const LANDING = 0.7;
const BLAST_MS = 650;
const NARROW = 560;

/** A number from 0 to 1 that looks random, but is the same at every drawing. @param {number} n */
const scatter = (n) => Math.abs(Math.sin(n * 127.1) * 43758.5453) % 1;

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {Pen} pen @param {number} length @param {number} breadth */
function drawStars(pen, length, breadth) {
  for (let star = 1; star < 140; star++) {
    const size = 0.6 + scatter(star + 0.7) * 1.2;
    pen.fillStyle = `rgb(215 225 255 / ${0.12 + scatter(star + 0.5) * 0.5})`;
    pen.fillRect(scatter(star) * length, scatter(star + 0.3) * breadth, size, size);
  }
}

/** Each class's shapes, ready for a canvas. @type {Record<string, { body: Path2D, detail: Path2D }>} */
const OUTLINES = {};
for (const [kind, { hull, detail }] of Object.entries(SHAPES)) {
  OUTLINES[kind] = { body: new Path2D(hull), detail: new Path2D(detail) };
}

/**
 * Beside its colour, a ship shows its layers as three bars, and its shields as an arc ahead of it.
 * @param {Pen} pen @param {Berth} berth @param {number} side @param {ShipSpec} spec @param {ShipFrame} ship
 */
function drawShip(pen, { x, y, radius }, side, { class: kind, max }, [condition, hull, armor, shields]) {
  const { body, detail } = OUTLINES[kind];
  pen.save();
  pen.translate(x, y);
  pen.scale(((side ? -1 : 1) * radius) / 10.5, radius / 10.5);
  if (condition === "x") {
    pen.strokeStyle = "rgb(150 160 190 / 0.16)";
    pen.lineWidth = 10 / radius;
    pen.stroke(body);
  } else {
    pen.fillStyle = "rgb(130 200 255 / 0.55)";
    pen.fill(new Path2D("M-8-1.2L-12 0l4 1.2z"));
    pen.fillStyle = CONDITIONS[condition][0];
    pen.fill(body);
    pen.fillStyle = "rgb(6 10 24 / 0.7)";
    pen.fill(detail);
    if (shields) {
      pen.beginPath();
      pen.arc(0, 0, 11.5, -shields / max.shields, shields / max.shields);
      pen.strokeStyle = "rgb(109 182 255 / 0.6)";
      pen.lineWidth = 0.6;
      pen.stroke();
    }
    const shares = { h: hull / max.hull, a: armor / max.armor, s: shields / max.shields };
    Object.entries(shares).forEach(([layer, share], at) => {
      pen.fillStyle = "rgb(255 255 255 / 0.12)";
      pen.fillRect(-8 + at * 5, 8.6, 4.4, 1.1);
      pen.fillStyle = CONDITIONS[layer][0];
      pen.fillRect(-8 + at * 5, 8.6, 4.4 * share, 1.1);
    });
  }
  pen.restore();
}

/**
 * A hit ends on its target, a miss flies past it, and a stopped torpedo bursts short of it.
 * @param {Pen} pen @param {Berth} from @param {Berth} to @param {keyof typeof SHOTS} kind @param {string} fate
 * @param {number} flown From 0 to 1.
 * @param {number} aside From -1 to 1: which way it strays.
 */
function drawShot(pen, from, to, kind, fate, flown, aside) {
  const { colour, width, tail } = SHOTS[kind];
  const isHit = fate === "h" || fate === "k";
  const isStopped = fate === "p";
  const isEvaded = fate === "e";
  let reach = 1.15;
  if (isHit) reach = 1;
  else if (isStopped) reach = 0.85;
  const stray = to.radius * (isEvaded ? Math.sign(aside) * 1.2 + aside : aside * 0.3);
  const at = (/** @type {number} */ share) =>
    /** @type {const} */ ([from.x + (to.x - from.x) * share * reach, from.y + (to.y + stray - from.y) * share * reach]);
  pen.globalAlpha = isHit ? 0.9 : 0.3;
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(...at(Math.max(0, flown - tail)));
  pen.lineTo(...at(flown));
  pen.stroke();
  if (flown > 0.9 && (isHit || isStopped)) {
    circle(pen, ...at(1), 2 + width);
    pen.fill();
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Berth} berth @param {number} age From 0 to 1. */
function drawBlast(pen, { x, y, radius }, age) {
  pen.globalAlpha = 1 - age;
  pen.fillStyle = "#fff1c9";
  circle(pen, x, y, radius * (1 - age));
  pen.fill();
  pen.strokeStyle = pen.fillStyle = "#ff9a4a";
  pen.lineWidth = 2;
  circle(pen, x, y, radius * (0.6 + 1.4 * age));
  pen.stroke();
  for (let shard = 0; shard < 10; shard++) {
    const far = radius * age * (1 + 2 * scatter(shard + x));
    pen.fillRect(x + Math.cos(shard * 2.4 + y) * far, y + Math.sin(shard * 2.4 + y) * far, 2, 2);
  }
  pen.globalAlpha = 1;
}

/** @param {Scene} scene */
export function createField({ fleets }) {
  const canvas = h("canvas", { class: "field", role: "img", "aria-label": "Both fleets in battle" });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  let length = 0;
  let breadth = 0;
  let request = 0;
  /** @type {Berth[][]} */
  let berths = [];
  /** @type {{ side: number, ship: number, at: number }[]} */
  let blasts = [];
  /** @type {{ before: Frame, frame: Frame, start: number, ms: number } | undefined} */
  let step;

  function draw() {
    cancelAnimationFrame(request);
    if (!step || !length) return;
    const now = performance.now();
    const { before, frame, start, ms } = step;
    const flown = ms ? (now - start) / (ms * LANDING) : Infinity;
    pen.clearRect(0, 0, length, breadth);
    drawStars(pen, length, breadth);
    (flown < 1 ? before : frame).fleets.forEach(({ ships }, side) =>
      ships.forEach((ship, at) => drawShip(pen, berths[side][at], side, fleets[side].ships[at], ship)),
    );
    // A still picture shows the round's shots as they arrive.
    const isInFlight = ms ? flown < 1.25 : !frame.why;
    frame.fleets.forEach(({ shots }, side) => {
      for (const [weapon, target, fate] of isInFlight ? shots : []) {
        if (target === null) continue;
        const { ship, kind } = fleets[side].weapons[weapon];
        const luck = scatter(weapon + frame.rounds * 0.37 + side * 0.11);
        const share = ms ? Math.min(1, flown * (1 + luck * 0.4)) : 0.35 + luck * 0.55;
        drawShot(pen, berths[side][ship], berths[1 - side][target], kind, fate, share, luck * 2 - 1);
      }
    });
    blasts = blasts.filter(({ at }) => now < at + BLAST_MS);
    for (const { side, ship, at } of blasts) if (now > at) drawBlast(pen, berths[side][ship], (now - at) / BLAST_MS);
    if (flown < 1.25 || blasts.length) request = requestAnimationFrame(draw);
  }

  new ResizeObserver(() => {
    const width = canvas.clientWidth;
    const height = canvas.clientHeight;
    const density = devicePixelRatio;
    if (!width || !height) return;
    canvas.width = width * density;
    canvas.height = height * density;
    // On a phone the fleets face each other from top and bottom.
    [length, breadth] = width < NARROW ? [height, width] : [width, height];
    if (width < NARROW) pen.setTransform(0, density, density, 0, 0, 0);
    else pen.scale(density, density);
    pen.lineCap = "round";
    berths = formations(
      fleets.map(({ ships }) => ships.map((ship) => ship.class)),
      length,
      breadth,
    );
    draw();
  }).observe(canvas);

  return {
    element: canvas,
    /** @param {Frame} frame @param {number} ms */
    show(frame, ms) {
      step = { before: step?.frame ?? frame, frame, start: performance.now(), ms };
      const { before, start } = step;
      frame.fleets.forEach(({ ships }, side) =>
        ships.forEach(([condition], ship) => {
          const isNewWreck = condition === "x" && before.fleets[side].ships[ship][0] !== "x";
          if (isNewWreck) blasts.push({ side, ship, at: start + ms * LANDING });
        }),
      );
      if (!ms) blasts = [];
      draw();
    },
  };
}
