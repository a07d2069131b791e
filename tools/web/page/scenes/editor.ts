// Typing a scene, which is drawn as it changes. While it has an error, the last good picture stays.
import type { App } from "../app";
import { capitalized, download, find, html, onClick, setText } from "../dom";
import type { Scene } from "./scenes";

const PAUSE_MS = 150;
const MAX_NUMBERED_LINES = 5000;
const EXAMPLE = `# x y z r g b. Three lines are a triangle.
# Change a z, and see which is in front.
-2 -1  0   86 180 233
 2 -1  0   86 180 233
 0  2  0   86 180 233

-2  1 -1   230 159 0
-2  0 -1   230 159 0
 2  1  1   230 159 0
`;

export function typedScene(text: string): Scene {
  const name = text.trimStart().startsWith("{") ? "typed.json" : "typed.tri";
  return { name, words: [name], files: new Map([[name, new TextEncoder().encode(text)]]), text };
}

export function setUpEditor({ scenes, session }: App): void {
  const editor = find(document, "#editor", HTMLElement);
  const toggle = find(document, "#edit", HTMLButtonElement);
  const area = find(editor, "#text", HTMLTextAreaElement);
  const numbers = find(editor, "#line-numbers", HTMLElement);
  let wrongLine = 0;
  let timer = 0;
  let lastTyped: Scene | undefined;

  function numberLines(): void {
    const length = Math.min(area.value.split("\n").length, MAX_NUMBERED_LINES);
    numbers.replaceChildren(
      ...Array.from({ length }, (_, index) =>
        html("div", { class: index + 1 === wrongLine ? "wrong" : "" }, String(index + 1)),
      ),
    );
    numbers.scrollTop = area.scrollTop;
  }

  /** The library's messages start as in "typed.tri:3: ". */
  function showProblem(message: string, isError: boolean): void {
    const [, line, cause = ""] = /^(?:typed\.\w+:(\d+)?:? )?(.*)/s.exec(message) ?? [];
    wrongLine = Number(line ?? 0);
    setText(find(editor, "#text-problem", HTMLElement), line ? `Line ${line}: ${cause}` : capitalized(cause));
    area.setAttribute("aria-invalid", String(isError));
    find(editor, "#go-to-problem", HTMLElement).hidden = !line;
    numberLines();
  }

  function draw(): void {
    const scene = (lastTyped = typedScene(area.value));
    const isEdit = session.scene?.text !== undefined;
    const view = isEdit ? { ...session.frame?.state, moves: [] } : session.style;
    session.show(scene, view, (result) => {
      const isError = result instanceof Error;
      showProblem(isError ? result.message : result.join(" "), isError);
      if (!isError) scenes.remember(scene);
    });
  }

  function reveal(shown: boolean): void {
    editor.hidden = !shown;
    toggle.setAttribute("aria-pressed", String(shown));
  }

  area.value = EXAMPLE;
  area.addEventListener("input", () => {
    numberLines();
    clearTimeout(timer);
    timer = window.setTimeout(draw, PAUSE_MS);
  });
  area.addEventListener("scroll", () => (numbers.scrollTop = area.scrollTop));
  toggle.addEventListener("click", () => {
    reveal(editor.hidden);
    if (editor.hidden) return;
    draw();
    area.focus();
  });
  onClick(editor, "#go-to-problem", () => {
    const lines = area.value.split("\n", wrongLine);
    const end = lines.join("\n").length;
    area.focus();
    area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    area.scrollTop = (wrongLine - 2) * (numbers.firstElementChild?.getBoundingClientRect().height ?? 0);
  });
  onClick(editor, "#save-text", () => {
    download(area.value, typedScene(area.value).name);
  });
  session.opened.listen((scene) => {
    if (scene.text === undefined) reveal(false);
    else if (scene !== lastTyped && scene.text !== lastTyped?.text) {
      lastTyped = scene;
      area.value = scene.text;
      showProblem("", false);
      reveal(true);
    }
  });
}
