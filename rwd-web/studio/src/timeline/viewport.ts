// Which stretch of the episode the timeline shows, and at what scale.

import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import { endOf, type Span } from "../player/plan";
import type { Playback } from "../player/playback";
import { remembered } from "../state/stored";

/** In pixels to a second. */
const FIRST_SCALE = 44;
const CLOSEST_SCALE = 480;
/** What is drawn changes only after scrolling this far. */
const PAGE_PIXELS = 240;
const MARGIN_PIXELS = 24;

export class Viewport {
  readonly #asked: Signal<number>;
  readonly #left = signal(0);
  readonly #width = signal(800);
  readonly #page = computed(() => Math.floor(this.#left.value / PAGE_PIXELS));
  #element?: HTMLElement;

  /** The scale at which the whole episode fits. */
  readonly loosest = computed(() =>
    Math.min((this.#width.value - MARGIN_PIXELS) / (this.playback.plan.value?.seconds || 1), CLOSEST_SCALE / 4),
  );
  readonly scale = computed(() => Math.min(Math.max(this.#asked.value, this.loosest.value), CLOSEST_SCALE));
  readonly isLoosest = computed(() => this.scale.value <= this.loosest.value);
  readonly isClosest = computed(() => this.scale.value >= CLOSEST_SCALE);
  /** In seconds, with some to spare on either side. */
  readonly range = computed(() => {
    const [left, scale] = [this.#page.value * PAGE_PIXELS, this.scale.value];
    return { from: (left - PAGE_PIXELS) / scale, to: (left + this.#width.value + 2 * PAGE_PIXELS) / scale };
  });

  constructor(readonly playback: Playback) {
    const { show, episode } = playback;
    this.#asked = remembered(`zoom/${show.userId}/${show.id}/${episode}`, FIRST_SCALE);
  }

  inView<T extends Span>(spans: readonly T[]): T[] {
    const { from, to } = this.range.value;
    return spans.filter((span) => span.start < to && endOf(span) > from);
  }

  /** Keeps the moment at `x` where it is: by default the playhead's, or the middle if that is out of sight. */
  zoomBy(factor: number, x?: number): void {
    const [left, width, before] = [this.#left.peek(), this.#width.peek(), this.scale.peek()];
    const playhead = this.playback.seconds.peek() * before - left;
    const pivot = x ?? (playhead >= 0 && playhead <= width ? playhead : width / 2);
    batch(() => {
      this.#asked.value = before * factor;
      this.#scrollTo(((left + pivot) / before) * this.scale.peek() - pivot);
    });
  }

  /** Returns a function that lets the element go. */
  attach(element: HTMLElement): () => void {
    this.#element = element;
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: false };
    const xOf = (clientX: number) => clientX - element.getBoundingClientRect().left;
    const measure = () => {
      this.#left.value = element.scrollLeft;
      this.#width.value = element.clientWidth;
    };
    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomBy(2 ** (-Math.min(Math.max(event.deltaY, -40), 40) / 100), xOf(event.clientX));
    };
    let spread: number | undefined;
    const onTouch = (event: TouchEvent) => {
      const [one, other] = event.touches;
      const before = spread;
      spread = one && other && Math.max(Math.abs(one.clientX - other.clientX), 20);
      if (!one || !other || !spread) return;
      if (event.cancelable) event.preventDefault();
      if (before) this.zoomBy(spread / before, xOf((one.clientX + other.clientX) / 2));
    };
    element.addEventListener("scroll", measure, options);
    element.addEventListener("wheel", onWheel, options);
    for (const name of ["touchstart", "touchmove"] as const) element.addEventListener(name, onTouch, options);
    const sizes = new ResizeObserver(measure);
    sizes.observe(element);
    const stops = [
      effect(() => this.#fitContent(this.scale.value, this.playback.plan.value?.seconds)),
      effect(() => this.#reveal(this.playback.seconds.value)),
    ];
    return () => {
      listening.abort();
      sizes.disconnect();
      for (const stop of stops) stop();
    };
  }

  /** Turns the page when the playhead leaves it. */
  #reveal(seconds: number): void {
    const [x, left, width] = [seconds * this.scale.peek(), this.#left.peek(), this.#width.peek()];
    if (x >= left && x <= left + width - 2) return;
    const isDragged = this.#element?.matches(":active");
    const margin = isDragged ? (x < left ? 0 : width - 2) : width * (this.playback.playing.peek() ? 0.1 : 0.4);
    this.#scrollTo(x - margin);
  }

  /** Set by hand, since it must be wide enough before it is scrolled. */
  #fitContent(scale: number, seconds = 0): void {
    this.#element?.style.setProperty("--length", `${Math.floor(scale * seconds) + MARGIN_PIXELS}px`);
  }

  #scrollTo(left: number): void {
    if (!this.#element) return;
    this.#fitContent(this.scale.peek(), this.playback.plan.peek()?.seconds);
    this.#element.scrollLeft = left;
    this.#left.value = this.#element.scrollLeft;
  }
}
