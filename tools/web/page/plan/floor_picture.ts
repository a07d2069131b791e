// Drawing the plan: the walls, the splitters' planes, and the pieces that those cut.
import { svg } from "../dom";
import type { Fragment, Plan, Point, TreeNode } from "../engine/protocol";
import { colorOf, type Floor, REACH, type Wall } from "./walls";

/** Of the picture, with its margin. */
export const SIDE = 2 * REACH + 1;
const SCALE = 40;
export const VIEW_BOX = [-SIDE / 2, -SIDE / 2, SIDE, SIDE].map((value) => SCALE * value).join(" ");

interface HalfPlane {
  point: Point;
  inward: Point;
}

export const toSvg = ([x, y]: Point): Point => [SCALE * x, -SCALE * y];
const along = (from: Point, way: Point, by: number): Point => [from[0] + by * way[0], from[1] + by * way[1]];
const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];

function middleOf(points: Point[]): Point {
  return points.reduce((sum, point) => along(sum, point, 1 / points.length), [0, 0]);
}

function frontOf({ ends: [from, to] }: Wall): Point {
  const [dx, dy] = along(to, from, -1);
  return along([0, 0], [dy, -dx], 1 / Math.hypot(dx, dy));
}

function line(from: Point, to: Point, attributes: Record<string, string>): SVGElement {
  return svg("path", { d: `M${toSvg(from).join()} ${toSvg(to).join()}`, ...attributes });
}

function circle(at: Point, r: number, className: string): SVGElement {
  const [cx, cy] = toSvg(at);
  return svg("circle", { cx, cy, r, class: className });
}

function label(at: Point, ...texts: (Node | string)[]): SVGElement {
  const [x, y] = toSvg(at);
  return svg("text", { x, y }, ...texts);
}

function gridLines(): SVGElement[] {
  return Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH).flatMap((at) => [
    line([at, -REACH], [at, REACH], { class: "grid" }),
    line([-REACH, at], [REACH, at], { class: "grid" }),
  ]);
}

/** Each plane is drawn only within its node's cell, which is all that it divides. */
function planeLines(node: TreeNode | null, cell: HalfPlane[], current: number | undefined): SVGElement[] {
  if (!node) return [];
  const { point, normal } = node;
  const way: Point = [-normal[1], normal[0]];
  let [low, high] = [-2 * SIDE, 2 * SIDE];
  for (const side of cell) {
    const slope = dot(way, side.inward);
    const crossing = dot(along(side.point, point, -1), side.inward) / slope;
    if (slope > 0) low = Math.max(low, crossing);
    if (slope < 0) high = Math.min(high, crossing);
  }
  return [
    line(along(point, way, low), along(point, way, high), { class: node.id === current ? "plane current" : "plane" }),
    ...planeLines(node.front, [...cell, { point, inward: normal }], current),
    ...planeLines(node.back, [...cell, { point, inward: [-normal[0], -normal[1]] }], current),
  ];
}

function wallMarks(wall: Wall): SVGElement[] {
  const stroke = colorOf(wall);
  const middle = middleOf(wall.ends);
  return [
    line(...wall.ends, { class: "wall", stroke }),
    line(middle, along(middle, frontOf(wall), 0.35), { class: "tick", stroke }),
    ...wall.ends.map((end) => circle(end, 5, "end")),
  ];
}

/** Its name and its place in the order, behind the wall; and a bar across each end that is a cut. */
function fragmentMarks(fragment: Fragment, wall: Wall, rank: number): SVGElement[] {
  const front = frontOf(wall);
  const isCut = ([x, y]: Point): boolean => !wall.ends.some((end) => end[0] === x && end[1] === y);
  const cuts = fragment.corners.filter(isCut);
  const offset = 0.45 + 0.12 * Math.abs(front[0]) * (fragment.name.length + 2);
  return [
    ...cuts.map((at) => line(along(at, front, -0.22), along(at, front, 0.22), { class: "cut" })),
    label(
      along(middleOf(fragment.corners), front, -offset),
      fragment.name,
      svg("tspan", { class: "rank answer" }, ` ${rank}`),
    ),
  ];
}

export function nodesOf(node: TreeNode | null): TreeNode[] {
  return node ? [node, ...nodesOf(node.front), ...nodesOf(node.back)] : [];
}

/** `current` is the node that the walk is at. */
export function drawFloor(floor: Floor, plan: Plan | undefined, current: number | undefined): SVGElement[] {
  const root = plan?.root ?? null;
  const fragments = nodesOf(root).flatMap((node) => node.fragments);
  return [
    ...gridLines(),
    svg("g", { class: "answer" }, ...planeLines(root, [], current)),
    ...floor.walls.flatMap(wallMarks),
    ...fragments.flatMap((fragment) => {
      const wall = floor.walls[fragment.wall];
      return wall ? fragmentMarks(fragment, wall, (plan?.order.indexOf(fragment.id) ?? 0) + 1) : [];
    }),
    circle(floor.eye, 11, "end"),
    circle(floor.eye, 5, "eye"),
    label(along(floor.eye, [0, floor.eye[1] > 0 ? -1 : 1], 0.6), "eye"),
  ];
}
