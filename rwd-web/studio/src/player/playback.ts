// The state of one episode's live playback, which the player, the timeline and the script all share.

import { batch, computed, effect, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { FRAMES_PER_SECOND as FPS } from "../api/protocol";
import { Refusal } from "../api/refusal";
import { oneAtATime } from "../state/remote";
import { type Show, useShow } from "../state/show";
import { recall, remember } from "../state/stored";
import { Footage, type Wish } from "./footage";
import { type Cue, endOf, Plan, type Shot } from "./plan";
import { FRAME_WIDTH, type Picture } from "./screen";
import { Speakers } from "./speakers";
import { Voices } from "./voices";

/** The wait after a key. A script that is slow to plan waits as long as planning takes, so as not to plan in mid-word. */
const TYPING_MS = 20;
const SLOW_PLANNING_MS = 150;
const LONGEST_TYPING_MS = 400;
/** After this long with no typing or scrubbing, voices and the frames ahead are fetched. */
const SETTLING_MS = 600;
/** Natural voices wait longer, since a line that is still being written would waste them. */
const RESTING_MS = 4000;
const AHEAD_FRAMES = { playing: 5 * FPS, paused: FPS };
const MOST_STALLS = 2;
const BLOCK_FRAMES = 12;
/** What must be in hand before playing starts, or goes on after a wait. */
const HEAD_START_FRAMES = 12;
/** How far into its line the picture stands while the caret is there. By then the acting shows. */
const PARKING = 0.6;

export class Playback {
  readonly plan = signal<Plan>();
  readonly failure = signal<Refusal>();
  readonly frame = signal(0);
  readonly seconds = computed(() => this.frame.value / FPS);
  readonly picture = signal<Picture>();
  readonly playing = signal(false);
  /** It should be playing, but frames or sounds have yet to come. */
  readonly waiting = signal(false);
  readonly muted = signal(false);
  /** Nobody has typed or scrubbed for a moment. */
  readonly settled = signal(false);
  readonly shot = computed(() => this.plan.value?.shotAt(this.frame.value));
  /** The line of the script that is on the screen. */
  readonly line = computed(() => (this.#parked.value ?? this.plan.value?.cueAt(this.seconds.value))?.line);
  readonly voices: Voices;
  /** Told when someone chooses a line on the timeline. */
  onPick?: (line: number) => void;

  readonly #footage: Footage;
  readonly #speakers: Speakers;
  readonly #parked = signal<Cue>();
  #caret?: number;
  /** Where to stand if there is no plan yet. */
  #firstFrame: number;
  readonly #placeKey: string;
  #text?: string | (() => string);
  #lastTyped = Number.NEGATIVE_INFINITY;
  #isBehindText = false;
  #planningMs = 0;
  /** A plan that would change the shot that is playing, and so waits for the cut. */
  #next?: Plan;
  /** The page's time at frame 0, while the picture runs. */
  #origin?: number;
  #stalls = 0;
  #timers: { typing?: number; settling?: number; resting?: number; frame?: number } = {};
  #isOpen = false;

  constructor(
    readonly show: Show,
    readonly episode: string,
  ) {
    this.#placeKey = `playhead/${show.userId}/${show.id}/${episode}`;
    this.#firstFrame = recall<number>(this.#placeKey) ?? 0;
    this.voices = new Voices(show, episode, this.refresh);
    this.#footage = new Footage(show.connection, this.#onFrames, this.#onFailure);
    this.#speakers = new Speakers(show.connection, this.#supply, this.refresh);
  }

  /** Returns a function that closes it. */
  open(): () => void {
    this.#isOpen = true;
    const pauseIfHidden = () => document.hidden && this.pause();
    document.addEventListener("visibilitychange", pauseIfHidden);
    const stops = [
      this.show.edition.subscribe(() => {
        this.voices.forgive();
        void this.refresh();
      }),
      this.show.connection.listen(({ method, params }) => {
        const isOfVoices = method === "playback.voiced" || method === "takes.changed";
        if (isOfVoices && params.episode === this.episode) void this.refresh();
      }),
      effect(() => this.#notePlace()),
    ];
    this.#stir();
    return () => {
      this.#isOpen = false;
      this.pause();
      this.#footage.want([]);
      this.#speakers.switchOff();
      document.removeEventListener("visibilitychange", pauseIfHidden);
      for (const stop of stops) stop();
    };
  }

  /** Goes to the caret's line, unless the playhead was left somewhere else. */
  resume(line: number): void {
    if (recall(this.#placeKey) === undefined) this.goToLine(line);
  }

  #notePlace(): void {
    if (this.playing.value || !this.plan.value) return;
    remember(this.#placeKey, (!this.#parked.value && this.frame.value) || undefined);
  }

  /** Plays this in place of the saved script. */
  follow(text: string | (() => string)): void {
    if (!this.show.may("timeline.edit")) return;
    if (this.#text !== undefined) this.#lastTyped = performance.now();
    this.#text = text;
    this.#isBehindText = true;
    this.#stir();
    clearTimeout(this.#timers.typing);
    const wait = this.#planningMs < SLOW_PLANNING_MS ? TYPING_MS : Math.min(this.#planningMs, LONGEST_TYPING_MS);
    this.#timers.typing = window.setTimeout(this.refresh, wait);
  }

  readonly refresh = oneAtATime(async () => {
    if (!this.#isOpen) return;
    const [began, source, known] = [performance.now(), this.#text, (this.#next ?? this.plan.peek())?.contents];
    const text = typeof source === "function" ? source() : source;
    try {
      const have = [...(known?.keys() ?? [])];
      const sent = await this.show.connection.call("playback.plan", { episode: this.episode, text, have });
      this.#planningMs = performance.now() - began;
      this.#isBehindText = this.#lastTyped > began || source !== this.#text;
      this.failure.value = undefined;
      this.#offer(new Plan(sent, known ?? new Map(), text));
    } catch (error) {
      this.#fail(Refusal.from(error));
    }
  });

  goToLine(line: number): void {
    this.#caret = line;
    // The same key may have changed the text, and then the plan's lines are not the script's.
    queueMicrotask(() => {
      const [cue] = this.plan.peek()?.cuesOf(line) ?? [];
      if (!cue || this.#isBehindText || this.#caret !== line) return;
      if (!this.playing.peek()) this.#park(cue);
      else if (cue.line !== this.line.peek()) this.seek(cue.start);
    });
  }

  /** Goes to a line or a beat of the timeline, and tells the script. */
  pick({ line, start }: Cue): void {
    const cue = this.plan
      .peek()
      ?.cuesOf(line)
      .findLast((own) => own.start <= start);
    if (cue && this.playing.peek()) this.seek(cue.start);
    else if (cue) this.#park(cue);
    this.#caret = line;
    this.onPick?.(line);
  }

  seek(seconds: number): void {
    this.#caret = undefined;
    this.#firstFrame = Math.max(Math.round(seconds * FPS), 0);
    this.#moveTo(this.#firstFrame, undefined);
  }

  step(frames: number): void {
    this.pause();
    this.seek((this.frame.peek() + frames) / FPS);
  }

  /** To the start of the next shot, or back to the start of this one or the last. */
  skip(direction: 1 | -1): void {
    const [frame, shots] = [this.frame.peek(), this.plan.peek()?.shots ?? []];
    const grace = this.playing.peek() ? FPS / 2 : 0;
    const shot =
      direction > 0 ? shots.find((shot) => shot.frame > frame) : shots.findLast((shot) => shot.frame < frame - grace);
    this.seek(shot?.start ?? (direction > 0 ? Number.POSITIVE_INFINITY : 0));
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  /** A line that the picture was parked in plays from its start. */
  play(): void {
    const plan = this.plan.peek();
    if (!plan?.frames || this.playing.peek()) return;
    this.#speakers.switchOn();
    this.playing.value = true;
    this.seek(this.#parked.peek()?.start ?? (this.frame.peek() >= plan.frames - 1 ? 0 : this.seconds.peek()));
    if (this.failure.peek()) void this.refresh();
    this.#tick(performance.now());
  }

  pause(): void {
    if (!this.playing.peek()) return;
    cancelAnimationFrame(this.#timers.frame ?? 0);
    this.#halt();
    batch(() => {
      this.playing.value = false;
      this.waiting.value = false;
    });
    if (this.#next) this.#adopt(this.#next);
    this.#supply();
  }

  /** Says how many pixels wide the screen is. */
  fit(pixels: number): void {
    this.#footage.width = pixels > 1100 && this.#stalls < MOST_STALLS ? FRAME_WIDTH : FRAME_WIDTH / 2;
    this.#supply();
  }

  #park(cue: Cue): void {
    this.#moveTo(Math.floor((cue.start + cue.seconds * PARKING) * FPS), cue);
  }

  #moveTo(frame: number, parked: Cue | undefined): void {
    this.#halt();
    this.#stir();
    this.#stand(frame, parked);
    if (this.#next) this.#adopt(this.#next);
  }

  #stand(frame: number, parked?: Cue): void {
    batch(() => {
      this.frame.value = Math.max(0, Math.min(frame, (this.plan.peek()?.frames ?? 1) - 1));
      this.#parked.value = parked;
    });
    this.#supply();
    this.#showFrame();
  }

  #halt(): void {
    this.#origin = undefined;
    this.#speakers.silence();
  }

  #stir(): void {
    this.settled.value = false;
    clearTimeout(this.#timers.settling);
    clearTimeout(this.#timers.resting);
    this.#timers.resting = window.setTimeout(this.#supply, RESTING_MS);
    this.#timers.settling = window.setTimeout(() => {
      this.settled.value = true;
      this.#supply();
    }, SETTLING_MS);
  }

  #offer(plan: Plan): void {
    const shot = this.shot.peek();
    const wouldJump = this.#origin !== undefined && !plan.shots.some(({ key }) => key === shot?.key);
    if (wouldJump) this.#next = plan;
    else this.#adopt(plan);
  }

  #adopt(plan: Plan, frame = this.frame.peek()): void {
    const earlier = this.plan.peek();
    const followed = earlier ? plan.follow(earlier, frame) : this.#firstFrame;
    if (this.#origin !== undefined) this.#origin -= ((followed - frame) * 1000) / FPS;
    const cue = this.playing.peek() ? undefined : this.#cueToShow(plan, earlier);
    this.#next = undefined;
    batch(() => {
      this.plan.value = plan;
      this.#stand(cue ? Math.floor((cue.start + cue.seconds * PARKING) * FPS) : followed, cue);
    });
  }

  /** Of a long speech, the piece that has just been changed, or else the one that was showing. */
  #cueToShow(plan: Plan, earlier: Plan | undefined): Cue | undefined {
    if (this.#caret === undefined) return undefined;
    const [cues, parked] = [plan.cuesOf(this.#caret), this.#parked.peek()];
    if (cues.length < 2 || !earlier || !parked) return cues[0];
    const piecesIn = ({ lines }: Plan, line?: number) => lines.filter((piece) => piece.line === line);
    const old = piecesIn(earlier, parked.line);
    const changed = piecesIn(plan, cues[0]?.line).findIndex(({ text }, index) => text !== old[index]?.text);
    return cues[changed >= 0 ? changed : earlier.cuesOf(parked.line).indexOf(parked)] ?? cues[0];
  }

  readonly #tick = (now: number) => {
    this.#timers.frame = requestAnimationFrame(this.#tick);
    if (this.#origin === undefined) {
      this.waiting.value = !this.#isReady(this.frame.peek(), HEAD_START_FRAMES);
      if (this.waiting.peek()) return;
      this.#origin = now - (this.frame.peek() * 1000) / FPS;
    }
    const due = () => Math.max(this.frame.peek(), Math.floor(((now - (this.#origin ?? now)) * FPS) / 1000));
    const shot = this.shot.peek();
    if (this.#next && shot && due() >= shot.frame + shot.frames) this.#adopt(this.#next, shot.frame + shot.frames);
    const plan = this.plan.peek();
    if (!plan || due() >= plan.frames) {
      this.#stand(due());
      return this.pause();
    }
    if (!this.#isReady(due(), 1)) return this.#stall(due());
    if (this.muted.peek()) this.#speakers.silence();
    else this.#speakers.play(plan.sounds, (performance.now() - this.#origin) / 1000);
    if (due() !== this.frame.peek()) this.#stand(due());
  };

  /** A line that cannot keep up is asked for less exact paths. */
  #stall(frame: number): void {
    this.#halt();
    const shot = this.plan.peek()?.shotAt(frame);
    if (shot && !this.#footage.has(shot, frame - shot.frame) && ++this.#stalls >= MOST_STALLS)
      this.#footage.width = FRAME_WIDTH / 2;
    if (this.#next) this.#adopt(this.#next);
  }

  #isReady(frame: number, frames: number): boolean {
    const plan = this.plan.peek();
    if (!plan) return false;
    const [from, to] = [frame / FPS, (frame + frames) / FPS];
    const isInHand = ({ shot, from, to }: Wish) => this.#footage.has(shot, from) && this.#footage.has(shot, to - 1);
    return (
      wishes(plan, frame, frames).every(isInHand) &&
      this.#speakers.isReady(plan.sounds, from, to) &&
      !plan.lines.some((line) => line.start <= to && endOf(line) > from && this.voices.isAwaited(line))
    );
  }

  /** Asks for whatever is needed next. */
  readonly #supply = () => {
    const [plan, frame, shot] = [this.plan.peek(), this.frame.peek(), this.shot.peek()];
    if (!plan || !shot || !this.#isOpen || this.failure.peek()) return;
    const here = wishes(plan, frame, 1).map((wish) => ({ ...wish, batch: 1 }));
    const isPlaying = this.playing.peek();
    if (!isPlaying && !this.settled.peek()) return this.#footage.want(here);

    const from = Math.max(0, Math.round((this.#parked.peek()?.start ?? frame / FPS) * FPS));
    const [next, cut] = [this.#next, shot.frame + shot.frames];
    const ahead = next
      ? wishes(next, next.follow(plan, cut), AHEAD_FRAMES.playing)
      : wishes(plan, from, isPlaying ? AHEAD_FRAMES.playing : AHEAD_FRAMES.paused);
    this.#footage.want(isPlaying ? ahead : [...here, ...ahead]);
    const [latest, seconds] = next ? [next, next.follow(plan, cut) / FPS] : [plan, from / FPS];
    this.#speakers.fetchFrom(latest.sounds, seconds);
    void this.voices.draft(latest, seconds, this.#supply);
    if (performance.now() - this.#lastTyped >= RESTING_MS - 1) void this.voices.improve(latest, seconds, this.#supply);
  };

  #showFrame(): boolean {
    const shot = this.shot.peek();
    const picture = shot && this.#footage.picture(shot, this.frame.peek() - shot.frame);
    if (picture || !shot) this.picture.value = picture;
    return picture !== undefined;
  }

  /** In a scrub the playhead outruns the frames, and one that it has passed is better than none. */
  readonly #onFrames = (shot: Shot, from: number) => {
    if (this.#origin !== undefined || this.#showFrame() || this.playing.peek() || this.settled.peek()) return;
    this.picture.value = this.#footage.picture(shot, from) ?? this.picture.peek();
  };

  readonly #onFailure = (error: unknown) => {
    const refusal = Refusal.from(error);
    if (refusal.code === "stale") void this.refresh();
    else this.#fail(refusal);
  };

  /** Coming back online plans again by itself. */
  #fail(refusal: Refusal): void {
    if (refusal.code === "offline" && this.plan.peek()) return;
    this.failure.value = refusal;
    this.pause();
  }
}

function wishes(plan: Plan, frame: number, frames: number): Wish[] {
  const touched = plan.shots.filter((shot) => shot.frame < frame + frames && shot.frame + shot.frames > frame);
  return touched.map((shot) => ({
    shot,
    from: Math.max(frame - shot.frame, 0),
    to: Math.min(frame + frames - shot.frame, shot.frames),
    batch: BLOCK_FRAMES,
  }));
}

export function usePlayback(episode: string): Playback {
  const show = useShow();
  const playback = useMemo(() => new Playback(show, episode), [show, episode]);
  useEffect(() => playback.open(), [playback]);
  return playback;
}
