// Playing with a BSP tree. The library builds it, walks it and paints it; this only shows that.
import "./plan.css";

import type { App, Job } from "../app";
import { counted, find, fromMarkup, onClick, paint, setText, svg } from "../dom";
import type { Plan } from "../engine/protocol";
import { typedScene } from "../scenes/editor";
import { FloorEditor } from "./floor_editor";
import { drawFloor, nodesOf, VIEW_BOX } from "./floor_picture";
import markup from "./plan.html";
import { drawTree, walkItems } from "./tree_picture";
import { type Floor, readFloor, sceneText, writeFloor } from "./walls";

const WHOLE_WALK = Number.MAX_SAFE_INTEGER;
const WIDEST_PICTURE = 1200;
const NO_PLAN: Plan = {
  root: null,
  walk: [],
  order: [],
  image: { width: 1, height: 1, pixels: new Uint8ClampedArray(4) },
};

function showPlan(root: HTMLElement, floor: Floor, plan: Plan, steps: number): void {
  const current = plan.walk[steps - 1]?.node;
  const fragments = nodesOf(plan.root).flatMap((node) => node.fragments);
  const order = plan.order.map((id) => fragments.find((fragment) => fragment.id === id)?.name);
  const cuts = counted(fragments.length - floor.walls.length, "cut");
  const picked = floor.splitters.length > 0 ? `${floor.splitters.join(", ")}, then by letter` : "by letter";

  find(root, "#floor-picture", SVGElement).replaceChildren(...drawFloor(floor, plan, current));
  drawTree(find(root, "#tree", SVGElement), plan, floor.walls, current);
  paint(find(root, "#space", HTMLCanvasElement), plan.image);
  setText(find(root, "#tree-facts", HTMLElement), `${cuts}. Heavy branches lead to the eye.`);
  setText(find(root, "#splitters", HTMLElement), `Splitters: ${picked}`);
  setText(find(root, "#order", HTMLElement), order.join(", "));
  find(root, "#forget-splitters", HTMLButtonElement).disabled = floor.splitters.length === 0;

  const list = find(root, "#walk", HTMLElement);
  const items = walkItems(plan);
  const item = items[steps - 1];
  list.replaceChildren(...items);
  item?.setAttribute("aria-current", "step");
  if (item) list.scrollTop = item.offsetTop - list.clientHeight / 2;
  const slider = find(root, "#walk-step", HTMLInputElement);
  slider.max = String(items.length + 1); // the last place is the finished picture
  slider.setAttribute("aria-valuetext", item?.textContent ?? (steps > 0 ? "finished" : "not begun"));
  if (steps === WHOLE_WALK) slider.value = slider.max;
}

function setUpButtons({ scenes, session }: App, root: HTMLElement, editor: FloorEditor): void {
  onClick(root, "#add-wall", () => {
    const y = 5 - (editor.floor.walls.length % 11);
    editor.add([[-5.5, y], [-4, y]]);
  });
  onClick(root, "#flip-wall", () => {
    editor.flip();
  });
  onClick(root, "#remove-wall", () => {
    editor.remove();
  });
  onClick(root, "#clear-walls", () => {
    editor.setFloor({ ...editor.floor, walls: [], splitters: [] });
  });
  onClick(root, "#reset-plan", () => {
    editor.setFloor(readFloor(new URLSearchParams()));
  });
  onClick(root, "#forget-splitters", () => {
    editor.setFloor({ ...editor.floor, splitters: [] });
  });
  onClick(root, "#compare-plan", () => {
    const scene = typedScene(sceneText(editor.floor.walls, editor.floor.eye));
    scenes.remember(scene);
    session.show(scene);
    find(document, "#tab-compare", HTMLElement).click();
  });
  editor.changed.listen(() => {
    for (const button of root.querySelectorAll<HTMLButtonElement>("#flip-wall, #remove-wall"))
      button.disabled = !editor.chosen;
    find(root, "#compare-plan", HTMLButtonElement).disabled = editor.floor.walls.length === 0;
  });
}

export function planJob(app: App): Job {
  const { address, engine, messages } = app;
  const element = fromMarkup(markup);
  const area = find(element, "#floor", SVGSVGElement);
  const slider = find(element, "#walk-step", HTMLInputElement);
  area.setAttribute("viewBox", VIEW_BOX);
  area.append(svg("g", { id: "floor-picture", "aria-hidden": "true" }));
  const editor = new FloorEditor(area, readFloor(new URLSearchParams()));
  let steps = WHOLE_WALK;
  let isStale = false;
  let isDrawing = false;

  async function planOf({ walls, eye, splitters }: Floor, taken: number): Promise<Plan> {
    if (walls.length === 0) return NO_PLAN;
    const shownWidth = find(element, "#space", HTMLElement).clientWidth * devicePixelRatio;
    const eighths = Math.ceil(Math.min(shownWidth || 320, WIDEST_PICTURE) / 8);
    const size = `${8 * eighths}x${5 * eighths}`;
    const words = ["view", "plan.json", "--splitter", splitters.join() || "first", "--size", size];
    const files = new Map([["plan.json", new TextEncoder().encode(sceneText(walls, eye))]]);
    return (await engine.call("plan", { words, steps: taken }, files)).result;
  }

  async function catchUp(): Promise<void> {
    isDrawing = true;
    element.ariaBusy = "true";
    try {
      while (isStale) {
        isStale = false;
        const [floor, taken] = [structuredClone(editor.floor), steps];
        showPlan(element, floor, await planOf(floor, taken), taken);
      }
    } finally {
      isDrawing = false;
      element.ariaBusy = "false";
      address.update();
    }
  }

  function refresh(): void {
    isStale = true;
    if (!isDrawing && !element.hidden) messages.watch(catchUp());
  }

  setUpButtons(app, element, editor);
  editor.changed.listen(refresh);
  editor.refused.listen((text) => {
    messages.notify(text);
  });
  slider.addEventListener("input", () => {
    steps = slider.value === slider.max ? WHOLE_WALK : slider.valueAsNumber;
    refresh();
  });
  address.add({
    minor: ["walls", "eye", "splitters"],
    read(fields) {
      // An address from another tab says nothing of the plan, which stays as it was drawn.
      editor.setFloor(fields.has("walls") ? readFloor(fields) : editor.floor);
    },
    write(fields) {
      if (!element.hidden) writeFloor(editor.floor, fields);
    },
  });
  return { name: "plan", title: "BSP plan", element, usesScene: false, enter: refresh };
}
