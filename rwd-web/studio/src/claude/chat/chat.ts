import { signal } from "@preact/signals";
import type { Result } from "../../api/protocol";
import { Remote } from "../../state/remote";
import type { Show } from "../../state/show";
import { remembered } from "../../state/stored";
import { type ChatEvent, withEvent } from "./transcript";

export type Proposal = Result<"proposals.list">["proposals"][number];

const opened = new WeakMap<Show, Chat>();

/** One person's chat in one show. It goes on while its panel is closed. */
export class Chat {
  readonly transcript = new Remote(() => this.show.connection.call("chat.read", {}));
  readonly proposals = new Remote(async () => (await this.show.connection.call("proposals.list", {})).proposals);
  /** What has been typed and not sent. */
  readonly draft;
  /** What the last turn cost, if it was seen to end. */
  readonly cost = signal<number>();

  static of(show: Show): Chat {
    const chat = opened.get(show) ?? new Chat(show);
    opened.set(show, chat);
    return chat;
  }

  private constructor(readonly show: Show) {
    this.draft = remembered(`chat/${show.userId}/${show.id}`, "");
    show.connection.online.subscribe((online) => {
      if (!online) return;
      this.#reread();
      void this.proposals.refresh();
    });
    show.connection.listen(({ method, params }) => {
      if (method === "chat.event") this.#hear(params);
      if (method === "proposals.changed") void this.proposals.refresh();
    });
    // Nothing tells of a chat that was cleared in another tab.
    addEventListener("focus", () => this.isBusy || this.#reread());
  }

  get isBusy(): boolean {
    return (this.transcript.known.value?.turn ?? null) !== null;
  }

  async clear(): Promise<void> {
    await this.show.connection.call("chat.clear", {});
    this.cost.value = undefined;
    await this.transcript.refresh();
  }

  #hear(event: ChatEvent): void {
    const { known } = this.transcript;
    known.value &&= withEvent(known.value, event);
    this.cost.value = event.state === "done" && !event.stopped ? event.usd : undefined;
    // A tab that joined in mid-turn may have missed a word, so the stored chat has the last say.
    if (!this.isBusy) this.#reread();
  }

  #reread(): void {
    if (this.show.may("chat.read") && this.show.connection.online.peek()) void this.transcript.refresh();
  }
}
