import type { EditorState, Line, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { asidesIn, isBlank, kindsOf, type LineKind, type Span } from "./fountain";

/** How far beyond the window to look for a paragraph's ends. */
const LONGEST_PARAGRAPH = 200;

const ASIDE = Decoration.mark({ class: "fountain-aside" });
const styled = (kind: LineKind, line: Line) => Decoration.line({ class: `fountain-${kind}` }).range(line.from);

/** The whole paragraphs that touch `window`. */
function paragraphsAt({ doc }: EditorState, window: Span): Line[][] {
  const edge = (from: number, step: 1 | -1) => {
    let at = from;
    const goesOn = (next: number) => next >= 1 && next <= doc.lines && !isBlank(doc.line(next).text);
    while (Math.abs(at - from) < LONGEST_PARAGRAPH && goesOn(at + step)) at += step;
    return at;
  };
  const paragraphs: Line[][] = [[]];
  const last = edge(doc.lineAt(window.to).number, 1);
  for (let number = edge(doc.lineAt(window.from).number, -1); number <= last; number++) {
    const line = doc.line(number);
    if (isBlank(line.text)) paragraphs.push([]);
    else paragraphs.at(-1)?.push(line);
  }
  return paragraphs.filter((lines) => lines.length > 0);
}

function withoutAsides(line: Line, asides: Span[]): string {
  const cut = (text: string, { from, to }: Span) =>
    text.slice(0, Math.max(0, from - line.from)) + text.slice(to - line.from);
  return asides.filter(({ from, to }) => from < line.to && to > line.from).reduceRight(cut, line.text);
}

function decorate({ state, viewport }: EditorView, allAsides: Span[]): DecorationSet {
  const asides = allAsides.filter(({ from, to }) => from <= viewport.to && to >= viewport.from);
  const ranges: Range<Decoration>[] = asides.map(({ from, to }) => ASIDE.range(from, to));
  const caret = state.doc.lineAt(state.selection.main.head);
  for (const lines of paragraphsAt(state, viewport)) {
    const continuing = lines.at(-1)?.number === caret.number - 1;
    const texts = lines.map((line) => withoutAsides(line, asides));
    const kinds = kindsOf(texts, { opensScript: lines[0]?.number === 1, continuing });
    ranges.push(...lines.map((line, at) => styled(kinds[at] ?? "action", line)));
    const awaitsWords = kinds.at(-1) === "cue" || kinds.at(-1) === "parenthetical";
    if (continuing && awaitsWords) ranges.push(styled("dialogue", caret));
  }
  return Decoration.set(ranges, true);
}

/** Indents and styles what is in view as a screenplay. The text itself stays plain Fountain. */
export const screenplayLayout = ViewPlugin.define(
  (view) => {
    let asides = asidesIn(view.state.doc.toString());
    return {
      decorations: decorate(view, asides),
      update({ docChanged, viewportChanged, selectionSet, state }: ViewUpdate) {
        if (docChanged) asides = asidesIn(state.doc.toString());
        if (docChanged || viewportChanged || selectionSet) this.decorations = decorate(view, asides);
      },
    };
  },
  { decorations: (plugin) => plugin.decorations },
);
