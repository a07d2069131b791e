// The parts of the plan that can be dragged or moved by keys: walls, their ends, and the eye.
import { find, placeIn, setAttributes, svg } from "../dom";
import type { Point } from "../engine/protocol";
import { Signal } from "../signal";
import { SIDE, toSvg } from "./floor_picture";
import { addWall, type Floor, GRID, hasLength, onGrid, REACH, removeWall, toggleSplitter, type Wall } from "./walls";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-GRID, 0],
  ArrowRight: [GRID, 0],
  ArrowUp: [0, GRID],
  ArrowDown: [0, -GRID],
};

interface Handle {
  element: SVGElement;
  label: string;
  /** They are changed in place. */
  points: Point[];
  wall?: Wall;
}

interface Drag {
  handle: Handle;
  from: Point;
  hasMoved: boolean;
}

/** False if that would take any of the points off the plan, or leave a wall with no length. */
function shift({ points, wall }: Handle, [dx, dy]: Point): boolean {
  const add = (sign: number): void => {
    for (const point of points) point.splice(0, 2, point[0] + sign * dx, point[1] + sign * dy);
  };
  add(1);
  const fits = points.flat().every((value) => Math.abs(value) <= REACH) && (!wall || hasLength(wall));
  if (!fits) add(-1);
  return fits;
}

export class FloorEditor {
  readonly changed = new Signal();
  readonly refused = new Signal<string>();
  /** The wall that the buttons act on. */
  chosen: Wall | undefined;

  private readonly layer = svg("g");
  private handles: Handle[] = [];
  private drag: Drag | undefined;
  /** Where a drag began on empty floor, until it has gone far enough to be a wall. */
  private wallStart: Point | undefined;

  constructor(
    private readonly area: SVGSVGElement,
    public floor: Floor,
  ) {
    area.append(this.layer);
    area.addEventListener("pointerdown", (event) => {
      this.press(event);
    });
    area.addEventListener("pointermove", (event) => {
      this.move(this.pointAt(event));
    });
    area.addEventListener("pointerup", () => {
      this.release();
    });
    area.addEventListener("pointercancel", () => (this.drag = this.wallStart = undefined));
    area.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.pressKey(event)) event.preventDefault();
    });
    area.addEventListener("focusin", (event) => {
      this.chosen = this.handleOf(event)?.wall ?? this.chosen;
      this.update();
    });
  }

  setFloor(floor: Floor): void {
    this.floor = floor;
    this.chosen = undefined;
    this.makeHandles();
  }

  add(ends: [Point, Point]): Handle | undefined {
    const wall = addWall(this.floor, ends);
    if (!wall) {
      this.refused.emit("A plan has at most 26 walls.");
      return undefined;
    }
    this.makeHandles();
    const handle = this.handles.find(({ points }) => points.length === 1 && points[0] === ends[1]);
    handle?.element.focus({ preventScroll: true });
    return handle;
  }

  flip(): void {
    this.chosen?.ends.reverse();
    this.update();
  }

  remove(): void {
    if (this.chosen) removeWall(this.floor, this.chosen);
    this.setFloor(this.floor);
    find(this.layer, "#eye", SVGElement).focus({ preventScroll: true });
  }

  private makeHandles(): void {
    const made = (tag: "line" | "circle", id: string): SVGElement =>
      svg(tag, { id, class: "reach", tabindex: 0, role: "button", r: 4 });
    const { walls, eye } = this.floor;
    this.handles = [
      ...walls.map((wall) => ({
        element: made("line", `wall-${wall.name}`),
        label: `Wall ${wall.name}`,
        points: wall.ends,
        wall,
      })),
      ...walls.flatMap((wall) =>
        wall.ends.map((end, index) => ({
          element: made("circle", `end-${wall.name}${index}`),
          label: `End of wall ${wall.name}`,
          points: [end],
          wall,
        })),
      ),
      { element: made("circle", "eye"), label: "The eye", points: [eye] },
    ];
    this.layer.replaceChildren(...this.handles.map(({ element }) => element));
    this.update();
  }

  private update(): void {
    for (const { element, label, points, wall } of this.handles) {
      const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = points.flatMap(toSvg);
      const places = points.map((point) => point.join(", ")).join(" to ");
      setAttributes(element, { x1, y1, x2, y2, cx: x1, cy: y1, "aria-label": `${label}, at ${places}` });
      if (!wall || points.length === 1) continue;
      element.classList.toggle("chosen", wall === this.chosen);
      element.setAttribute("aria-pressed", String(this.floor.splitters.includes(wall.name)));
    }
    this.changed.emit();
  }

  private handleOf(event: Event): Handle | undefined {
    return this.handles.find(({ element }) => element === event.target);
  }

  private pointAt(event: PointerEvent): Point {
    const [across, down] = placeIn(this.area, event);
    return onGrid([(across - 0.5) * SIDE, (0.5 - down) * SIDE]);
  }

  private press(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return;
    const handle = this.handleOf(event);
    const from = this.pointAt(event);
    this.area.setPointerCapture(event.pointerId);
    if (handle) this.drag = { handle, from, hasMoved: false };
    else this.wallStart = from;
  }

  private move(to: Point): void {
    const { wallStart, drag } = this;
    if (wallStart && Math.hypot(to[0] - wallStart[0], to[1] - wallStart[1]) > GRID) {
      const handle = this.add([wallStart, [...to]]);
      this.drag = handle && { handle, from: to, hasMoved: true };
      this.wallStart = undefined;
    }
    if (!drag || String(to) === String(drag.from)) return;
    drag.hasMoved = true;
    if (shift(drag.handle, [to[0] - drag.from[0], to[1] - drag.from[1]])) drag.from = to;
    this.update();
  }

  private release(): void {
    const wall = this.drag?.handle.wall;
    if (wall && !this.drag?.hasMoved) toggleSplitter(this.floor, wall);
    this.chosen = wall ?? this.chosen;
    this.drag = this.wallStart = undefined;
    this.update();
  }

  private pressKey(event: KeyboardEvent): boolean {
    const handle = this.handleOf(event);
    const arrow = ARROWS[event.key];
    if (handle && arrow) shift(handle, arrow);
    else if (!handle?.wall) return false;
    else if (event.key === "Enter" || event.key === " ") toggleSplitter(this.floor, handle.wall);
    else if (event.key.toLowerCase() === "f") this.flip();
    else if (event.key === "Delete" || event.key === "Backspace") this.remove();
    else return false;
    this.update();
    return true;
  }
}
