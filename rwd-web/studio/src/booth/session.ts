import { signal } from "@preact/signals";
import { MAX_TAKE_BYTES, MAX_TAKE_SECONDS } from "../api/messages";
import type { Result } from "../api/protocol";
import { Refusal } from "../api/refusal";
import { Remote } from "../state/remote";
import type { Show } from "../state/show";
import { inParts } from "../world/documents";
import { Microphone } from "./microphone";
import { words } from "./words";

export type Booth = Result<"takes.list">;
export type Line = Booth["lines"][number];
export type Take = Line["takes"][number];

export type Stage =
  | { is: "ready" }
  | { is: "asking" }
  | { is: "counting"; count: number }
  | { is: "recording"; since: number }
  | { is: "sending" };

/** What went wrong last. A sound that was not at fault is kept, so that a good performance is not lost. */
export interface Mishap {
  message: string;
  unsent?: { sound: Blob; line: Line };
}

const COUNT_IN = 3;
const BEAT_MS = 700;
/** People reach for the key before they have quite finished. */
const RUN_ON_MS = 200;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export const explain = ({ code, message }: Refusal) => words.refusals[code] ?? message;

/** One visit to the booth of one episode. */
export class Session {
  readonly booth: Remote<Booth>;
  readonly stage = signal<Stage>({ is: "ready" });
  readonly microphone = signal<Microphone>();
  readonly mishap = signal<Mishap>();
  /** The take that has just been made. */
  readonly newest = signal<Take>();
  /** The studio session that they have chosen to record for, if they have chosen. Empty is none. */
  readonly chosen = signal<string>();
  #attempt = new AbortController();
  #stop?: () => void;
  #isOver = false;

  constructor(
    readonly show: Show,
    readonly episode: string,
  ) {
    this.booth = new Remote(() => show.connection.call("takes.list", { episode }));
  }

  /** The session that a take of this line is credited to: the one chosen, else one that is under way. */
  creditFor({ character }: Line): Booth["sessions"][number] | undefined {
    const isOn = ({ start, end }: Booth["sessions"][number]) =>
      Date.parse(start) <= Date.now() && Date.now() < Date.parse(end);
    const sessions = this.booth.known.value?.sessions.filter(({ cast }) => Object.hasOwn(cast, character));
    return sessions?.find((session) =>
      this.chosen.value === undefined ? isOn(session) : session.id === this.chosen.value,
    );
  }

  /** Opens the microphone `id`, or any, unless one is open. */
  async listen(id?: string): Promise<Microphone | undefined> {
    const open = this.microphone.peek();
    if (open?.isOpen.peek() && !id) return open;
    open?.close();
    this.mishap.value = undefined;
    this.stage.value = { is: "asking" };
    try {
      const microphone = await Microphone.open(id);
      this.microphone.value = microphone;
      if (this.#isOver) microphone.close();
      return microphone;
    } catch (error) {
      this.mishap.value = { message: Refusal.from(error).message };
      return undefined;
    } finally {
      this.stage.value = { is: "ready" };
    }
  }

  async record(line: Line): Promise<void> {
    if (this.stage.peek().is !== "ready") return;
    this.#attempt = new AbortController();
    const { signal: attempt } = this.#attempt;
    this.mishap.value = this.newest.value = undefined;
    const microphone = await this.listen();
    if (!microphone) return;
    for (let count = COUNT_IN; count > 0 && !attempt.aborted; count--) {
      this.stage.value = { is: "counting", count };
      microphone.beep();
      await sleep(BEAT_MS);
    }
    if (attempt.aborted) return;
    if (!microphone.isOpen.peek()) {
      this.mishap.value = { message: words.microphone.missing };
      return this.cancel();
    }

    const { stop, sound } = microphone.record();
    const limit = setTimeout(stop, (MAX_TAKE_SECONDS - 1) * 1000);
    this.#stop = stop;
    this.stage.value = { is: "recording", since: performance.now() };
    attempt.addEventListener("abort", stop);
    const recorded = await sound;
    clearTimeout(limit);
    if (!attempt.aborted) await this.send(recorded, line);
  }

  /** Ends the take and keeps it. */
  stop(): void {
    if (this.stage.peek().is !== "recording") return;
    this.stage.value = { is: "sending" };
    setTimeout(() => this.#stop?.(), RUN_ON_MS);
  }

  /** Ends the count-in or the take, and keeps nothing. */
  cancel(): void {
    if (this.stage.peek().is === "sending") return;
    this.#attempt.abort();
    this.stage.value = { is: "ready" };
  }

  async send(sound: Blob, line: Line): Promise<void> {
    this.mishap.value = this.newest.value = undefined;
    this.stage.value = { is: "sending" };
    try {
      if (sound.size > MAX_TAKE_BYTES) throw new Refusal("take.too_large", words.tooLarge);
      const which = { episode: this.episode, line: line.line, text: line.text, session: this.creditFor(line)?.id };
      const { take } = await inParts(sound, (part) => this.show.connection.call("takes.upload", { ...which, ...part }));
      await this.booth.refresh();
      this.newest.value = take ?? undefined;
    } catch (error) {
      const refusal = Refusal.from(error);
      const isSound = refusal.code.startsWith("take.") && refusal.code !== "take.no_line";
      this.mishap.value = { message: explain(refusal), unsent: isSound ? undefined : { sound, line } };
    } finally {
      this.stage.value = { is: "ready" };
    }
  }

  /** Forgets what was said of the last line, unless a take of it is still to be sent. */
  moveOn(): void {
    this.newest.value = undefined;
    if (!this.mishap.peek()?.unsent) this.mishap.value = undefined;
  }

  /** A take that is under way is kept. */
  end(): void {
    this.#isOver = true;
    if (this.stage.peek().is !== "recording") this.cancel();
    this.microphone.peek()?.close();
    this.#stop?.();
  }
}
