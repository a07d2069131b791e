// Where a back end's mistakes are in the picture, and outlines round one of them.
"use strict";
/* global report, clamp, causeOf, wrongRuns */
/* exported columnPastErrors, centerOfBox, findMistake, frameMistake, drawOutlines */

/**
 * @typedef {{low: Point, high: Point}} Box
 * @typedef {Box & {border: string}} Region  `border` is an SVG path.
 */

const MAX_MISTAKE_ZOOM = 12;

/**
 * The share of the picture's width that has most of the wrong pixels to its left.
 * @type {(errors: Errors) => number}
 */
function columnPastErrors(errors) {
  const columns = new Uint32Array(report.width);
  for (const {start, end} of wrongRuns(errors))
    for (let at = start; at < end; at++) columns[at % report.width]++;
  let x = 0;
  for (let passed = 0; passed < 0.75 * errors.pixels; x++) passed += columns[x];
  return x / report.width;
}

/** @type {(errors: Errors, finding: Finding) => Region} */
function findMistake(errors, finding) {
  const {width, height} = report;
  const pairs = new Set(finding.pairs), inside = new Uint8Array(width * height);
  for (const {start, end, pair} of wrongRuns(errors))
    if (pairs.has(pair)) inside.fill(1, start, end);

  const region = {border: "", low: {x: width, y: height}, high: {x: 0, y: 0}};
  for (let at = inside.indexOf(1); at >= 0; at = inside.indexOf(1, at + 1)) {
    const x = at % width, y = (at - x) / width;
    region.low = {x: Math.min(region.low.x, x), y: Math.min(region.low.y, y)};
    region.high = {x: Math.max(region.high.x, x + 1), y: y + 1};
    if (!inside[at - width]) region.border += `M${x} ${y}h1`;
    if (!inside[at + width]) region.border += `M${x} ${y + 1}h1`;
    if (x === 0 || !inside[at - 1]) region.border += `M${x} ${y}v1`;
    if (x === width - 1 || !inside[at + 1]) region.border += `M${x + 1} ${y}v1`;
  }
  return region;
}

/** @type {(box: Box) => Point} */
const centerOfBox = ({low, high}) => ({x: (low.x + high.x) / 2, y: (low.y + high.y) / 2});

/** @type {(box: Box, share: number) => {center: Point, zoom: number}} */
function fit(box, share) {
  const filling = Math.min(report.width / (box.high.x - box.low.x), report.height / (box.high.y - box.low.y));
  return {center: centerOfBox(box), zoom: Math.min(share * filling, MAX_MISTAKE_ZOOM)};
}

/**
 * The view of a mistake and all of its faces, unless they are so large that it would be lost in them.
 * @type {(finding: Finding, region: Box) => {center: Point, zoom: number}}
 */
function frameMistake({faces}, region) {
  const all = {low: {...region.low}, high: {...region.high}};
  for (const {corners} of faces)
    for (let at = 0; at < corners.length; at += 2) {
      const x = clamp(corners[at], 0, report.width), y = clamp(corners[at + 1], 0, report.height);
      all.low = {x: Math.min(all.low.x, x), y: Math.min(all.low.y, y)};
      all.high = {x: Math.max(all.high.x, x), y: Math.max(all.high.y, y)};
    }
  const withFaces = fit(all, 0.9), alone = fit(region, 0.55);
  return withFaces.zoom > alone.zoom / 3 ? withFaces : alone;
}

/** @type {(path: string, className: string, color?: string) => SVGElement} */
function stroke(path, className, color = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  element.setAttribute("d", path);
  element.setAttribute("class", className);
  element.style.stroke = color;
  return element;
}

/**
 * The face that is shown is solid, those that it covers are dashed, and the wrong pixels have their
 * cause's colour. The lines are white on both sides, so that they show on any face.
 * @type {(finding: Finding, region: Region) => SVGElement[]}
 */
function drawOutlines({faces, cause}, {border}) {
  const paths = faces.map(({corners}) => corners.length ? `M${corners.join(" ")}z` : "");
  return [
    stroke(paths.join(""), "halo"),
    ...paths.map((path, index) => stroke(path, index === 0 ? "shown" : "expected")),
    stroke(border, "halo border"),
    stroke(border, "wrong-pixels border", causeOf(cause).color),
  ];
}
