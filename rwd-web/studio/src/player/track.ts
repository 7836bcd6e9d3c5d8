// Reads the engine's display lists: the mirror of lib/engine/src/play/track.rs.

import { Reader } from "./reader";

export type Transform = readonly [number, number, number, number, number, number];

export interface Shape {
  /** The length of one unit of `coordinates`. */
  step: number;
  /** 0 to 4: move, line, quadratic, cubic, close. */
  verbs: Uint8Array;
  coordinates: Int32Array;
  /** Kept while the shape is being drawn. */
  path?: Path2D;
}

type Stops = { offset: number; colour: string }[];
export type Paint =
  | string
  | { kind: "linear"; line: [number, number, number, number]; stops: Stops }
  | { kind: "radial"; x: number; y: number; radius: number; stops: Stops };

export type Style =
  | { does: "unclip" }
  | { does: "clip" }
  | { does: "fill"; paint: Paint; rule: CanvasFillRule }
  | { does: "stroke"; paint: Paint; width: number }
  | { does: "picture"; key: string };

export interface Item {
  style: Style;
  shape: Shape;
  transform: Transform;
}

export class Block {
  readonly orders: Reader;
  readonly numbers: Reader;
  readonly bends: Reader;

  constructor(bytes: Uint8Array) {
    const whole = new Reader(bytes);
    this.orders = whole.section();
    this.numbers = whole.section();
    this.bends = whole.section();
  }
}

const [SAME_SHAPE, LAST_SHAPE, KNOWN_SHAPE, NEW_SHAPE, BENT_IN_STEP] = [0, 1, 2, 3, 5];
const [SHAPING, MOVED, PLACED, RESTYLED, JUMP] = [7, 8, 16, 32, 64];
const MATRIX_UNIT = 1 / 65536;
const OFFSET_UNIT = 1 / 16;
const POINTS_OF_VERB = [1, 1, 2, 3, 0];

const BLANK: Item = {
  style: { does: "unclip" },
  shape: { step: 1, verbs: new Uint8Array(), coordinates: new Int32Array() },
  transform: [1, 0, 0, 1, 0, 0],
};

/** One layer of a shot, from frame to frame. */
export class Track {
  /** The same array for as long as nothing in it changes. */
  items: readonly Item[] = [];
  #styles = [BLANK.style];
  #shapes = [BLANK.shape];
  #lastKnown = 0;

  /** A track that goes on from here, and leaves this one as it is. */
  fork(): Track {
    const fork = new Track();
    fork.items = this.items;
    fork.#styles = [...this.#styles];
    fork.#shapes = [...this.#shapes];
    fork.#lastKnown = this.#lastKnown;
    return fork;
  }

  read(block: Block): void {
    const { orders, numbers } = block;
    const length = orders.count() - 1;
    if (length < 0) return;
    const items: Item[] = [];
    const transforms: Transform[] = [];
    for (let cursor = 0; items.length < length; cursor++) {
      const order = orders.byte();
      if (order & JUMP) cursor += orders.signed();
      const model = this.items[cursor] ?? BLANK;
      if ((order & ~JUMP) === 0) {
        items.push(model);
        continue;
      }
      const style = order & RESTYLED ? this.#style(block) : model.style;
      const shape = this.#shape(order & SHAPING, model.shape, items.at(-1) ?? BLANK, block);
      let transform = model.transform;
      if (order & (MOVED | PLACED)) {
        const back = orders.count();
        if (back === 0) transforms.push(readTransform(numbers));
        const given = transforms.at(-Math.max(back, 1)) ?? BLANK.transform;
        transform = order & MOVED ? compose(given, transform) : given;
      }
      items.push({ style, shape, transform });
    }
    this.items = items;
  }

  #style({ orders, numbers }: Block): Style {
    const number = orders.count();
    if (number === this.#styles.length) this.#styles.push(readStyle(numbers));
    return this.#styles[number] ?? BLANK.style;
  }

  #shape(order: number, model: Shape, last: Item, block: Block): Shape {
    if (order === SAME_SHAPE) return model;
    if (order === LAST_SHAPE) return last.shape;
    if (order === KNOWN_SHAPE) {
      this.#lastKnown += block.orders.signed();
      return this.#shapes[this.#lastKnown] ?? BLANK.shape;
    }
    const shape = order === NEW_SHAPE ? readShape(block) : readBend(model, order === BENT_IN_STEP, block.bends);
    this.#shapes.push(shape);
    return shape;
  }
}

function readShape({ orders, numbers }: Block): Shape {
  const step = 2 ** (orders.signed() / 4);
  const verbs = orders.bytes(orders.count());
  const coordinates = new Int32Array(2 * verbs.reduce((points, verb) => points + (POINTS_OF_VERB[verb] ?? 0), 0));
  for (let at = 0, x = 0, y = 0; at < coordinates.length; at += 2) {
    x += numbers.signed();
    y += numbers.signed();
    coordinates[at] = x;
    coordinates[at + 1] = y;
  }
  return { step, verbs, coordinates };
}

function readBend(model: Shape, isInStep: boolean, bends: Reader): Shape {
  const coordinates = model.coordinates.slice();
  for (let at = 0, x = 0, y = 0; at < coordinates.length; at += 2) {
    x = (isInStep ? x : 0) + bends.signed();
    y = (isInStep ? y : 0) + bends.signed();
    coordinates[at] = (coordinates[at] ?? 0) + x;
    coordinates[at + 1] = (coordinates[at + 1] ?? 0) + y;
  }
  model.path = undefined;
  return { step: model.step, verbs: model.verbs, coordinates };
}

function readTransform(numbers: Reader): Transform {
  const matrix = () => numbers.signed() * MATRIX_UNIT;
  const offset = () => numbers.signed() * OFFSET_UNIT;
  return [1 + matrix(), matrix(), matrix(), 1 + matrix(), offset(), offset()];
}

function compose([a, b, c, d, e, f]: Transform, [g, h, i, j, k, l]: Transform): Transform {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

function readStyle(numbers: Reader): Style {
  const kind = numbers.count();
  if (kind < 2) return kind === 0 ? { does: "unclip" } : { does: "clip" };
  if (kind < 4) return { does: "fill", paint: readPaint(numbers), rule: kind === 2 ? "nonzero" : "evenodd" };
  if (kind === 4) return { does: "stroke", paint: readPaint(numbers), width: numbers.float() };
  return { does: "picture", key: new TextDecoder().decode(numbers.bytes(numbers.count())) };
}

function readPaint(numbers: Reader): Paint {
  const float = () => numbers.float();
  const colour = () => `#${Array.from(numbers.bytes(4), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  const stops = () => Array.from({ length: numbers.count() }, () => ({ offset: float(), colour: colour() }));
  const kind = numbers.count();
  if (kind === 0) return colour();
  if (kind === 1) return { kind: "linear", line: [float(), float(), float(), float()], stops: stops() };
  return { kind: "radial", x: float(), y: float(), radius: float(), stops: stops() };
}
