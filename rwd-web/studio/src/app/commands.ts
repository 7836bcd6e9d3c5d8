// What can be done from the palette or with a shortcut. A command exists while the component that offers it is shown.

import { signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Command {
  label: string;
  icon: LucideIcon;
  /** Said in grey after the label, and searched too. */
  hint?: string;
  /** Such as `Mod+K`, `Shift+ArrowLeft` or `Space`. `Mod` is ⌘ on a Mac and Ctrl elsewhere. */
  keys?: string;
  /** They work too, and are not shown. */
  otherKeys?: string;
  run: () => unknown;
}

/** What is false is left out, so that `show.may(…) && {…}` reads well. */
type Offer = () => (Command | false | undefined)[];

/** In the order that the palette lists them. */
const GROUPS = ["places", "page", "anywhere"] as const;

const offers = signal<{ latest: { current: Offer }; group: (typeof GROUPS)[number] }[]>([]);
const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

/** `offer` is called only when the commands are wanted, so it always sees the latest state. */
export function useCommands(offer: Offer, group: (typeof GROUPS)[number] = "page"): void {
  const latest = useRef(offer);
  latest.current = offer;
  useLayoutEffect(() => {
    offers.value = [...offers.peek(), { latest, group }].sort(
      (one, other) => GROUPS.indexOf(one.group) - GROUPS.indexOf(other.group),
    );
    return () => {
      offers.value = offers.peek().filter((other) => other.latest !== latest);
    };
  }, [group]);
}

export function commands(): Command[] {
  return offers.value
    .flatMap(({ latest }) => latest.current())
    .filter((command): command is Command => Boolean(command));
}

const KEY_FACES: Record<string, string> = {
  Mod: IS_MAC ? "⌘" : "Ctrl",
  Alt: IS_MAC ? "⌥" : "Alt",
  Shift: "⇧",
  Enter: "↵",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** As it is printed on the keyboard. */
export function keyFaces(keys: string): string[] {
  return partsOf(keys).map((part) => KEY_FACES[part] ?? part);
}

/** A `+` at the end is the key of that name. */
const partsOf = (keys: string) => keys.split(/\+(?!$)/);

function isPressed(keys: string, event: KeyboardEvent): boolean {
  const parts = partsOf(keys);
  const key = (parts.at(-1) ?? "").replace("Space", " ");
  // Whether a sign such as `?` needs Shift depends on the keyboard. Alt makes other letters on a Mac.
  const isSign = /^[^\p{L} ]$/u.test(key);
  const isKey =
    event.key.toLowerCase() === key.toLowerCase() ||
    (event.altKey && [`Key${key}`, `Digit${key}`].includes(event.code));
  return (
    isKey &&
    parts.includes("Mod") === (IS_MAC ? event.metaKey : event.ctrlKey) &&
    parts.includes("Alt") === event.altKey &&
    (isSign || parts.includes("Shift") === event.shiftKey)
  );
}

/** Whether the control that has the focus has its own use for the key. */
function isTaken({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  const isText = target.closest("input, textarea, select, [contenteditable=true]") !== null;
  // On a Mac, Option types signs such as ¡ and #.
  if (isText && altKey && IS_MAC && !metaKey) return true;
  // A chooser has no undo of its own.
  if (/^z$/i.test(key) && (ctrlKey || metaKey) && target.matches("select, [type=radio], [type=range]")) return false;
  if (ctrlKey || metaKey || altKey) return isText && /^([acvxyz]|Arrow.+|Home|End|Backspace|Delete)$/i.test(key);
  if (isText) return !/^F\d+$/.test(key);
  return (key === " " || key === "Enter") && target.closest("button, a, summary") !== null;
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || isTaken(event) || document.querySelector(":modal")) return;
  const command = commands().find(({ keys, otherKeys }) =>
    [keys, otherKeys].some((one) => one && isPressed(one, event)),
  );
  if (!command) return;
  event.preventDefault();
  command.run();
});
