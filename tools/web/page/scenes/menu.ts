// The bar that chooses the scene: the menu, the demos' sizes, and opening files.
import type { App } from "../app";
import { find, html, onClick, setText } from "../dom";
import { droppedFiles, type Picked, pickedFiles, sceneOf } from "./dropped";
import { typedScene } from "./editor";
import { demoScene, type Scene } from "./scenes";
import { CAMERA_FIELDS, readView, writeView } from "./view_fields";

const DEMO_SIZES = [100, 1000, 10_000, 100_000];
const MAX_TEXT_IN_ADDRESS = 20_000;

function showMenus({ scenes, contents }: App, scene: Scene): void {
  const groups = { "On this page": scenes.own, "Your scenes": scenes.opened, Demos: scenes.demos };
  const menu = find(document, "#scene", HTMLSelectElement);
  menu.replaceChildren();
  for (const [label, members] of Object.entries(groups)) {
    const options = members.map(({ name }) => new Option(name.replace(/^demo:/, ""), name));
    if (options.length > 0) menu.append(html("optgroup", { label }, ...options));
  }

  const [, demoName, size] = /^demo:([^:]*):?(.*)/.exec(scene.name) ?? [];
  const isListed = scenes.all.some(({ name }) => name === scene.name);
  menu.value = isListed ? scene.name : `demo:${demoName ?? ""}`;

  const usual = contents.demos.find((demo) => demo.name === demoName)?.triangles ?? 0;
  const triangles = Number(size) || usual;
  const sizes = [...new Set([...DEMO_SIZES, usual, triangles])].sort((a, b) => a - b);
  const sizeMenu = find(document, "#triangles", HTMLSelectElement);
  sizeMenu.replaceChildren(
    ...sizes.map((count) => new Option(count.toLocaleString("en"), `demo:${demoName ?? ""}:${count}`)),
  );
  sizeMenu.selectedIndex = sizes.indexOf(triangles);
  find(document, "#triangles-label", HTMLElement).hidden = usual === 0;
}

function setUpFiles({ contents, messages, scenes, session }: App): void {
  async function open(files: Picked | Promise<Picked>): Promise<void> {
    const scene = await sceneOf(await files, contents);
    messages.clear();
    session.show(scene, session.style, (result) => {
      if (result instanceof Error) {
        messages.fail(result);
        return;
      }
      messages.warn(result);
      scenes.remember(scene);
    });
  }

  const picker = find(document, "#files", HTMLInputElement);
  onClick(document, "#open-files", () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    if (picker.files?.length) messages.watch(open(pickedFiles(picker.files)));
    picker.value = ""; // so that the same file can be picked again, once it is edited
  });

  function markDrag(event: DragEvent): DataTransfer | null {
    if (!event.dataTransfer?.types.includes("Files") || event.defaultPrevented) return null;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    return event.dataTransfer;
  }
  document.addEventListener("dragover", markDrag);
  document.addEventListener("dragleave", markDrag);
  document.addEventListener("drop", (event) => {
    const dropped = markDrag(event);
    if (!dropped) return;
    if (document.body.classList.contains("without-scene"))
      find(document, "#tabs button", HTMLElement).click();
    messages.watch(open(droppedFiles(dropped)));
  });
}

function keepInAddress({ address, contents, messages, scenes, session }: App): void {
  address.add({
    minor: [...CAMERA_FIELDS, "text"],
    read(fields) {
      const name = fields.get("scene");
      const text = fields.get("text");
      if (text !== null) scenes.remember(typedScene(text));
      const scene = name === null ? scenes.first : scenes.named(name);
      if (!scene)
        messages.fail(`This address is of ${name ?? ""}, which is not in the page. Open it again.`);
      session.show(scene ?? scenes.first, scene ? readView(fields, contents) : {});
    },
    write(fields) {
      if (!session.scene || !session.frame) return;
      fields.set("scene", session.scene.name);
      writeView(session.frame.state, fields);
      if (session.scene.text !== undefined && session.scene.text.length <= MAX_TEXT_IN_ADDRESS)
        fields.set("text", session.scene.text);
    },
  });
}

export function setUpSceneMenu(app: App): void {
  const { messages, scenes, session } = app;
  const menu = find(document, "#scene", HTMLSelectElement);
  const sizeMenu = find(document, "#triangles", HTMLSelectElement);

  function choose(scene: Scene | undefined): void {
    messages.clear();
    if (scene) session.show(scene);
  }

  function step(by: number): void {
    menu.selectedIndex = (menu.selectedIndex + by + menu.length) % menu.length;
    choose(scenes.all[menu.selectedIndex]);
  }

  menu.addEventListener("change", () => {
    step(0);
  });
  onClick(document, "#previous-scene", () => {
    step(-1);
  });
  onClick(document, "#next-scene", () => {
    step(1);
  });
  sizeMenu.addEventListener("change", () => {
    choose(demoScene(sizeMenu.value));
  });

  // Also after a failure, when the menus must go back to the scene that stayed.
  let listed: Scene | undefined;
  function follow(): void {
    if (session.scene) showMenus(app, (listed = session.scene));
  }
  session.refused.listen(follow);
  session.drawn.listen((frame) => {
    if (listed !== session.scene) follow();
    setText(find(document, "#caption", HTMLElement), frame.caption);
  });
  setUpFiles(app);
  keepInAddress(app);
}
