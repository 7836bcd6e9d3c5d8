import { computed, signal } from "@preact/signals";
import { type Beat, type Line, spanAt } from "../player/plan";
import type { Playback } from "../player/playback";
import { Directing } from "./directing";
import { Glimpses } from "./glimpses";
import { Viewport } from "./viewport";

export type Panel = "shot" | "line" | "scene";

/** What the parts of the timeline share. Whatever is under the playhead is what is selected. */
export class Desk {
  readonly viewport: Viewport;
  readonly directing: Directing;
  readonly glimpses: Glimpses;
  readonly panel = signal<Panel>("shot");
  readonly scene = computed(() => spanAt(this.playback.plan.value?.scenes ?? [], this.playback.seconds.value));
  /** With each chorus as one line, under all its speakers' names. */
  readonly lines = computed(() => {
    const lines: Line[] = [];
    for (const line of this.playback.plan.value?.lines ?? []) {
      const last = lines.at(-1);
      if (last?.line !== line.line || last.start !== line.start) lines.push(line);
      else lines[lines.length - 1] = { ...last, character: `${last.character}, ${line.character}` };
    }
    return lines;
  });
  /** The piece of speech, or the line of action. */
  readonly passage = computed<Line | Beat | undefined>(() => {
    const { plan, line, seconds } = this.playback;
    if (this.scene.value?.kind !== "scene") return undefined;
    const own = [...this.lines.value, ...(plan.value?.beats ?? [])].filter((one) => one.line === line.value);
    return spanAt(own, seconds.value + 0.2) ?? own[0];
  });

  constructor(readonly playback: Playback) {
    this.viewport = new Viewport(playback);
    this.directing = new Directing(playback);
    this.glimpses = new Glimpses(playback.show.connection);
  }
}

export const isSpeech = (passage: Line | Beat): passage is Line => "character" in passage;

/** From a cue's capitals. */
export const nameOf = (cue: string) =>
  cue.toLowerCase().replace(/(?<![\p{L}\p{M}'’])\p{L}/gu, (letter) => letter.toUpperCase());

const HUES = [250, 40, 160, 330, 90, 205, 10, 295];

/** Each speaker's colour, in the order in which they are first heard. */
export function huesOf(lines: readonly Line[]): Map<string, number | undefined> {
  const names = [...new Set(lines.map(({ character }) => character))];
  return new Map(names.map((name, index) => [name, HUES[index % HUES.length]]));
}
