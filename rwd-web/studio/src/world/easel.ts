import { signal } from "@preact/signals";
import { fromBase64 } from "../api/bytes";
import type { Params } from "../api/protocol";
import type { Show } from "../state/show";

export type Commission = Params<"sketches.draw">;

/** The daemon draws one at a time. A few on their way hide the round trip, and leave room for an urgent one. */
const AT_ONCE = 3;
const KEPT = 400;

/** Has one show's sketches drawn, the urgent first, and remembers the latest. */
export class Easel {
  static readonly #all = new WeakMap<Show, Easel>();
  /** Goes up when the show's style may have changed, and with it every picture. */
  readonly coat = signal(0);
  readonly #drawn = new Map<string, Blob>();
  readonly #waiting: (() => void)[] = [];
  #busy = 0;

  private constructor(readonly show: Show) {
    show.connection.listen(({ method }) => {
      if (method !== "show.changed") return;
      this.#drawn.clear();
      this.coat.value++;
    });
  }

  static of(show: Show): Easel {
    const easel = Easel.#all.get(show) ?? new Easel(show);
    Easel.#all.set(show, easel);
    return easel;
  }

  /** `wanted` is asked only when its turn comes, so what has been superseded or dropped meanwhile is never drawn. */
  async draw(wanted: () => Commission | undefined, { urgent = false } = {}): Promise<Blob | undefined> {
    const known = this.#drawn.get(JSON.stringify(wanted()));
    if (known) return known;
    if (this.#busy < AT_ONCE) this.#busy++;
    else await new Promise<void>((resolve) => this.#waiting[urgent ? "unshift" : "push"](resolve));
    try {
      const [commission, coat] = [wanted(), this.coat.peek()];
      if (!commission) return undefined;
      const { png } = await this.show.connection.call("sketches.draw", commission);
      const picture = new Blob([fromBase64(png)], { type: "image/png" });
      if (coat === this.coat.peek()) this.#drawn.set(JSON.stringify(commission), picture);
      for (const oldest of [...this.#drawn.keys()].slice(0, -KEPT)) this.#drawn.delete(oldest);
      return picture;
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
    }
  }
}
