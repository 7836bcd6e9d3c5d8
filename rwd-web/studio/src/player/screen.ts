// Draws display lists with Canvas 2D.

import type { Item, Paint, Shape } from "./track";

export const FRAME_WIDTH = 1920;

export interface Picture {
  /** The shot's key and the frame's number in it. */
  name: string;
  backdrop: readonly Item[];
  action: readonly Item[];
  /** In a dissolve, the picture that is going. */
  ghost: readonly Item[];
  ghostOpacity: number;
  bitmaps: ReadonlyMap<string, ImageBitmap>;
}

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** In the frame's units. */
type Box = readonly [left: number, top: number, right: number, bottom: number];

const EVERYWHERE: Box = [-1e4, -1e4, 1e4, 1e4];
const NOWHERE: Box = [Infinity, Infinity, -Infinity, -Infinity];
/** Past this many changed items, finding where they lie is not worth it. */
const MOST_PATCHES = 64;

/** A layer that changes little from frame to frame, as pixels. Only what has changed is drawn again. */
class Still {
  readonly #canvas = new OffscreenCanvas(1, 1);
  #items: readonly Item[] = [];

  of(items: readonly Item[], picture: Picture, { width, height }: HTMLCanvasElement): OffscreenCanvas {
    const [canvas, scale] = [this.#canvas, width / FRAME_WIDTH];
    const context = canvas.getContext("2d");
    if (canvas.width !== width) [canvas.width, canvas.height, this.#items] = [width, height, []];
    if (!context || items === this.#items) return canvas;
    // On whole pixels, so that the patches leave no seam.
    const down = (edge: number) => Math.floor(edge * scale) - 1;
    const up = (edge: number) => Math.ceil(edge * scale) + 1;
    const patches = changes(this.#items, items).map(([l, t, r, b]): Box => [down(l), down(t), up(r), up(b)]);
    const clip = new Path2D();
    for (const [left, top, right, bottom] of patches) clip.rect(left, top, right - left, bottom - top);
    const isTouched = (item: Item) => {
      const [left, top, right, bottom] = boxOf(item);
      return patches.some(([l, t, r, b]) => up(right) > l && down(left) < r && up(bottom) > t && down(top) < b);
    };
    // A clip that was never closed would stay on the canvas for good.
    const isNeeded = (item: Item) => item.style.does === "clip" || item.style.does === "unclip" || isTouched(item);
    context.save();
    context.clip(clip);
    context.clearRect(0, 0, width, height);
    draw(context, items.filter(isNeeded), picture);
    context.restore();
    this.#items = items;
    return canvas;
  }
}

function changes(old: readonly Item[], items: readonly Item[]): Box[] {
  const changed =
    old.length === items.length
      ? items.flatMap((item, at) => (item === old[at] ? [] : [item, old[at] ?? item]))
      : undefined;
  return changed && changed.length <= 2 * MOST_PATCHES ? changed.map(boxOf) : [EVERYWHERE];
}

const boxes = new WeakMap<Item, Box>();

function boxOf(item: Item): Box {
  const known = boxes.get(item);
  if (known) return known;
  const {
    style,
    shape,
    transform: [a, b, c, d, e, f],
  } = item;
  if (style.does === "picture" || style.does === "unclip") return EVERYWHERE;
  let [left, top, right, bottom] = NOWHERE;
  for (let at = 0; at < shape.coordinates.length; at += 2) {
    const [u, v] = [(shape.coordinates[at] ?? 0) * shape.step, (shape.coordinates[at + 1] ?? 0) * shape.step];
    const [x, y] = [a * u + c * v + e, b * u + d * v + f];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const pen = style.does === "stroke" ? (style.width / 2) * Math.hypot(a, b, c, d) : 0;
  const box: Box = [left - pen, top - pen, right + pen, bottom + pen];
  boxes.set(item, box);
  return box;
}

export class Screen {
  readonly #backdrop = new Still();
  readonly #ghost = new Still();

  constructor(readonly canvas: HTMLCanvasElement) {}

  show(picture: Picture): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.drawImage(this.#backdrop.of(picture.backdrop, picture, this.canvas), 0, 0);
    draw(context, picture.action, picture);
    if (picture.ghostOpacity > 0) {
      context.globalAlpha = picture.ghostOpacity;
      context.drawImage(this.#ghost.of(picture.ghost, picture, this.canvas), 0, 0);
      context.globalAlpha = 1;
    }
    this.canvas.dataset.frame = picture.name;
  }
}

function draw(context: Context, items: readonly Item[], { bitmaps }: Picture): void {
  const scale = context.canvas.width / FRAME_WIDTH;
  context.save();
  context.lineCap = "round";
  context.lineJoin = "round";
  context.imageSmoothingQuality = "high";
  for (const { style, shape, transform } of items) {
    if (style.does === "unclip") {
      context.restore();
      continue;
    }
    const [a, b, c, d, e, f] = transform;
    context.setTransform(a * scale, b * scale, c * scale, d * scale, e * scale, f * scale);
    if (style.does === "fill") {
      context.fillStyle = brush(context, style.paint);
      context.fill(pathOf(shape), style.rule);
    } else if (style.does === "stroke") {
      // A canvas ignores a width of nothing, and would use the last one.
      if (style.width <= 0) continue;
      context.strokeStyle = brush(context, style.paint);
      context.lineWidth = style.width;
      context.stroke(pathOf(shape));
    } else if (style.does === "clip") {
      context.save();
      context.clip(pathOf(shape));
    } else {
      const bitmap = bitmaps.get(style.key);
      if (bitmap) context.drawImage(bitmap, 0, 0);
    }
  }
  context.restore();
}

function brush(context: Context, paint: Paint): string | CanvasGradient {
  if (typeof paint === "string") return paint;
  const gradient =
    paint.kind === "linear"
      ? context.createLinearGradient(...paint.line)
      : context.createRadialGradient(paint.x, paint.y, 0, paint.x, paint.y, Math.abs(paint.radius));
  for (const { offset, colour } of paint.stops) gradient.addColorStop(Math.min(Math.max(offset, 0), 1), colour);
  return gradient;
}

function pathOf(shape: Shape): Path2D {
  if (shape.path) return shape.path;
  const path = new Path2D();
  let at = 0;
  const next = () => (shape.coordinates[at++] ?? 0) * shape.step;
  for (const verb of shape.verbs) {
    if (verb === 3) path.bezierCurveTo(next(), next(), next(), next(), next(), next());
    else if (verb === 2) path.quadraticCurveTo(next(), next(), next(), next());
    else if (verb === 1) path.lineTo(next(), next());
    else if (verb === 0) path.moveTo(next(), next());
    else path.closePath();
  }
  shape.path = path;
  return path;
}
