// Making commits and patches fit to read.

import type { Commit } from "../api/protocol";

/** A script is saved at every pause in typing. Saves this close together are one sitting. */
const SITTING_MS = 2 * 60_000;
/** A long sitting is still cut up, so that there are versions within it to go back to. */
const LONGEST_SITTING_MS = 10 * 60_000;

/** Newest first, like the commits. */
export type Sitting = [Commit, ...Commit[]];

export function sittings(commits: Commit[]): Sitting[] {
  const all: Sitting[] = [];
  for (const commit of commits) {
    const last = all.at(-1);
    const isWithin = (later: Commit | undefined, ms: number) =>
      later && Date.parse(later.at) - Date.parse(commit.at) <= ms;
    const isSameWork = last?.[0].author === commit.author && last[0].message === commit.message;
    if (isSameWork && isWithin(last.at(-1), SITTING_MS) && isWithin(last[0], LONGEST_SITTING_MS)) last.push(commit);
    else all.push([commit]);
  }
  return all;
}

export interface PatchLine {
  kind: "same" | "added" | "removed" | "gap";
  text: string;
  /** The part of it that differs, where it is a rewording of one other line. */
  change?: [from: number, to: number];
}

const KINDS: Record<string, PatchLine["kind"]> = { " ": "same", "+": "added", "-": "removed", "@": "gap" };

export function patchLines(patch: string): PatchLine[] {
  const lines = patch.split("\n").flatMap((line): PatchLine[] => {
    const kind = KINDS[line.charAt(0)];
    return kind ? [{ kind, text: kind === "gap" ? "" : line.slice(1) }] : [];
  });
  lines.forEach((line, at) => {
    const next = lines[at + 1];
    const isAlone = lines[at - 1]?.kind !== "removed" && lines[at + 2]?.kind !== "added";
    if (line.kind === "removed" && next?.kind === "added" && isAlone) markRewording(line, next);
  });
  return lines.slice(lines[0]?.kind === "gap" ? 1 : 0);
}

function markRewording(old: PatchLine, now: PatchLine): void {
  const wordsOf = ({ text }: PatchLine) => text.split(/(?<=\s)|(?=\s)/);
  const shared = (one: string[], other: string[]) => {
    const differs = one.findIndex((word, at) => word !== other[at]);
    return differs < 0 ? one : one.slice(0, differs);
  };
  const start = shared(wordsOf(old), wordsOf(now));
  const rest = (line: PatchLine) => wordsOf(line).slice(start.length).reverse();
  const end = shared(rest(old), rest(now));
  for (const line of [old, now]) line.change = [start.join("").length, line.text.length - end.join("").length];
}
