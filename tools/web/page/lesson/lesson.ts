// Any lesson, for the scene and the view that Compare shows. Each slide is drawn when it is wanted.
import "../../../../lib/present/lessons/player/slide.css";
import "./lesson.css";

import type { App, Job } from "../app";
import { find, fromMarkup, onClick, setText } from "../dom";
import { Stopped } from "../engine/engine";
import markup from "./lesson.html";

const STEP_KEYS: Record<string, number> = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

export function lessonJob({ address, contents, engine, messages, scenes, session }: App): Job {
  const element = fromMarkup(markup);
  const topics = find(element, "#topic", HTMLSelectElement);
  const slider = find(element, "#step", HTMLInputElement);
  const slide = find(element, "#slide", HTMLElement);
  const demoButton = find(element, "#lesson-demo", HTMLButtonElement);
  topics.append(...contents.lessons.map(({ name, title }) => new Option(title, name)));

  let step = 1;
  let stepCount = 1;
  /** What the worker's lesson was made for, and which of its steps is shown. */
  let recorded = "";
  let shown = "";
  let isDrawing = false;

  const wanted = (): string => `${topics.value} ${session.revision}`;
  const ownDemo = (): string => `demo:${contents.lessons[topics.selectedIndex]?.demo ?? ""}`;

  async function drawStep(): Promise<void> {
    const lesson = wanted();
    shown = `${lesson} ${step}`;
    if (recorded !== lesson) {
      stepCount = (await engine.call("lesson", { topic: topics.value })).result;
      recorded = lesson;
    }
    const drawn = (step = Math.min(step, stepCount));
    shown = `${lesson} ${drawn}`;
    const { result } = await engine.call("slide", { step: drawn - 1 });
    showSlide(slide, result);
    setText(find(element, "#step-title", HTMLElement), [result.title, result.part].filter(Boolean).join(": "));
    setText(find(element, "#step-count", HTMLElement), `${drawn} of ${stepCount}`);
    slider.max = String(stepCount);
    slider.value = String(step);
  }

  function showProblem(text: string): void {
    setText(find(element, "#lesson-problem", HTMLElement), text);
    slide.hidden = text !== "";
  }

  async function catchUp(): Promise<void> {
    if (isDrawing || element.hidden) return;
    isDrawing = true;
    element.ariaBusy = "true";
    try {
      await session.settled();
      while (shown !== `${wanted()} ${step}`) {
        await drawStep();
        showProblem("");
        await session.settled();
      }
    } catch (cause) {
      showProblem((cause as Error).message);
      if (cause instanceof Stopped) await session.settled();
      shown = `${wanted()} ${step}`; // so that it is not tried again unasked
    }
    demoButton.textContent = `Use its demo, ${ownDemo().replace("demo:", "")}`;
    demoButton.hidden = session.scene?.name === ownDemo();
    isDrawing = false;
    element.ariaBusy = "false";
    address.update();
  }

  function refresh(): void {
    messages.watch(catchUp());
  }

  function goTo(chosen: number): void {
    step = Math.max(1, Math.min(chosen, stepCount));
    refresh();
  }

  topics.addEventListener("change", () => {
    goTo(1);
  });
  slider.addEventListener("input", () => {
    goTo(slider.valueAsNumber);
  });
  onClick(element, "#step-back", () => {
    goTo(step - 1);
  });
  onClick(element, "#step-on", () => {
    goTo(step + 1);
  });
  document.addEventListener("keydown", (event) => {
    const by = STEP_KEYS[event.key];
    const isTaken = event.altKey || (event.target as Element).closest("select, input, textarea, dialog");
    if (element.hidden || !by || isTaken) return;
    event.preventDefault();
    goTo(step + by);
  });
  demoButton.addEventListener("click", () => {
    const demo = scenes.named(ownDemo());
    if (demo) session.show(demo, {});
    step = 1;
    topics.focus();
  });
  find(element, "#as-text", HTMLInputElement).addEventListener("change", () => {
    slide.classList.toggle("shows-text");
  });
  session.rested.listen(refresh);
  address.add({
    minor: ["step"],
    read(fields) {
      topics.value = fields.get("lesson") ?? "";
      topics.selectedIndex = Math.max(topics.selectedIndex, 0);
      step = Math.max(Math.trunc(Number(fields.get("step"))) || 1, 1);
    },
    write(fields) {
      if (element.hidden) return;
      fields.set("lesson", topics.value);
      fields.set("step", String(step));
    },
  });
  return { name: "lesson", title: "Step through", element, usesScene: true, enter: refresh };
}
