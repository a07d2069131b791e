// A floor plan: its walls, the eye, and the splitters that the user has picked.
import type { Point } from "../engine/protocol";
import { readNumbers } from "../shell/address";

/** The plan runs from minus this to plus this, with y up. */
export const REACH = 6;
export const GRID = 0.25;

const NAMES = Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
const COLORS = "#56b4e9 #f0a820 #2ea583 #cc79a7 #8d97a5 #e8dc4a #9c86e0 #b98a5e".split(" ");
const WALL_HEIGHT = 2;
const EYE_HEIGHT = 4.5;
const FIRST_WALLS = "A:-2,0,1,0;B:2.5,-1,2.5,3;C:-4,3.5,0,2;D:-3,1.5,-4.5,-3;E:-2,-3,1,-2";
const FIRST_EYE = "5,-5.5";

/** Its front is on the right, going from its first end to its second. */
export interface Wall {
  name: string;
  ends: [Point, Point];
}

export interface Floor {
  walls: Wall[];
  eye: Point;
  /** Walls' names. After these, a node takes the first wall that it has. */
  splitters: string[];
}

export const colorOf = (wall: Wall): string => COLORS[NAMES.indexOf(wall.name) % COLORS.length] ?? "";
export const hasLength = ({ ends: [from, to] }: Wall): boolean => String(from) !== String(to);

export function onGrid([x, y]: Point): Point {
  const snap = (value: number): number => Math.max(-REACH, Math.min(REACH, Math.round(value / GRID) * GRID));
  return [snap(x), snap(y)];
}

/** Undefined if every letter is taken. */
export function addWall(floor: Floor, ends: [Point, Point]): Wall | undefined {
  const name = NAMES.find((letter) => !floor.walls.some((wall) => wall.name === letter));
  if (!name) return undefined;
  const wall = { name, ends };
  floor.walls.splice(NAMES.indexOf(name), 0, wall);
  return wall;
}

export function removeWall(floor: Floor, wall: Wall): void {
  floor.walls = floor.walls.filter((other) => other !== wall);
  floor.splitters = floor.splitters.filter((name) => name !== wall.name);
}

export function toggleSplitter(floor: Floor, { name }: Wall): void {
  const others = floor.splitters.filter((other) => other !== name);
  floor.splitters = floor.splitters.includes(name) ? others : [...others, name];
}

/** A scene file. The walls are upright, so the eye's height changes no order. */
export function sceneText(walls: Wall[], [x, y]: Point): string {
  const objects = walls.map((wall) => {
    const [from, to] = wall.ends;
    const polygon = [[...from, 0], [...to, 0], [...to, WALL_HEIGHT], [...from, WALL_HEIGHT]];
    return JSON.stringify({ name: wall.name, color: colorOf(wall), polygon });
  });
  const target = x === 0 && y === 0 ? [0, GRID, 0] : [0, 0, 0];
  const camera = JSON.stringify({ eye: [x, y, EYE_HEIGHT], target, up: [0, 0, 1], fov: 55 });
  return `{"version": 1, "light": "none",\n "camera": ${camera},\n "objects": [\n  ${objects.join(",\n  ")}\n]}\n`;
}

export function readFloor(fields: URLSearchParams): Floor {
  const pointAt = (numbers: number[], at: number): Point => onGrid([numbers[at] ?? 0, numbers[at + 1] ?? 0]);
  const listed = new Map(
    (fields.get("walls") ?? FIRST_WALLS).split(";").map((text) => [text[0], readNumbers(text.slice(2))]),
  );
  const walls = NAMES.flatMap((name): Wall[] => {
    const numbers = listed.get(name);
    return numbers ? [{ name, ends: [pointAt(numbers, 0), pointAt(numbers, 2)] }] : [];
  }).filter(hasLength);
  const splitters = [...new Set(fields.get("splitters")?.split(","))];
  return {
    walls,
    eye: pointAt(readNumbers(fields.get("eye") ?? FIRST_EYE), 0),
    splitters: splitters.filter((name) => walls.some((wall) => wall.name === name)),
  };
}

export function writeFloor({ walls, eye, splitters }: Floor, fields: URLSearchParams): void {
  fields.set("walls", walls.map(({ name, ends }) => `${name}:${ends.join()}`).join(";"));
  fields.set("eye", eye.join());
  if (splitters.length > 0) fields.set("splitters", splitters.join());
}
