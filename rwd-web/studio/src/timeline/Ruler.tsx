import { MessageSquare } from "lucide-preact";
import { type Mark, placed } from "../player/marks";
import type { Plan } from "../player/plan";
import { useScrubbing } from "../player/Scrubber";
import { fraction } from "../player/words";
import { duration } from "../text/format";
import type { Desk } from "./desk";

/** Seconds between labels, and how many ticks each such stretch has. */
const INTERVALS = [
  [1 / 4, 6],
  [1 / 2, 4],
  [1, 4],
  [2, 4],
  [5, 5],
  [10, 5],
  [30, 6],
  [60, 6],
  [300, 5],
  [900, 3],
] as const;
const LABEL_PIXELS = 64;

export function Ruler({ desk, plan, marks }: { desk: Desk; plan: Plan; marks: readonly Mark[] }) {
  const { viewport, playback } = desk;
  const [scale, { from, to }] = [viewport.scale.value, viewport.range.value];
  const scrubbing = useScrubbing(playback, ({ clientX }, box) => (clientX - box.left) / scale);
  const [interval, ticks] = INTERVALS.find(([seconds]) => seconds * scale >= LABEL_PIXELS) ?? [3600, 4];
  const first = Math.max(Math.floor(from / interval), 0);
  const length = Math.ceil(Math.min(to, plan.seconds) / interval) - first;
  return (
    <div class="timeline-ruler">
      <div {...scrubbing} aria-hidden="true" style={{ "--tick": `${(interval * scale) / ticks}px` }}>
        {Array.from({ length }, (_, index) => (first + index) * interval).map((seconds) => (
          <span
            key={seconds}
            style={{ left: `${seconds * scale}px`, width: `${Math.min(interval, plan.seconds - seconds) * scale}px` }}
          >
            {seconds % 1 === 0 ? duration(seconds) : duration(seconds) + fraction(seconds)}
          </span>
        ))}
      </div>
      {placed(marks, plan).map(({ mark, seconds }) => (
        <button
          key={mark.id}
          type="button"
          class="timeline-mark"
          style={{ left: `${seconds * scale}px` }}
          title={mark.label}
          aria-label={mark.label}
          onClick={() => {
            playback.seek(seconds);
            mark.open();
          }}
        >
          <MessageSquare />
        </button>
      ))}
    </div>
  );
}

export function Playhead({ desk: { playback, viewport } }: { desk: Desk }) {
  return <i class="timeline-playhead" style={{ translate: `${playback.seconds.value * viewport.scale.value}px` }} />;
}
