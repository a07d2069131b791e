// The pointer, the wheel and the keys on a picture, as input for the viewer.
import type { App } from "../app";
import { find, onClick, placeIn } from "../dom";
import type { Action, Input, Point } from "../engine/protocol";
import type { Wipe } from "./wipe";

/** Those of the native window that mean the same here. Each setting adds its own. */
const VIEWER_KEYS = "ArrowLeft ArrowRight ArrowUp ArrowDown Home End Escape"
  .split(" ")
  .concat(Array.from("zx+=-[],.<> edor0123456789"));
const NUDGES: Record<string, Action["nudge"]> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  PageUp: [0, 0, 1],
  PageDown: [0, 0, -1],
};
const NOTCHES_TO_DOUBLE = 5;
/** For each of WheelEvent's modes: pixels, lines and pages. */
const WHEEL_NOTCH = [100, 3, 1];

interface Hand {
  middle: Point;
  spread: number;
}

function handOf(fingers: Map<number, Point>): Hand {
  const [a = [0, 0], b = a] = fingers.values();
  return {
    middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
    spread: Math.hypot(a[0] - b[0], a[1] - b[1]),
  };
}

export function setUpGestures({ address, contents, session }: App, root: HTMLElement, wipe: Wipe): void {
  const stage = find(root, "#stage", HTMLElement);
  const keys = [...VIEWER_KEYS, ...contents.settings.map(({ key }) => key)];
  const fingers = new Map<number, Point>();
  let pane: Element = stage;
  let dragsDivider = false;

  const send = (input: Input): void => {
    session.act({ input });
  };
  const paneOf = (event: Event): Element | null => (event.target as Element).closest(".pane");

  function pixelAt(event: MouseEvent, area: Element): Point {
    const [across, down] = placeIn(area, event);
    const [width, height] = session.frame?.size ?? [0, 0];
    return [across * width, down * height];
  }

  stage.addEventListener("pointerdown", (event) => {
    const pressed = paneOf(event);
    if (!pressed) return;
    if (event.isPrimary) {
      fingers.clear();
      pane = pressed;
    }
    stage.setPointerCapture(event.pointerId);
    pressed.closest(".pair")?.querySelector<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    fingers.set(event.pointerId, pixelAt(event, pane));
    dragsDivider = (event.target as Element).matches(".divider");
    if (dragsDivider) return;
    const { tool } = stage.dataset;
    const pans = fingers.size > 1 || event.button !== 0 || tool === "pan";
    send({ kind: "press", at: handOf(fingers).middle, pans, shift: event.shiftKey || tool === "move" });
  });
  // Or else a press on a map would take the focus from its picture.
  stage.addEventListener("mousedown", (event) => {
    if (paneOf(event)) event.preventDefault();
  });

  stage.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    if (dragsDivider) {
      wipe.moveTo(placeIn(pane, event)[0]);
      return;
    }
    const before = handOf(fingers);
    fingers.set(event.pointerId, pixelAt(event, pane));
    const { middle, spread } = handOf(fingers);
    send({ kind: "move", at: middle });
    if (before.spread > 0 && spread > 0)
      send({ kind: "wheel", at: middle, notches: NOTCHES_TO_DOUBLE * Math.log2(spread / before.spread) });
  });

  function lift(event: PointerEvent): void {
    if (!fingers.delete(event.pointerId)) return;
    // A finger that stays goes on panning. One that the browser took for scrolling picks nothing.
    if (fingers.size > 0 || event.type === "pointercancel")
      send({ kind: "press", at: handOf(fingers).middle, pans: true });
    if (fingers.size === 0) send({ kind: "release" });
    address.update();
  }
  stage.addEventListener("pointerup", lift);
  stage.addEventListener("pointercancel", lift);
  stage.addEventListener("contextmenu", (event) => {
    if (paneOf(event) ?? fingers.size > 0) event.preventDefault();
  });

  stage.addEventListener(
    "wheel",
    (event) => {
      const over = fingers.size > 0 ? pane : paneOf(event);
      if (!over) return;
      event.preventDefault();
      // With Shift, browsers report the wheel as going sideways.
      const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
      const notches = -delta / (WHEEL_NOTCH[event.deltaMode] ?? 1);
      send({ kind: "wheel", at: pixelAt(event, over), notches, shift: event.shiftKey });
    },
    { passive: false },
  );

  function actionOf(event: KeyboardEvent): Action | undefined {
    const { tool } = stage.dataset;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const nudge = NUDGES[key];
    if (key === "Enter") return { pickMistake: true };
    if (tool === "move" && nudge) return { nudge };
    const shift = event.shiftKey || (tool === "pan" && key.startsWith("Arrow"));
    return keys.includes(key) ? { input: { kind: "key", key, shift, repeated: event.repeat } } : undefined;
  }
  stage.addEventListener("keydown", (event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    session.act(action);
  });

  setUpButtons(session, root, stage);
}

function setUpButtons(session: App["session"], root: HTMLElement, stage: HTMLElement): void {
  const tools = root.querySelectorAll<HTMLElement>("#tools button");
  for (const button of tools)
    button.addEventListener("click", () => {
      stage.dataset.tool = button.dataset.tool;
      for (const other of tools) other.setAttribute("aria-pressed", String(other === button));
      find(root, "#depth-buttons", HTMLElement).hidden = button.dataset.tool !== "move";
    });

  for (const button of root.querySelectorAll<HTMLElement>("[data-key]"))
    button.addEventListener("click", () => {
      session.act({ input: { kind: "key", key: button.dataset.key ?? "" } });
    });

  const actions: Record<string, Action> = {
    "#pull": { nudge: [0, 0, -1] },
    "#push": { nudge: [0, 0, 1] },
    "#worst-view": { worstView: true },
    "#pick-mistake": { pickMistake: true },
  };
  for (const [selector, action] of Object.entries(actions))
    onClick(root, selector, () => {
      session.act(action);
    });
}
