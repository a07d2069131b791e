// @ts-check
"use strict";

/**
 * @typedef {{id: number, title: string, meaning: string, color: string}} Cause
 * @typedef {{cause: number, pixels: number, x: number, y: number,
 *            what: string, why: string, fix: string}} Finding
 * @typedef {{pixels: number, byCause: number[], map: string, findings: Finding[],
 *            pairs: number[], runs: number[]}} Errors  See report.c for the last two.
 * @typedef {{title: string, picture: string, fragments: number, times: string[],
 *            errors: Errors | null}} Backend
 * @typedef {{title: string, caption: string, command: string, viewOptions: string, version: string,
 *            width: number, height: number, covered: number, causes: Cause[], backends: Backend[],
 *            refusals: {title: string, reason: string}[], names: Record<number, string>}} ReportData
 * @typedef {{x: number, y: number}} Point
 */

const MAX_ZOOM = 64;
const FINDING_ZOOM = 4;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {ReportData} */
const report = JSON.parse(byId("data").textContent ?? "");
const choosers = /** @type {HTMLSelectElement[]} */ ([byId("left"), byId("right")]);
const wipe = /** @type {HTMLInputElement} */ (byId("wipe"));
const panes = [byId("pictures"), byId("maps")];

/**
 * All panes share this viewport. `corner` is the point of the picture at their top left.
 * @type {{zoom: number, corner: Point, pointer: Point | null}}
 */
const viewport = {zoom: 1, corner: {x: 0, y: 0}, pointer: null};

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(count: number) => string} */
const countText = (count) => count.toLocaleString("en-US");
/** @type {(side: number) => Backend} */
const chosen = (side) => report.backends[choosers[side].selectedIndex];

/**
 * Strings become text nodes, so no name from a scene is ever read as markup.
 * @param {string} tag  With a class after a dot, if it has one.
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function make(tag, ...children) {
  const [name, className] = tag.split(".");
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @type {(id: number) => HTMLElement} */
function causeLabel(id) {
  const cause = /** @type {Cause} */ (report.causes.find((known) => known.id === id));
  const swatch = make("span.swatch");
  swatch.style.background = cause.color;
  return make("span.cause", swatch, cause.title);
}

// What is under the pointer

/** @type {(errors: Errors, pixel: Point) => number[] | null} */
function mistakeAt({runs, pairs}, pixel) {
  let at = 0;
  for (let rest = pixel.y * report.width + pixel.x; rest >= runs[at]; at += 2) rest -= runs[at];
  const pair = runs[at + 1];
  return pair ? pairs.slice(3 * pair - 3, 3 * pair) : null;
}

/** @type {(backend: Backend, pixel: Point) => HTMLElement} */
function describePixel({title, errors}, pixel) {
  const mistake = errors && mistakeAt(errors, pixel);
  if (!mistake) return make("div", `${title}: ${errors ? "right" : "not judged"}`);
  const [shown, expected, cause] = mistake;
  const details = shown === expected ? "where it is not" : `over ${report.names[expected]}`;
  return make("div", `${title}: `, causeLabel(cause),
              `; it shows ${report.names[shown]} ${details}`);
}

/** @returns {void} */
function showReadout() {
  const pixel = viewport.pointer;
  if (!pixel) {
    byId("readout").replaceChildren("Point at a pixel to see its cause.");
    return;
  }
  const backends = [...new Set([chosen(0), chosen(1)])];
  byId("readout").replaceChildren(make("strong", `Pixel ${pixel.x},${pixel.y}`),
                                  ...backends.map((backend) => describePixel(backend, pixel)));
}

// The viewport

/** @type {(marker: HTMLElement) => void} */
function placePointer(marker) {
  marker.hidden = !viewport.pointer;
  if (!viewport.pointer) return;
  const across = 100 * viewport.zoom / report.width, down = 100 * viewport.zoom / report.height;
  marker.style.left = `${(viewport.pointer.x + 0.5 - viewport.corner.x) * across}%`;
  marker.style.top = `${(viewport.pointer.y + 0.5 - viewport.corner.y) * down}%`;
  marker.style.width = `${across}%`;
  marker.style.height = `${down}%`;
}

/** @returns {void} */
function showLens() {
  const {zoom, corner} = viewport;
  corner.x = clamp(corner.x, 0, report.width * (1 - 1 / zoom));
  corner.y = clamp(corner.y, 0, report.height * (1 - 1 / zoom));
  const shift = `${-100 * corner.x / report.width}%, ${-100 * corner.y / report.height}%`;
  for (const pane of panes) {
    pane.style.setProperty("--viewport", `scale(${zoom}) translate(${shift})`);
    pane.style.setProperty("--wipe", `${wipe.value}%`);
    pane.classList.toggle("zoomed", zoom * pane.clientWidth >= 2 * report.width);
    placePointer(/** @type {HTMLElement} */ (pane.querySelector(".pointer")));
  }
  byId("zoom").textContent = `${Number(zoom.toFixed(1))}×`;
  showReadout();
}

