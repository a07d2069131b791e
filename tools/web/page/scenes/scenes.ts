// The scenes that the page knows: a teacher's own, the user's files, and the demos.
import { fromBase64 } from "../base64";
import { embeddedData } from "../dom";
import type { Contents, Files } from "../engine/protocol";

export interface Scene {
  /** As in the address: "demo:city:5000", or the names of its files. */
  name: string;
  /** What follows "zpaint view" to show it. */
  words: string[];
  files: Files;
  /** Of one that was typed. */
  text?: string;
}

/** What `zpaint web` puts in the page. The files are in base 64. */
interface OwnScenes {
  title?: string;
  scenes: { name: string; words: string[]; files: Record<string, string> }[];
}

const FIRST_DEMO = "demo:cycle";

export function demoScene(name: string): Scene {
  return { name, words: [name], files: new Map() };
}

export class Scenes {
  readonly own: Scene[];
  readonly opened: Scene[] = [];
  readonly demos: Scene[];
  readonly first: Scene;

  constructor(contents: Contents) {
    const { title, scenes } = embeddedData("own-scenes") as OwnScenes;
    if (title) document.title = title;
    this.own = scenes.map(({ name, words, files }) => ({
      name,
      words,
      files: new Map(Object.entries(files).map(([path, text]) => [path, fromBase64(text)])),
    }));
    this.demos = contents.demos.map((demo) => demoScene(`demo:${demo.name}`));
    this.first = this.own[0] ?? this.named(FIRST_DEMO) ?? demoScene(FIRST_DEMO);
  }

  get all(): Scene[] {
    return [...this.own, ...this.opened, ...this.demos];
  }

  named(name: string): Scene | undefined {
    const listed = [...this.opened, ...this.all].find((scene) => scene.name === name);
    return listed ?? (name.startsWith("demo:") ? demoScene(name) : undefined);
  }

  /** In place of any earlier one of its name. */
  remember(scene: Scene): void {
    const place = this.opened.findIndex((other) => other.name === scene.name);
    this.opened[place < 0 ? this.opened.length : place] = scene;
  }
}
