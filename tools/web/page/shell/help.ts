import { embeddedData, find, html, onClick } from "../dom";

export function setUpHelp(): void {
  onClick(document, "#help", () => {
    const licences = Object.entries(embeddedData("licences") as Record<string, string>);
    find(document, "#licence-list", HTMLElement).replaceChildren(
      ...licences.map(([name, text]) =>
        html("details", {}, html("summary", {}, name), html("pre", {}, text)),
      ),
    );
    find(document, "#help-dialog", HTMLDialogElement).showModal();
  });
}