/** @type {() => Point} */
const middle = () => ({x: viewport.corner.x + report.width / viewport.zoom / 2,
                       y: viewport.corner.y + report.height / viewport.zoom / 2});

/** @type {(pixel: Point) => void} */
function centerOn(pixel) {
  viewport.corner = {x: pixel.x + 0.5 - report.width / viewport.zoom / 2,
                 y: pixel.y + 0.5 - report.height / viewport.zoom / 2};
}

/** @type {(factor: number, fixed: Point) => void} */
function zoomAbout(factor, fixed) {
  const zoom = clamp(viewport.zoom * factor, 1, MAX_ZOOM), shrink = viewport.zoom / zoom;
  viewport.corner = {x: fixed.x - (fixed.x - viewport.corner.x) * shrink,
                 y: fixed.y - (fixed.y - viewport.corner.y) * shrink};
  viewport.zoom = zoom;
}

/** @type {(factor: number) => void} */
function zoomBy(factor) {
  const pixel = viewport.pointer;
  zoomAbout(factor, pixel && isInView(pixel) ? {x: pixel.x + 0.5, y: pixel.y + 0.5} : middle());
}

/** @type {(pixel: Point) => boolean} */
const isInView = ({x, y}) => Math.abs(x + 0.5 - middle().x) < report.width / viewport.zoom / 2 &&
                             Math.abs(y + 0.5 - middle().y) < report.height / viewport.zoom / 2;

/** @type {(point: Point) => Point} */
const pixelAt = ({x, y}) => ({x: clamp(Math.floor(x), 0, report.width - 1),
                              y: clamp(Math.floor(y), 0, report.height - 1)});

/** @type {(across: number, down: number) => void} */
function movePointer(across, down) {
  const from = viewport.pointer ?? middle();
  viewport.pointer = pixelAt({x: from.x + across, y: from.y + down});
  if (!isInView(viewport.pointer)) centerOn(viewport.pointer);
}

// Mouse, touch and keys

/** @type {Record<string, (step: number) => void>} */
const keyActions = {
  "ArrowLeft": (step) => movePointer(-step, 0),
  "ArrowRight": (step) => movePointer(step, 0),
  "ArrowUp": (step) => movePointer(0, -step),
  "ArrowDown": (step) => movePointer(0, step),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(1 / 2),
  "0": () => zoomBy(0),
  "[": () => wipe.stepDown(5),
  "]": () => wipe.stepUp(5),
};

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  const browserShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
  if (!Object.hasOwn(keyActions, event.key) || browserShortcut) return;
  event.preventDefault();
  keyActions[event.key](event.shiftKey ? 10 : 1);
  showLens();
}

/** @type {(pane: HTMLElement, event: MouseEvent) => Point} */
function shareOf(pane, event) {
  const box = pane.getBoundingClientRect();
  return {x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height};
}

/** @type {(share: Point) => Point} */
const pointAt = (share) => ({x: viewport.corner.x + share.x * report.width / viewport.zoom,
                             y: viewport.corner.y + share.y * report.height / viewport.zoom});

/** @type {(pane: HTMLElement) => void} */
function listenTo(pane) {
  /** @type {Point | "divider" | null} */
  let held = null;
  /** @type {(event: PointerEvent) => void} */
  const follow = (event) => {
    const share = shareOf(pane, event), point = pointAt(share);
    if (held === "divider")
      wipe.valueAsNumber = 100 * share.x;
    else if (held)
      viewport.corner = {x: viewport.corner.x + held.x - point.x,
                         y: viewport.corner.y + held.y - point.y};
    viewport.pointer = pixelAt(pointAt(share));
    showLens();
  };
  pane.addEventListener("pointerdown", (event) => {
    const onDivider = event.target === pane.querySelector(".divider");
    held = onDivider ? "divider" : pointAt(shareOf(pane, event));
    pane.setPointerCapture(event.pointerId);
    follow(event);
  });
  pane.addEventListener("pointermove", follow);
  pane.addEventListener("lostpointercapture", () => { held = null; });
  pane.addEventListener("keydown", onKey);
  pane.addEventListener("wheel", (event) => {
    if (viewport.zoom === 1 && event.deltaY > 0) return; // the page scrolls instead
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    zoomAbout(2 ** (-pixels / 250), pointAt(shareOf(pane, event)));
    showLens();
  }, {passive: false});
}

