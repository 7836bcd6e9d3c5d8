export type Task = "continue" | "punch_up";

/** A script in three parts. */
export interface Passage {
  before: string;
  selection: string;
  after: string;
}

/**
 * The whole paragraphs that a selection touches, since half a speech is not Fountain.
 * A caret between paragraphs stands for the one above it.
 */
export function passageAt(text: string, { from, to }: { from: number; to: number }): Passage {
  const paragraphs = [...text.matchAll(/^.*\S.*(?:\n.*\S.*)*/gm)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
  const touched = paragraphs.filter(({ start, end }) => start < to && end > from);
  const nearest = paragraphs.findLast(({ start }) => start <= from) ?? paragraphs[0];
  const [start, end] = [(touched[0] ?? nearest)?.start ?? 0, (touched.at(-1) ?? nearest)?.end ?? 0];
  return { before: text.slice(0, start), selection: text.slice(start, end), after: text.slice(end) };
}

/** The script, with what was written in its place. */
export function withWritten({ before, selection, after }: Passage, task: Task, written: string): string {
  const kept = task === "continue" && selection ? `${selection}\n\n` : "";
  return before + kept + written.trim() + after;
}
