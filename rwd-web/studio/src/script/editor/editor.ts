import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { type Text, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { Problem } from "../../api/protocol";
import { t } from "../../text";
import { changesBetween } from "../changes";
import type { Manuscript } from "../manuscript";
import { screenplayLayout } from "./layout";
import { basics } from "./setup";

/** A CodeMirror view that follows a manuscript, and writes to it. */
export class Editor {
  readonly #view: EditorView;
  readonly #unsubscribe: (() => void)[];
  #text: string;

  constructor(parent: HTMLElement, manuscript: Manuscript, { writable }: { writable: boolean }) {
    this.#text = manuscript.text.peek() ?? "";
    const saveNow = () => {
      void manuscript.sync();
      return true;
    };
    this.#view = new EditorView({
      parent,
      doc: this.#text,
      extensions: [
        basics(t.script.label, { writable }),
        screenplayLayout,
        placeholder(t.script.placeholder),
        lintGutter(),
        keymap.of([
          { key: "Mod-s", run: saveNow },
          { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
        ]),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (!docChanged || transactions.every((change) => change.annotation(Transaction.remote))) return;
          this.#text = state.doc.toString();
          manuscript.edit(this.#text);
        }),
      ],
    });
    this.#unsubscribe = [
      manuscript.text.subscribe((text = "") => this.#follow(text)),
      manuscript.check.known.subscribe((check) => {
        // Line numbers are good only for the text that was checked.
        if (check?.text === this.#text) this.#mark(check.problems);
      }),
    ];
  }

  goToLine(number: number): void {
    const { from } = lineAt(this.#view.state.doc, number);
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }

  /** As an edit of the writer's own, which Undo takes back. */
  replace(text: string): void {
    this.#view.dispatch({ changes: changesBetween(this.#text, text), annotations: isolateHistory.of("full") });
  }

  destroy(): void {
    for (const stop of this.#unsubscribe) stop();
    this.#view.destroy();
  }

  /** Changes only what differs, so that the caret and the writer's own undo steps keep their places. */
  #follow(text: string): void {
    if (text === this.#text) return;
    const changes = changesBetween(this.#text, text);
    this.#text = text;
    this.#view.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
  }

  #mark(problems: Problem[]): void {
    const { state } = this.#view;
    const diagnostics = problems.map(({ line, message }): Diagnostic => {
      const { from, to } = lineAt(state.doc, line);
      return { from, to, message, severity: "warning" };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }
}

const lineAt = (doc: Text, number: number) => doc.line(Math.min(Math.max(number, 1), doc.lines));
