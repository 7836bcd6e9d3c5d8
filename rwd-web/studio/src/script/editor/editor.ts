import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel } from "@codemirror/search";
import { Prec, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder, type ViewUpdate } from "@codemirror/view";
import type { Present, Problem, Thread } from "../../api/protocol";
import { changesBetween } from "../changes";
import type { Manuscript } from "../manuscript";
import { words } from "../words";
import { completion, type Documents } from "./completion";
import { screenplayLayout } from "./layout";
import { companyMarks, Layer, lineAt, playingMarks, threadMarks } from "./margins";
import { searching } from "./search";
import { basics } from "./setup";

/** How much of the window is kept clear above and below the line that is playing. */
const FOLLOW_MARGIN = 120;

interface Options {
  writable: boolean;
  /** The line that the caret starts on. */
  line: number;
  documents: () => Documents;
  /** `byHand` is false when an edit from elsewhere, or `goToLine`, moved it. */
  onCaret: (line: number, byHand: boolean) => void;
  onThread: (id: string) => void;
  onPlay: () => void;
}

/** A CodeMirror view that follows a manuscript, and writes to it. */
export class Editor {
  readonly #view: EditorView;
  readonly #unsubscribe: (() => void)[];
  readonly #layers = { playing: new Layer(), threads: new Layer(), company: new Layer() };
  #text: string;

  constructor(
    parent: HTMLElement,
    private readonly manuscript: Manuscript,
    private readonly options: Options,
  ) {
    const { writable, documents, onPlay } = options;
    this.#text = manuscript.text.peek() ?? "";
    const play = () => {
      onPlay();
      return true;
    };
    this.#view = new EditorView({
      parent,
      doc: this.#text,
      extensions: [
        searching,
        writable ? completion(documents) : [],
        basics(words.label, { writable }),
        screenplayLayout,
        placeholder(words.placeholder),
        Object.values(this.#layers).map(({ extension }) => extension),
        Prec.high(
          keymap.of([
            { key: "Mod-Enter", run: play },
            { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
          ]),
        ),
        EditorView.domEventHandlers({ click: (event) => this.#onClick(event) }),
        EditorView.updateListener.of((update) => this.#onUpdate(update)),
      ],
    });
    if (options.line > 1) this.goToLine(options.line, { focus: false });
    this.#unsubscribe = [
      manuscript.text.subscribe((text = "") => this.#follow(text)),
      manuscript.check.known.subscribe((check) => {
        // Line numbers are good only for the text that was checked.
        if (check?.text === this.#text) this.#mark(check.problems);
      }),
    ];
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  get selection(): { from: number; to: number } {
    return this.#view.state.selection.main;
  }

  focus(): void {
    this.#view.focus();
  }

  goToLine(number: number, { focus = true } = {}): void {
    const { from } = lineAt(this.#view.state.doc, number);
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    if (focus) this.#view.focus();
  }

  showPlaying(line: number | undefined, { follow }: { follow: boolean }): void {
    this.#layers.playing.show(this.#view, line ? playingMarks(this.#view.state.doc, line) : []);
    if (!line || !follow) return;
    const { from } = lineAt(this.#view.state.doc, line);
    const yMargin = Math.min(FOLLOW_MARGIN, this.#view.scrollDOM.clientHeight / 3);
    this.#view.dispatch({ effects: EditorView.scrollIntoView(from, { yMargin }) });
  }

  showThreads(threads: Thread[]): void {
    this.#layers.threads.show(this.#view, threadMarks(threads));
  }

  showCompany(company: Present[]): void {
    this.#layers.company.show(this.#view, companyMarks(company, this.manuscript.episode));
  }

  find(): void {
    openSearchPanel(this.#view);
  }

  nextProblem(): void {
    this.#view.focus();
    nextDiagnostic(this.#view);
  }

  /** As an edit of the writer's own, which Undo takes back. */
  replace(text: string): void {
    this.#view.dispatch({ changes: changesBetween(this.#text, text), annotations: isolateHistory.of("full") });
  }

  destroy(): void {
    for (const stop of this.#unsubscribe) stop();
    this.#view.destroy();
  }

  #onUpdate({ docChanged, selectionSet, state, transactions }: ViewUpdate): void {
    const isOwnEdit = docChanged && !transactions.every((change) => change.annotation(Transaction.remote));
    if (isOwnEdit) {
      this.#text = state.doc.toString();
      this.manuscript.edit(this.#text);
    }
    const byHand = isOwnEdit || transactions.some((change) => change.isUserEvent("select"));
    if (docChanged || selectionSet) this.options.onCaret(state.doc.lineAt(state.selection.main.head).number, byHand);
  }

  /** A thread's mark is drawn in the margin, to the left of its line. */
  #onClick({ target, clientX }: MouseEvent): void {
    const line = (target as Element).closest<HTMLElement>("[data-thread]");
    if (line?.dataset.thread && clientX < line.getBoundingClientRect().left) this.options.onThread(line.dataset.thread);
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
