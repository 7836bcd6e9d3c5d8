import { batch, signal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Refusal } from "../api/refusal";

/** Wraps `work` so that runs never overlap: all who ask during one share the next. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let isWaiting = false;
  const begin = () => {
    isWaiting = false;
    return work();
  };
  return () => {
    if (!isWaiting) last = last.then(begin, begin);
    isWaiting = true;
    return last;
  };
}

/** A value that the service holds. The last one known stays while a newer one is fetched. */
export class Remote<T> {
  readonly known = signal<T>();
  readonly failure = signal<Refusal>();
  readonly refresh: () => Promise<void>;

  constructor(fetch: () => Promise<T>) {
    this.refresh = oneAtATime(async () => {
      try {
        const value = await fetch();
        batch(() => {
          this.known.value = value;
          this.failure.value = undefined;
        });
      } catch (error) {
        this.failure.value = Refusal.from(error);
      }
    });
  }
}

/** A value that is fetched when its component is first shown, and again whenever `key` changes. */
export function useRemote<T>(fetch: () => Promise<T>, key: unknown = ""): Remote<T> {
  const latest = useRef(fetch);
  latest.current = fetch;
  const remote = useMemo(() => new Remote(() => latest.current()), []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key is there only to say when.
  useEffect(() => void remote.refresh(), [remote, key]);
  return remote;
}
