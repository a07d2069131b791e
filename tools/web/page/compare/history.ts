// A pixel's history: the faces over it, what each back end made of them, and why.
import type { App } from "../app";
import { find, html, onClick } from "../dom";
import type { HistoryRow } from "../engine/protocol";

function rowElement({ lead, text, startsGroup, muted, wrong }: HistoryRow): HTMLElement {
  const row = html("p", {}, lead && html("b", {}, `${lead} `), text);
  row.classList.toggle("starts-group", startsGroup);
  row.classList.toggle("muted", muted);
  row.classList.toggle("wrong", wrong);
  return row;
}

export function setUpHistory({ session }: App, root: HTMLElement): void {
  const section = find(root, "#history", HTMLElement);
  const text = find(section, "#history-text", HTMLElement);
  const x = find(section, "#pick-x", HTMLInputElement);
  const y = find(section, "#pick-y", HTMLInputElement);
  let shown = "";

  for (const field of [x, y])
    field.addEventListener("input", () => {
      if (field.value && field.validity.valid) session.act({ pick: [x.valueAsNumber, y.valueAsNumber] });
    });
  onClick(section, "#close-history", () => {
    find(root, ".pane", HTMLElement).focus({ preventScroll: true });
    session.act({ pick: [-1, -1] });
  });

  session.caughtUp.listen(({ pick, size, history }) => {
    // On a phone it comes up over the pictures, and must not cover the one that was picked.
    if (pick && section.hidden) root.querySelector(".pane:focus")?.scrollIntoView({ block: "nearest" });
    section.hidden = !pick;
    [x, y].forEach((field, axis) => {
      field.max = String((size[axis] ?? 1) - 1);
      if (pick && field.valueAsNumber !== pick[axis]) field.value = String(pick[axis]);
    });
    if (!history || JSON.stringify(history) === shown) return;
    shown = JSON.stringify(history);
    text.replaceChildren(
      ...history.reasons.map((reason) => html("p", { class: "starts-group" }, reason)),
      ...history.rows.map(rowElement),
    );
  });
}
