// The timeline's rows. Only what is in view is drawn.

import { useSignal } from "@preact/signals";
import { Mic } from "lucide-preact";
import type { ComponentChildren, CSSProperties } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { MAX_PAUSE_SECONDS } from "../api/messages";
import { type Beat, endOf, type Line, type Plan, type Scene, type Shot, type Span } from "../player/plan";
import { duration } from "../text/format";
import { type Desk, huesOf, nameOf, type Panel } from "./desk";
import { PEAKS_A_SECOND } from "./glimpses";
import { words } from "./words";

type Props = { desk: Desk; plan: Plan };

/** Narrower than this, in pixels, a clip has no room for a picture or a waveform. */
const NARROWEST = 14;
const LABELLED = 64;
const DRAG_PIXELS = 5;

interface LaneProps<T extends Span> {
  desk: Desk;
  name: "scenes" | "shots" | "lines" | "beats";
  panel: Panel;
  all: readonly T[];
  current: unknown;
  /** `seconds` is where it was clicked, unless it was chosen by a key. */
  choose: (item: T, seconds?: number) => void;
  describe: (item: T, index: number) => { label: string; isDirected: boolean; style?: CSSProperties };
  /** Given if a clip can be dragged, to change the pause before it. */
  pauseOf?: (item: T, index: number) => { line: number; pause: number } | undefined;
  children: (item: T) => ComponentChildren;
}

/** One stop for the Tab key, with the arrows moving along it. */
function Lane<T extends Span>({ desk, name, panel, all, current, choose, describe, pauseOf, children }: LaneProps<T>) {
  const { viewport, playback } = desk;
  const [element, wantsFocus] = [useRef<HTMLDivElement>(null), useRef(false)];
  const [shown, scale] = [viewport.inView(all), viewport.scale.value];
  const places = useMemo(() => new Map(all.map((item, index) => [item, index])), [all]);
  const stop = shown.find((item) => item === current) ?? shown[0];
  const drag = useDrag(desk);
  useLayoutEffect(() => {
    if (wantsFocus.current)
      element.current?.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
    wantsFocus.current = false;
  });
  const open = (item: T, seconds?: number) => {
    desk.panel.value = panel;
    choose(item, seconds);
  };
  const onKeyDown = (event: KeyboardEvent, index: number) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, " ": 0 }[event.key];
    if (by === undefined || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = all[index + by];
    if (by === 0) return playback.toggle();
    wantsFocus.current = next !== undefined;
    if (next) open(next);
  };
  const onClick = (event: MouseEvent, item: T) => {
    const x = event.clientX - (element.current?.getBoundingClientRect().left ?? 0);
    const seconds = Math.min(Math.max(x / scale, item.start), endOf(item) - 0.03);
    open(item, event.detail > 0 ? seconds : undefined);
  };
  return (
    <div ref={element} class={`timeline-lane ${name}`} role="toolbar" aria-label={words.lanes[name]}>
      {shown.map((item) => {
        const index = places.get(item) ?? 0;
        const [{ label, isDirected, style }, held] = [describe(item, index), pauseOf?.(item, index)];
        const shift = drag.shiftOf(held?.line);
        const pause = ((held?.pause ?? 0) + shift) * scale;
        return (
          <button
            key={index}
            type="button"
            class={isDirected ? "timeline-clip directed" : "timeline-clip"}
            style={{
              ...style,
              left: `${(item.start + shift) * scale}px`,
              width: `${item.seconds * scale}px`,
              "--pause": `${pause}px`,
            }}
            title={label}
            aria-label={isDirected ? `${label} (${words.changed})` : label}
            aria-current={item === current || undefined}
            tabIndex={item === stop ? 0 : -1}
            onKeyDown={(event) => onKeyDown(event, index)}
            onClick={(event) => onClick(event, item)}
            onPointerDown={(event) => held && drag.begin(event, held)}
          >
            <span class="timeline-face">{item.seconds * scale >= NARROWEST && children(item)}</span>
          </button>
        );
      })}
    </div>
  );
}

/** Dragging with a mouse or a pen. A finger scrolls instead. */
function useDrag({ directing, viewport }: Desk) {
  const dragged = useSignal<{ line: number; shift: number } | undefined>(undefined);
  const begin = (down: PointerEvent, { line, pause }: { line: number; pause: number }) => {
    if (!directing.isAllowed || down.pointerType === "touch" || down.button !== 0) return;
    const [clip, listening] = [down.currentTarget as HTMLElement, new AbortController()];
    let wanted = pause;
    const onMove = ({ clientX }: PointerEvent) => {
      if (!dragged.value && Math.abs(clientX - down.clientX) < DRAG_PIXELS) return;
      const tenths = Math.round((pause + (clientX - down.clientX) / viewport.scale.peek()) * 10);
      wanted = Math.min(Math.max(tenths / 10, 0), MAX_PAUSE_SECONDS);
      dragged.value = { line, shift: wanted - pause };
    };
    const onEnd = async () => {
      listening.abort();
      if (wanted !== pause) await directing.change([line], () => ({ pause: wanted || null }));
      dragged.value = undefined;
    };
    clip.setPointerCapture(down.pointerId);
    clip.addEventListener("pointermove", onMove, listening);
    clip.addEventListener("lostpointercapture", onEnd, listening);
  };
  return { begin, shiftOf: (line?: number) => (dragged.value?.line === line ? (dragged.value?.shift ?? 0) : 0) };
}

