// The little Markdown that the chat honours. Everything else, links and HTML included, stays as it was written.

export type Block =
  { kind: "paragraph" | "heading" | "verbatim"; text: string } | { kind: "list"; start?: number; items: string[] };

export interface Run {
  style?: "strong" | "em" | "code";
  text: string;
}

const ITEM = /^\s*(?:[-*•]|(\d{1,3})[.)])\s+(.*)/;
const HEADING = /^#{1,6}\s+(.*)/;
const STYLED = /`([^`\n]+)`|\*\*([^*\n]+)\*\*|(?<![\p{L}\p{N}*])\*(?!\s)([^*\n]+)(?<!\s)\*/gu;

export function blocksIn(text: string): Block[] {
  // An open fence runs to the end, as it does while it is being streamed.
  return text.split(/^```.*\n?/m).flatMap((part, at): Block[] => {
    return at % 2 === 1 ? [{ kind: "verbatim", text: part.trimEnd() }] : unfenced(part);
  });
}

function unfenced(text: string): Block[] {
  const blocks: Block[] = [];
  let isAfterBlank = true;
  for (const line of text.split("\n")) {
    const [last, [, number, item] = [], [, heading] = []] = [
      blocks.at(-1),
      ITEM.exec(line) ?? undefined,
      HEADING.exec(line) ?? undefined,
    ];
    if (item !== undefined) {
      const start = number === undefined ? undefined : Number(number);
      if (last?.kind === "list" && typeof last.start === typeof start) last.items.push(item);
      else blocks.push({ kind: "list", start, items: [item] });
    } else if (heading !== undefined) blocks.push({ kind: "heading", text: heading });
    else if (line.trim() && last?.kind === "paragraph" && !isAfterBlank) last.text += `\n${line}`;
    else if (line.trim()) blocks.push({ kind: "paragraph", text: line });
    isAfterBlank = line.trim() === "";
  }
  return blocks;
}

export function runsIn(text: string): Run[] {
  const runs: Run[] = [];
  let from = 0;
  for (const { 0: whole, 1: code, 2: strong, 3: em, index } of text.matchAll(STYLED)) {
    runs.push({ text: text.slice(from, index) });
    runs.push({ style: code ? "code" : strong ? "strong" : "em", text: code ?? strong ?? em ?? "" });
    from = index + whole.length;
  }
  return [...runs, { text: text.slice(from) }].filter((run) => run.text !== "");
}
