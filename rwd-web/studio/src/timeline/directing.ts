// Changes to the director's choices, and the way back.

import { signal } from "@preact/signals";
import type { Params } from "../api/protocol";
import type { Playback } from "../player/playback";
import { toastFailure } from "../ui/Toasts";

export type Edit = Params<"timeline.edit">["edits"][number];

const MOST_STEPS = 100;

export class Directing {
  /** Each step names its lines by their words, so it still holds after the script has been edited. */
  readonly undoable = signal<Edit[][]>([]);
  readonly redoable = signal<Edit[][]>([]);
  #last: Promise<unknown> = Promise.resolve();

  constructor(readonly playback: Playback) {}

  get isAllowed(): boolean {
    return this.playback.show.may("timeline.edit");
  }

  /** `lines` are those of the plan that is showing. Resolves once the next plan is. */
  change(lines: number[], set: (index: number) => Edit["set"]): Promise<void> {
    const edits = lines.map((line, index) => ({ at: { line }, set: set(index) }));
    const text = this.playback.plan.peek()?.text;
    return this.#inTurn(async () => {
      const undo = await this.#send(edits, text);
      if (undo.length === 0) return;
      this.undoable.value = [...this.undoable.value, undo].slice(-MOST_STEPS);
      this.redoable.value = [];
    });
  }

  readonly tidy = () =>
    this.#inTurn(async () => {
      const { show, episode, plan } = this.playback;
      await show.connection.call("timeline.tidy", { episode, text: plan.peek()?.text });
    });

  readonly undo = () => this.#travel(this.undoable, this.redoable);
  readonly redo = () => this.#travel(this.redoable, this.undoable);

  #travel(from: typeof this.undoable, to: typeof this.undoable): Promise<void> {
    return this.#inTurn(async () => {
      const edits = from.value.at(-1);
      if (!edits) return;
      // A step whose line has gone is dropped, or it would bar the way to those before it.
      if (this.playback.show.connection.online.peek()) from.value = from.value.slice(0, -1);
      const back = await this.#send(edits, this.playback.plan.peek()?.text);
      if (back.length > 0) to.value = [...to.value, back];
    });
  }

  async #send(edits: Edit[], text: string | undefined): Promise<Edit[]> {
    const { show, episode } = this.playback;
    return (await show.connection.call("timeline.edit", { episode, text, edits })).undo;
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#last.then(work).catch(toastFailure);
    this.#last = done;
    return done.then(this.playback.refresh);
  }
}
