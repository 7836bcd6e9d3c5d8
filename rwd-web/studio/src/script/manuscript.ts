import { signal } from "@preact/signals";
import { MAX_SCRIPT_BYTES, type Result, type StoredScript } from "../api/protocol";
import { Refusal } from "../api/refusal";
import { DraftSlot } from "../state/drafts";
import { oneAtATime, Remote } from "../state/remote";
import type { Show } from "../state/show";
import { rebase, withUnixLines } from "./changes";
import { words } from "./words";

const KEEP_WITHIN_MS = 300;
const CHECK_AFTER_MS = 400;
const SAVE_AFTER_MS = 1000;

const opened = new WeakMap<Show, Map<string, Manuscript>>();

/** One episode's script as it is being written. It outlives its page, so leaving never interrupts a save. */
export class Manuscript {
  /** Unset until it has been read. */
  readonly text = signal<string>();
  readonly isSaved = signal(true);
  /** Why the last read or save failed. */
  readonly failure = signal<Refusal>();
  /** The stored script, while it cannot be merged with this one. */
  readonly conflict = signal<StoredScript>();
  /** What the director makes of it, with the text that was checked. */
  readonly check = new Remote(async () => {
    const text = sendable(this.text.value ?? "");
    return { text, ...(await this.show.connection.call("screenplays.check", { episode: this.episode, text })) };
  });
  readonly draft: DraftSlot;

  /** The stored script that the text was made from. A restored draft knows only its revision. */
  #base?: { revision: string; text?: string };
  #unanswered?: string;
  #keepTimer?: number;
  #checkTimer?: number;
  #saveTimer?: number;

  static of(show: Show, episode: string): Manuscript {
    const all = opened.get(show) ?? new Map<string, Manuscript>();
    const manuscript = all.get(episode) ?? new Manuscript(show, episode);
    opened.set(show, all.set(episode, manuscript));
    return manuscript;
  }

  private constructor(
    private readonly show: Show,
    readonly episode: string,
  ) {
    this.draft = new DraftSlot(show, episode);
    const draft = this.draft.take();
    if (draft) {
      this.#base = { revision: draft.revision };
      this.#unanswered = draft.unanswered;
      this.text.value = draft.text;
      this.isSaved.value = false;
    }
    show.connection.online.subscribe((online) => online && void this.sync());
    show.connection.listen(({ method, params }) => {
      // While there is typing to save, the save will bring the change.
      if (method === "episodes.changed" && params.episode === episode && this.isSaved.value) void this.sync();
    });
    addEventListener("pagehide", () => this.#account());
    addEventListener("beforeunload", (event) => {
      this.#account();
      if (!this.isSaved.value && !this.draft.holdsMine) event.preventDefault();
    });
  }

  edit(text: string): void {
    this.text.value = text;
    this.isSaved.value = false;
    // Writing a long script to storage at every key would be felt.
    this.#keepTimer ??= window.setTimeout(() => this.#account(), KEEP_WITHIN_MS);
    clearTimeout(this.#checkTimer);
    clearTimeout(this.#saveTimer);
    this.#checkTimer = window.setTimeout(this.check.refresh, CHECK_AFTER_MS);
    this.#saveTimer = window.setTimeout(this.sync, SAVE_AFTER_MS);
  }

  /** Ends a conflict: the text as it now stands replaces the stored script that was shown. */
  async settle(): Promise<void> {
    this.#base = this.conflict.value;
    this.conflict.value = undefined;
    this.#account();
    await this.sync();
  }

  /** Saves what is unsaved, and takes in what was changed elsewhere. */
  readonly sync = oneAtATime(async () => {
    if (this.conflict.value) return;
    try {
      await this.#exchange();
      this.failure.value = undefined;
    } catch (error) {
      this.failure.value = Refusal.from(error);
    }
    this.#account();
    const text = this.text.value;
    if (text !== undefined && text !== this.check.known.value?.text) void this.check.refresh();
  });

  /** For what works from the stored script, such as a render. */
  async ensureSaved(): Promise<void> {
    await this.sync();
    if (this.failure.value) throw this.failure.value;
    if (this.conflict.value) throw new Refusal("conflict", words.notSaved);
  }

  async #exchange(): Promise<void> {
    if (this.#unanswered !== undefined) {
      // If that save did arrive, later typing follows from it, and must not be taken for a rival to it.
      const stored = await this.#read();
      if (stored.text === this.#unanswered) this.#base = stored;
      this.#unanswered = undefined;
    }
    const [base, sent = ""] = [this.#base, this.text.value];
    const stored = base && base.text !== sent ? await this.#save(sent, base.revision) : await this.#read();
    if (!stored) return;
    this.#base = stored;
    this.text.value = rebase(sent, stored.text, this.text.value ?? "");
  }

  async #read(): Promise<StoredScript> {
    return forEditing(await this.show.connection.call("screenplays.read", { episode: this.episode }));
  }

  /** The script as stored, with others' changes merged in; or nothing, on a conflict. */
  async #save(text: string, revision: string): Promise<StoredScript | undefined> {
    if (!this.show.connection.online.value) throw Refusal.offline();
    this.#unanswered = sendable(text);
    this.#account();
    try {
      const stored = await this.show.connection.call("screenplays.save", { episode: this.episode, text, revision });
      this.#unanswered = undefined;
      return forEditing(stored);
    } catch (error) {
      const { code } = Refusal.from(error);
      if (code !== "offline") this.#unanswered = undefined;
      if (code !== "conflict") throw error;
      this.conflict.value = await this.#read();
    }
  }

  /** Works out whether anything is unsaved, and if so keeps it in the browser. */
  #account(): void {
    clearTimeout(this.#keepTimer);
    this.#keepTimer = undefined;
    const [text, base, unanswered] = [this.text.value, this.#base, this.#unanswered];
    if (text === undefined || !base) return;
    const isSaved = text === base.text && unanswered === undefined && !this.conflict.value;
    if (isSaved) this.draft.clear();
    else this.draft.keep({ text, revision: base.revision, unanswered });
    this.isSaved.value = isSaved;
  }
}

function forEditing({ text, revision }: Result<"screenplays.read">): StoredScript {
  return { text: withUnixLines(text), revision: revision ?? "" };
}

/** Far enough over the limit, a message would close the socket. */
function sendable(text: string): string {
  if (new Blob([text]).size > MAX_SCRIPT_BYTES) throw new Refusal("too_large", words.tooLarge);
  return text;
}
