// Has the lines near the playhead voiced: in the draft voice at once, and then in the natural ones.

import { signal } from "@preact/signals";
import { Refusal } from "../api/refusal";
import type { Show } from "../state/show";
import { endOf, type Line, type Plan } from "./plan";

/** How far ahead of the playhead, and behind it, lines are given a draft voice. */
const DRAFT_REACH_SECONDS = 240;
/** Natural voices cost render minutes, so they keep closer. */
const NATURAL_REACH_SECONDS = 90;
const DRAFT_BATCH = 6;
/** After a refusal, or on a service that has no natural voices. */
const REST_MS = 5 * 60_000;

const MOST_TRIES = 3;

/** Its estimated length tells one delivery of the same words from another. */
const nameOf = ({ character, text, seconds }: Line) => `${character} ${seconds} ${text}`;

const restingUntil = new WeakMap<Show, number>();

export class Voices {
  /** Whether natural voices are on their way. */
  readonly coming = signal(false);
  /** Why they are not, if there is a reason to tell. */
  readonly refusal = signal<Refusal>();
  /** How often each line has been asked for. One that still has no voice plays in silence. */
  readonly #tries = new Map<string, number>();
  #batch = DRAFT_BATCH;
  #isDrafting = false;
  #lastFruitless?: { edition: number; seconds: number };

  constructor(
    readonly show: Show,
    readonly episode: string,
    readonly replan: () => Promise<void>,
  ) {}

  isAwaited(line: Line): boolean {
    return line.voice === "none" && (this.#tries.get(nameOf(line)) ?? 0) < MOST_TRIES;
  }

  /** A change to the show may have mended a line, or given its speaker another voice. */
  forgive(): void {
    this.#tries.clear();
    this.#batch = DRAFT_BATCH;
  }

  async draft(plan: Plan, seconds: number, onDone: () => void): Promise<void> {
    if (this.#isDrafting) return;
    const near = plan.lines.filter(
      (line) => this.isAwaited(line) && Math.abs(line.start - seconds) < DRAFT_REACH_SECONDS,
    );
    const ahead = near.filter((line) => endOf(line) > seconds);
    const ordered = [...ahead, ...near.slice(0, near.length - ahead.length).reverse()];
    // The line at the playhead goes alone, since someone may be waiting for it.
    const chosen = ordered.slice(0, (ahead[0]?.start ?? Infinity) < seconds + 2 ? 1 : this.#batch);
    if (chosen.length === 0) return;
    this.#isDrafting = true;
    try {
      const lines = chosen.map(({ line }) => line);
      await this.show.connection.call("playback.draft", { episode: this.episode, text: plan.text, lines });
    } catch (error) {
      this.#isDrafting = Refusal.from(error).code !== "offline";
      if (!this.#isDrafting) return;
      // One at a time, the line at fault is found.
      this.#batch = 1;
    }
    await this.replan();
    for (const name of new Set(chosen.map(nameOf))) this.#tries.set(name, (this.#tries.get(name) ?? 0) + 1);
    this.#isDrafting = false;
    onDone();
  }

  /** They speak the saved script, so a turn that found nothing to do is not asked for again until something changes. */
  async improve(plan: Plan, seconds: number, onDone: () => void): Promise<void> {
    const { show, episode } = this;
    if (this.coming.peek() || !show.may("playback.voice") || Date.now() < (restingUntil.get(show) ?? 0)) return;
    const edition = show.edition.peek();
    const last = this.#lastFruitless;
    if (last?.edition === edition && Math.abs(last.seconds - seconds) < NATURAL_REACH_SECONDS) return;
    const first = plan.lines.find((line) => line.voice === "draft" && endOf(line) > seconds);
    if (!first || first.start > seconds + NATURAL_REACH_SECONDS) return;
    this.coming.value = true;
    try {
      const { left, natural } = await show.connection.call("playback.voice", { episode, line: first.line });
      this.#lastFruitless = left === 0 ? { edition, seconds } : undefined;
      this.refusal.value = undefined;
      if (!natural) restingUntil.set(show, Date.now() + REST_MS);
      await this.replan();
    } catch (error) {
      const refusal = Refusal.from(error);
      this.#lastFruitless = { edition, seconds };
      if (refusal.code.startsWith("quota")) restingUntil.set(show, Date.now() + REST_MS);
      if (refusal.code !== "offline") this.refusal.value = refusal;
    }
    this.coming.value = false;
    onDone();
  }
}
