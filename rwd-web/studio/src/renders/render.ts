// What a render's state means to a person.

import { FRAMES_PER_SECOND, type Render } from "../api/protocol";
import { t } from "../text";
import { duration, moment } from "../text/format";

export type Active = Extract<Render, { state: "queued" | "voicing" | "drawing" }>;
/** Done, and its file has not made way for newer ones. */
export type Playable = Extract<Render, { state: "done" }> & { path: string };

/** The part of the progress bar that voicing fills. */
const VOICING_SHARE = 0.25;

export function isActive(render: Render): render is Active {
  return render.state === "queued" || render.state === "voicing" || render.state === "drawing";
}

export function isPlayable(render: Render): render is Playable {
  return render.state === "done" && render.path !== undefined;
}

/** The step that it is at, and how far along the whole is, from 0 to 1. */
export function progressOf(render: Active): { step: string; share: number } {
  if (render.state === "queued") return { step: t.renders.queued(render.place), share: 0 };
  const total = Math.max(render.total, 1);
  if (render.state === "voicing") {
    return { step: t.renders.voicing(render.lines, render.total), share: (VOICING_SHARE * render.lines) / total };
  }
  const share = VOICING_SHARE + ((1 - VOICING_SHARE) * render.frames) / total;
  return { step: t.renders.drawing(render.frames, render.total), share };
}

export function summaryOf(render: Render): string {
  const length = render.state === "done" ? [duration(render.frames / FRAMES_PER_SECOND)] : [];
  return [t.renders.qualities[render.quality], ...length, moment(render.createdAt)].join(" · ");
}
