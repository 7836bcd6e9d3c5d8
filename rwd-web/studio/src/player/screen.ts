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

/** A layer that many frames share, as pixels. */
class Still {
  readonly #canvas = new OffscreenCanvas(1, 1);
  #items?: readonly Item[];

  of(items: readonly Item[], picture: Picture, { width, height }: HTMLCanvasElement): OffscreenCanvas {
    const canvas = this.#canvas;
    const context = canvas.getContext("2d");
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    else if (items === this.#items) return canvas;
    context?.clearRect(0, 0, width, height);
    if (context) draw(context, items, picture);
    this.#items = items;
    return canvas;
  }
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
