// Errors, notices, and the progress of long work with its Cancel button.
import { capitalized, find, onClick, setText } from "../dom";
import { Cancelled, type Engine, type Progress } from "../engine/engine";

const QUIET_MS = 400;
const NOTICE_MS = 6000;

export class Messages {
  private readonly box = find(document, "#message", HTMLElement);
  private readonly text = find(document, "#message-text", HTMLElement);
  private readonly progressBox = find(document, "#progress", HTMLElement);
  private noticeTimer = 0;
  private progressTimer = 0;

  constructor(engine: Engine) {
    engine.progress.listen((progress) => {
      this.showProgress(progress);
    });
    onClick(document, "#cancel", () => {
      engine.cancel();
    });
    onClick(document, "#dismiss", () => {
      this.clear();
    });
  }

  /** It stays until it is closed, or another scene opens. */
  fail(cause: unknown): void {
    if (cause instanceof Cancelled) this.notify(cause.message);
    else this.show(cause instanceof Error ? cause.message : String(cause), "problem");
  }

  /** Work that nobody else waits for: a failure is shown. */
  watch(work: Promise<unknown>): void {
    work.catch((cause: unknown) => {
      this.fail(cause);
    });
  }

  warn(warnings: string[]): void {
    if (warnings.length > 0) this.show(warnings.join("\n"), "warning");
  }

  notify(text: string): void {
    this.show(text, "notice");
    this.noticeTimer = window.setTimeout(() => {
      this.clear();
    }, NOTICE_MS);
  }

  clear(): void {
    this.show("", "empty");
  }

  private show(text: string, kind: string): void {
    clearTimeout(this.noticeTimer);
    this.box.className = `controls ${kind}`;
    setText(this.text, text);
  }

  private showProgress(progress: Progress | null): void {
    if (!progress) {
      clearTimeout(this.progressTimer);
      this.progressTimer = 0;
      this.progressBox.hidden = true;
      return;
    }
    this.progressTimer ||= window.setTimeout(() => (this.progressBox.hidden = false), QUIET_MS);
    setText(find(document, "#progress-work", HTMLElement), capitalized(progress.work));
    const bar = find(this.progressBox, "progress", HTMLProgressElement);
    if (progress.done === undefined) bar.removeAttribute("value");
    else bar.value = progress.done;
  }
}
