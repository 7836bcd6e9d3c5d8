// An episode laid out in time. The daemon counts each scene from its own start; here all of it is on one clock.

import { FRAMES_PER_SECOND, type Result } from "../api/protocol";

type Placed = Result<"playback.plan">["scenes"][number];
export type SceneContent = NonNullable<Placed["scene"]>;

/** In seconds. */
export interface Span {
  start: number;
  seconds: number;
}

export type Scene = Span & Pick<SceneContent, "kind" | "heading" | "marks"> & { line: number };
export type Shot = Span & SceneContent["shots"][number];
export type Line = SceneContent["lines"][number];
export type Beat = SceneContent["beats"][number];
export type Sound = SceneContent["sounds"][number];
/** Whatever a line of the script puts on the screen. */
export type Cue = Span & { line: number };

/** A line's shot begins this long before its first word, and a little more. */
const LEAD_SECONDS = 0.2;
/** By then a scene has faded or dissolved in. */
const OPENING_SECONDS = 1.2;
const CAPTION_LINGER_SECONDS = 0.5;

export const endOf = ({ start, seconds }: Span) => start + seconds;

/** The last to have begun. Times are rounded on their way here, hence the slack. */
export function spanAt<T extends Span>(spans: readonly T[], seconds: number): T | undefined {
  return spans.findLast(({ start }) => start <= seconds + 0.001);
}

export class Plan {
  readonly frames: number = 0;
  /** How many directions fit nothing in the script. */
  readonly unused: number;
  readonly scenes: Scene[] = [];
  readonly shots: Shot[] = [];
  readonly lines: Line[] = [];
  readonly beats: Beat[] = [];
  readonly sounds: Sound[] = [];
  readonly contents = new Map<string, SceneContent>();
  readonly #captions: SceneContent["captions"] = [];
  readonly #cues: Cue[];

  /** `text` is what it was made from, if not the saved script. `known` has the scenes that were not sent again. */
  constructor(
    { scenes: placed, unused }: Result<"playback.plan">,
    known: ReadonlyMap<string, SceneContent>,
    readonly text: string | undefined,
  ) {
    this.unused = unused;
    for (const { key, line, scene: sent } of placed) {
      const scene = sent ?? known.get(key);
      if (!scene) continue;
      this.contents.set(key, scene);
      this.#add(scene, line);
      this.frames += scene.frames;
    }
    const openings = this.scenes.filter(({ kind }) => kind !== "credits");
    const speeches = this.lines.map(({ line, start, seconds }) => ({
      line,
      start: start - LEAD_SECONDS,
      seconds: seconds + LEAD_SECONDS,
    }));
    this.#cues = [...openings.map(({ line, start }) => ({ line, start, seconds: OPENING_SECONDS })), ...this.beats];
    this.#cues = [...this.#cues, ...speeches].sort((a, b) => a.start - b.start);
  }

  #add({ kind, heading, marks, frames, shots, lines, beats, sounds, captions }: SceneContent, line: number): void {
    const start = this.seconds;
    const moved = <T extends Cue>(cue: T) => ({ ...cue, line: line + cue.line, start: start + cue.start });
    this.scenes.push({ kind, heading, marks, line, start, seconds: frames / FRAMES_PER_SECOND });
    for (const shot of shots) {
      const frame = this.frames + shot.frame;
      const steps = shot.steps.map((step) => ({ ...step, line: line + step.line }));
      const span = { start: frame / FRAMES_PER_SECOND, seconds: shot.frames / FRAMES_PER_SECOND };
      this.shots.push({ ...shot, ...span, frame, steps });
    }
    this.lines.push(...lines.map(moved));
    this.beats.push(...beats.map(moved));
    this.#captions.push(...captions.map((own) => ({ ...own, start: start + own.start, end: start + own.end })));
    for (const sound of sounds) {
      const room = sound.loops ? this.sounds.findLast(({ loops }) => loops) : undefined;
      if (room?.sound === sound.sound && Math.abs(endOf(room) - start) < 0.01) room.seconds += sound.seconds;
      else this.sounds.push({ ...sound, start: start + sound.start });
    }
  }

  get seconds(): number {
    return this.frames / FRAMES_PER_SECOND;
  }

  shotAt(frame: number): Shot | undefined {
    return this.shots.findLast((shot) => shot.frame <= frame);
  }

  cueAt(seconds: number): Cue | undefined {
    return spanAt(this.#cues, seconds);
  }

  /** The cues of the heading, speech or action that a line of the script belongs to. A long speech has several. */
  cuesOf(line: number): Cue[] {
    const own = this.#cues.reduce((own, cue) => (cue.line <= line ? Math.max(own, cue.line) : own), 0);
    return own === 0 ? this.#cues.slice(0, 1) : this.#cues.filter((cue) => cue.line === own);
  }

  /** Two may speak at once. */
  captionsAt(seconds: number): string[] {
    const heard = this.#captions.filter(({ start, end }) => start <= seconds && seconds < end);
    const lingering = this.#captions.findLast(({ end }) => end <= seconds && seconds < end + CAPTION_LINGER_SECONDS);
    return (heard.length === 0 && lingering ? [lingering] : heard).map(({ text }) => text);
  }

  /** Where a frame of an earlier plan has got to in this one. */
  follow(earlier: Plan, frame: number): number {
    const old = earlier.shotAt(frame);
    if (!old) return 0;
    const distance = (shot: Shot) => Math.abs(shot.frame - old.frame);
    const [same] = this.shots.filter(({ key }) => key === old.key).sort((a, b) => distance(a) - distance(b));
    const inItsPlace = this.shots.length === earlier.shots.length && this.shots[earlier.shots.indexOf(old)];
    const shot = same ?? inItsPlace;
    const followed = shot ? shot.frame + Math.min(frame - old.frame, shot.frames - 1) : frame;
    return Math.max(0, Math.min(followed, this.frames - 1));
  }
}
