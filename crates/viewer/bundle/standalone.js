/* Generated from crates/viewer/assets by `npm run bundle`. Do not edit. */
"use strict";
(() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __glob = (map) => (path2) => {
    var fn = map[path2];
    if (fn) return fn();
    throw new Error("Module not found in bundle: " + path2);
  };
  var __esm = (fn, res, err) => function __init() {
    if (err) throw err[0];
    try {
      return fn && (res = (0, fn[__getOwnPropNames(fn)[0]])(fn = 0)), res;
    } catch (e) {
      throw err = [e], e;
    }
  };
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };

  // dom.js
  function set(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name.slice(2), value);
      else if (value === null || value === void 0) element.removeAttribute(name);
      else if (typeof value === "object") {
        for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
      } else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
      else element.setAttribute(name, String(value));
    }
    return element;
  }
  function fill(element, ...children) {
    const fragment = document.createDocumentFragment();
    for (const child of children.flat(2)) {
      if (child || child === 0) fragment.append(typeof child === "number" ? String(child) : child);
    }
    element.replaceChildren(fragment);
    return element;
  }
  function h(tag, attributes = {}, ...children) {
    return set(fill(document.createElement(tag), ...children), attributes);
  }
  function svg(tag, attributes = {}, ...children) {
    return set(fill(document.createElementNS("http://www.w3.org/2000/svg", tag), ...children), attributes);
  }
  function path(d, className) {
    return svg("path", { d, class: className });
  }
  function picture(viewBox, className, ...children) {
    return svg("svg", { viewBox, class: className, "aria-hidden": true }, ...children);
  }
  function isStill() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
  }
  function isGameKey(event) {
    const field = "input:not([type=range]), select, textarea, dialog";
    const isTyped = event.target instanceof Element && event.target.closest(field);
    return !(isTyped || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey);
  }
  var init_dom = __esm({
    "dom.js"() {
      "use strict";
    }
  });

  // widgets.js
  function icon(name) {
    return picture("0 0 24 24", "icon", path(ICONS[name]));
  }
  function button(picture2, label, onclick, attributes = {}) {
    return h("button", { type: "button", onclick, ...attributes }, picture2 && icon(picture2), label);
  }
  function iconButton(picture2, label, onclick, attributes = {}) {
    return button(picture2, "", onclick, { class: "square", "aria-label": label, title: label, ...attributes });
  }
  function figures(named) {
    const known = Object.entries(named).filter(([, figure]) => figure !== void 0);
    const pairs = known.map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure)));
    return h("dl", { class: "figures" }, pairs);
  }
  function table(caption, headings, rows) {
    const isFigure = (cell) => typeof cell === "number" || /^(\d+%|–)$/.test(String(cell));
    const kinds = headings.map((_, column) => rows.every((cells) => isFigure(cells[column])) ? "number" : void 0);
    const line = (cells) => cells.map((cell, column) => {
      const shown = typeof cell === "number" ? whole(cell) : cell;
      return column ? h("td", { class: kinds[column] }, shown) : h("th", { scope: "row" }, shown);
    });
    const head = h(
      "tr",
      {},
      headings.map((heading, column) => h("th", { scope: "col", class: kinds[column] }, heading))
    );
    const body = h(
      "tbody",
      {},
      rows.map((cells) => h("tr", {}, line(cells)))
    );
    const element = h("table", {}, h("caption", {}, caption), h("thead", {}, head), body);
    return h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": caption }, element);
  }
  function bar(share, className = "") {
    return h("span", { class: `bar ${className}`, style: { "--share": share || 0 } });
  }
  function whole(figure) {
    return Math.round(figure).toLocaleString("en");
  }
  function percent(share) {
    return `${Math.round(share * 100)}%`;
  }
  function counted(count, noun) {
    return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
  }
  function titled(name) {
    return name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[-_]/g, " ");
  }
  var ICONS;
  var init_widgets = __esm({
    "widgets.js"() {
      "use strict";
      init_dom();
      ICONS = {
        arrow: "M12 20V5M5 11l7-7 7 7",
        back: "M15 5l-7 7 7 7",
        close: "M6 6l12 12M18 6L6 18",
        dice: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
        first: "M6 5v14M18 5l-8 7 8 7z",
        flag: "M6 21V4h12l-3 4 3 4H6",
        forward: "M9 5l7 7-7 7",
        help: "M8.5 8.5a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.6-2 3.1M12 19h.01",
        hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
        last: "M18 5v14M6 5l8 7-8 7z",
        link: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
        minus: "M5 12h14",
        open: "M3 19V5h6l2 3h10v11z",
        pause: "M8 5v14M16 5v14",
        pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
        play: "M7 4l13 8-13 8z",
        plus: "M5 12h14M12 5v14",
        save: "M12 4v11M7 11l5 5 5-5M4 20h16",
        target: "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
        turn: "M19 12a7 7 0 1 1-2.5-5.4M18 2v5h-5",
        undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4"
      };
    }
  });

  // games/galaxy/ships.js
  var ships_exports = {};
  __export(ships_exports, {
    SHAPES: () => SHAPES,
    shipPicture: () => shipPicture
  });
  function shipPicture(kind) {
    const { hull: hull2, detail } = SHAPES[kind];
    return picture("-11 -8 22 16", `starship ${kind}`, path(hull2, "plating"), path(detail, "detail"));
  }
  var SHAPES;
  var init_ships = __esm({
    "games/galaxy/ships.js"() {
      "use strict";
      init_dom();
      SHAPES = {
        fighter: { size: 1, hull: "M9 0L0-2.5-6-7.5-4.5-2-7 0-4.5 2-6 7.5 0 2.5z", detail: "M4.5 0L0-1v2z" },
        destroyer: {
          size: 1.45,
          hull: "M10 0L3-2.4H-1l-2-2 5-1-3-1h-7l1.5 4L-9-1.6v3.2l2.5.8-1.5 4h7l3-1-5-1 2-2h4z",
          detail: "M5.5 0L2-1h-2v2h2zM-6-.7h4v1.4h-4z"
        },
        cruiser: {
          size: 2,
          hull: "M10-1.2L6-3H1l-2-3h-6l-1 2.4 2 .8-3 .8v4l3 .8-2 .8 1 2.4h6l2-3h5l4-1.8L6.5.7V-.7z",
          detail: "M4.5 0l-2-1.4H-1v2.8h3.5zM-6-4.9h4.3v1H-6zM-6 3.9h4.3v1H-6zM-7-.5h4.5v1H-7z"
        },
        battleship: {
          size: 2.8,
          hull: "M10 0L7.5-2.2 2-3.4l-.5-1H4v-.9H0L-2-6.5h-6v2l-2 .5v2.4l1 .4v2.4l-1 .4V4l2 .5v2h6l2-1.2h4v-.9H1.5l.5-1 5.5-1.2z",
          detail: "M-6.5-1.6h4L-1 0l-1.5 1.6h-4zM.5-1h2v.7h3v.6h-3V1h-2zM-7-5h5v1h-5zM-7 4h5v1h-5z"
        }
      };
    }
  });

  // games/galaxy/formation.js
  var formation_exports = {};
  __export(formation_exports, {
    formations: () => formations
  });
  function ranksOf(ships, unit, breadth) {
    return Object.entries(SHAPES).flatMap(([kind, { size }]) => {
      const members = [...ships.keys()].filter((ship) => ships[ship] === kind);
      const radius = unit * size;
      const count = Math.ceil(members.length / Math.max(1, Math.floor(breadth * 0.94 / (radius * SPACING))));
      const cut = (rank) => Math.round(rank * members.length / count);
      return Array.from({ length: count }, (_, rank) => ({ radius, members: members.slice(cut(rank), cut(rank + 1)) }));
    });
  }
  function formations(fleets, length, breadth) {
    const depthOf = (ships, unit2) => ranksOf(ships, unit2, breadth).reduce((depth, { radius }) => depth + radius * SPACING, 0);
    let unit = breadth / 24;
    while (fleets.some((ships) => depthOf(ships, unit) > length * DEPTH)) unit *= 0.96;
    return fleets.map((ships, side) => {
      const berths = [];
      let front = length * 0.04 + (length * DEPTH + depthOf(ships, unit)) / 2;
      for (const { radius, members } of ranksOf(ships, unit, breadth)) {
        members.forEach((ship, place) => {
          const offset = (place - (members.length - 1) / 2) * radius * SPACING;
          const x = front - radius * SPACING / 2 - (offset / breadth) ** 2 * length * 0.13;
          berths[ship] = { x: side ? length - x : x, y: breadth / 2 + offset, radius };
        });
        front -= radius * SPACING;
      }
      return berths;
    });
  }
  var DEPTH, SPACING;
  var init_formation = __esm({
    "games/galaxy/formation.js"() {
      "use strict";
      init_ships();
      DEPTH = 0.36;
      SPACING = 2.35;
    }
  });

  // games/galaxy/field.js
  var field_exports = {};
  __export(field_exports, {
    CONDITIONS: () => CONDITIONS,
    SHOTS: () => SHOTS,
    createField: () => createField
  });
  function circle(pen, x, y, radius) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  function drawStars(pen, length, breadth) {
    for (let star = 1; star < 140; star++) {
      const size = 0.6 + scatter(star + 0.7) * 1.2;
      pen.fillStyle = `rgb(215 225 255 / ${0.12 + scatter(star + 0.5) * 0.5})`;
      pen.fillRect(scatter(star) * length, scatter(star + 0.3) * breadth, size, size);
    }
  }
  function drawShip(pen, { x, y, radius }, side, { class: kind, max }, [condition, hull2, armor, shields]) {
    const { body, detail } = OUTLINES[kind];
    pen.save();
    pen.translate(x, y);
    pen.scale((side ? -1 : 1) * radius / 10.5, radius / 10.5);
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
      const shares = { h: hull2 / max.hull, a: armor / max.armor, s: shields / max.shields };
      Object.entries(shares).forEach(([layer, share], at) => {
        pen.fillStyle = "rgb(255 255 255 / 0.12)";
        pen.fillRect(-8 + at * 5, 8.6, 4.4, 1.1);
        pen.fillStyle = CONDITIONS[layer][0];
        pen.fillRect(-8 + at * 5, 8.6, 4.4 * share, 1.1);
      });
    }
    pen.restore();
  }
  function drawShot(pen, from, to, kind, fate, flown, aside) {
    const { colour, width, tail } = SHOTS[kind];
    const isHit = fate === "h" || fate === "k";
    const isStopped = fate === "p";
    const isEvaded = fate === "e";
    let reach = 1.15;
    if (isHit) reach = 1;
    else if (isStopped) reach = 0.85;
    const stray = to.radius * (isEvaded ? Math.sign(aside) * 1.2 + aside : aside * 0.3);
    const at = (share) => (
      /** @type {const} */
      [from.x + (to.x - from.x) * share * reach, from.y + (to.y + stray - from.y) * share * reach]
    );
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
  function createField({ fleets }) {
    const canvas = h("canvas", { class: "field", role: "img", "aria-label": "Both fleets in battle" });
    const pen = (
      /** @type {Pen} */
      canvas.getContext("2d")
    );
    let length = 0;
    let breadth = 0;
    let request = 0;
    let berths = [];
    let blasts = [];
    let step;
    function draw() {
      cancelAnimationFrame(request);
      if (!step || !length) return;
      const now = performance.now();
      const { before, frame, start, ms } = step;
      const flown = ms ? (now - start) / (ms * LANDING) : Infinity;
      pen.clearRect(0, 0, length, breadth);
      drawStars(pen, length, breadth);
      (flown < 1 ? before : frame).fleets.forEach(
        ({ ships }, side) => ships.forEach((ship, at) => drawShip(pen, berths[side][at], side, fleets[side].ships[at], ship))
      );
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
      [length, breadth] = width < NARROW ? [height, width] : [width, height];
      if (width < NARROW) pen.setTransform(0, density, density, 0, 0, 0);
      else pen.scale(density, density);
      pen.lineCap = "round";
      berths = formations(
        fleets.map(({ ships }) => ships.map((ship) => ship.class)),
        length,
        breadth
      );
      draw();
    }).observe(canvas);
    return {
      element: canvas,
      /** @param {Frame} frame @param {number} ms */
      show(frame, ms) {
        step = { before: step?.frame ?? frame, frame, start: performance.now(), ms };
        const { before, start } = step;
        frame.fleets.forEach(
          ({ ships }, side) => ships.forEach(([condition], ship) => {
            const isNewWreck = condition === "x" && before.fleets[side].ships[ship][0] !== "x";
            if (isNewWreck) blasts.push({ side, ship, at: start + ms * LANDING });
          })
        );
        if (!ms) blasts = [];
        draw();
      }
    };
  }
  var CONDITIONS, SHOTS, LANDING, BLAST_MS, NARROW, scatter, OUTLINES;
  var init_field = __esm({
    "games/galaxy/field.js"() {
      "use strict";
      init_dom();
      init_formation();
      init_ships();
      CONDITIONS = {
        u: ["#6fe39b", "untouched"],
        s: ["#6db6ff", "shields hit"],
        a: ["#ffd75e", "armor hit"],
        h: ["#ff7565", "hull hit"]
      };
      SHOTS = {
        railgun: { colour: "#dfe8ff", width: 1, tail: 0.06 },
        laser: { colour: "#ff7ae0", width: 1.6, tail: 0.9 },
        torpedo: { colour: "#ffab4a", width: 4, tail: 0.025 }
      };
      LANDING = 0.7;
      BLAST_MS = 650;
      NARROW = 560;
      scatter = (n) => Math.abs(Math.sin(n * 127.1) * 43758.5453) % 1;
      OUTLINES = {};
      for (const [kind, { hull: hull2, detail }] of Object.entries(SHAPES)) {
        OUTLINES[kind] = { body: new Path2D(hull2), detail: new Path2D(detail) };
      }
    }
  });

  // games/galaxy/why.js
  var why_exports = {};
  __export(why_exports, {
    figuresPanel: () => figuresPanel,
    findingsList: () => findingsList,
    findingsPanel: () => findingsPanel
  });
  function findingsList(findings) {
    const items = findings.map((finding) => h("li", {}, finding));
    return h("ul", { class: "findings" }, items);
  }
  function findingsPanel({ findings }, winner) {
    const heading = winner === void 0 ? "Why it was drawn" : "What decided it";
    const attributes = { class: "panel decided", "data-winner": winner, "aria-label": heading, tabindex: 0 };
    return h("section", attributes, h("h2", {}, heading), findingsList(findings));
  }
  function figuresPanel({ fleets }) {
    const tables = fleets.map(({ name, weapons, designs }) => [
      table(
        `${name}: where the shots went`,
        ["Weapon", ...COUNTS.map(titled)],
        weapons.map((account) => [titled(account.weapon), ...COUNTS.map((count) => account[count])])
      ),
      table(
        `${name}: what each design was worth`,
        ["Design", "Ships", "Lost", "Dealt a point", "Taken a point"],
        designs.map((worth) => [worth.design, worth.ships, worth.lost, worth.dealt_per_cost, worth.taken_per_cost])
      )
    ]);
    return h("details", { class: "panel why" }, h("summary", {}, "The figures"), tables);
  }
  var COUNTS;
  var init_why = __esm({
    "games/galaxy/why.js"() {
      "use strict";
      init_dom();
      init_widgets();
      COUNTS = ["shots", "hits", "evaded", "stopped", "at_wrecks", "damage", "overkill", "wrong_layer"];
    }
  });

  // games/galaxy.js
  var galaxy_exports = {};
  __export(galaxy_exports, {
    stage: () => stage
  });
  function fleetFigures(name, { statistics: now, surviving }) {
    const layers = LAYERS.map(
      (layer) => h(
        "div",
        {},
        h("span", {}, titled(layer)),
        h("b", {}, whole(surviving[layer])),
        bar(surviving[layer] / now[`${layer}_total`], layer)
      )
    );
    const left = `${now.ships}/${now.ships_total} ships \xB7 ${now.cost}/${now.cost_total} points`;
    return [h("div", { class: "who" }, h("h2", {}, name), h("span", {}, left)), h("div", { class: "layers" }, layers)];
  }
  function createChart(frames, names) {
    const series = SIDES.map((_, side) => frames.map(({ fleets }) => strength(fleets[side])));
    const top = Math.max(series[0][0], series[1][0]);
    const last = Math.max(1, frames.length - 1);
    const lines = series.map((values, side) => {
      const points = values.map((value, step) => `${step},${(100 - 98 * value / top).toFixed(1)}`).join(" ");
      const area = svg("polygon", { points: `0,100 ${points} ${last},100` });
      return svg("g", { class: SIDES[side] }, area, svg("polyline", { points }));
    });
    const cursor = svg("line", { y2: 100 });
    const told = series.map(
      (values, side) => `${names[side]} from ${whole(values[0])} to ${whole(values[values.length - 1])}`
    );
    const label = `Hit points through the battle: ${told.join("; ")}`;
    const plot = svg("svg", {
      viewBox: `0 0 ${last} 100`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label
    });
    const keys = SIDES.map((side) => h("span", { class: `key ${side}` }));
    return {
      element: h("figure", { class: "chart" }, h("figcaption", {}, "Strength", keys), fill(plot, lines, cursor)),
      /** @param {number} step */
      show(step) {
        set(cursor, { x1: step, x2: step });
        keys.forEach((key, side) => key.textContent = `${names[side]} ${whole(series[side][step])}`);
      }
    };
  }
  function legend() {
    const ships = Object.values(CONDITIONS).map(
      ([color, words]) => h("li", {}, set(shipPicture("destroyer"), { style: { color } }), words)
    );
    const shots = Object.entries(SHOTS).map(
      ([kind, { colour }]) => h("li", {}, h("span", { class: `shot ${kind}`, style: { background: colour } }), kind)
    );
    return h("ul", { class: "legend", "aria-label": "Legend" }, ships, shots);
  }
  function stage({ scene, frames, players, outcome }) {
    const { why } = frames[frames.length - 1];
    const names = (why ?? scene).fleets.map(({ name }) => name);
    const headings = names.map((name, side) => {
      const other = name === players[side] ? scene.fleets[side].name : players[side];
      return name.startsWith(other) ? name : `${name} (${other})`;
    });
    const field = createField(scene);
    const chart = createChart(frames, names);
    const sides = SIDES.map((side) => h("div", { class: `fleet-figures ${side}` }));
    const [findings, figures2] = why ? [findingsPanel(why, outcome?.winners[0]), figuresPanel(why)] : [];
    return {
      element: h("div", { class: "battle" }, sides[0], field.element, findings, sides[1], legend()),
      track: chart.element,
      after: figures2,
      stepMs: 220,
      show(step, ms) {
        const frame = frames[step];
        field.show(frame, ms);
        chart.show(step);
        sides.forEach((element, side) => fill(element, fleetFigures(headings[side], frame.fleets[side])));
        if (findings && figures2) findings.hidden = figures2.hidden = !frame.why;
      }
    };
  }
  var LAYERS, SIDES, strength;
  var init_galaxy = __esm({
    "games/galaxy.js"() {
      "use strict";
      init_dom();
      init_widgets();
      init_field();
      init_ships();
      init_why();
      LAYERS = ["shields", "armor", "hull"];
      SIDES = ["left", "right"];
      strength = ({ surviving }) => surviving.hull + surviving.armor + surviving.shields;
    }
  });

  // games/inertia/tiles.js
  var tiles_exports = {};
  __export(tiles_exports, {
    TILE: () => TILE,
    centre: () => centre,
    colourOf: () => colourOf,
    mapPicture: () => mapPicture,
    onto: () => onto,
    sprite: () => sprite,
    swatch: () => swatch
  });
  function colourOf(seat) {
    return PLAYER_COLOURS[seat % PLAYER_COLOURS.length];
  }
  function centre({ row, col }) {
    return [(col + 0.5) * TILE, (row + 0.5) * TILE];
  }
  function onto(cell) {
    const [x, y] = centre(cell);
    return `translate(${x}px, ${y}px)`;
  }
  function sprite(tile, cell, seat = 0) {
    const outlines = Object.entries(ART[tile]).map(([className, d]) => path(d, className));
    const isPlayer = tile === "player";
    const style = { ...cell && { transform: onto(cell) }, ...isPlayer && { color: colourOf(seat) } };
    return svg("g", { style }, outlines, isPlayer && svg("text", { class: "puck-number", y: 3.3 }, seat + 1));
  }
  function swatch(tile, seat) {
    return picture("-10 -10 20 20", "swatch", path("M-10-10h20v20h-20z", "floor"), sprite(tile, void 0, seat));
  }
  function mapPicture(tiles) {
    const [rows, cols] = [tiles.length, tiles[0].length];
    const cells = tiles.flatMap((line, row) => line.map((tile, col) => ({ tile, row, col })));
    const squares = cells.filter(({ row, col }) => (row + col) % 2).map(({ row, col }) => `M${col * TILE} ${row * TILE}`);
    let seats = 0;
    const drawn = picture(
      `0 0 ${cols * TILE} ${rows * TILE}`,
      "map",
      svg("rect", { class: "floor", width: cols * TILE, height: rows * TILE }),
      path(squares.map((corner) => `${corner}h${TILE}v${TILE}h-${TILE}z`).join(""), "floor-light"),
      cells.filter(({ tile }) => tile !== "floor").map((at) => sprite(at.tile, at, at.tile === "player" ? seats++ : 0))
    );
    drawn.style.setProperty("--rows", String(rows));
    drawn.style.setProperty("--cols", String(cols));
    return drawn;
  }
  var TILE, PLAYER_COLOURS, ART;
  var init_tiles = __esm({
    "games/inertia/tiles.js"() {
      "use strict";
      init_dom();
      TILE = 20;
      PLAYER_COLOURS = ["#ffc857", "#ff8fb8", "#9be564", "#b9a3ff", "#ff9d5c", "#f2efe6", "#7fb8ff", "#5fe0c0"];
      ART = {
        floor: {},
        wall: {
          "wall-side": "M-10-10h20v20h-20z",
          "wall-top": "M-9.4-9.4h18.8v15.4h-18.8z",
          "wall-edge": "M-9.4-9.4h18.8v1.2h-18.8z"
        },
        stop: { "stop-pad": "M0-7.5a7.5 7.5 0 1 0 .01 0z", "stop-grip": "M-2.2-2.2h4.4v4.4h-4.4z" },
        mine: {
          "mine-spikes": "M0-7.5v15M-7.5 0h15M-5.3-5.3l10.6 10.6M5.3-5.3l-10.6 10.6",
          "mine-shell": "M0-4.8a4.8 4.8 0 1 0 .01 0z",
          "mine-eye": "M0-1.6a1.6 1.6 0 1 0 .01 0z"
        },
        gem: {
          "gem-body": "M-3.5-5.5h7l3.3 4L0 7l-6.8-8.5z",
          "gem-shade": "M2.4-1.5h4.4L0 7z",
          "gem-light": "M-3.5-5.5H0l-2.4 4h-4.4zM0-5.5h3.5l-1.1 4z"
        },
        life: { heart: "M0 6.5C-10 0-6-9 0-3.5 6-9 10 0 0 6.5z" },
        player: { "puck-shadow": "M0-6.3a7.6 7.6 0 1 0 .01 0z", puck: "M0-7.6a7.6 7.6 0 1 0 .01 0z" }
      };
    }
  });

  // games/inertia/board.js
  var board_exports = {};
  __export(board_exports, {
    cellOf: () => cellOf,
    createBoard: () => createBoard,
    tilesOf: () => tilesOf
  });
  function cellOf({ row, col }) {
    return row === null || col === null ? null : { row, col };
  }
  function trail(cells, className, seat) {
    return svg("polyline", {
      points: cells.map(centre).join(" "),
      pathLength: 1,
      class: className,
      style: { color: colourOf(seat) }
    });
  }
  function tilesOf({ scene, frame }) {
    const tiles = scene.tiles.map((row) => [...row]);
    for (const { row, col } of frame.gems) tiles[row][col] = "gem";
    for (const { row, col } of frame.extra_lives) tiles[row][col] = "life";
    for (const cell of frame.players.map(cellOf)) if (cell) tiles[cell.row][cell.col] = "player";
    return tiles;
  }
  function inWords(scene, frame) {
    const rows = tilesOf({ scene, frame });
    frame.players.map(cellOf).forEach((cell, seat) => {
      if (cell) rows[cell.row][cell.col] = `player ${seat + 1}`;
    });
    return rows.map((words, row) => h("li", {}, `Row ${row + 1}: ${words.join(", ")}.`));
  }
  function createBoard(scene) {
    const pickupLayer = svg("g");
    const puckLayer = svg("g");
    const effects = svg("g");
    const overlay = svg("g");
    const map = mapPicture(scene.tiles);
    map.append(pickupLayer, effects, puckLayer, overlay);
    const words = h("ul");
    const reading = h("details", { class: "reading" }, h("summary", {}, "The board in words"), words);
    const element = h("div", { class: "inertia-board" }, map, reading);
    const pickups = /* @__PURE__ */ new Map();
    const pucks = [];
    let shown;
    const read = () => shown && reading.open && fill(words, inWords(scene, shown));
    reading.addEventListener("toggle", read);
    function flash(shape, keyframes, timing) {
      effects.append(shape);
      shape.animate(keyframes, { fill: "both", ...timing }).onfinish = () => shape.remove();
    }
    function addPickup(tile, cell) {
      if (!pickups.has(keyOf(cell))) pickups.set(keyOf(cell), pickupLayer.appendChild(sprite(tile, cell)));
    }
    function place(frame) {
      const wanted = new Set([...frame.gems, ...frame.extra_lives].map(keyOf));
      for (const [key, drawn] of pickups) {
        if (wanted.has(key)) continue;
        pickups.delete(key);
        drawn.remove();
      }
      for (const cell of frame.gems) addPickup("gem", cell);
      for (const cell of frame.extra_lives) addPickup("life", cell);
      frame.players.map(cellOf).forEach((cell, seat) => {
        pucks[seat] ??= puckLayer.appendChild(sprite("player", void 0, seat));
        pucks[seat].style.opacity = cell ? "1" : "0";
        if (cell) pucks[seat].style.transform = onto(cell);
      });
    }
    function slide({ seat, outcome, path: path2, pickups: taken }, longestMs) {
      const start = onto(path2[0]);
      const end = onto(path2[path2.length - 1]);
      const duration = Math.min(longestMs, 60 + MS_PER_CELL * (path2.length - 1));
      const puck = pucks[seat];
      for (const earlier of puck.getAnimations()) earlier.cancel();
      const wake = { strokeDashoffset: [1, 0, 0], opacity: [0.5, 0.4, 0], offset: [0, 0.5, 1] };
      flash(trail(path2, "wake", seat), wake, { duration: duration * 2 });
      if (outcome === "dead" || outcome === "out") {
        const steps = { transform: [start, end, end, start, start], opacity: [1, 1, 0, 0, Number(outcome === "dead")] };
        puck.animate({ ...steps, offset: [0, 0.4, 0.45, 0.75, 1] }, duration * 2.5);
        const grows = [0, 1, 1.6].map((scale, at) => ({ transform: `${end} scale(${scale})`, opacity: at < 2 ? 1 : 0 }));
        flash(svg("circle", { class: "blast", r: 14 }), grows, { delay: duration, duration: 420 });
        return;
      }
      puck.animate({ transform: [start, end] }, duration);
      if (outcome !== "alive") return;
      for (const pickup of taken) {
        const delay = duration * path2.findIndex((cell) => keyOf(cell) === keyOf(pickup)) / path2.length;
        const rises = [{ opacity: 1 }, { transform: `${onto(pickup)} translateY(-12px) scale(1.6)`, opacity: 0 }];
        flash(sprite(pickup.tile, pickup), rises, { delay, duration: 320 });
      }
    }
    return {
      element,
      map,
      /** The board in words. */
      reading,
      /** A layer over the pieces, for hints. */
      overlay,
      /** @param {Frame} frame @param {number} longestMs How long its slide may take; 0 for no motion. */
      show(frame, longestMs) {
        shown = frame;
        place(frame);
        read();
        const moved = frame.last_move;
        const hasSlid = moved && moved.path.length > 1;
        if (!longestMs || isStill()) fill(effects, hasSlid && trail(moved.path, "wake kept", moved.seat));
        else {
          effects.querySelector(".kept")?.remove();
          if (hasSlid) slide(moved, longestMs);
        }
      }
    };
  }
  var MS_PER_CELL, keyOf;
  var init_board = __esm({
    "games/inertia/board.js"() {
      "use strict";
      init_dom();
      init_tiles();
      MS_PER_CELL = 55;
      keyOf = ({ row, col }) => `${row},${col}`;
    }
  });

  // games/inertia.js
  var inertia_exports = {};
  __export(inertia_exports, {
    playerCard: () => playerCard,
    stage: () => stage2
  });
  function playerCard(scene, seat) {
    const name = h("h2");
    const status = h("span", { class: "badge" });
    const numbers = h("div");
    const heading = h("div", { class: "who" }, swatch("player", seat), name, status);
    const style = { "--accent": colourOf(seat) };
    const element = h(
      "section",
      { class: "panel player-card", style, "aria-label": `Player ${seat + 1}` },
      heading,
      numbers
    );
    return {
      element,
      /** @param {Panel} panel @param {string} player @param {string} [par] */
      show({ status: word, score, gems, lives, moves, undos, deaths }, player, par) {
        name.textContent = player;
        status.textContent = element.dataset.status = word;
        const counts = { Moves: moves, Par: par, Undos: scene.is_solo ? undos : void 0, Deaths: deaths };
        fill(numbers, figures({ Score: score, Gems: gems, Lives: lives ?? "\u221E", ...counts }));
      }
    };
  }
  function stage2({ scene, frames, players }) {
    const board = createBoard(scene);
    const cards = players.map((_, seat) => playerCard(scene, seat));
    const side = h(
      "div",
      { class: "player-cards" },
      cards.map((card) => card.element)
    );
    return {
      element: h("div", { class: "inertia-table" }, board.element, side),
      stepMs: Math.max(200, 520 / players.length),
      show(step, ms) {
        board.show(frames[step], ms);
        cards.forEach((card, seat) => card.show(frames[step].players[seat], players[seat]));
      }
    };
  }
  var init_inertia = __esm({
    "games/inertia.js"() {
      "use strict";
      init_dom();
      init_widgets();
      init_board();
      init_tiles();
    }
  });

  // games/subs/zone.js
  var zone_exports = {};
  __export(zone_exports, {
    createZone: () => createZone,
    hull: () => hull,
    liesDown: () => liesDown,
    sample: () => sample,
    shade: () => shade
  });
  function hull(length, isDown = false) {
    const long = length * 20;
    const turrets = Array.from({ length }, (_, cell) => `M${cell * 20 + 7} 7.5h4.5v5h-4.5zm4.5 2.5h4`).join("");
    const outlines = length === 1 ? [path("M3.5 12Q5 9 8 9V6h4v3h3a3 3 0 0 1 0 6H8q-3 0-4.5-3l-2 2.5v-5z", "plating"), path("M10 6V3.5h2", "deck")] : [
      path(`M5 3.5H${long - 14}q9 1 12.5 6.5q-3.5 5.5-12.5 6.5H5q-3 0-3-6.5t3-6.5z`, "plating"),
      path(turrets, "deck")
    ];
    if (isDown) for (const outline of outlines) outline.setAttribute("transform", "matrix(0 1 1 0 0 0)");
    const drawn = picture(isDown ? `0 0 20 ${long}` : `0 0 ${long} 20`, "hull", outlines);
    return set(drawn, { style: { "--across": isDown ? 1 : length, "--down": isDown ? length : 1 } });
  }
  function mark(symbol) {
    const [name, outline] = MARKS[symbol] ?? MARKS["~"];
    return picture("0 0 20 20", `mark ${name}`, path(outline));
  }
  function number(steps, isFaded) {
    return picture("0 0 20 20", `mark distance${isFaded ? " faded" : ""}`, svg("text", { x: 10, y: 14.5 }, steps));
  }
  function distanceInWords({ steps, accounted_for }) {
    return `miss, ${counted(steps, "step")}${accounted_for ? " from a sunk submarine" : ""}`;
  }
  function sample(symbol, hasLongShips) {
    if (/\d/.test(symbol)) return number(symbol);
    return symbol === "@" ? hull(hasLongShips ? 2 : 1) : mark(symbol);
  }
  function liesDown({ cells }) {
    return cells.length > 1 && cells[0][0] === cells[1][0];
  }
  function muster(fleet, afloat) {
    const left = afloat.map((ship) => ship.name);
    return fleet.map(({ name, length }) => {
      const isAfloat = left.includes(name);
      if (isAfloat) left.splice(left.indexOf(name), 1);
      const label = `${name}, ${isAfloat ? "afloat" : "sunk"}`;
      return h("span", { role: "img", "aria-label": label, title: label, class: isAfloat ? null : "lost" }, hull(length));
    });
  }
  function createZone({ size, columns, fleet, legend: legend3 }) {
    const meanings = new Map(legend3.map(({ symbol, meaning }) => [symbol, meaning]));
    const cells = /* @__PURE__ */ new Map();
    const rows = Array.from({ length: size.height }, (_, row) => {
      const line = columns.map((column) => {
        const cell = h("td", { "data-cell": `${column}${row + 1}` });
        cells.set(`${column}${row + 1}`, cell);
        return cell;
      });
      return h("tr", {}, h("th", { scope: "row" }, row + 1), line);
    });
    const letters = h(
      "tr",
      {},
      h("td", { class: "corner" }),
      columns.map((column) => h("th", { scope: "col" }, column))
    );
    const grid = h("table", {}, h("thead", {}, letters), h("tbody", {}, rows));
    const title = h("h2");
    const count = h("span");
    const ships = h("div", { class: "muster" });
    const plot = h("div", { class: "plot", tabindex: 0 }, grid);
    const style = { "--cols": size.width, "--rows": size.height };
    const element = h("section", { class: "zone", style }, h("div", { class: "zone-head" }, title, count), plot, ships);
    return {
      element,
      plot,
      grid,
      cells,
      /**
       * @param {Omit<Zone, "accuracy">} zone
       * @param {string} name
       * @param {number} ms How long a new shot takes to land; 0 for no motion.
       */
      show(zone, name, ms) {
        title.textContent = grid.ariaLabel = name;
        count.textContent = `${zone.afloat.length} of ${fleet.length} afloat`;
        fill(ships, muster(fleet, zone.afloat));
        const bows = new Map(zone.ships.map((ship) => [ship.cells[0], ship]));
        const distances = new Map(zone.distances.map((distance) => [distance.cell, distance]));
        const symbols = zone.rows.join("");
        [...cells].forEach(([id, cell], at) => {
          const symbol = symbols[at];
          const bow = bows.get(id);
          const distance = distances.get(id);
          const isLatest = zone.latest.includes(id);
          const drawn = JSON.stringify([symbol, bow, distance]);
          cell.classList.toggle("latest", isLatest);
          if (cell.dataset.drawn === drawn) return;
          const isNew = isLatest && cell.dataset.symbol !== symbol;
          set(cell, { "data-drawn": drawn, "data-symbol": symbol });
          const ship = bow && set(hull(bow.cells.length, liesDown(bow)), { "data-sunk": bow.sunk });
          const sign = distance ? number(distance.steps, distance.accounted_for) : mark(symbol);
          const meaning = distance ? distanceInWords(distance) : meanings.get(symbol);
          fill(cell, ship, sign, h("span", { class: "unseen" }, `${id} ${meaning}`));
          if (isNew && ms && !isStill()) land(cell, sign, ms);
        });
      }
    };
  }
  function shade({ cells }, figures2) {
    const shades = figures2?.shades.flat();
    const chances = figures2?.chances.flat();
    [...cells].forEach(([name, cell], at) => {
      const chance = chances?.[at] ? percent(chances[at]) : null;
      set(cell, { "data-shade": shades?.[at] || null, "data-chance": chance, "data-best": name === figures2?.best });
    });
  }
  function land(cell, sign, ms) {
    const ring = cell.appendChild(h("span", { class: "ring" }));
    const closes = { scale: [3, 0.5, 2.2], opacity: [0, 1, 0], offset: [0, 0.45, 1] };
    ring.animate(closes, { duration: ms, easing: "ease-out" }).onfinish = () => ring.remove();
    sign.animate({ scale: [0, 0, 1.5, 1], offset: [0, 0.3, 0.6, 1] }, ms);
  }
  var MARKS;
  var init_zone = __esm({
    "games/subs/zone.js"() {
      "use strict";
      init_dom();
      init_widgets();
      MARKS = {
        "~": ["water", "M6 10.5q2-2 4 0t4 0"],
        "@": ["ship", ""],
        ".": ["miss", "M10 5.5a4.5 4.5 0 1 0 .01 0zM10 9.4a.6.6 0 1 0 .01 0z"],
        "*": ["hit", "M10 2l1.8 4.6L16.5 4l-2 4.8L19 11l-4.8 1 1.3 5-4.3-3L8 18.5 7.4 13.3 2 14l3.8-3.7L2.5 6l5 .9z"],
        X: ["sunk", "M4.5 4.5l11 11M15.5 4.5l-11 11"],
        "-": ["clear", "M7 10h6"],
        "?": ["called", "M10 5a5 5 0 1 0 .01 0zM10 2v5M10 13v5M2 10h5M13 10h5"]
      };
    }
  });

  // games/subs.js
  var subs_exports = {};
  __export(subs_exports, {
    createScreen: () => createScreen,
    legend: () => legend2,
    stage: () => stage3
  });
  function legend2(scene) {
    const entries = scene.legend.map(
      ({ shown, meaning }) => h("li", {}, sample(shown, scene.fleet[0].length > 1), meaning)
    );
    return h("ul", { class: "legend", "aria-label": "Legend" }, entries);
  }
  function createScreen(scene) {
    const near = createZone(scene);
    const far = createZone(scene);
    const turn = h("span", { class: "turn" });
    const reports = h("div", { class: "reports" });
    const status = h("p", { class: "status" });
    const zones = h("div", { class: "zones" }, near.element, far.element);
    const element = h("div", { class: "war-room" }, h("div", { class: "wire" }, turn, status), zones, reports);
    return {
      element,
      near,
      far,
      /** @param {Frame} frame @param {string[]} players @param {number} ms */
      show(frame, players, ms) {
        const first = frame.you ?? 0;
        element.dataset.phase = frame.phase;
        const numbered = players.map((name, seat) => `Player ${seat + 1}: ${name}`);
        const names = frame.you === null ? numbered : ["Your waters", `Enemy: ${players[1 - first]}`];
        near.show(frame.zones[first], names[0], ms);
        far.show(frame.zones[1 - first], names[1], ms);
        turn.textContent = frame.turn ? `Turn ${frame.turn}` : "Placing";
        status.textContent = frame.status.text;
        status.dataset.tone = frame.status.tone;
        fill(
          reports,
          frame.reports.map(({ text, tone }) => h("p", { "data-tone": tone }, text))
        );
      }
    };
  }
  function stage3({ scene, frames, players }) {
    const screen = createScreen(scene);
    screen.element.append(legend2(scene));
    return { element: screen.element, stepMs: 650, show: (step, ms) => screen.show(frames[step], players, ms) };
  }
  var init_subs = __esm({
    "games/subs.js"() {
      "use strict";
      init_dom();
      init_zone();
    }
  });

  // standalone.js
  init_dom();

  // player.js
  init_dom();
  init_widgets();

  // import("./games/**/*.js") in player.js
  var globImport_games_js = __glob({
    "./games/galaxy.js": () => Promise.resolve().then(() => (init_galaxy(), galaxy_exports)),
    "./games/galaxy/field.js": () => Promise.resolve().then(() => (init_field(), field_exports)),
    "./games/galaxy/formation.js": () => Promise.resolve().then(() => (init_formation(), formation_exports)),
    "./games/galaxy/ships.js": () => Promise.resolve().then(() => (init_ships(), ships_exports)),
    "./games/galaxy/why.js": () => Promise.resolve().then(() => (init_why(), why_exports)),
    "./games/inertia.js": () => Promise.resolve().then(() => (init_inertia(), inertia_exports)),
    "./games/inertia/board.js": () => Promise.resolve().then(() => (init_board(), board_exports)),
    "./games/inertia/tiles.js": () => Promise.resolve().then(() => (init_tiles(), tiles_exports)),
    "./games/subs.js": () => Promise.resolve().then(() => (init_subs(), subs_exports)),
    "./games/subs/zone.js": () => Promise.resolve().then(() => (init_zone(), zone_exports))
  });

  // player.js
  var SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2, 4, 8, 16, 32];
  var SHORTEST_STEP_MS = 30;
  async function stageOf(film) {
    try {
      return (await globImport_games_js(`./games/${encodeURIComponent(film.game)}.js`)).stage(film);
    } catch (error) {
      console.warn(`${film.game} has no drawing, so it is shown by its captions`, error);
      return { element: h("h2", {}, film.players.join(" \xB7 ")), show() {
      }, stepMs: 1200 };
    }
  }
  function faultList({ faults, players }) {
    const told = faults.map(
      ({ seat, step, kind }) => h("li", {}, `${players[seat]} had a fault at step ${step}: ${kind}.`)
    );
    return told.length > 0 && h("ul", { class: "faults" }, told);
  }
  async function filmPlayer(film, signal) {
    const stage4 = await stageOf(film);
    const last = film.frames.length - 1;
    let step = 0;
    let timer = 0;
    const caption = h("p", { class: "caption" });
    const counter = h("span", { class: "counter" });
    const timeLine = h("input", { type: "range", max: last, "aria-label": "Time line" });
    const speed = h(
      "select",
      { "aria-label": "Speed" },
      SPEEDS.map((x) => h("option", { selected: x === 1 }, `${x}\xD7`))
    );
    const toggle = iconButton("play", "Play", () => timer ? pause() : play(), { class: "square primary" });
    timeLine.addEventListener("input", () => seek(timeLine.valueAsNumber));
    function show(to, ms) {
      const before = step;
      step = Math.max(0, Math.min(last, to));
      stage4.show(step, step > before && !isStill() ? ms : 0);
      caption.textContent = film.captions?.[step] ?? film.frames[step].caption ?? "";
      counter.textContent = `${step} / ${last}`;
      timeLine.valueAsNumber = step;
    }
    function mark2(isPlaying) {
      const label = isPlaying ? "Pause" : "Play";
      fill(set(toggle, { "aria-label": label, title: label }), icon(isPlaying ? "pause" : "play"));
      set(caption, { "aria-live": isPlaying ? "off" : "polite" });
    }
    function pause() {
      clearTimeout(timer);
      timer = 0;
      mark2(false);
    }
    function advance() {
      const ms = stage4.stepMs / SPEEDS[speed.selectedIndex];
      const stride = Math.ceil(SHORTEST_STEP_MS / ms);
      if (step + stride >= last) pause();
      else timer = setTimeout(advance, ms * stride);
      show(step + stride, ms * stride);
    }
    function play() {
      if (step === last) show(0, 0);
      mark2(true);
      timer = setTimeout(advance, 400);
    }
    function seek(to) {
      pause();
      show(to, to === step + 1 ? Math.max(stage4.stepMs, 400) : 0);
    }
    const keys = {
      " ": () => toggle.click(),
      ArrowLeft: () => seek(step - 1),
      ArrowRight: () => seek(step + 1),
      Home: () => seek(0),
      End: () => seek(last),
      ...Object.fromEntries(SPEEDS.map((_, digit) => [digit, () => speed.selectedIndex = digit]))
    };
    function onKey(event) {
      const own = event.key === " " ? "button, summary" : ".scroll";
      if (!isGameKey(event) || !keys[event.key] || /** @type {Element} */
      event.target.closest(own)) return;
      event.preventDefault();
      keys[event.key]();
    }
    document.addEventListener("keydown", onKey, { signal });
    signal.addEventListener("abort", pause);
    const buttons = [
      iconButton("first", "Go to the start", keys.Home),
      iconButton("back", "Step back", keys.ArrowLeft),
      toggle,
      iconButton("forward", "Step forward", keys.ArrowRight),
      iconButton("last", "Go to the end", keys.End)
    ];
    const transport = h("div", { class: "transport" }, counter, h("div", { class: "row" }, buttons), speed);
    show(0, 0);
    if (isStill() || signal.aborted) pause();
    else play();
    return h(
      "section",
      { class: "player", "data-game": film.game, "aria-label": "Replay" },
      stage4.element,
      h("div", { class: "deck panel" }, caption, stage4.track, timeLine, transport),
      faultList(film),
      stage4.after
    );
  }

  // standalone.js
  var root = document.getElementById("replay");
  var playing = new AbortController();
  function loadNamedFilm(root2) {
    const name = location.hash.slice(1);
    const onerror = () => fill(root2, h("p", { class: "panel", role: "alert" }, "There is no such replay here."));
    playing.abort();
    if (/^[\w-]+$/.test(name)) document.head.append(h("script", { src: `${root2.dataset.films}${name}.js`, onerror }));
    else onerror();
  }
  if (root) {
    document.addEventListener("wardroom-film", async (event) => {
      playing.abort();
      playing = new AbortController();
      fill(root, await filmPlayer(
        /** @type {CustomEvent} */
        event.detail,
        playing.signal
      ));
    });
    if (root.dataset.films !== void 0) {
      addEventListener("hashchange", () => loadNamedFilm(root));
      loadNamedFilm(root);
    }
  }
})();
