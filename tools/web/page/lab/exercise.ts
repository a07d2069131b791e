// An exercise to try, whose answer the command itself checks.
import "./lab.css";

import type { App, Job } from "../app";
import { download, find, fromMarkup, html, onClick, paint, setText } from "../dom";
import type { Question } from "../engine/protocol";
import { busyMarker } from "./busy";
import markup from "./exercise.html";

const LAST_SEED = 2 ** 32 - 1;
const GRID_ROWS = 6;

function questionItem({ label, text, form }: Question, isGrid: boolean): HTMLElement {
  const id = `answer-${label}`;
  const attributes = { id, name: label, "aria-describedby": `${id}-form`, rows: isGrid ? GRID_ROWS : 2 };
  return html(
    "li",
    {},
    html("label", { for: id }, text),
    html("p", { id: `${id}-form`, class: "muted" }, `Type ${form}.`),
    html("textarea", { ...attributes, spellcheck: "false", autocapitalize: "off", autocomplete: "off" }),
  );
}

export function exerciseJob({ address, engine, messages }: App): Job {
  const element = fromMarkup(markup);
  const kinds = find(element, "#exercise-kind", HTMLSelectElement);
  const seedField = find(element, "#exercise-seed", HTMLInputElement);
  const form = find(element, "#exercise-form", HTMLFormElement);
  const verdict = find(element, "#exercise-verdict", HTMLElement);
  const keyButton = find(element, "#show-key", HTMLElement);
  const key = find(element, "#exercise-key", HTMLElement);
  const whileBusy = busyMarker(element, messages);

  /** The exercise that the questions are of, as the command names it. */
  let shown: string[] = [];

  const seed = (): number => Math.min(Math.max(Math.trunc(seedField.valueAsNumber) || 0, 0), LAST_SEED);
  const wanted = (): string[] => ["exercise", kinds.value, "--seed", String(seed())];

  async function draw(solved: boolean): Promise<void> {
    const words = wanted();
    const isGrid = kinds.value === "zbuffer";
    const { result } = await engine.call("exercise", { kind: kinds.value, seed: seed(), solved });
    if (String(words) !== String(shown)) {
      find(element, "#questions", HTMLElement).replaceChildren(
        ...result.questions.map((question) => questionItem(question, isGrid)),
      );
      setText(verdict, "");
    }
    shown = words;
    setText(find(element, "#exercise-rules", HTMLElement), result.rules);
    setText(find(element, "#exercise-givens", HTMLElement), result.givens);
    paint(find(element, "#exercise-figure", HTMLCanvasElement), result.figure);
    setText(key, solved ? result.key : "");
    key.hidden = !solved;
    keyButton.setAttribute("aria-pressed", String(solved));
    address.update();
  }

  async function check(): Promise<void> {
    const fields = Array.from(form.querySelectorAll("textarea")).filter(({ value }) => value.trim());
    if (fields.length === 0) {
      verdict.textContent = "Type an answer first.";
      return;
    }
    const parts = fields.map(({ name, value }) => `${name}: ${value}`);
    const { output } = await engine.call("run", { words: [...shown, `--answer=${parts.join("\n")}`] });
    verdict.classList.toggle("wrong", !output.startsWith("Right"));
    verdict.textContent = output;
  }

  async function saveSheet(): Promise<void> {
    const name = `${kinds.value}-${seed()}.pdf`;
    const { files } = await engine.call("run", { words: [...wanted(), "-o", name] });
    for (const file of files.values()) download(file, name);
  }

  function refresh(): void {
    if (!element.hidden && String(wanted()) !== String(shown)) whileBusy(draw(false));
  }

  kinds.addEventListener("change", refresh);
  seedField.addEventListener("change", refresh);
  onClick(element, "#next-exercise", () => {
    seedField.valueAsNumber = (seed() + 1) % (LAST_SEED + 1);
    refresh();
  });
  onClick(element, "#save-sheet", () => {
    whileBusy(saveSheet());
  });
  keyButton.addEventListener("click", () => {
    whileBusy(draw(key.hidden));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(check());
  });
  address.add({
    read(fields) {
      kinds.value = fields.get("exercise") ?? "";
      kinds.selectedIndex = Math.max(kinds.selectedIndex, 0);
      seedField.value = fields.get("number") ?? "1";
      refresh();
    },
    write(fields) {
      if (element.hidden) return;
      fields.set("exercise", kinds.value);
      fields.set("number", String(seed()));
    },
  });
  return { name: "exercise", title: "Exercise", element, usesScene: false, enter: refresh };
}
