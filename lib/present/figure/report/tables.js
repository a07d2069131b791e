// The counts, and each back end's worst mistakes in words.
"use strict";
/* global report, byId, countText, make, causeLabel */
/* exported showCounts, showFindings, pixelsText, sentencesOf */

/** @type {(part: number, whole: number) => string} */
function shareText(part, whole) {
  const percent = 100 * part / whole;
  return part === 0 ? "0%" : percent < 0.01 ? "<0.01%" : `${Number(percent.toPrecision(3))}%`;
}

/** @type {(title: string, errors: Errors | null, cost: Cost, headings: HTMLElement[]) => HTMLElement} */
function countsRow(title, errors, {fragments, times}, headings) {
  const texts = [
    errors ? countText(errors.pixels) : "–",
    errors ? shareText(errors.pixels, report.covered) : "–",
    ...report.causes.map(({id}) => errors ? countText(errors.byCause[id]) : "–"),
    countText(fragments),
    ...times,
  ];
  const cells = texts.map((text) => make("td.number", text));
  cells.forEach((cell, index) => { cell.dataset.heading = headings[index].textContent ?? ""; });
  return make("tr", make("th", title), ...cells);
}

/** @returns {void} */
function showCounts() {
  const times = report.backends[0].cost?.times.length ? ["build/set-up", "frame", "version"] : [];
  const headings = ["wrong pixels", "share", ...report.causes.map(({id}) => causeLabel(id)), "fragments", ...times]
    .map((heading) => make("th", heading));
  const rows = report.backends.flatMap(({title, errors, cost}) =>
    cost ? [countsRow(title, errors, cost, headings)] : []);
  byId("counts").append(make("thead", make("tr", make("th", "back end"), ...headings)), make("tbody", ...rows));
  byId("covered").textContent =
    `${countText(report.covered)} of ${report.width}×${report.height} pixels are covered. ` +
    "One is wrong when the face shown at its centre is not the nearest there.";
  for (const {title, reason} of report.refusals)
    byId("findings").append(make("p", `${title} could not draw this scene: ${reason}`));
}

/** @type {(finding: Finding) => string} */
const pixelsText = ({pixels}) => `${countText(pixels)} ${pixels === 1 ? "pixel" : "pixels"}`;

/** @type {(finding: Finding) => HTMLElement[]} */
const sentencesOf = ({what, why, fix}) => [make("p", what), make("p.muted", why), make("p", fix)];

/** @type {(backend: Backend, show: (index: number) => void) => void} */
function showFindings({title, errors}, show) {
  if (!errors?.findings.length) return;
  const items = errors.findings.map((finding, index) => {
    const button = make("button", "Show");
    button.setAttribute("aria-label", `Show mistake ${index + 1} of ${title}`);
    button.addEventListener("click", () => show(index));
    const heading = make("div.controls", button, make("strong.number", pixelsText(finding)), causeLabel(finding.cause));
    return make("li", heading, ...sentencesOf(finding));
  });
  byId("findings").append(make("h2", `${title}: the worst mistakes`), make("ol", ...items));
}
