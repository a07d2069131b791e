// What passes between the page and the C code in tools/web/engine.

export type Point = [number, number];

export interface Picture {
  width: number;
  height: number;
  /** R, G, B and A for each pixel, as in an ImageData. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

export interface Contents {
  /** In the lecture's order. `triangles` is 0 for a demo that has one size only. */
  demos: { name: string; triangles: number }[];
  backends: { name: string; title: string }[];
  settings: { name: string; key: string; choices: string[] }[];
  lessons: { name: string; title: string; demo: string }[];
  /** For each format, its extensions with spaces between. */
  extensions: string[];
}

/** All that the user has changed since the scene was opened. */
export interface View {
  backends: string[];
  map: string;
  settings: Record<string, string>;
  /** Yaw, pitch, roll, zoom, and the target's shift in x, y and z. */
  orbit: number[];
  near: number;
  /** Each is an object's number, and its shift in x, y and z. */
  moves: number[][];
}

/** As in the viewer's input.h. Positions are in the pixels of one panel. */
export interface Input {
  kind: "key" | "press" | "move" | "release" | "wheel";
  key?: string;
  at?: Point;
  shift?: boolean;
  pans?: boolean;
  repeated?: boolean;
  notches?: number;
}

export interface Action extends Partial<View> {
  /** A panel's width and height, and how many of its pixels make one of CSS. */
  size?: [number, number, number];
  input?: Input;
  pick?: Point;
  scrub?: number;
  /** Steps for the held object: right, down and away. */
  nudge?: [number, number, number];
  build?: true;
  pickMistake?: true;
  worstView?: true;
}

export interface Panel {
  title: string;
  note: string;
  message: string;
  image: Picture | null;
}

export interface Pair {
  backend: string;
  title: string;
  /** The title, and the settings in force. */
  heading: string;
  picture: Panel;
  map: Panel;
  outline: Point[];
  wrongPixels: number | null;
  /** Their mean x, as a share of the width. */
  middleOfErrors: number;
}

export interface HistoryRow {
  lead: string;
  text: string;
  startsGroup: boolean;
  muted: boolean;
  wrong: boolean;
}

export interface Frame {
  caption: string;
  notice: string;
  problem: string;
  size: Point;
  draft: boolean;
  pairs: Pair[];
  legend: { color: string; label: string }[];
  colorBar: { label: string; from: number; to: number; colors: string[] } | null;
  state: View;
  settings: Record<string, string>;
  near: number;
  scrub: { drawn: number | null; total: number; playing: boolean };
  pick: Point | null;
  history: { rows: HistoryRow[]; reasons: string[] } | null;
}

export interface Fragment {
  id: number;
  name: string;
  wall: number;
  corners: Point[];
}

export interface TreeNode {
  id: number;
  point: Point;
  normal: Point;
  fragments: Fragment[];
  front: TreeNode | null;
  back: TreeNode | null;
}

/** The walk comes to a node, or, with no `eyeInFront`, paints its fragments. */
export interface WalkStep {
  node: number;
  eyeInFront?: boolean;
  painted: number;
}

export interface Plan {
  root: TreeNode | null;
  walk: WalkStep[];
  order: number[];
  image: Picture;
}

/** `words` are those of a command line, after "zpaint". */
export interface Question {
  /** Starts its part of a typed answer. */
  label: string;
  text: string;
  form: string;
}

export interface Exercise {
  rules: string;
  questions: Question[];
  figure: Picture;
  /** What the figure shows, and the solution, as text. */
  givens: string;
  key: string;
}

export interface Calls {
  contents: () => Contents;
  run: (input: { words: string[] }) => null;
  open: (input: { words: string[] }) => null;
  frame: (input: { actions: Action[] }) => {
    frame: Frame | null;
    waitMs: number | null;
    needsBuild: boolean;
  };
  save: (input: { format: string }) => null;
  command: () => string;
  lesson: (input: { topic: string }) => number;
  slide: (input: { step: number }) => Slide;
  plan: (input: { words: string[]; steps: number }) => Plan;
  exercise: (input: { kind: string; seed: number; solved: boolean }) => Exercise;
}

/** By their paths in the call's folder. Not Blobs, which WebKit's workers cannot read in a page from a disk. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

export interface Request {
  name: keyof Calls;
  input: unknown;
  files: Files;
}

export interface Reply<Result = unknown> {
  result: Result;
  /** What the C code printed, and the files that it wrote. */
  output: string;
  warnings: string[];
  files: Files;
}

/** The module and the fonts are compressed with gzip, and then written in base 64. */
export interface Parts {
  worker: string;
  module: string;
  fonts: Record<string, string>;
}

export type WorkerMessage =
  | { kind: "reply"; reply: Reply }
  | { kind: "progress"; work: string; done: number }
  | { kind: "error"; message: string; outOfMemory: boolean }
  | { kind: "crash"; message: string };
