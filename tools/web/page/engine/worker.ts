// The thread that runs the C code. Its first message holds the module, and each later one a call.
import { fromBase64 } from "../base64";
import type { Files, Parts, Picture, Reply, Request, WorkerMessage } from "./protocol";

/** Emscripten's file system, which is in memory. */
interface FileSystem {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number };
  isDir(mode: number): boolean;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  unlink(path: string): void;
  rmdir(path: string): void;
}

interface Module {
  FS: FileSystem;
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(size: number): number;
  _free(address: number): void;
  _answer_call(name: number, input: number): number;
}

type Answer = { result: unknown } | { error: string; outOfMemory: boolean };

/** Emscripten's script, which comes before this one. */
declare function createModule(settings: object): Promise<Module>;

const PROGRESS_EVERY_MS = 100;
const FOLDER = "/work";

let printed: string[] = [];
let warnings: string[] = [];
let progressAt = 0;

function send(message: WorkerMessage, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

function unpack(text: string): Promise<ArrayBuffer> {
  const packed = new Response(fromBase64(text)).body;
  return new Response(packed?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function readText({ HEAPU8 }: Module, address: number): string {
  return new TextDecoder().decode(HEAPU8.subarray(address, HEAPU8.indexOf(0, address)));
}

function copyText(module: Module, text: string): number {
  const bytes = new TextEncoder().encode(`${text}\0`);
  const address = module._malloc(bytes.length);
  module.HEAPU8.set(bytes, address);
  return address;
}

function writeFile({ FS }: Module, path: string, bytes: Uint8Array): void {
  const parts: string[] = [];
  for (const part of path.split("/").filter((name) => name && name !== "."))
    if (part === "..") parts.pop();
    else parts.push(part);
  FS.mkdirTree(`/${parts.slice(0, -1).join("/")}`);
  FS.writeFile(`/${parts.join("/")}`, bytes, { canOwn: true });
}

async function start(parts: Parts): Promise<Module> {
  const fonts = Object.entries(parts.fonts).map(([name, text]) => ({ name, bytes: unpack(text) }));
  const module: Module = await createModule({
    wasmBinary: await unpack(parts.module),
    print: (line: string) => printed.push(line),
    printErr: (line: string) => warnings.push(line.replace(/^zpaint: (warning: )?/, "")),
    onProgress: (work: number, done: number) => {
      if (performance.now() < progressAt + PROGRESS_EVERY_MS) return;
      progressAt = performance.now();
      send({ kind: "progress", work: readText(module, work), done });
    },
  });
  for (const { name, bytes } of fonts) writeFile(module, `/fonts/${name}`, new Uint8Array(await bytes));
  module.FS.mkdirTree(FOLDER);
  module.FS.chdir(FOLDER);
  return module;
}

/** Empties a folder, and gathers the files in it that were not `given`. */
function collectFiles(FS: FileSystem, folder: string, given: Files, written: Files): void {
  for (const name of FS.readdir(`./${folder}`).filter((entry) => !/^\.\.?$/.test(entry))) {
    const path = folder + name;
    if (FS.isDir(FS.stat(path).mode)) {
      collectFiles(FS, `${path}/`, given, written);
      FS.rmdir(path);
    } else {
      if (!given.has(path)) written.set(path, FS.readFile(path));
      FS.unlink(path);
    }
  }
}

/** Copies out each image that the answer points to, and lists its buffer in `buffers`. */
function parseAnswer(module: Module, text: string, buffers: ArrayBuffer[]): Answer {
  return JSON.parse(text, (_, value: unknown) => {
    if (!(value instanceof Object && "pixelsAt" in value)) return value;
    const { pixelsAt, width, height } = value as Picture & { pixelsAt: number };
    const { buffer } = module.HEAPU8.slice(pixelsAt, pixelsAt + 4 * width * height);
    buffers.push(buffer);
    return { width, height, pixels: new Uint8ClampedArray(buffer) };
  }) as Answer;
}

function answer(module: Module, request: Request): void {
  for (const [path, bytes] of request.files) writeFile(module, `${FOLDER}/${path}`, bytes);
  printed = [];
  warnings = [];
  const name = copyText(module, request.name);
  const input = copyText(module, JSON.stringify(request.input ?? {}));
  const text = readText(module, module._answer_call(name, input));
  module._free(name);
  module._free(input);

  const files: Files = new Map();
  collectFiles(module.FS, "", request.files, files);
  const buffers: ArrayBuffer[] = [];
  const said = parseAnswer(module, text, buffers);
  if ("error" in said) {
    send({ kind: "error", message: said.error, outOfMemory: said.outOfMemory });
    return;
  }
  const reply: Reply = { result: said.result, output: printed.join("\n"), warnings, files };
  send({ kind: "reply", reply }, buffers);
}

self.onmessage = ({ data: parts }: MessageEvent<Parts>): void => {
  const started = start(parts);
  self.onmessage = ({ data: request }: MessageEvent<Request>): void => {
    started
      .then((module) => {
        answer(module, request);
      })
      .catch((cause: unknown) => {
        send({ kind: "crash", message: cause instanceof Error ? cause.message : String(cause) });
      });
  };
};
