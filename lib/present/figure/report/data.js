// What report.c puts in the page, and the parts that show it.
"use strict";
/* exported report, byId, clamp, countText, make, causeOf, swatch, causeLabel, wrongRuns */

/**
 * @typedef {{id: number, title: string, color: string}} Cause
 * @typedef {{name: string, corners: number[]}} Face  An x and a y for each corner.
 * @typedef {{cause: number, pixels: number, pairs: number[], faces: Face[],
 *            what: string, why: string, fix: string}} Finding
 * @typedef {{pixels: number, byCause: number[], map: string, findings: Finding[],
 *            pairs: number[], runs: number[]}} Errors  See report.c for the last two.
 * @typedef {{fragments: number, times: string[]}} Cost
 * @typedef {{title: string, picture: string, cost: Cost | null, errors: Errors | null}} Backend
 * @typedef {{title: string, caption: string, command: string, viewOptions: string, version: string,
 *            width: number, height: number, covered: number, causes: Cause[], backends: Backend[],
 *            legend: {color: string, label: string}[],
 *            refusals: {title: string, reason: string}[], names: Record<number, string>}} ReportData
 * @typedef {{x: number, y: number}} Point
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {ReportData} */
const report = JSON.parse(byId("data").textContent ?? "");

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(count: number) => string} */
const countText = (count) => count.toLocaleString("en-US");

/**
 * Strings become text nodes, so no name from a scene is ever read as markup.
 * @param {string} tag  With any classes after dots.
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/** @type {(id: number) => Cause} */
const causeOf = (id) => /** @type {Cause} */ (report.causes.find((known) => known.id === id));

/** @type {(color: string) => HTMLElement} */
function swatch(color) {
  const element = make("span.swatch");
  element.style.background = color;
  return element;
}

/** @type {(id: number) => HTMLElement} */
const causeLabel = (id) => make("span.cause", swatch(causeOf(id).color), causeOf(id).title);

/**
 * Each run of wrong pixels. Pixels are numbered row by row, and pairs from 0.
 * @param {Errors} errors
 * @returns {Generator<{start: number, end: number, pair: number}>}
 */
function* wrongRuns({runs}) {
  for (let at = 0, start = 0; at < runs.length; start += runs[at], at += 2)
    if (runs[at + 1]) yield {start, end: start + runs[at], pair: runs[at + 1] - 1};
}
