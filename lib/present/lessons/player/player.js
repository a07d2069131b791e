// @ts-check
"use strict";

/* global showSlide */

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const section = /** @type {HTMLSelectElement} */ (element("section"));
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const pace = /** @type {HTMLSelectElement} */ (element("pace"));
const link = /** @type {HTMLAnchorElement} */ (element("link"));

/** @type {Slide[]} */
const slides = JSON.parse(String(element("slides").textContent));
const count = slides.length;

let current = 1;
let timer = 0; // while playing
let addressTimer = 0;

/** @type {(number: number) => void} */
function show(number) {
  current = Math.min(Math.max(number, 1), count);
  const slide = slides[current - 1];
  element("heading").textContent = `${slide.title}: ${slide.part}`;
  element("subtitle").textContent = slide.subtitle;
  showSlide(element("slide"), slide);
  section.value = slide.section;
  slider.value = String(current);
  link.href = `#${current}`;
  link.textContent = `${current} of ${count}`;
  for (const id of ["first", "back"]) element(id).setAttribute("aria-disabled", String(current === 1));
  for (const id of ["next", "last"]) element(id).setAttribute("aria-disabled", String(current === count));

  // Browsers refuse a page that rewrites its address as fast as a slider moves.
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, "", `#${current}`), 100);
}

/** Time to read the caption, and as long as for ten more words to look. @type {() => number} */
function millisecondsToRead() {
  const wordsAMinute = Number(pace.value);
  return (slides[current - 1].caption.split(" ").length + 10) * 60000 / wordsAMinute;
}

/** @type {(playing: boolean) => void} */
function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? window.setTimeout(advance, millisecondsToRead()) : 0;
  element("play").textContent = playing ? "Pause" : "Play";
}

/** @type {() => void} */
function advance() {
  show(current + 1);
  setPlaying(current < count);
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
  text: () => {
    element("text").setAttribute("aria-pressed", String(element("slide").classList.toggle("shows-text")));
  },
  fullscreen: () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
  },
};

/** A presenter's remote control sends the page keys. @type {Object<string, string>} */
const keys = {
  Home: "first", ArrowLeft: "back", PageUp: "back", ArrowRight: "next", PageDown: "next",
  End: "last", " ": "play", f: "fullscreen", F: "fullscreen", t: "text", T: "text",
};

/** @type {(event: KeyboardEvent) => void} */
function pressKey(event) {
  const pressesControl = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!(event.key in keys) || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
}

for (const [id, action] of Object.entries(actions)) {
  element(id).addEventListener("click", action);
  // A clicked button would keep the focus, and take the space bar for itself.
  element(id).addEventListener("mousedown", (event) => event.preventDefault());
}
slides.forEach((slide, i) => {
  const startsSection = i === 0 || slide.section !== slides[i - 1].section;
  if (startsSection) section.append(new Option(slide.section));
  if (i > 0 && (startsSection || slide.mistake)) element("parts").append(new Option("", String(i + 1)));
});
section.hidden = section.length === 1;
section.addEventListener("change", () => goTo(slides.findIndex((slide) => slide.section === section.value) + 1));
if (slides[0].subtitle) document.title += `: ${slides[0].subtitle}`;
slider.max = String(count);
slider.addEventListener("input", () => goTo(Number(slider.value)));
pace.addEventListener("change", () => setPlaying(timer !== 0));
document.addEventListener("keydown", pressKey);
window.addEventListener("hashchange", followAddress);
followAddress();
