import { Ellipsis, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type OpenerProps, Popover } from "./Popover";

export interface MenuItem {
  icon: LucideIcon;
  label: string;
  /** A line under the label. */
  hint?: string;
  /** At the end of the label's line. */
  aside?: string;
  danger?: boolean;
  choose: () => unknown;
}

interface Props extends Partial<OpenerProps> {
  label: string;
  heading?: ComponentChildren;
  /** What is false is left out. A menu with nothing in it is not shown. */
  items: (MenuItem | false | undefined)[];
}

/** Moves among the items of the element that it is set on. */
export function arrowThrough(event: KeyboardEvent): void {
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("a, button, input")];
  const at = items.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined || (event.target instanceof HTMLInputElement && !event.key.startsWith("Arrow"))) return;
  event.preventDefault();
  items.at(next)?.focus();
}

export function Menu({ label, class: look = "button quiet", face = <Ellipsis />, onOpen, heading, items }: Props) {
  const offered = items.filter((item): item is MenuItem => Boolean(item));
  if (offered.length === 0) return null;
  return (
    <Popover label={label} class={look} face={face} onOpen={onOpen} kind="menu">
      {(close) => (
        <div class="menu">
          {heading && <div class="menu-heading">{heading}</div>}
          <div
            role="menu"
            aria-label={label}
            onKeyDown={(event) => (event.key === "Tab" ? close() : arrowThrough(event))}
          >
            {offered.map(({ icon: Icon, label, hint, aside, danger, choose }, at) => (
              <button
                key={at}
                type="button"
                role="menuitem"
                class={danger ? "row danger" : "row"}
                tabIndex={-1}
                onClick={() => {
                  close();
                  choose();
                }}
              >
                <Icon class={danger ? undefined : "soft"} />
                <span>
                  <span class="menu-line">
                    {label} {aside && <span class="soft">{aside}</span>}
                  </span>
                  {hint && <small class="soft">{hint}</small>}
                </span>
              </button>
            ))}
          </div>
        </div>
      )}
    </Popover>
  );
}
