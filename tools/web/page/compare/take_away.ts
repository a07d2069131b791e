// Saving the view as a file, a command or a link.
import type { App } from "../app";
import { download, find, onClick } from "../dom";

export function setUpTakeAway({ address, engine, messages, scenes, session }: App, root: HTMLElement): void {
  const copied = find(root, "#copied", HTMLElement);

  async function save(format: string): Promise<void> {
    await session.settled();
    const { files, warnings } = await engine.call("save", { format });
    const stem = session.scene?.name.replace(/^demo:|\.\w+$/g, "").replaceAll(":", "-") ?? "view";
    for (const file of files.values()) download(file, `${stem}.${format}`);
    messages.warn(warnings);
  }

  /** A browser may refuse the clipboard, so the text is shown too. */
  async function copy(text: string, limit: string): Promise<void> {
    copied.textContent = text;
    copied.hidden = false;
    try {
      await navigator.clipboard.writeText(text);
      messages.notify(`Copied. ${limit}`);
    } catch {
      getSelection()?.selectAllChildren(copied);
      messages.notify(`Copy the selected text. ${limit}`);
    }
  }

  async function copyCommand(): Promise<void> {
    await session.settled();
    const { result } = await engine.call("command");
    const isPartial = session.frame?.scrub.drawn !== null || session.frame.state.moves.length > 0;
    await copy(result, isPartial ? "No option moves an object or stops a drawing, so save this view." : "");
  }

  async function copyLink(): Promise<void> {
    await address.write();
    const { scene } = session;
    const travels = !scene || !scenes.opened.includes(scene) || location.hash.includes("&text=");
    await copy(location.href, travels ? "" : "The link does not hold your files.");
  }

  for (const button of root.querySelectorAll<HTMLElement>("[data-format]"))
    button.addEventListener("click", () => {
      messages.watch(save(button.dataset.format ?? ""));
    });
  onClick(root, "#copy-command", () => {
    messages.watch(copyCommand());
  });
  onClick(root, "#copy-link", () => {
    messages.watch(copyLink());
  });
  session.opened.listen(() => (copied.hidden = true));
}
