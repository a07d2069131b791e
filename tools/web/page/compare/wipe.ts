// Two back ends in one picture, with a divider between them.
import type { App } from "../app";
import { find } from "../dom";
import type { Frame, Pair } from "../engine/protocol";
import { Signal } from "../signal";

export class Wipe {
  readonly changed = new Signal();
  private readonly layout: HTMLSelectElement;
  private readonly slider: HTMLInputElement;
  private readonly menus: HTMLSelectElement[];
  /** The back ends on the left and on the right, as far as they have been chosen. */
  private names: string[] = [];

  constructor(
    private readonly app: App,
    private readonly root: HTMLElement,
  ) {
    this.layout = find(root, "#layout", HTMLSelectElement);
    this.slider = find(root, "#wipe", HTMLInputElement);
    this.menus = ["#wipe-left", "#wipe-right"].map((id) => find(root, id, HTMLSelectElement));

    this.layout.addEventListener("change", () => {
      this.start();
    });
    this.slider.addEventListener("input", () => {
      this.moveTo(this.slider.valueAsNumber / 100);
    });
    for (const menu of this.menus)
      menu.addEventListener("change", () => {
        this.names = this.menus.map(({ value }) => value);
        this.update();
      });
    this.slider.addEventListener("change", () => {
      app.address.update();
    });
    app.address.add({
      minor: ["divider"],
      read: (fields) => {
        this.names = fields.get("wipe")?.split(",") ?? [];
        this.layout.value = fields.has("wipe") ? "wipe" : "sides";
        this.moveTo(Number(fields.get("divider") ?? 50) / 100);
        this.update();
      },
      write: (fields) => {
        if (!this.isOn) return;
        fields.set("wipe", this.menus.map(({ value }) => value).join());
        fields.set("divider", this.slider.value);
      },
    });
  }

  private get isOn(): boolean {
    return this.layout.value === "wipe";
  }

  /** `share` runs from 0 at the left edge to 1 at the right. */
  moveTo(share: number): void {
    this.slider.value = String(100 * share);
    this.root.style.setProperty("--wipe", `${this.slider.value}%`);
  }

  /** The left pair and the right one, or null if there is no wipe. It brings the menus up to date. */
  sidesOf({ pairs }: Frame): Pair[] | null {
    if (!this.isOn) return null;
    const sides = [pairs[0], pairs.at(-1)].flatMap(
      (usual, index) => pairs.find((pair) => pair.backend === this.names[index]) ?? usual ?? [],
    );
    const listed = pairs.map((pair) => pair.backend).join();
    this.menus.forEach((menu, index) => {
      if (Array.from(menu.options, ({ value }) => value).join() !== listed)
        menu.replaceChildren(...pairs.map((pair) => new Option(pair.title, pair.backend)));
      menu.value = sides[index]?.backend ?? "";
    });
    return sides;
  }

  /** A lone back end gets a right picture to be wiped against, and the divider goes where the
   * mistake is in sight. */
  private start(): void {
    const { session } = this.app;
    const [only, second] = session.frame?.state.backends ?? [];
    if (this.isOn && only && !second)
      session.act({ backends: [only, only === "zbuffer" ? "painter" : "zbuffer"] });
    this.moveTo(session.frame?.pairs[0]?.middleOfErrors ?? 0.5);
    this.update();
  }

  private update(): void {
    for (const part of this.root.querySelectorAll<HTMLElement>(".for-wipe, #wipe-label"))
      part.hidden = !this.isOn;
    this.changed.emit();
    this.app.address.update();
  }
}
