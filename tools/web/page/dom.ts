// Small helpers for elements. Names from a scene enter the page only as text nodes and attributes.
import type { Picture, Point } from "./engine/protocol";

type Attributes = Record<string, string | number>;
type Child = Node | string;

/** For the page's own fixed markup alone. */
export function fromMarkup(markup: string): HTMLElement {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return document.adoptNode(template.content.firstElementChild as HTMLElement);
}

export function find<Found extends Element>(
  root: ParentNode,
  selector: string,
  type: new () => Found,
): Found {
  const found = root.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${selector}.`);
}

export function setAttributes(target: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function onClick(root: ParentNode, selector: string, listener: () => void): void {
  find(root, selector, HTMLElement).addEventListener("click", listener);
}

/** A screen reader announces every write to a live region, even of the same text. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function swatch(color: string): HTMLElement {
  return html("span", { class: "swatch", style: `background: ${color}` });
}

export function paint(canvas: HTMLCanvasElement, picture: Picture): void {
  const { width, height, pixels } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
}

/** From 0 to 1 across and down `area`. */
export function placeIn(area: Element, event: MouseEvent): Point {
  const { left, top, width, height } = area.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

export function download(content: BlobPart, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** The JSON in one of the page's script elements. */
export function embeddedData(id: string): unknown {
  return JSON.parse(find(document, `#${id}`, HTMLScriptElement).text);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
