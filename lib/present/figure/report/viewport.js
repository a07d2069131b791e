// The part of the picture that the panes show, and the mouse and fingers that move it.
"use strict";
/* global report, clamp */
/* exported pictureView, shareAt, middle, isInView, centerOn, zoomAbout, pixelAt, followPointers */

const MAX_ZOOM = 64;
const TAP_SLACK = 6; // CSS pixels that a click or a tap may move

/**
 * `corner` is the point of the picture at the panes' top left.
 * @type {{zoom: number, corner: Point}}
 */
const pictureView = {zoom: 1, corner: {x: 0, y: 0}};

/** @type {(share: Point) => Point} */
const pointAt = (share) => ({x: pictureView.corner.x + share.x * report.width / pictureView.zoom,
                             y: pictureView.corner.y + share.y * report.height / pictureView.zoom});

/** @type {(point: Point) => Point} */
const shareAt = ({x, y}) => ({x: (x - pictureView.corner.x) * pictureView.zoom / report.width,
                              y: (y - pictureView.corner.y) * pictureView.zoom / report.height});

/** @type {(point: Point) => Point} */
const pixelAt = ({x, y}) => ({x: clamp(Math.floor(x), 0, report.width - 1),
                              y: clamp(Math.floor(y), 0, report.height - 1)});

/** @type {() => Point} */
const middle = () => pointAt({x: 0.5, y: 0.5});

/** @type {(point: Point) => boolean} */
const isInView = (point) => Object.values(shareAt(point)).every((share) => share > 0 && share < 1);

/**
 * Brings a point of the picture to a share of the panes, or as near as the picture's edges allow.
 * @type {(point: Point, share: Point, zoom: number) => void}
 */
function place(point, share, zoom) {
  pictureView.zoom = clamp(zoom, 1, MAX_ZOOM);
  const width = report.width / pictureView.zoom, height = report.height / pictureView.zoom;
  pictureView.corner = {x: clamp(point.x - share.x * width, 0, report.width - width),
                     y: clamp(point.y - share.y * height, 0, report.height - height)};
}

/** @type {(point: Point, zoom: number) => void} */
const centerOn = (point, zoom) => place(point, {x: 0.5, y: 0.5}, zoom);

/** @type {(factor: number, fixed: Point) => void} */
const zoomAbout = (factor, fixed) => place(fixed, shareAt(fixed), pictureView.zoom * factor);

/**
 * One pointer pans or wipes, and two pinch. An upright swipe is left to the page.
 * @param {HTMLElement} pane
 * @param {{moved: () => void, wiped: (share: number) => void, chose: (pixel: Point) => void,
 *          hovered: (pixel: Point | null) => void}} listener
 * @returns {void}
 */
function followPointers(pane, listener) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();
  /** @type {PointerEvent | null} */
  let tap = null;
  let wiping = false;

  /** @type {(event: MouseEvent) => Point} */
  const shareOf = ({clientX, clientY}) => {
    const box = pane.getBoundingClientRect();
    return {x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height};
  };
  /** @type {(a: MouseEvent, b: MouseEvent) => number} */
  const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  /** @type {() => {share: Point, spread: number}} */
  const grip = () => {
    const [first, second = first] = held.values();
    const a = shareOf(first), b = shareOf(second);
    return {share: {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2}, spread: distance(first, second) || 1};
  };

  pane.addEventListener("pointerdown", (event) => {
    held.set(event.pointerId, event);
    tap = held.size === 1 ? event : null;
    wiping = held.size === 1 && event.target === pane.querySelector(".divider");
    pane.setPointerCapture(event.pointerId);
  });
  pane.addEventListener("pointermove", (event) => {
    if (!held.has(event.pointerId)) {
      listener.hovered(pixelAt(pointAt(shareOf(event))));
      return;
    }
    if (tap && distance(tap, event) < TAP_SLACK) return;
    tap = null;
    const before = grip();
    held.set(event.pointerId, event);
    const after = grip();
    if (wiping) {
      listener.wiped(after.share.x);
    } else {
      place(pointAt(before.share), after.share, pictureView.zoom * after.spread / before.spread);
      listener.moved();
    }
  });
  pane.addEventListener("pointerup", () => {
    if (tap) listener.chose(pixelAt(pointAt(shareOf(tap))));
  });
  pane.addEventListener("lostpointercapture", (event) => {
    held.delete(event.pointerId);
    tap = null;
  });
  pane.addEventListener("pointerleave", () => listener.hovered(null));
  pane.addEventListener("wheel", (event) => {
    if (pictureView.zoom === 1 && event.deltaY > 0) return; // the page scrolls instead
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    zoomAbout(2 ** (-pixels / 250), pointAt(shareOf(event)));
    listener.moved();
  }, {passive: false});
}
