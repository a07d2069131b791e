// Grading pictures of the open scene, with the command itself.
import "../../../../lib/present/grade/feedback.css";
import "./lab.css";

import type { App, Job } from "../app";
import { download, find, fromMarkup, onClick, setText } from "../dom";
import type { Files } from "../engine/protocol";
import { droppedFiles, type Picked, pickedFiles, sceneOf } from "../scenes/dropped";
import type { Scene } from "../scenes/scenes";
import { busyMarker } from "./busy";
import markup from "./grade.html";
import { LADDER } from "./ladder";

const PICTURE = /\.(png|jpe?g|bmp|p[pn]m|gif|webp|tiff?|heic)$/i;
const TRIANGLE_LIST = /\.(tri|txt|csv|tsv)$/i;
/** Of a scene's options, those that `grade` takes too. */
const CAMERA_OPTION = /^--(eye|target|up|fov|ortho|near|far|rotate|cull|light|ambient|one-sided|shading|color|seed)\b/;
const MAX_PICTURES = 100;
const MAX_BYTES = 128 * 2 ** 20;
/** In a folder of their own, so that none takes the place of a scene's file. */
const FOLDER = "pictures to grade/";
const PAGE = "feedback.html";

const sourcesOf = ({ words }: Scene): string[] => words.slice(words.indexOf("--") + 1);

async function readPictures(picked: Picked): Promise<Files> {
  const bytes = [...picked.values()].reduce((sum, file) => sum + file.size, 0);
  if (picked.size > MAX_PICTURES || bytes > MAX_BYTES)
    throw new Error(`This page grades up to ${MAX_PICTURES} pictures or 128 MB at once. The zpaint command takes more.`);
  const files: Files = new Map();
  for (const [path, file] of picked) files.set(FOLDER + path, new Uint8Array(await file.arrayBuffer()));
  return files;
}

/** The command has escaped every name, and its page holds no script. */
function feedbackIn(page: Uint8Array | undefined): Element[] {
  const text = new TextDecoder().decode(page).replaceAll(FOLDER, "");
  const { body } = new DOMParser().parseFromString(text, "text/html");
  return Array.from(body.querySelectorAll(":scope > :is(section, div)"));
}

export function gradeJob({ contents, engine, messages, scenes, session }: App): Job {
  const element = fromMarkup(markup);
  const ladder = find(element, "#lab-scene", HTMLSelectElement);
  const coordinates = find(element, "#coordinates", HTMLSelectElement);
  const camera = find(element, "#camera-options", HTMLInputElement);
  const picker = find(element, "#pictures", HTMLInputElement);
  const status = find(element, "#grade-status", HTMLElement);
  const feedback = find(element, "#feedback", HTMLElement);
  const whileBusy = busyMarker(element, messages);
  ladder.append(...LADDER.map(({ name }) => new Option(name.replace(".tri", ""), name)));

  let pictures: Files = new Map();
  /** The scene that the controls were last set for. */
  let followed: Scene | undefined;

  function follow(scene: Scene): void {
    followed = scene;
    camera.value = scene.words.filter((word) => CAMERA_OPTION.test(word)).join(" ");
    const isInPixels = camera.value === "" && sourcesOf(scene).every((name) => TRIANGLE_LIST.test(name));
    coordinates.value = isInPixels ? coordinates.value || "--screen-space" : "";
    ladder.value = LADDER.includes(scene) ? scene.name : "";
    find(element, "#save-lab-scene", HTMLElement).hidden = ladder.value === "";
  }

  async function grade(scene: Scene): Promise<void> {
    const [source, ...others] = sourcesOf(scene);
    if (source === undefined || others.length > 0) throw new Error("Open one scene file to grade against.");
    const options = coordinates.value ? [coordinates.value] : camera.value.split(" ").filter(Boolean);
    const { output, files, warnings } = await engine.call(
      "run",
      { words: ["grade", ...options, "-o", PAGE, "--", source, ...pictures.keys()] },
      new Map([...scene.files, ...pictures]),
    );
    feedback.replaceChildren(...feedbackIn(files.get(PAGE)));
    status.textContent = output.split("\n")[0] ?? "";
    messages.warn(warnings);
  }

  async function catchUp(): Promise<void> {
    await session.settled();
    const { scene } = session;
    if (scene && scene !== followed) follow(scene);
    find(element, "#camera-label", HTMLElement).hidden = coordinates.value !== "";
    status.classList.remove("wrong");
    try {
      if (scene && pictures.size > 0) await grade(scene);
    } catch (cause) {
      feedback.replaceChildren();
      status.classList.add("wrong");
      setText(status, (cause as Error).message);
    }
  }

  function refresh(): void {
    if (!element.hidden) whileBusy(catchUp());
  }

  function show(scene: Scene): void {
    session.show(scene, {}, (result) => {
      if (result instanceof Error) messages.fail(result);
      else scenes.remember(scene);
    });
  }

  async function take(dropped: Picked | Promise<Picked>): Promise<void> {
    const all = [...(await dropped)];
    const others = all.filter(([path]) => !PICTURE.test(path));
    if (others.length < all.length) pictures = await readPictures(new Map(all.filter(([path]) => PICTURE.test(path))));
    if (others.length > 0) show(await sceneOf(new Map(others), contents));
    else refresh();
  }

  onClick(element, "#choose-pictures", () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    messages.watch(take(pickedFiles(picker.files)));
    picker.value = ""; // so that the same file can be picked again, once it is drawn anew
  });
  // Before the scene's menu sees it, which would take a picture for a texture.
  document.addEventListener(
    "drop",
    (event) => {
      if (element.hidden || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.remove("dropping");
      messages.clear();
      messages.watch(take(droppedFiles(event.dataTransfer)));
    },
    { capture: true },
  );
  ladder.addEventListener("change", () => {
    const scene = LADDER[ladder.selectedIndex - 1];
    if (scene) show(scene);
  });
  onClick(element, "#save-lab-scene", () => {
    for (const [name, file] of followed?.files ?? []) download(file, name);
  });
  coordinates.addEventListener("change", refresh);
  camera.addEventListener("change", refresh);
  session.opened.listen(refresh);
  return { name: "grade", title: "Grade", element, usesScene: true, enter: refresh };
}
