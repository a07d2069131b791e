// What the maps' colours mean.
import type { App } from "../app";
import { find, html, setText, swatch } from "../dom";

const shortNumber = (value: number): string => String(Number(value.toPrecision(4)));

export function setUpLegend({ session }: App, root: HTMLElement): void {
  const legend = find(root, "#legend", HTMLElement);
  const bar = find(root, "#color-bar", HTMLElement);

  session.drawn.listen(({ legend: keys, colorBar, draft }) => {
    // A quick frame finds no causes. The last legend stays, so that nothing under it jumps.
    if (!draft)
      legend.replaceChildren(...keys.map(({ color, label }) => html("li", {}, swatch(color), label)));
    bar.hidden = !colorBar;
    if (!colorBar) return;
    const texts = [colorBar.label, shortNumber(colorBar.from), "", shortNumber(colorBar.to)];
    Array.from(bar.children).forEach((part, index) => {
      setText(part, texts[index] ?? "");
    });
    find(bar, "#ramp", HTMLElement).style.background = `linear-gradient(to right, ${colorBar.colors.join()})`;
  });
}
