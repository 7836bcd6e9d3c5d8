import { useState } from "preact/hooks";
import { useShow } from "../state/show";

const MOST_UNDONE = 100;
/** Changes to the same fields that come closer than this, as in a drag, are undone together. */
const GESTURE_MS = 600;

interface Steps<T> {
  past: Partial<T>[];
  now: Partial<T>;
  future: Partial<T>[];
  last?: { fields: string; at: number };
}

export interface Draft<T> {
  value: T;
  isChanged: boolean;
  change: (fields: Partial<T>) => void;
  undo?: () => void;
  redo?: () => void;
  /** Forgets the changes, once they are saved or not wanted. */
  clear: () => void;
}

function recall<T>(key: string): Partial<T> {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

function remember(key: string, fields: object): void {
  try {
    if (Object.keys(fields).length > 0) sessionStorage.setItem(key, JSON.stringify(fields));
    else sessionStorage.removeItem(key);
  } catch {
    // Without storage, a draft lasts as long as its page.
  }
}

function useKey(name: string): string {
  const show = useShow();
  return `reelwright/unsaved/${show.userId}/${show.id}/${name}`;
}

export const useHasDraft = (name: string) => Object.keys(recall(useKey(name))).length > 0;

/**
 * Unsaved changes, laid over `saved`. Only the changed fields are held, so what someone else saves meanwhile shows through.
 * They outlast a reload, and a visit to another page.
 */
export function useDraft<T extends object>(name: string, saved: T): Draft<T> {
  const key = useKey(name);
  const [steps, setSteps] = useState<Steps<T>>(() => ({ past: [], now: recall(key), future: [] }));
  const step = (next: (steps: Steps<T>) => Steps<T>) =>
    setSteps((steps) => {
      const taken = next(steps);
      remember(key, taken.now);
      return taken;
    });
  const { past, now, future } = steps;
  const [before, after] = [past.at(-1), future[0]];
  const differs = (field: string) => JSON.stringify(now[field as keyof T]) !== JSON.stringify(saved[field as keyof T]);
  return {
    value: { ...saved, ...now },
    isChanged: Object.keys(now).some(differs),
    change: (changed) =>
      step(({ past, now, last }) => {
        const [fields, at] = [Object.keys(changed).join(), performance.now()];
        const goesOn = last?.fields === fields && at - last.at < GESTURE_MS && !fields.includes(",");
        const kept = goesOn ? past : [...past, now].slice(-MOST_UNDONE);
        return { past: kept, now: { ...now, ...changed }, future: [], last: { fields, at } };
      }),
    undo: before && (() => step(() => ({ past: past.slice(0, -1), now: before, future: [now, ...future] }))),
    redo: after && (() => step(() => ({ past: [...past, now], now: after, future: future.slice(1) }))),
    clear: () => {
      remember(key, {});
      // What was changed while the save was on its way is still to be saved.
      step((latest) => (latest.now === now ? { past: [], now: {}, future: [] } : latest));
    },
  };
}
