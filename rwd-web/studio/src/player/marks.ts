import type { Plan } from "./plan";

/** Something to flag on the scrubber and the timeline, such as a comment. It has a moment or a line of the script. */
export interface Mark {
  id: string;
  label: string;
  seconds?: number;
  line?: number;
  open(): void;
}

export function placed(marks: readonly Mark[], plan: Plan): { mark: Mark; seconds: number }[] {
  return marks.flatMap((mark) => {
    const seconds = mark.seconds ?? (mark.line === undefined ? undefined : plan.cuesOf(mark.line)[0]?.start);
    return seconds === undefined ? [] : { mark, seconds: Math.min(Math.max(seconds, 0), plan.seconds) };
  });
}
