// What this browser remembers. It may have no room, or no storage at all, and Studio then only forgets.

import { type Signal, signal } from "@preact/signals";

const PREFIX = "reelwright/";

export function recall<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "");
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Nothing that is kept here is the only copy.
  }
}

/** A signal that starts where it was left. */
export function remembered<Value>(key: string, usual: Value): Signal<Value> {
  const value = signal(recall<Value>(key) ?? usual);
  value.subscribe((now) => remember(key, now === usual ? undefined : now));
  return value;
}
