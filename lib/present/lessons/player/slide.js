// Lays out one slide, as zp_describe_slide gives it. It needs slide.css.
"use strict";
/* exported showSlide */

/**
 * @typedef {{label: string, color: string}} SlideKey
 * @typedef {{heading: string, keys: SlideKey[], svg: string, text: string[]}} SlidePanel
 * @typedef {object} Slide
 * @property {number} step From 1.
 * @property {string} title
 * @property {string} part
 * @property {string} subtitle
 * @property {string} section
 * @property {string} caption
 * @property {boolean} mistake
 * @property {string[]} code
 * @property {number} line From 1, or 0 if none is lit.
 * @property {SlidePanel[]} panels
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function slidePart(tag, className, ...children) {
  const part = document.createElement(tag);
  part.className = className;
  part.append(...children);
  return part;
}

/** @type {(key: SlideKey) => HTMLElement} */
function slideKey(key) {
  const swatch = slidePart("span", "swatch");
  swatch.style.background = key.color;
  return slidePart("span", "muted", swatch, key.label);
}

/** @type {(panel: SlidePanel) => HTMLElement} */
function slidePanel(panel) {
  const keys = slidePart("span", "slide-keys", ...panel.keys.map(slideKey));
  keys.setAttribute("aria-hidden", "true"); // the text below needs no colours
  const picture = slidePart("img", "");
  picture.alt = panel.heading;
  picture.decoding = "sync";
  picture.src = `data:image/svg+xml,${encodeURIComponent(panel.svg)}`;
  return slidePart("figure", "",
    slidePart("figcaption", "", slidePart("strong", "", panel.heading), keys),
    picture,
    slidePart("ul", "slide-text", ...panel.text.map((sentence) => slidePart("li", "", sentence))));
}

/** @type {(text: string, isCurrent: boolean) => HTMLElement} */
function slideCodeLine(text, isCurrent) {
  const line = slidePart("li", "", text);
  if (isCurrent) line.setAttribute("aria-current", "step");
  return line;
}

/**
 * Fills `root`, which is empty at first. The panels' text is for screen readers alone, unless `root`
 * has the class shows-text.
 * @type {(root: HTMLElement, slide: Slide) => void}
 */
function showSlide(root, slide) {
  if (!root.firstChild) {
    root.classList.add("slide");
    root.append(slidePart("p", "slide-caption"), slidePart("div", "slide-panels"), slidePart("ol", "slide-code"));
    root.children[0].setAttribute("aria-live", "polite"); // so it must outlast the slide
    root.children[2].setAttribute("aria-label", "Pseudocode");
  }
  const [caption, panels, code] = root.children;
  caption.textContent = slide.caption;
  caption.classList.toggle("mistake", slide.mistake);
  panels.replaceChildren(...slide.panels.map(slidePanel));
  code.replaceChildren(...slide.code.map((text, i) => slideCodeLine(text, i + 1 === slide.line)));
  root.classList.toggle("has-code", slide.code.length > 0);
}