export const sceneName = ({ kind, heading }: Scene) => heading ?? words.unheaded[kind];
export const shotName = ({ size, shows }: Shot) =>
  [words.sizes[size], shows.map(nameOf).join(", ")].filter(Boolean).join(" · ");

function goTo({ playback }: Desk, seconds: number): void {
  playback.seek(seconds);
  const line = playback.line.peek();
  if (line !== undefined) playback.onPick?.(line);
}

export function Scenes({ desk, plan }: Props) {
  return (
    <Lane
      {...{ desk, name: "scenes", panel: "scene", all: plan.scenes, current: desk.scene.value }}
      choose={(scene) => (scene.heading === null ? goTo(desk, scene.start) : desk.playback.pick(scene))}
      describe={(scene) => ({ label: sceneName(scene), isDirected: scene.marks.some(({ asked }) => asked !== null) })}
    >
      {(scene) => <span class="timeline-words">{sceneName(scene)}</span>}
    </Lane>
  );
}

export function Shots({ desk, plan }: Props) {
  return (
    <Lane
      {...{ desk, name: "shots", panel: "shot", all: plan.shots, current: desk.playback.shot.value }}
      choose={(shot, seconds) => goTo(desk, seconds ?? shot.start)}
      describe={(shot) => ({ label: `${shotName(shot)}, ${duration(shot.start)}`, isDirected: shot.framing !== null })}
    >
      {(shot) => <Thumbnail desk={desk} shot={shot} />}
    </Lane>
  );
}

/** The old picture stays until the new one has come. */
function Thumbnail({ desk, shot }: { desk: Desk; shot: Shot }) {
  const last = useRef<string | undefined>(undefined);
  last.current = desk.glimpses.thumbnail(shot.key) ?? last.current;
  return (
    <span class="timeline-strip" style={{ backgroundImage: last.current && `url(${last.current})` }}>
      {shot.seconds * desk.viewport.scale.value >= LABELLED && <span>{words.sizes[shot.size]}</span>}
    </span>
  );
}

export function Lines({ desk }: { desk: Desk }) {
  const lines = desk.lines.value;
  const hues = useMemo(() => huesOf(lines), [lines]);
  const describe = (line: Line, index: number) => {
    const near = lines.slice(Math.max(index - 1, 0), index + 2);
    const together = near.filter((other) => other.start < endOf(line) - 0.01 && endOf(other) > line.start + 0.01);
    const rows = { "--rows": together.length, "--row": together.indexOf(line) };
    return {
      label: `${nameOf(line.character)}: ${line.text}`,
      isDirected: line.mood !== null || line.pause !== null,
      style: { "--hue": hues.get(line.character), ...(together.length > 1 && rows) },
    };
  };
  return (
    <Lane
      {...{ desk, name: "lines", panel: "line", all: lines, current: desk.passage.value, describe }}
      choose={(line) => desk.playback.pick(line)}
      pauseOf={({ line, pause }, index) => (lines[index - 1]?.line === line ? undefined : { line, pause: pause ?? 0 })}
    >
      {(line) => (
        <>
          <span class="timeline-words">
            {line.voice === "recorded" && <Mic />}
            <strong>{nameOf(line.character)}</strong> {line.text}
          </span>
          <svg viewBox={`0 -1 ${line.seconds * PEAKS_A_SECOND} 2`} preserveAspectRatio="none" aria-hidden="true">
            <path d={(line.sound && desk.glimpses.wave(line.sound)) || undefined} />
          </svg>
        </>
      )}
    </Lane>
  );
}

export function Beats({ desk, plan }: Props) {
  return (
    <Lane<Beat>
      {...{ desk, name: "beats", panel: "line", all: plan.beats, current: desk.passage.value }}
      choose={(beat) => desk.playback.pick(beat)}
      describe={({ text, pause }) => ({ label: text, isDirected: pause !== null })}
      pauseOf={({ line, pause }) => ({ line, pause: pause ?? 0 })}
    >
      {({ text }) => <span class="timeline-words">{text}</span>}
    </Lane>
  );
}

/** Nothing is fetched while someone types, since the next key would outdate it. */
export function Fetcher({ desk, plan }: Props) {
  const { viewport, glimpses, playback } = desk;
  const [scale, isSettled] = [viewport.scale.value, playback.settled.value];
  const roomy = <T extends Span>(all: T[]) =>
    isSettled ? viewport.inView(all).filter(({ seconds }) => seconds * scale >= NARROWEST) : [];
  const [shots, lines] = [roomy(plan.shots), roomy(plan.lines)];
  useEffect(() => {
    // A shot's length, and so its key, changes as its lines are voiced.
    const awaited = lines.filter((line) => playback.voices.isAwaited(line));
    const isSure = (shot: Shot) => !awaited.some(({ start }) => start >= shot.start && start < endOf(shot));
    const keys = [...shots.filter(isSure), ...shots].map(({ key }) => key);
    glimpses.want(
      keys,
      lines.flatMap(({ sound }) => sound ?? []),
    );
  });
  return null;
}