/** @returns {void} */
function showChoices() {
  for (const pane of panes)
    pane.querySelectorAll(".side").forEach((side, index) => {
      const {title, picture, errors} = chosen(index);
      const isMap = pane.id === "maps";
      const [image, tag] = side.children;
      image.setAttribute("src", isMap && errors ? errors.map : picture);
      tag.textContent = !isMap ? title
                      : `${title}: ${errors ? `${countText(errors.pixels)} wrong` : "not judged"}`;
    });
  showLens();
}

// The tables

/** @type {(part: number, whole: number) => string} */
function shareText(part, whole) {
  const percent = 100 * part / whole;
  return part === 0 ? "0%" : percent < 0.01 ? "<0.01%" : `${Number(percent.toPrecision(3))}%`;
}

/** @type {(headings: (Node | string)[]) => HTMLElement} */
const tableHead = (headings) =>
  make("thead", make("tr", ...headings.map((heading) => make("th", heading))));

/** @type {(backend: Backend) => HTMLElement} */
function countsRow({title, errors, fragments, times}) {
  const cells = [
    errors ? countText(errors.pixels) : "–",
    errors ? shareText(errors.pixels, report.covered) : "–",
    ...report.causes.map(({id}) => errors ? countText(errors.byCause[id]) : "–"),
    countText(fragments),
    ...times,
  ];
  return make("tr", make("th", title), ...cells.map((cell) => make("td", cell)));
}

/** @returns {void} */
function showCounts() {
  const headings = ["back end", "wrong pixels", "share", ...report.causes.map(({id}) => causeLabel(id)),
                    "fragments", ...(report.backends[0].times.length ? ["build", "frame"] : [])];
  byId("counts").append(tableHead(headings), make("tbody", ...report.backends.map(countsRow)));
  byId("covered").textContent =
    `${countText(report.covered)} of ${report.width}×${report.height} pixels are covered. ` +
    "One is wrong when the face shown at its centre is not the nearest there.";
  for (const {title, reason} of report.refusals)
    byId("findings").append(make("p", `${title} could not draw this scene: ${reason}`));
}

/** @type {(finding: Finding, backend: number) => HTMLElement} */
function findingRow(finding, backend) {
  const button = make("button", `Show ${finding.x},${finding.y}`);
  button.addEventListener("click", () => {
    if (choosers[1].selectedIndex === backend) choosers[1].selectedIndex = choosers[0].selectedIndex;
    choosers[0].selectedIndex = backend;
    wipe.value = "100";
    viewport.zoom = FINDING_ZOOM;
    viewport.pointer = {x: finding.x, y: finding.y};
    centerOn(finding);
    showChoices();
    panes[0].focus();
  });
  const details = [make("p", finding.what), make("p.why", finding.why), make("p", finding.fix)];
  return make("tr", make("td", countText(finding.pixels)), make("td", causeLabel(finding.cause)),
              make("td", ...details), make("td", button));
}

/** @type {(backend: Backend, index: number) => void} */
function showFindings({title, errors}, index) {
  if (!errors?.findings.length) return;
  const rows = errors.findings.map((finding) => findingRow(finding, index));
  const head = tableHead(["pixels", "cause", "what, why, and what would fix it", "where"]);
  byId("findings").append(make("h2", `${title}: the worst mistakes`),
                          make("div.scrolls", make("table", head, make("tbody", ...rows))));
}

/** @returns {void} */
function start() {
  document.title = `${report.title} – zpaint`;
  const texts = {"title": report.title, "caption": report.caption, "command": report.command,
                 "view-options": report.viewOptions, "version": `zpaint ${report.version}`};
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  byId("legend").append(...report.causes.map(({id, meaning}) => make("li", causeLabel(id), `: ${meaning}`)));
  showCounts();
  report.backends.forEach(showFindings);

  for (const chooser of choosers) {
    chooser.append(...report.backends.map(({title}) => make("option", title)));
    chooser.addEventListener("change", showChoices);
  }
  choosers[1].selectedIndex = report.backends.length - 1;
  for (const pane of panes) {
    pane.append(/** @type {HTMLTemplateElement} */ (byId("pane-parts")).content.cloneNode(true));
    pane.style.setProperty("--aspect", `${report.width / report.height}`);
    listenTo(pane);
  }
  wipe.addEventListener("input", showLens);
  for (const [id, factor] of Object.entries({"zoom-in": 2, "zoom-out": 1 / 2, "reset": 0}))
    byId(id).addEventListener("click", () => { zoomBy(factor); showLens(); });
  showChoices();
}

start();
