import "./tour.css";
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf, go, route, type Section } from "../app/route";
import { openFirstEpisode } from "../show/importing";
import { useShow } from "../state/show";
import { t } from "../text";
import { toastFailure } from "../ui/Toasts";

/** Each points at the first thing on its page that is in view and matches. */
const STEPS = [
  { name: "episodes", section: "show", at: ".episodes li, .no-episodes" },
  { name: "script", section: "script", at: ".sheet" },
  { name: "cartoon", section: "script", at: ".monitor" },
  { name: "render", section: "script", at: ".render-button" },
  { name: "sections", section: "script", at: ".top-bar nav" },
] as const satisfies { name: string; section: Section; at: string }[];

const CARD = { width: 320, height: 190, gap: 14 };
const FOLLOW_MS = 150;

const step = signal<number>();

export function startTour(): void {
  step.value = 0;
}

function endTour(): void {
  step.value = undefined;
}

/** Beside, under or over its subject, wherever there is room; failing that, on its lower part. */
function spotFor(subject?: DOMRect): { left: number; top: number } {
  const { width, height, gap } = CARD;
  const within = (left: number, top: number) => ({
    left: Math.max(gap, Math.min(left, innerWidth - width - gap)),
    top: Math.max(gap, Math.min(top, innerHeight - height - gap)),
  });
  if (!subject) return within((innerWidth - width) / 2, innerHeight);
  const centred = subject.left + (subject.width - width) / 2;
  if (subject.bottom + height + gap < innerHeight && subject.height < innerHeight / 2)
    return within(centred, subject.bottom + gap);
  if (subject.right + width + 2 * gap < innerWidth) return within(subject.right + gap, subject.top + gap);
  return within(centred, subject.top > height + gap ? subject.top - height - gap : subject.bottom - height);
}

/** It covers nothing but its own card, so each thing can be tried as it is pointed out. */
export function Tour() {
  return step.value === undefined ? null : <Step key={step.value} number={step.value} />;
}

function Step({ number }: { number: number }) {
  const show = useShow();
  const { name, section, at } = STEPS[number] ?? STEPS[0];
  const [subject, setSubject] = useState<DOMRect>();
  const onward = useRef<HTMLButtonElement>(null);
  const isLast = number === STEPS.length - 1;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a step leads to its page once, as it begins.
  useEffect(() => {
    onward.current?.focus();
    if (route.value.section === section) return;
    if (section === "show") go(addressOf(show, "show"));
    else openFirstEpisode(show).catch(toastFailure);
  }, []);

  // Before the first paint, so that the card does not jump from under the pointer.
  useLayoutEffect(() => {
    let hasSeen = false;
    const follow = () => {
      const element = [...document.querySelectorAll(at)].find((element) => element.checkVisibility());
      if (!hasSeen) element?.scrollIntoView({ block: "nearest" });
      // Opening an episode is what the first step asks for.
      if (hasSeen && section === "show" && route.value.section === "script") step.value = number + 1;
      hasSeen ||= element !== undefined;
      setSubject(element?.getBoundingClientRect());
    };
    follow();
    const timer = setInterval(follow, FOLLOW_MS);
    return () => clearInterval(timer);
  }, [at, section, number]);

  const next = () => {
    step.value = isLast ? undefined : number + 1;
  };
  const px = (box: object) => Object.fromEntries(Object.entries(box).map(([side, length]) => [side, `${length}px`]));
  const { title, text } = t.tour.steps[name];
  return (
    <>
      {subject && (
        <div
          class="tour-ring"
          style={px({ left: subject.x, top: subject.y, width: subject.width, height: subject.height })}
        />
      )}
      <div
        class="tour card"
        role="dialog"
        aria-label={title}
        style={px(spotFor(subject))}
        onKeyDown={({ key }) => key === "Escape" && endTour()}
      >
        <h2>{title}</h2>
        <p>{text}</p>
        <div class="actions">
          <span class="soft">{t.tour.progress(number + 1, STEPS.length)}</span>
          {!isLast && (
            <button type="button" class="button quiet" onClick={endTour}>
              {t.tour.skip}
            </button>
          )}
          <button ref={onward} type="button" class="button primary" onClick={next}>
            {isLast ? t.common.done : t.tour.next}
          </button>
        </div>
      </div>
    </>
  );
}
