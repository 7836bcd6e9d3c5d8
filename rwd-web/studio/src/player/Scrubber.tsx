import { useRef } from "preact/hooks";
import { FRAMES_PER_SECOND } from "../api/protocol";
import { duration } from "../text/format";
import { type Mark, placed } from "./marks";
import type { Plan } from "./plan";
import type { Playback } from "./playback";
import { words } from "./words";

/** Handlers for anything that is dragged along to move the playhead. Playing stops meanwhile. */
export function useScrubbing(playback: Playback, secondsAt: (event: PointerEvent, box: DOMRect) => number) {
  const drag = useRef<{ wasPlaying: boolean } | undefined>(undefined);
  const onPointerMove = (event: PointerEvent) => {
    if (drag.current) playback.seek(secondsAt(event, (event.currentTarget as Element).getBoundingClientRect()));
  };
  const onPointerDown = (event: PointerEvent) => {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag.current = { wasPlaying: playback.playing.peek() };
    playback.pause();
    onPointerMove(event);
  };
  const onLostPointerCapture = () => {
    const line = playback.line.peek();
    if (drag.current?.wasPlaying) playback.play();
    else if (line !== undefined) playback.onPick?.(line);
    drag.current = undefined;
  };
  return { onPointerDown, onPointerMove, onLostPointerCapture };
}

export function Scrubber({ playback, plan, marks }: { playback: Playback; plan: Plan; marks: readonly Mark[] }) {
  const share = (seconds: number) => `${(100 * seconds) / plan.seconds}%`;
  return (
    <div class="player-scrubber">
      <Handle playback={playback} plan={plan} />
      {plan.scenes.slice(1, 60).map(({ start }) => (
        <i key={start} class="player-break" style={{ left: share(start) }} />
      ))}
      {placed(marks, plan).map(({ mark, seconds }) => (
        <i key={mark.id} class="player-mark" style={{ left: share(seconds) }} />
      ))}
    </div>
  );
}

function Handle({ playback, plan }: { playback: Playback; plan: Plan }) {
  const scrubbing = useScrubbing(playback, ({ clientX }, box) => ((clientX - box.left) / box.width) * plan.seconds);
  const seconds = playback.seconds.value;
  const onKeyDown = (event: KeyboardEvent) => {
    const leap = { ArrowUp: 5, ArrowDown: -5, PageUp: 30, PageDown: -30 }[event.key];
    if (leap === undefined) return;
    event.preventDefault();
    playback.seek(seconds + leap);
  };
  return (
    <div
      {...scrubbing}
      role="slider"
      tabIndex={0}
      aria-label={words.position}
      aria-valuemin={0}
      aria-valuemax={plan.frames - 1}
      aria-valuenow={playback.frame.value}
      aria-valuetext={words.of(duration(seconds), duration(plan.seconds))}
      style={{ "--played": `${(100 * seconds * FRAMES_PER_SECOND) / Math.max(plan.frames - 1, 1)}%` }}
      onKeyDown={onKeyDown}
    />
  );
}
