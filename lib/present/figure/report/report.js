// What the reader has chosen, and showing it in the panes.
"use strict";
/* global report, byId, clamp, countText, make, swatch, causeLabel, wrongRuns,
   pictureView, shareAt, middle, isInView, centerOn, zoomAbout, pixelAt, followPointers,
   columnPastErrors, centerOfBox, findMistake, frameMistake, drawOutlines,
   showCounts, showFindings, pixelsText, sentencesOf */

const choosers = /** @type {HTMLSelectElement[]} */ ([byId("left"), byId("right")]);
const layout = /** @type {HTMLSelectElement} */ (byId("layout"));
const wipe = /** @type {HTMLInputElement} */ (byId("wipe"));
const panes = [byId("pictures"), byId("maps")];

/**
 * A pixel or a mistake of the left back end stays chosen until something else is.
 * @type {{hovered: Point | null, pixel: Point | null, mistake: {index: number, center: Point} | null}}
 */
const subject = {hovered: null, pixel: null, mistake: null};

/** @type {(side: number) => Backend} */
const chosen = (side) => report.backends[choosers[side].selectedIndex];
/** @type {(pixel: Point) => Point} */
const centerOf = ({x, y}) => ({x: x + 0.5, y: y + 0.5});
/** @type {(pane: HTMLElement, selector: string) => HTMLElement} */
const partOf = (pane, selector) => /** @type {HTMLElement} */ (pane.querySelector(selector));

// What is at a pixel

/** @type {(errors: Errors, pixel: Point) => number[] | null} */
function mistakeAt(errors, {x, y}) {
  const at = y * report.width + x;
  for (const {start, end, pair} of wrongRuns(errors))
    if (at < end) return at < start ? null : errors.pairs.slice(3 * pair, 3 * pair + 3);
  return null;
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
  const pixel = subject.hovered ?? subject.pixel;
  if (!pixel) {
    byId("readout").replaceChildren("Point at a pixel, or tap it, to see its cause.");
    return;
  }
  const backends = [...new Set([chosen(0), chosen(1)])];
  byId("readout").replaceChildren(make("strong", `Pixel ${pixel.x},${pixel.y}`),
                                  ...backends.map((backend) => describePixel(backend, pixel)));
}

// The panes

/** @type {(marker: HTMLElement) => void} */
function placePointer(marker) {
  marker.hidden = !subject.pixel;
  if (!subject.pixel) return;
  const {x, y} = shareAt(centerOf(subject.pixel));
  marker.style.left = `${100 * x}%`;
  marker.style.top = `${100 * y}%`;
  marker.style.width = `${100 * pictureView.zoom / report.width}%`;
  marker.style.height = `${100 * pictureView.zoom / report.height}%`;
}

/** @returns {void} */
function showViewport() {
  const {zoom, corner} = pictureView;
  const area = [corner.x, corner.y, report.width / zoom, report.height / zoom];
  const shift = `${-100 * corner.x / report.width}%, ${-100 * corner.y / report.height}%`;
  for (const pane of panes) {
    pane.style.setProperty("--viewport", `scale(${zoom}) translate(${shift})`);
    pane.style.setProperty("--wipe", `${wipe.value}%`);
    pane.classList.toggle("zoomed", zoom > 1 && zoom * pane.clientWidth >= 4 * report.width);
    partOf(pane, "svg").setAttribute("viewBox", area.join(" "));
    placePointer(partOf(pane, ".pointer"));
  }
  byId("zoom").textContent = `${Number(zoom.toFixed(1))}×`;
  showReadout();
}

/** @returns {void} */
function showChoices() {
  for (const pane of panes) {
    const figure = /** @type {HTMLElement} */ (pane.parentElement), isMap = pane.id === "maps";
    figure.hidden = layout.value !== "both" && layout.value !== pane.id;
    figure.querySelectorAll("figcaption span").forEach((label, side) => {
      const {title, picture, errors} = chosen(side);
      pane.querySelectorAll("img")[side].src = isMap && errors ? errors.map : picture;
      label.textContent = !isMap ? title
                        : `${title}: ${errors ? `${countText(errors.pixels)} wrong` : "not judged"}`;
    });
  }
  showViewport();
}

// The address keeps the menus, so that Back and a link bring the same pictures.

/** @returns {void} */
function saveChoices() {
  const [left, right] = choosers.map(({selectedIndex}) => selectedIndex + 1);
  history.replaceState(null, "", `#left=${left}&right=${right}&show=${layout.value}`);
  showChoices();
}

/**
 * At first, a back end with mistakes is wiped against one with none, with most of them in sight.
 * @returns {void}
 */
function restoreChoices() {
  const saved = new URLSearchParams(location.hash.slice(1));
  const counts = report.backends.map(({errors}) => errors?.pixels);
  const usual = [Math.max(counts.findIndex(Boolean), 0), counts.lastIndexOf(0)];
  choosers.forEach((chooser, side) => {
    chooser.selectedIndex = Number(saved.get(chooser.id)) - 1;
    if (!saved.has(chooser.id) || chooser.selectedIndex < 0) chooser.selectedIndex = usual[side];
  });
  layout.value = saved.get("show") ?? "";
  layout.value ||= "both";
  const {errors} = chosen(0);
  wipe.valueAsNumber = errors?.pixels ? Math.max(Math.ceil(100 * columnPastErrors(errors)), 50) : 50;
  choosePixel(null);
  showChoices();
}

