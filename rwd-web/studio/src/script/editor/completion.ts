import { acceptCompletion, autocompletion, type CompletionContext, startCompletion } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Result } from "../../api/protocol";
import { words } from "../words";
import { isBlank, survey } from "./fountain";
import { placeOf, suggest } from "./suggestions";

export type Documents = Result<"documents.list">["documents"];

/** Offers the names and places of this script, and then those of the show. */
export function completion(documents: () => Documents): Extension {
  const source = ({ state: { doc }, pos }: CompletionContext) => {
    const line = doc.lineAt(pos);
    if (pos !== line.to) return null;
    const known = () => {
      // Without the line in hand, which would otherwise suggest itself.
      const { names, scenes } = survey(doc.sliceString(0, line.from) + doc.sliceString(line.to));
      const ofShow = (wanted: string) =>
        documents().flatMap(({ kind, name }) => (kind === wanted ? [name.toUpperCase()] : []));
      const places = [...scenes.map(({ heading }) => placeOf(heading)), ...ofShow("set")];
      return { names: [...names, ...ofShow("cast")], places, times: words.times, moods: words.moods };
    };
    const found = suggest(line.text, line.number === 1 || isBlank(doc.line(line.number - 1).text), known);
    return found
      ? { from: line.from + found.from, options: found.options.map((label) => ({ label })), filter: false }
      : null;
  };
  return [
    autocompletion({ override: [source], icons: false }),
    EditorState.phrases.of({ Completions: words.suggestions }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    // `INT. ` leads straight on to the places.
    EditorView.updateListener.of(({ transactions, view, state }) => {
      const wasAccepted = transactions.some((change) => change.isUserEvent("input.complete"));
      if (wasAccepted && state.doc.lineAt(state.selection.main.head).text.endsWith(" "))
        queueMicrotask(() => startCompletion(view));
    }),
  ];
}
