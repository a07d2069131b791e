// The slider that goes through the drawing. Its buttons stand for the viewer's keys.
import type { App } from "../app";
import { counted, find, setText } from "../dom";

export function setUpScrubber({ session }: App, root: HTMLElement): void {
  const slider = find(root, "#scrub", HTMLInputElement);
  const play = find(root, "#play", HTMLElement);
  let isHeld = false;

  slider.addEventListener("input", () => {
    isHeld = true;
    session.act({ scrub: slider.valueAsNumber / Number(slider.max) });
  });
  slider.addEventListener("change", () => (isHeld = false));
  session.drawn.listen(({ scrub: { drawn, total, playing } }) => {
    setText(play, playing ? "Pause" : "Play");
    const text = drawn === null ? "finished" : `${drawn} of ${counted(total, "polygon")}`;
    slider.setAttribute("aria-valuetext", text);
    if (isHeld) return;
    // The finished picture comes after the last polygon. Until scrubbing starts, none is counted.
    if (drawn !== null) slider.max = String(total + 1);
    slider.value = drawn === null ? slider.max : String(drawn);
  });
  // A step of the slider may be less than a polygon, so its keys are the viewer's.
  slider.addEventListener("keydown", (event) => {
    const key = { ArrowLeft: ",", ArrowDown: ",", ArrowRight: ".", ArrowUp: "." }[event.key];
    if (!key) return;
    event.preventDefault();
    session.act({ input: { kind: "key", key } });
  });
}
