// Plays the plan's sounds in step with the picture. Each is started from the picture's clock, so the two never drift.

import { Refusal } from "../api/refusal";
import type { Connection } from "../state/connection";
import { endOf, type Sound } from "./plan";
import { inflate, Reader } from "./reader";
import { Recent } from "./recent";

const SOUNDS_KEPT = 80;
const FETCH_AHEAD_SECONDS = 5;
const START_AHEAD_SECONDS = 0.3;
const ROOM_FADE_SECONDS = 0.25;
/** A sound that a new plan has moved by less than this plays on. */
const SLACK_SECONDS = 0.06;

interface Piece {
  sampleRate: number;
  samples: Float32Array<ArrayBuffer>;
}

interface Playing {
  sound: Sound;
  /** When it begins, on the page's clock. */
  begins: number;
  source: AudioBufferSourceNode;
  level: GainNode;
}

export class Speakers {
  /** Null for one that cannot be had, which is left silent. */
  readonly #buffers = new Recent<AudioBuffer | null>(SOUNDS_KEPT);
  /** A line may go ahead of a room that has half come. */
  readonly #begun = new Recent<Piece[]>(4);
  #context?: AudioContext;
  #playing: Playing[] = [];
  #isFetching = false;
  #lastStale?: string;

  constructor(
    readonly connection: Connection,
    readonly onArrival: () => void,
    readonly replan: () => Promise<void>,
  ) {}

  /** A browser allows this only in answer to a key or a click. */
  switchOn(): void {
    this.#context ??= new AudioContext();
    void this.#context.resume();
  }

  switchOff(): void {
    this.silence();
    void this.#context?.close();
    this.#context = undefined;
  }

  /** The tone of a room is not worth waiting for. */
  isReady(sounds: readonly Sound[], from: number, to: number): boolean {
    return within(sounds, from, to).every(({ sound, loops }) => loops || this.#buffers.get(sound) !== undefined);
  }

  fetchFrom(sounds: readonly Sound[], seconds: number): void {
    if (this.#isFetching) return;
    const soon = within(sounds, seconds, seconds + FETCH_AHEAD_SECONDS);
    const missing = soon.filter(({ sound }) => this.#buffers.get(sound) === undefined);
    const next = missing.find(({ loops }) => !loops) ?? missing[0];
    if (next) void this.#fetch(next.sound);
  }

  async #fetch(key: string): Promise<void> {
    this.#isFetching = true;
    try {
      const earlier = this.#begun.get(key) ?? [];
      const { bytes, pieces } = await this.connection.call("playback.sound", { sound: key, piece: earlier.length });
      const all = [...earlier, readPiece(await inflate(bytes))];
      this.#begun.set(key, all.length < pieces ? all : []);
      if (all.length >= pieces) this.#buffers.set(key, joined(all));
    } catch (error) {
      const { code } = Refusal.from(error);
      if (code === "offline") return;
      // The cache may have let it go. If the next plan still has it, it is broken.
      if (code === "stale" && this.#lastStale !== key) await this.replan();
      else this.#buffers.set(key, null);
      this.#lastStale = key;
    } finally {
      this.#isFetching = false;
    }
    this.onArrival();
  }

  /** Starts what is due at this moment of the plan, and stops whatever no longer belongs. */
  play(sounds: readonly Sound[], seconds: number): void {
    const context = this.#context;
    if (context?.state !== "running") return;
    const origin = performance.now() / 1000 - seconds;
    const heardAt = seconds + (context.outputLatency || 0);
    const due = within(sounds, seconds, heardAt + START_AHEAD_SECONDS).flatMap((sound) => {
      const begins = origin + sound.start;
      const isIt = (playing: Playing) =>
        playing.sound.sound === sound.sound && (sound.loops || Math.abs(playing.begins - begins) < SLACK_SECONDS);
      const playing = this.#playing.find(isIt) ?? this.#start(context, sound, begins, sound.start - heardAt);
      const fade = Math.min(heardAt - sound.start, endOf(sound) - heardAt) / ROOM_FADE_SECONDS;
      if (sound.loops) playing?.level.gain.setTargetAtTime(Math.max(0, Math.min(fade, 1)), context.currentTime, 0.02);
      return playing ?? [];
    });
    this.#keepOnly(due);
  }

  silence(): void {
    this.#keepOnly([]);
  }

  #start(context: AudioContext, sound: Sound, begins: number, wait: number): Playing | undefined {
    const buffer = this.#buffers.get(sound.sound);
    if (!buffer) return undefined;
    const source = new AudioBufferSourceNode(context, { buffer, loop: sound.loops });
    const level = new GainNode(context, { gain: sound.loops ? 0 : 1 });
    source.connect(level).connect(context.destination);
    const missed = Math.max(-wait, 0);
    source.start(context.currentTime + Math.max(wait, 0), sound.loops ? missed % buffer.duration : missed);
    return { sound, begins, source, level };
  }

  #keepOnly(kept: Playing[]): void {
    for (const { source, level } of this.#playing.filter((playing) => !kept.includes(playing))) {
      // Cut off at once, it would click.
      const now = source.context.currentTime;
      level.gain.setTargetAtTime(0, now, 0.008);
      source.stop(now + 0.05);
    }
    this.#playing = kept;
  }
}

const within = (sounds: readonly Sound[], from: number, to: number) =>
  sounds.filter((sound) => sound.start <= to && endOf(sound) > from);

function readPiece(bytes: Uint8Array): Piece {
  const whole = new Reader(bytes);
  const [header, body] = [whole.section(), whole.section()];
  const [sampleRate, samples, step] = [header.count(), new Float32Array(header.count()), header.float()];
  for (let at = 0, level = 0; at < samples.length; at++) {
    level += body.signed();
    samples[at] = level * step;
  }
  return { sampleRate, samples };
}

function joined(pieces: Piece[]): AudioBuffer | null {
  const length = pieces.reduce((sum, { samples }) => sum + samples.length, 0);
  if (!pieces[0] || length === 0) return null;
  const buffer = new AudioBuffer({ length, sampleRate: pieces[0].sampleRate });
  let at = 0;
  for (const { samples } of pieces) {
    buffer.copyToChannel(samples, 0, at);
    at += samples.length;
  }
  return buffer;
}
