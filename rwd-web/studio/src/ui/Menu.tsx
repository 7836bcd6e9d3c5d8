import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  /** The class and content of the button that opens it. */
  class: string;
  face: ComponentChildren;
  heading?: ComponentChildren;
  items: { icon: LucideIcon; label: string; choose: () => void }[];
}

export function Menu({ label, class: look, face, heading, items }: Props) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const buttons = () => [...(list.current?.querySelectorAll("button") ?? [])];

  useLayoutEffect(() => {
    if (!open) return;
    list.current?.querySelector("button")?.focus();
    const closeIfOutside = ({ target }: PointerEvent) => {
      if (!opener.current?.parentElement?.contains(target as Node)) setOpen(false);
    };
    addEventListener("pointerdown", closeIfOutside);
    return () => removeEventListener("pointerdown", closeIfOutside);
  }, [open]);

  const close = () => {
    opener.current?.focus();
    setOpen(false);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape" || event.key === "Tab") return close();
    const at = buttons().indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons().at(next)?.focus();
  };

  return (
    <div class="menu">
      <button
        ref={opener}
        type="button"
        class={look}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {face}
      </button>
      {open && (
        <div class="menu-panel card">
          {heading && <div class="menu-heading">{heading}</div>}
          <div ref={list} role="menu" aria-label={label} onKeyDown={onKeyDown}>
            {items.map(({ icon: Icon, label, choose }) => (
              <button
                key={label}
                type="button"
                role="menuitem"
                tabIndex={-1}
                onClick={() => {
                  close();
                  choose();
                }}
              >
                <Icon class="soft" />
                {label}
              </button>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
