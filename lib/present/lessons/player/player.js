// @ts-check
"use strict";

/**
 * @typedef {{part: string, caption: string, line: number, mistake: boolean, picture: string}} Step
 * @typedef {{title: string, scene: string, pseudocode: Object<string, string[]>, steps: Step[]}} Lesson
 */

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const picture = /** @type {HTMLImageElement} */ (element("picture"));
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const pace = /** @type {HTMLSelectElement} */ (element("pace"));
const link = /** @type {HTMLAnchorElement} */ (element("link"));

/** @type {Lesson} */
const lesson = JSON.parse(String(element("lesson").textContent));
const count = lesson.steps.length;

let current = 1;
let timer = 0; // while playing
let addressTimer = 0;

/** @type {(text: string, isCurrent: boolean) => HTMLElement} */
function codeLine(text, isCurrent) {
  const line = document.createElement("li");
  line.textContent = text;
  if (isCurrent) line.setAttribute("aria-current", "step");
  return line;
}

/** @type {(number: number) => void} */
function show(number) {
  current = Math.min(Math.max(number, 1), count);
  const step = lesson.steps[current - 1];
  element("heading").textContent = `${lesson.title}: ${step.part}`;
  element("caption").textContent = picture.alt = step.caption;
  element("caption").classList.toggle("mistake", step.mistake);
  element("code").replaceChildren(
    ...lesson.pseudocode[step.part].map((text, i) => codeLine(text, i + 1 === step.line)));
  picture.src = step.picture;
  slider.value = String(current);
  link.href = `#${current}`;
  link.textContent = `Step ${current} of ${count}`;
  for (const id of ["first", "back"]) element(id).setAttribute("aria-disabled", String(current === 1));
  for (const id of ["next", "last"]) element(id).setAttribute("aria-disabled", String(current === count));

  // Browsers refuse a page that rewrites its address as fast as a slider moves.
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, "", `#${current}`), 100);
}

/** @type {(playing: boolean) => void} */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? window.setInterval(advance, Number(pace.value)) : 0;
  element("play").textContent = playing ? "Pause" : "Play";
}

/** @type {() => void} */
function advance() {
  show(current + 1);
  if (current === count) setPlaying(false);
}

/** @type {(number: number) => void} */
function goTo(number) {
  setPlaying(false);
  show(number);
}

/** @type {() => void} */
function followAddress() {
  goTo(parseInt(location.hash.slice(1), 10) || 1);
}

/** What each button does. @type {Object<string, () => void>} */
const actions = {
  first: () => goTo(1),
  back: () => goTo(current - 1),
  next: () => goTo(current + 1),
  last: () => goTo(count),
  play: () => {
    if (!timer && current === count) show(1);
    setPlaying(!timer);
  },
  fullscreen: () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
  },
};

/** A presenter's remote control sends the page keys. @type {Object<string, string>} */
const keys = {
  Home: "first", ArrowLeft: "back", PageUp: "back", ArrowRight: "next", PageDown: "next",
  End: "last", " ": "play", f: "fullscreen", F: "fullscreen",
};

/** @type {(event: KeyboardEvent) => void} */
function pressKey(event) {
  const pressesControl = event.key === " " && (event.target instanceof HTMLButtonElement || event.target === pace);
  if (!(event.key in keys) || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
}

for (const [id, action] of Object.entries(actions)) {
  element(id).addEventListener("click", action);
  // A clicked button would keep the focus, and take the space bar for itself.
  element(id).addEventListener("mousedown", (event) => event.preventDefault());
}
lesson.steps.forEach((step, i) => {
  if (i > 0 && (step.mistake || step.part !== lesson.steps[i - 1].part))
    element("parts").append(new Option("", String(i + 1)));
});
document.title = `${lesson.title}: ${lesson.scene}`;
element("scene").textContent = lesson.scene;
slider.max = String(count);
slider.addEventListener("input", () => goTo(Number(slider.value)));
pace.addEventListener("change", () => setPlaying(timer !== 0));
document.addEventListener("keydown", pressKey);
window.addEventListener("hashchange", followAddress);
followAddress();
