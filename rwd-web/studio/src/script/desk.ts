import { type Signal, signal } from "@preact/signals";
import type { Thread } from "../api/protocol";
import { addressOf, go, route } from "../app/route";
import type { Playback } from "../player/playback";
import { FIRST_ACTION_LINE, takeFreshEpisode } from "../show/importing";
import { Remote } from "../state/remote";
import type { Show } from "../state/show";
import { recall, remember } from "../state/stored";
import { isNarrow } from "../ui/narrow";
import { Editor } from "./editor/editor";
import type { Manuscript } from "./manuscript";
import { words } from "./words";

export type Panel = keyof typeof words.panels;

/** An address's detail is a panel's name, or the id of a comment. */
export function panelOf(detail?: string): Panel | undefined {
  if (!detail) return undefined;
  return Object.hasOwn(words.panels, detail) ? (detail as Panel) : "comments";
}

/** Keeps the editor, the cartoon, the comments and the others' carets in step while a script's page is open. */
export class Desk {
  readonly caret: Signal<number>;
  editor?: Editor;
  readonly #caretKey: string;
  readonly #documents = new Remote(async () => (await this.show.connection.call("documents.list", {})).documents);

  constructor(
    readonly show: Show,
    readonly manuscript: Manuscript,
    readonly playback: Playback,
    readonly threads: Remote<Thread[]>,
  ) {
    this.#caretKey = `caret/${show.userId}/${show.id}/${manuscript.episode}`;
    this.caret = signal(recall<number>(this.#caretKey) ?? 1);
  }

  /** Returns a way to take the editor down again. */
  mount(sheet: HTMLElement, writable: boolean): () => void {
    const { show, manuscript, playback, threads } = this;
    const editor = new Editor(sheet, manuscript, {
      writable,
      line: this.caret.peek(),
      documents: () => this.#documents.known.peek() ?? [],
      onCaret: (line, byHand) => {
        this.caret.value = line;
        if (byHand) playback.goToLine(line);
      },
      onThread: (id) => this.open(id),
      onPlay: () => playback.toggle(),
    });
    this.editor = editor;
    playback.onPick = (line) => editor.goToLine(line, { focus: false });
    // Signals may fire in the middle of the editor's own update, during which it takes no other.
    const soon = (draw: () => void) => queueMicrotask(() => this.editor === editor && draw());
    const stops = [
      manuscript.text.subscribe((text = "") => playback.follow(text)),
      playback.line.subscribe((line) =>
        soon(() => editor.showPlaying(line, { follow: playback.playing.peek() || !editor.hasFocus })),
      ),
      threads.known.subscribe((known = []) => soon(() => editor.showThreads(known))),
      show.company.subscribe((company) => soon(() => editor.showCompany(company))),
      show.connection.online.subscribe((online) => online && writable && void this.#documents.refresh()),
      this.caret.subscribe((line) => {
        show.moveTo({ section: "script", target: manuscript.episode, line });
        remember(this.#caretKey, line > 1 ? line : undefined);
      }),
    ];
    // The cast or the sets may have changed since it was last checked.
    void manuscript.check.refresh();
    if (writable && takeFreshEpisode(manuscript.episode)) editor.goToLine(FIRST_ACTION_LINE);
    if (this.caret.peek() > 1) playback.resume(this.caret.peek());
    return () => {
      for (const stop of stops) stop();
      this.editor = undefined;
      editor.destroy();
    };
  }

  /** Opens a panel or a thread beside the script; or, with neither, closes what is there. */
  open(detail?: string): void {
    location.replace(addressOf(this.show, "script", this.manuscript.episode, detail));
  }

  toggle(panel: Panel): void {
    this.open(panelOf(route.peek().detail) === panel ? undefined : panel);
  }

  goToLine(line: number): void {
    // A phone has room for the script or a panel, not both.
    if (isNarrow.peek()) this.open();
    this.playback.goToLine(line);
    requestAnimationFrame(() => this.editor?.goToLine(line, { focus: !isNarrow.peek() }));
  }

  /** Shows what a thread is about, in the script and in the cartoon. */
  reveal({ line, seconds }: Thread): void {
    if (seconds !== undefined) this.playback.seek(seconds);
    if (!line) return;
    this.playback.goToLine(line.number);
    this.editor?.goToLine(line.number, { focus: false });
  }

  /** For what works from the stored script. Someone who cannot write has nothing to save. */
  readonly settle = async (): Promise<void> => {
    if (!this.manuscript.isSaved.peek()) await this.manuscript.ensureSaved();
  };

  async record(line = this.caret.peek()): Promise<void> {
    await this.settle();
    go(addressOf(this.show, "booth", this.manuscript.episode, String(line)));
  }
}
