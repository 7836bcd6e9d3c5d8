import { diff } from "@codemirror/merge";
import { ChangeSet, Text } from "@codemirror/state";

/** Past this, a coarser difference will do. */
export const DIFF_LIMITS = { timeout: 200 };

/** The editor knows one line ending. */
export const withUnixLines = (text: string) => text.replace(/\r\n?/g, "\n");

export function changesBetween(before: string, after: string): ChangeSet {
  const changes = diff(before, after, DIFF_LIMITS).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
  return ChangeSet.of(changes, before.length);
}

/** `theirs`, with the typing that made `mine` out of `base`. */
export function rebase(base: string, theirs: string, mine: string): string {
  if (mine === base) return theirs;
  if (theirs === base) return mine;
  const typing = changesBetween(base, mine).map(changesBetween(base, theirs));
  return typing.apply(Text.of(theirs.split("\n"))).toString();
}
