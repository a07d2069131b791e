// Making one scene of the files and folders that the user drops or picks.
import type { Contents, Files } from "../engine/protocol";
import type { Scene } from "./scenes";

const MEGABYTE = 2 ** 20;
/** The files stay in memory while the scene is built beside them. */
const MAX_BYTES = 256 * MEGABYTE;
const MAX_FILES = 5000;

/** By their paths, and not yet read. */
export type Picked = Map<string, File>;

const extensionOf = (path: string): string => path.split(".").pop()?.toLowerCase() ?? "";
const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Chromium's way into a dropped folder. Its entries, which the others have, fail in a page from a disk. */
type WithHandle = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };
type Item = FileSystemHandle | FileSystemEntry;

async function readEntry(entry: FileSystemEntry): Promise<File | Item[]> {
  if (entry.isFile)
    return new Promise((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: Item[] = [];
  for (;;) {
    const more = await new Promise<Item[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (more.length === 0) return children;
    children.push(...more);
  }
}

async function readHandle(handle: FileSystemHandle): Promise<File | Item[]> {
  if (handle.kind === "file") return (handle as FileSystemFileHandle).getFile();
  const children: Item[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(child);
  return children;
}

async function addItem(item: Item, folder: string, files: Picked): Promise<void> {
  if (item.name.startsWith(".")) return;
  if (files.size >= MAX_FILES) throw new Error(`At most ${MAX_FILES} files can be dropped.`);
  const content = await ("kind" in item ? readHandle(item) : readEntry(item));
  if (content instanceof File) files.set(folder + item.name, content);
  else for (const child of content) await addItem(child, `${folder}${item.name}/`, files);
}

export function pickedFiles(list: FileList | null): Picked {
  return new Map(Array.from(list ?? [], (file) => [file.name, file]));
}

export async function droppedFiles(dropped: DataTransfer): Promise<Picked> {
  const list: WithHandle[] = Array.from(dropped.items);
  if (!list.some((item) => item.webkitGetAsEntry()?.isDirectory)) return pickedFiles(dropped.files);
  // All must be asked for before the event ends.
  const items = list.map(async (item) => item.getAsFileSystemHandle?.() ?? item.webkitGetAsEntry());
  const files: Picked = new Map();
  for (const item of await Promise.all(items)) if (item) await addItem(item, "", files);
  return files;
}

/** Those that no scene file among them names, since that would show them twice. */
function withoutNamed(paths: string[], files: Files): string[] {
  const named = new Set<string>();
  for (const [path, file] of files) {
    if (extensionOf(path) !== "json" || file.length > MEGABYTE) continue;
    const text = new TextDecoder().decode(file);
    for (const other of paths) {
      const name = baseName(other);
      if (other !== path && [`"${name}"`, `/${name}"`].some((form) => text.includes(form)))
        named.add(other);
    }
  }
  return paths.filter((path) => !named.has(path));
}

/** Models make the scene. Materials, textures and notes are only there for them to find. */
export async function sceneOf(picked: Picked, contents: Contents): Promise<Scene> {
  const bytes = [...picked.values()].reduce((sum, file) => sum + file.size, 0);
  if (bytes > MAX_BYTES)
    throw new Error(
      `That is ${Math.ceil(bytes / MEGABYTE)} MB, and a browser takes up to ${MAX_BYTES / MEGABYTE}. ` +
        "The zpaint command takes larger scenes.",
    );
  const files: Files = new Map();
  for (const [path, file] of picked) files.set(path, new Uint8Array(await file.arrayBuffer()));

  const known = new Set(contents.extensions.flatMap((list) => list.split(" ")));
  const paths = [...files.keys()].sort();
  const readable = paths.filter((path) => known.has(extensionOf(path)));
  const models = readable.filter((path) => extensionOf(path) !== "txt");
  // With nothing that has a reader, the library says which formats have one.
  const candidates = [models, readable].find((list) => list.length > 0) ?? paths.slice(0, 1);
  const sources = withoutNamed(candidates, files);
  if (sources.length === 0) throw new Error("There is no model among those files.");
  return { name: sources.map(baseName).join(" + "), words: ["--", ...sources], files };
}
