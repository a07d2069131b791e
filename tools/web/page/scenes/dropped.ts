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

async function addEntry(entry: FileSystemEntry, files: Picked): Promise<void> {
  if (entry.name.startsWith(".")) return;
  if (files.size >= MAX_FILES) throw new Error(`At most ${MAX_FILES} files can be dropped.`);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (children.length === 0) return;
    for (const child of children) await addEntry(child, files);
  }
}

export function pickedFiles(list: FileList | null): Picked {
  return new Map(Array.from(list ?? [], (file) => [file.name, file]));
}

export async function droppedFiles(dropped: DataTransfer): Promise<Picked> {
  const entries = Array.from(dropped.items, (item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return pickedFiles(dropped.files);
  const files: Picked = new Map();
  for (const entry of entries) if (entry) await addEntry(entry, files);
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