// Choosing a pixel or a mistake

/** @returns {void} */
function closeMistake() {
  subject.mistake = null;
  byId("mistake").hidden = true;
  for (const pane of panes) partOf(pane, "svg").replaceChildren();
}

/** @type {(pixel: Point | null) => void} */
function choosePixel(pixel) {
  closeMistake();
  subject.pixel = pixel;
  subject.hovered = null;
  showViewport();
}

/** @type {(finding: Finding, heading: string) => void} */
function describeMistake(finding, heading) {
  const keys = finding.faces.map(({name}, index) =>
    make("li", make(index === 0 ? "span.line-key" : "span.line-key.expected"), name));
  byId("mistake-title").replaceChildren(`${heading}: ${pixelsText(finding)}, `, causeLabel(finding.cause));
  byId("mistake-text").replaceChildren(make("ul.legend", ...keys), ...sentencesOf(finding));
  byId("mistake").hidden = false;
}

/** @type {(backend: number, index: number) => void} */
function chooseMistake(backend, index) {
  if (choosers[1].selectedIndex === backend) choosers[1].selectedIndex = choosers[0].selectedIndex;
  choosers[0].selectedIndex = backend;
  const errors = /** @type {Errors} */ (chosen(0).errors);
  index %= errors.findings.length;
  const finding = errors.findings[index], region = findMistake(errors, finding);
  const frame = frameMistake(finding, region);
  centerOn(frame.center, frame.zoom);
  wipe.valueAsNumber = clamp(Math.ceil(100 * shareAt(region.high).x) + 5, 0, 100);

  Object.assign(subject, {hovered: null, pixel: null, mistake: {index, center: centerOfBox(region)}});
  for (const pane of panes) partOf(pane, "svg").replaceChildren(...drawOutlines(finding, region));
  describeMistake(finding, `Mistake ${index + 1} of ${errors.findings.length}`);
  saveChoices();
}

/** @returns {void} */
function goToPanes() {
  byId("viewer").scrollIntoView();
  panes.find((pane) => pane.offsetParent)?.focus();
}

// Keys and buttons

/** @type {(factor: number) => void} */
function zoomBy(factor) {
  const fixed = subject.pixel ? centerOf(subject.pixel) : subject.mistake?.center ?? middle();
  if (!isInView(fixed)) centerOn(fixed, pictureView.zoom);
  zoomAbout(factor, fixed);
}

/** @type {(across: number, down: number) => void} */
function movePointer(across, down) {
  const from = subject.pixel ?? subject.mistake?.center ?? middle();
  const pixel = pixelAt({x: from.x + across, y: from.y + down});
  if (!isInView(centerOf(pixel))) centerOn(centerOf(pixel), pictureView.zoom);
  choosePixel(pixel);
}

/** @type {Record<string, (step: number) => void>} */
const keyActions = {
  "ArrowLeft": (step) => movePointer(-step, 0),
  "ArrowRight": (step) => movePointer(step, 0),
  "ArrowUp": (step) => movePointer(0, -step),
  "ArrowDown": (step) => movePointer(0, step),
  "Escape": () => choosePixel(null),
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
  showViewport();
}

/** @type {(pane: HTMLElement) => void} */
function setUpPane(pane) {
  pane.append(/** @type {HTMLTemplateElement} */ (byId("pane-parts")).content.cloneNode(true));
  pane.addEventListener("keydown", onKey);
  followPointers(pane, {
    moved: showViewport,
    chose: choosePixel,
    wiped: (share) => {
      wipe.valueAsNumber = 100 * share;
      showViewport();
    },
    hovered: (pixel) => {
      subject.hovered = pixel;
      showReadout();
    },
  });
}

/** @returns {void} */
function setUpControls() {
  for (const chooser of choosers) chooser.append(...report.backends.map(({title}) => make("option", title)));
  choosers[0].addEventListener("change", closeMistake);
  for (const menu of [...choosers, layout]) menu.addEventListener("change", saveChoices);
  wipe.addEventListener("input", showViewport);
  for (const [id, factor] of Object.entries({"zoom-in": 2, "zoom-out": 1 / 2, "reset": 0}))
    byId(id).addEventListener("click", () => { zoomBy(factor); showViewport(); });
  byId("next-mistake").addEventListener("click", () => {
    chooseMistake(choosers[0].selectedIndex, (subject.mistake?.index ?? 0) + 1);
  });
  byId("close-mistake").addEventListener("click", () => { closeMistake(); goToPanes(); });
  addEventListener("hashchange", restoreChoices);
}

/** @returns {void} */
function start() {
  document.title = `${report.title} – zpaint`;
  const texts = {"title": report.title, "caption": report.caption, "command": report.command,
                 "view-options": report.viewOptions, "version": `zpaint ${report.version}`};
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  byId("legend").append(...report.legend.map(({color, label}) => make("li", swatch(color), label)));
  showCounts();
  report.backends.forEach((backend, place) => showFindings(backend, (index) => {
    chooseMistake(place, index);
    goToPanes();
  }));
  byId("panes").style.setProperty("--aspect", `${report.width / report.height}`);
  panes.forEach(setUpPane);
  setUpControls();
  restoreChoices();
}

start();
