// One labelled picture or map. Under a wipe it has two sides, one over the other.
import { html, paint, setAttributes, setText, svg } from "../dom";
import type { Panel, Point } from "../engine/protocol";

export interface Side {
  panel: Panel;
  title: string;
  /** Follows the title, unless answers are hidden. */
  answer: string;
  isWrong: boolean;
}

export interface Marks {
  size: Point;
  outline: Point[];
  pick: Point | null;
}

class SideView {
  readonly canvas = html("canvas");
  readonly message = html("p");
  readonly note = html("span", { class: "note" });
  private readonly title = html("span");
  private readonly answer = html("span");
  readonly heading = html("b", {}, this.title, this.answer);

  show({ panel, title, answer, isWrong }: Side): void {
    setText(this.title, title);
    setText(this.answer, answer);
    this.answer.className = isWrong ? "answer wrong" : "answer";
    setText(this.note, panel.note);
    this.note.title = panel.note;
    setText(this.message, panel.image ? "" : panel.message);
    this.message.hidden = !this.message.textContent;
    this.canvas.hidden = !panel.image;
    if (panel.image) paint(this.canvas, panel.image);
  }
}

export class Pane {
  readonly element: HTMLElement;
  readonly area = html("div", { class: "pane" });
  private readonly sides: SideView[];
  private readonly halo = svg("path", { class: "halo" });
  private readonly line = svg("path");
  private readonly marks = svg("svg", { "aria-hidden": "true" }, this.halo, this.line);

  /** A picture takes the keys, and a map only the pointer. */
  constructor(isPicture: boolean, sideCount: number) {
    this.sides = Array.from({ length: sideCount }, () => new SideView());
    const layers = this.sides.map(({ canvas, message }, index) =>
      html("div", { class: index > 0 ? "right" : "left" }, canvas, message),
    );
    this.area.append(...layers, this.marks);
    if (sideCount > 1) this.area.append(html("div", { class: "divider" }));
    setAttributes(
      this.area,
      isPicture
        ? { role: "application", tabindex: 0, "aria-roledescription": "picture" }
        : { role: "img" },
    );
    const labels = this.sides.flatMap(({ heading, note }) => [heading, note]);
    const kind = `${isPicture ? "picture" : "map"}${sideCount > 1 ? " wiped" : ""}`;
    this.element = html("figure", { class: kind }, html("figcaption", {}, ...labels), this.area);
  }

  show(sides: Side[], label: string, { size, outline, pick }: Marks): void {
    for (const [index, side] of sides.entries()) this.sides[index]?.show(side);
    this.area.setAttribute("aria-label", label);

    let d = outline.length > 0 ? `M${outline.join(" ")}z` : "";
    if (pick) {
      const radius = size[0] / 45;
      d += `M${pick[0] + 0.5} ${pick[1] + 0.5 - radius}a${radius} ${radius} 0 1 0 0.01 0z`;
    }
    this.marks.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    for (const path of [this.halo, this.line]) path.setAttribute("d", d);
  }
}
