// The grid of pictures and maps, and the size at which they are drawn.
import type { App } from "../app";
import { counted, find, html, setText } from "../dom";
import type { Frame, Pair } from "../engine/protocol";
import { Pane, type Side } from "./pane";
import type { Wipe } from "./wipe";

/** Of all the back ends' pictures together. Past it they are scaled up, to keep frames quick. */
const MAX_PIXELS = 2_000_000;
const MAX_DENSITY = 2;
const KEYS = "Arrow keys turn it, and Enter explains a pixel. Help lists the other keys.";

function pictureSide(pair: Pair, frame: Frame): Side {
  const isScrubbed = frame.scrub.drawn !== null;
  const counts = !isScrubbed && frame.state.map !== "errors" && pair.wrongPixels !== null;
  return {
    panel: pair.picture,
    title: isScrubbed ? pair.picture.title : pair.heading,
    answer: counts ? ` · ${pair.wrongPixels?.toLocaleString("en") ?? ""} wrong` : "",
    isWrong: Boolean(pair.wrongPixels),
  };
}

function mapSide({ map, wrongPixels }: Pair, frame: Frame): Side {
  const ofErrors = frame.state.map === "errors";
  return ofErrors
    ? { panel: map, title: "", answer: map.title, isWrong: Boolean(wrongPixels) }
    : { panel: map, title: map.title, answer: "", isWrong: false };
}

function summaryOf(frame: Frame): string {
  return frame.pairs
    .map(({ title, wrongPixels, picture }) =>
      wrongPixels === null
        ? `${title}: ${picture.message || "drawn"}.`
        : `${title}: ${counted(wrongPixels, "wrong pixel")}.`,
    )
    .join(" ");
}

export function setUpStage({ session }: App, root: HTMLElement, wipe: Wipe): void {
  const stage = find(root, "#stage", HTMLElement);
  let columns: { picture: Pane; map: Pane }[] = [];
  let shape = "";

  /** Whole multiples of 8 by 5, so that a link gives the same view on any screen. */
  function fitSize(): void {
    const cssWidth = columns[0]?.picture.area.clientWidth;
    if (!cssWidth) return;
    const widest = Math.sqrt((1.6 * MAX_PIXELS) / (session.frame?.pairs.length ?? 1));
    const width = Math.min(cssWidth * Math.min(devicePixelRatio, MAX_DENSITY), widest);
    const eighths = Math.max(Math.round(width / 8), 1);
    session.resize([8 * eighths, 5 * eighths, (8 * eighths) / cssWidth]);
  }
  const sizeWatcher = new ResizeObserver(fitSize);

  function arrange(count: number, sideCount: number): void {
    if (shape === String([count, sideCount])) return;
    shape = String([count, sideCount]);
    const hadFocus = stage.contains(document.activeElement);
    columns = Array.from({ length: count }, () => ({
      picture: new Pane(true, sideCount),
      map: new Pane(false, sideCount),
    }));
    stage.replaceChildren(
      ...columns.map(({ picture, map }) => html("div", { class: "pair" }, picture.element, map.element)),
    );
    stage.dataset.pairs = String(count);
    stage.style.setProperty("--pairs", String(count));
    sizeWatcher.disconnect();
    if (columns[0]) sizeWatcher.observe(columns[0].picture.area);
    if (hadFocus) columns[0]?.picture.area.focus();
  }

  function show(frame: Frame): void {
    const wiped = wipe.sidesOf(frame);
    const groups = wiped ? [wiped] : frame.pairs.map((pair) => [pair]);
    arrange(groups.length, wiped ? 2 : 1);
    stage.dataset.map = frame.state.map;
    columns.forEach(({ picture, map }, index) => {
      const pairs = groups[index] ?? [];
      const names = pairs.map((pair) => pair.title).join(" and ");
      const marks = { size: frame.size, outline: pairs[0]?.outline ?? [], pick: frame.pick };
      picture.show(pairs.map((pair) => pictureSide(pair, frame)), `${names}. ${KEYS}`, marks);
      map.show(pairs.map((pair) => mapSide(pair, frame)), `${names}: map of ${frame.state.map}`, marks);
    });
  }

  arrange(3, 1);
  session.drawn.listen(show);
  wipe.changed.listen(() => {
    if (session.frame) show(session.frame);
  });
  session.rested.listen(() => {
    if (session.frame) setText(find(root, "#summary", HTMLElement), summaryOf(session.frame));
  });
}
