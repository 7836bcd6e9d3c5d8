import type { Show } from "./show";

/** Typing that the daemon does not have yet. */
export interface Draft {
  text: string;
  /** The revision that it was made from. */
  revision: string;
  /** The text of a save that got no answer, and so may or may not have been stored. */
  unanswered?: string;
}

/** Where the browser keeps one person's draft of one episode. All their tabs share it. */
export class DraftSlot {
  readonly #key: string;
  #mine: string | null = null;

  constructor(show: Show, episode: string) {
    this.#key = `reelwright/draft/${show.userId}/${show.id}/${episode}`;
  }

  get isFilled(): boolean {
    return this.#read() !== null;
  }

  /** False when storage is full or turned off, or another tab has written here since. */
  get holdsMine(): boolean {
    return this.#mine !== null && this.#read() === this.#mine;
  }

  take(): Draft | undefined {
    this.#mine = this.#read();
    return this.#mine === null ? undefined : JSON.parse(this.#mine);
  }

  keep(draft: Draft): void {
    const written = JSON.stringify(draft);
    try {
      localStorage.setItem(this.#key, written);
      this.#mine = written;
    } catch {
      // An older draft would come back in this one's place.
      this.clear();
    }
  }

  clear(): void {
    if (this.holdsMine) localStorage.removeItem(this.#key);
    this.#mine = null;
  }

  #read(): string | null {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }
}
