// Two versions of a file, as the patch that the history's view draws.

import { diff } from "@codemirror/merge";
import { DIFF_LIMITS } from "../script/changes";

/** The first code point past the surrogates. */
const FIRST_SIGN = 0xe000;

/** Unchanged lines are kept only within `context` of a change. */
export function patchBetween(before: string[], after: string[], context: number): string {
  // The differ compares characters, so each distinct line is stood in for by one.
  const distinct = [...new Set([...before, ...after])];
  const signs = new Map(distinct.map((line, at) => [line, String.fromCodePoint(FIRST_SIGN + at)]));
  const [old = "", now = ""] = [before, after].map((lines) => lines.map((line) => signs.get(line)).join(""));
  const marked = (mark: string, run: string) =>
    [...run].map((sign) => mark + distinct[(sign.codePointAt(0) ?? 0) - FIRST_SIGN]);
  const between = (run: string, lead: number, trail: number) => {
    const same = marked(" ", run);
    if (same.length <= lead + trail) return same;
    return [...same.slice(0, lead), ...(lead && trail ? ["@@"] : []), ...same.slice(same.length - trail)];
  };
  const changes = diff(old, now, DIFF_LIMITS);
  const lines = changes.flatMap(({ fromA, toA, fromB, toB }, at) => [
    ...between(old.slice(changes[at - 1]?.toA ?? 0, fromA), at === 0 ? 0 : context, context),
    ...marked("-", old.slice(fromA, toA)),
    ...marked("+", now.slice(fromB, toB)),
  ]);
  return [...lines, ...between(old.slice(changes.at(-1)?.toA ?? 0), context, 0)].join("\n");
}

export const linesOf = (text: string | null) => (text ? text.trimEnd().split(/\r?\n/) : []);

/** A document as a line for each choice in it, such as `look › hair: bun`, and for each item of a list. */
export function choicesIn(json: string | null): string[] {
  const walk = (value: unknown, path: string[]): string[] => {
    if (Array.isArray(value)) return value.map((item) => `${path.join(" › ")}: ${walk(item, []).join(", ")}`);
    if (value === null) return [];
    if (typeof value !== "object") return [path.length > 0 ? `${path.join(" › ")}: ${value}` : String(value)];
    const fields = Object.entries(value).sort(([one], [other]) => one.localeCompare(other));
    return fields.flatMap(([field, inner]) => walk(inner, [...path, field]));
  };
  try {
    return walk(JSON.parse(json ?? "null"), []);
  } catch {
    return linesOf(json);
  }
}
