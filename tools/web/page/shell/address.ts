// The part of the address after "#" keeps the page's state, so that a link or Back restores it.
import type { Session } from "../scenes/session";

const PAUSE_MS = 350;

export interface AddressPart {
  read(fields: URLSearchParams): void;
  write(fields: URLSearchParams): void;
  /** Fields that change too often for each change to be a stop for Back. */
  minor?: string[];
}

/** Numbers with commas between. What is not a number is 0. */
export function readNumbers(text: string): number[] {
  return text.split(",").map((word) => (Number.isFinite(Number(word)) ? Number(word) : 0));
}

/** Commas, colons and semicolons are allowed there, and easier to read than their escapes. */
function toText(fields: URLSearchParams): string {
  return fields.toString().replace(/%(2C|3A|3B)/g, decodeURIComponent);
}

export class Address {
  private readonly parts: AddressPart[] = [];
  private restoring = false;
  private timer = 0;
  private writtenAt = -PAUSE_MS;

  constructor(private readonly session: Session) {
    window.addEventListener("hashchange", () => {
      this.restore();
    });
    session.rested.listen(() => {
      this.update();
    });
  }

  add(part: AddressPart): void {
    this.parts.push(part);
  }

  restore(): void {
    this.restoring = true;
    const fields = new URLSearchParams(location.hash.slice(1));
    for (const part of this.parts) part.read(fields);
    this.update();
  }

  /** Call it when a part's state has changed. */
  update(): void {
    // Safari refuses more than a few changes a second.
    this.timer ||= window.setTimeout(() => void this.write(), this.writtenAt + PAUSE_MS - performance.now());
  }

  /** Brings the address up to date now. */
  async write(): Promise<void> {
    await this.session.settled();
    clearTimeout(this.timer);
    this.timer = 0;
    this.writtenAt = performance.now();
    const fields = new URLSearchParams();
    for (const part of this.parts) part.write(fields);
    const hash = `#${toText(fields)}`;
    if (!this.restoring && this.majorFields(hash) !== this.majorFields(location.hash))
      history.pushState(null, "", hash);
    else if (hash !== location.hash) history.replaceState(null, "", hash);
    this.restoring = false;
  }

  private majorFields(hash: string): string {
    const fields = new URLSearchParams(hash.slice(1));
    for (const name of this.parts.flatMap((part) => part.minor ?? [])) fields.delete(name);
    return fields.toString();
  }
}
