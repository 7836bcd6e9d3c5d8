// The frames that have been fetched, kept as they came and read only when they are shown.

import { fromBase64 } from "../api/bytes";
import { MAX_STREAM_FRAMES } from "../api/messages";
import type { Result } from "../api/protocol";
import type { Connection } from "../state/connection";
import type { Shot } from "./plan";
import { inflate } from "./reader";
import { Recent } from "./recent";
import type { Picture } from "./screen";
import { Block, Track } from "./track";

const SHOTS_KEPT = 60;
const STREAMS_TO_A_SHOT = 32;
const SETS_KEPT = 40;
const BITMAPS_KEPT = 12;
/** Going on through this many frames costs less than a new stream's first. */
const WORTH_BRIDGING = 10;

/** Frames of one shot, counted from its first. */
export interface Wish {
  shot: Shot;
  from: number;
  to: number;
  /** How many to ask for at once. */
  batch: number;
}

interface Stream {
  width: number;
  start: number;
  /** Where the frames that have been asked for end, and those that have come. */
  asked: number;
  arrived: number;
  blocks: { frames: number; bytes: Uint8Array }[];
  set?: Track;
  bitmaps: Map<string, ImageBitmap>;
  /** The keys of those. */
  held?: string[];
  /** Blocks are filed in the order asked, whichever is ready first. */
  filing: Promise<void>;
}

export class Footage {
  /** How exact the paths must be, as the width of a screen. */
  width = 960;
  readonly #streams = new Recent<Stream[]>(SHOTS_KEPT);
  readonly #sets = new Recent<Track>(SETS_KEPT);
  readonly #bitmaps = new Recent<ImageBitmap>(BITMAPS_KEPT);
  #wishes: Wish[] = [];
  #underWay = 0;
  #head?: Head;

  constructor(
    readonly connection: Connection,
    readonly onArrival: (shot: Shot, from: number) => void,
    readonly onFailure: (error: unknown) => void,
  ) {}

  /** Replaces whatever was wanted before. */
  want(wishes: Wish[]): void {
    this.#wishes = wishes;
    this.#fetchMore();
  }

  has(shot: Shot, frame: number): boolean {
    return this.#streamsOf(shot).some((stream) => holds(stream, frame));
  }

  picture(shot: Shot, frame: number): Picture | undefined {
    const holding = this.#streamsOf(shot).filter((stream) => holds(stream, frame));
    const stream = holding.findLast(({ width }) => width >= this.width) ?? holding.at(-1);
    if (!stream) return undefined;
    const head = this.#head;
    const canGoOn = head && holding.includes(head.stream) && head.stream.width >= stream.width && head.frame <= frame;
    this.#head = canGoOn ? head : new Head(stream);
    return { name: `${shot.key}:${frame}`, ...this.#head.read(frame) };
  }

  #streamsOf(shot: Shot): Stream[] {
    return this.#streams.get(shot.key) ?? [];
  }

  #fetchMore(): void {
    for (const { shot, from, to, batch } of this.#wishes) {
      const streams = this.#streamsOf(shot).filter(({ width }) => width >= this.width);
      const askedUpTo = (frame: number): number => {
        const stream = streams.find(({ start, asked }) => start <= frame && frame < asked);
        return stream ? askedUpTo(stream.asked) : frame;
      };
      const missing = askedUpTo(from);
      if (missing >= to) continue;
      const leadsThere = ({ start, asked }: Stream) =>
        asked <= missing && missing <= asked + WORTH_BRIDGING && missing < start + MAX_STREAM_FRAMES;
      const known = streams.findLast(leadsThere);
      // A second request keeps the line busy, but a first block may bring parts that the next would bring again.
      if (this.#underWay >= (known?.set ? 2 : 1)) return;
      const stream = known ?? this.#begin(shot, missing);
      void this.#fetch(shot, stream, Math.min(missing + batch, shot.frames, stream.start + MAX_STREAM_FRAMES));
      return;
    }
  }

  #begin(shot: Shot, start: number): Stream {
    const empty = { blocks: [], bitmaps: new Map(), filing: Promise.resolve() };
    const stream = { width: this.width, start, asked: start, arrived: start, ...empty };
    this.#streams.set(shot.key, [...this.#streamsOf(shot), stream].slice(-STREAMS_TO_A_SHOT));
    return stream;
  }

  async #fetch(shot: Shot, stream: Stream, to: number): Promise<void> {
    const { width, start, asked: from, filing } = stream;
    const [sets, bitmaps] = [this.#sets.snapshot(), this.#bitmaps.snapshot()];
    const have = stream.held ?? [...sets.keys(), ...bitmaps.keys()];
    const file = async ({ block, parts: [set, ...pictures] }: Result<"playback.frames">) => {
      const [bytes, setBytes] = await Promise.all([inflate(block), set?.bytes && inflate(set.bytes), filing]);
      if (set && !stream.set) {
        stream.set = setBytes ? readSet(setBytes) : sets.get(set.key);
        if (stream.set) this.#sets.set(set.key, stream.set);
      }
      for (const { key, bytes } of pictures.filter(({ key }) => !stream.bitmaps.has(key))) {
        const bitmap = bytes ? await createImageBitmap(new Blob([fromBase64(bytes)])) : bitmaps.get(key);
        if (bitmap) for (const shelf of [stream.bitmaps, this.#bitmaps]) shelf.set(key, bitmap);
      }
      stream.blocks.push({ frames: to - from, bytes });
      stream.arrived = to;
      if (set) stream.held = [set.key, ...stream.bitmaps.keys()];
    };
    const span = { shot: shot.key, width, start, from, count: to - from, have };
    stream.asked = to;
    stream.filing = this.connection.call("playback.frames", span).then(file);
    this.#underWay++;
    try {
      await stream.filing.finally(() => this.#underWay--);
      this.onArrival(shot, from);
      this.#fetchMore();
    } catch (error) {
      const others = this.#streamsOf(shot).filter((other) => other !== stream);
      this.#streams.set(shot.key, others);
      this.#wishes = [];
      this.onFailure(error);
    }
  }
}

const holds = ({ start, arrived }: Stream, frame: number) => start <= frame && frame < arrived;

function readSet(bytes: Uint8Array): Track {
  const track = new Track();
  track.read(new Block(bytes));
  return track;
}

/** Reads a stream forwards. */
class Head {
  /** The last that was read. */
  frame: number;
  readonly #backdrop: Track;
  readonly #action = new Track();
  readonly #ghost = new Track();
  #ghostOpacity = 0;
  #block?: Block;
  #blocksBegun = 0;
  #leftInBlock = 0;

  constructor(readonly stream: Stream) {
    this.frame = stream.start - 1;
    this.#backdrop = stream.set?.fork() ?? new Track();
  }

  read(frame: number): Omit<Picture, "name"> {
    for (; this.frame < frame; this.frame++, this.#leftInBlock--) {
      const next = this.#leftInBlock === 0 && this.stream.blocks[this.#blocksBegun++];
      if (next) [this.#block, this.#leftInBlock] = [new Block(next.bytes), next.frames];
      if (!this.#block) break;
      for (const track of [this.#backdrop, this.#action, this.#ghost]) track.read(this.#block);
      this.#ghostOpacity = this.#block.orders.count() / 255;
    }
    const layers = { backdrop: this.#backdrop.items, action: this.#action.items, ghost: this.#ghost.items };
    return { ...layers, ghostOpacity: this.#ghostOpacity, bitmaps: this.stream.bitmaps };
  }
}
