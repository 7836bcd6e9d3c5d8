// Just enough Fountain to lay a script out as it is typed. What it means is for the engine's parser to say.

export type LineKind =
  "title" | "heading" | "action" | "cue" | "parenthetical" | "dialogue" | "transition" | "centred" | "outline";

const TITLE_FIELD = /^(title|credit|authors?|source|draft date|contact|copyright|notes|revision|episode)\s*:/i;
const HEADING = /^[*_]*(INT\.?\/EXT|EXT\.?\/INT|I\.?\/E|E\/I|INT|EXT|EST)[.\s]/i;
const FORCED_HEADING = /^\.[\p{L}\p{N}]/u;
const FADE = /^(FADE IN|FADE OUT|FADE TO BLACK|CUT TO BLACK)[:.]*$/;
const PARENTHETICAL = /^[(（][^)）]*[)）]?$/;

/** Two spaces keep a speech going. */
export const isBlank = (line: string) => line.trim() === "" && line !== "  ";

const isCapitals = (text: string) => /\p{Lu}/u.test(text) && !/(?![ßªº])\p{Ll}/u.test(text);

/** What a paragraph's first line is. `alone` means that no line follows it. */
function opening(line: string, alone: boolean): LineKind {
  if (/^[#=]/.test(line)) return "outline";
  if (line.startsWith(">")) return line.endsWith("<") ? "centred" : "transition";
  if (/^[!~]/.test(line)) return "action";
  if (line.startsWith("@")) return "cue";
  if (FORCED_HEADING.test(line) || (alone && HEADING.test(line))) return "heading";
  if (FADE.test(line)) return line.startsWith("FADE IN") ? "action" : "transition";
  if (/\sTO:$/.test(line) && isCapitals(line)) return "transition";
  return !alone && isCapitals(line.split("(", 1)[0] ?? "") ? "cue" : "action";
}

/**
 * The kind of each line of a paragraph, given without its notes.
 * With `continuing`, the caret is on the empty line below, so a name alone is about to be given words.
 */
export function kindsOf(lines: string[], { opensScript = false, continuing = false } = {}): LineKind[] {
  const trimmed = lines.map((line) => line.trim());
  if (opensScript && trimmed.some((line) => TITLE_FIELD.test(line))) return lines.map(() => "title");
  let previous: LineKind | undefined;
  return trimmed.map((line, at) => {
    if (line === "" && previous === undefined) return "action";
    if (previous === "cue" || previous === "parenthetical" || previous === "dialogue") {
      previous = PARENTHETICAL.test(line) ? "parenthetical" : "dialogue";
    } else if (previous === "action") {
      previous = /^[>=@]/.test(line) ? opening(line, false) : "action";
    } else {
      const isLast = at === trimmed.length - 1;
      previous = opening(line, isLast && (!continuing || HEADING.test(line)));
    }
    return previous;
  });
}

export interface Span {
  from: number;
  to: number;
}

/** The notes and boneyards, in order. One that is never closed is ordinary text. */
export function asidesIn(text: string): Span[] {
  const asides: Span[] = [];
  const openings = /\[\[|\/\*/g;
  // Remembered, so that a text full of unclosed openings is still read once.
  const ahead = new Map<string, number>();
  const next = (mark: string, from: number) => {
    const known = ahead.get(mark) ?? -1;
    if (known >= from) return known;
    const found = text.indexOf(mark, from);
    ahead.set(mark, found < 0 ? Infinity : found);
    return found < 0 ? Infinity : found;
  };
  for (let found = openings.exec(text); found; found = openings.exec(text)) {
    const isNote = found[0] === "[[";
    const close = next(isNote ? "]]" : "*/", openings.lastIndex);
    if (close === Infinity || (isNote && next("\n\n", openings.lastIndex) < close)) continue;
    openings.lastIndex = close + 2;
    asides.push({ from: found.index, to: close + 2 });
  }
  return asides;
}

export interface Survey {
  /** With their line numbers, from 1. */
  scenes: { line: number; heading: string }[];
  /** Whoever speaks, the most talkative first. */
  names: string[];
}

/** What a whole script holds. */
export function survey(text: string): Survey {
  const hidden = asidesIn(text);
  const pieces = hidden.map(
    ({ from, to }, at) => text.slice(hidden[at - 1]?.to ?? 0, from) + text.slice(from, to).replace(/[^\n]/g, ""),
  );
  const lines = [...pieces, text.slice(hidden.at(-1)?.to ?? 0)].join("").split("\n");
  const [scenes, speeches]: [Survey["scenes"], Map<string, number>] = [[], new Map()];
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (!isBlank(lines[end] ?? "")) end++;
    const paragraph = lines.slice(start, end);
    kindsOf(paragraph, { opensScript: start === 0 }).forEach((kind, at) => {
      const words = paragraph[at]?.trim() ?? "";
      if (kind === "heading")
        scenes.push({ line: start + at + 1, heading: words.replace(/^\.|\s*#[^#]+#$|[*_]/g, "") });
      const name = kind === "cue" && words.replace(/^@|\s*[(^].*$/g, "");
      if (name) speeches.set(name, (speeches.get(name) ?? 0) + 1);
    });
  }
  return { scenes, names: [...speeches].sort(([, one], [, other]) => other - one).map(([name]) => name) };
}
