// What is drawn on the script from outside it: the line that is playing, comments, and where the others are.

import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Present, Thread } from "../../api/protocol";
import { hueOf } from "../../ui/Avatar";
import { isBlank } from "./fountain";

const LONGEST_MARKED = 40;

export const lineAt = (doc: Text, number: number) => doc.line(Math.min(Math.max(number, 1), doc.lines));

export interface LineMark {
  line: number;
  class: string;
  attributes?: Record<string, string>;
}

/** Marks that stay with their lines as the text is edited, until they are replaced. */
export class Layer {
  readonly #replace = StateEffect.define<LineMark[]>();
  readonly extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes, newDoc }) => {
      const replacement = effects.findLast((effect) => effect.is(this.#replace));
      if (!replacement) return marks.map(changes);
      const place = ({ line, ...look }: LineMark): Range<Decoration> =>
        Decoration.line(look).range(lineAt(newDoc, line).from);
      return Decoration.set(replacement.value.map(place), true);
    },
    provide: (field) => EditorView.decorations.from(field),
  });

  show(view: EditorView, marks: LineMark[]): void {
    view.dispatch({ effects: this.#replace.of(marks) });
  }
}

/** The director names a speech or an action by its first line. This is that line and the rest of its paragraph. */
export function playingMarks(doc: Text, first: number): LineMark[] {
  let last = first;
  while (last < Math.min(doc.lines, first + LONGEST_MARKED) && !isBlank(doc.line(last + 1).text)) last++;
  return Array.from({ length: last - first + 1 }, (_, step) => ({ line: first + step, class: "is-playing" }));
}

export function threadMarks(threads: Thread[]): LineMark[] {
  return threads.flatMap(({ id, line, resolved }) =>
    line && !line.lost && !resolved
      ? [{ line: line.number, class: "has-thread", attributes: { "data-thread": id } }]
      : [],
  );
}

export function companyMarks(company: Present[], episode: string): LineMark[] {
  const byLine = new Map<number, Present[]>();
  for (const person of company) {
    const line = person.places.findLast(({ section, target }) => section === "script" && target === episode)?.line;
    if (line) byLine.set(line, [...(byLine.get(line) ?? []), person]);
  }
  return [...byLine].map(([line, people]) => ({
    line,
    class: "has-company",
    attributes: {
      "data-names": people.map(({ name }) => name).join(", "),
      style: `--hue: ${hueOf(people[0]?.id ?? "")}`,
    },
  }));
}
