// The choice of back ends and maps, and a menu for each of the viewer's settings.
import type { App } from "../app";
import { capitalized, find, html } from "../dom";

function setUpBackends({ contents, session }: App, root: HTMLElement): void {
  const boxes = contents.backends.map(({ name, title }) => {
    const box = html("input", { type: "checkbox", value: name });
    find(root, "#backends", HTMLElement).append(html("label", {}, box, title));
    return box;
  });
  for (const box of boxes)
    box.addEventListener("change", () => {
      box.checked ||= !boxes.some(({ checked }) => checked); // one must stay
      session.act({ backends: boxes.filter(({ checked }) => checked).map(({ value }) => value) });
    });

  const maps = find(root, "#map", HTMLSelectElement);
  maps.addEventListener("change", () => {
    session.act({ map: maps.value });
  });
  session.caughtUp.listen(({ state }) => {
    for (const box of boxes) box.checked = state.backends.includes(box.value);
    maps.value = state.map;
  });
}

function setUpNearPlane({ session }: App, root: HTMLElement): void {
  const field = find(root, "#near", HTMLInputElement);
  let shown = "";
  field.addEventListener("change", () => {
    shown = field.value;
    session.act({ near: field.valueAsNumber || 0 });
  });
  session.caughtUp.listen(({ near, state }) => {
    const text = near > 0 ? String(Number(near.toPrecision(4))) : "";
    if (text !== shown) field.value = shown = text; // but not over what is being typed
    field.classList.toggle("changed", state.near > 0);
  });
}

export function setUpSettings(app: App, root: HTMLElement): void {
  const { contents, session } = app;
  for (const { name, key, choices } of contents.settings) {
    const id = name.replaceAll(" ", "-");
    const menu = html("select", { id }, ...choices.map((choice) => new Option(choice)));
    const letter = html("kbd", { "aria-hidden": "true" }, key.toUpperCase());
    find(root, "[for=near]", HTMLElement).before(html("label", { for: id }, letter, capitalized(name)), menu);

    menu.addEventListener("change", () => {
      session.act({ settings: { [name]: menu.value } });
    });
    session.caughtUp.listen(({ settings, state }) => {
      if (menu.value !== settings[name]) menu.value = settings[name] ?? "";
      menu.classList.toggle("changed", name in state.settings);
    });
  }
  setUpBackends(app, root);
  setUpNearPlane(app, root);
}
