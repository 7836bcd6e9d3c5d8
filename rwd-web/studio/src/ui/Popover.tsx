import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const GAP = 6;
const MARGIN = 8;

/** Below the opener if there is room, else above; lined up with whichever of its sides is nearer the window's edge. */
function place(panel: HTMLElement, opener: HTMLElement): void {
  const anchor = opener.getBoundingClientRect();
  const [below, above] = [innerHeight - anchor.bottom - GAP - MARGIN, anchor.top - GAP - MARGIN];
  const isBelow = panel.scrollHeight <= below || below >= above;
  const left = anchor.left + anchor.right < innerWidth ? anchor.left : anchor.right - panel.offsetWidth;
  Object.assign(panel.style, {
    left: `${Math.max(MARGIN, Math.min(left, innerWidth - panel.offsetWidth - MARGIN))}px`,
    top: isBelow ? `${anchor.bottom + GAP}px` : "auto",
    bottom: isBelow ? "auto" : `${innerHeight - anchor.top + GAP}px`,
    maxHeight: `${isBelow ? below : above}px`,
  });
}

export interface OpenerProps {
  label: string;
  /** The class and content of the button that opens it. */
  class: string;
  face: ComponentChildren;
  onOpen?: () => void;
}

interface Props extends OpenerProps {
  kind?: "dialog" | "menu";
  children: (close: () => void) => ComponentChildren;
}

/** A button, and a panel that it opens above everything else. Escape, a press outside or tabbing away closes it. */
export function Popover({ label, class: look, face, onOpen, kind = "dialog", children }: Props) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);

  const close = () => {
    opener.current?.focus();
    setOpen(false);
  };

  useLayoutEffect(() => {
    const [shown, button] = [panel.current, opener.current];
    if (!open || !shown || !button) return;
    shown.showPopover();
    place(shown, button);
    (shown.querySelector<HTMLElement>("input, .row") ?? shown).focus({ preventScroll: true });
    const listening = new AbortController();
    const { signal } = listening;
    const closeIfOutside = ({ target }: Event) => button.parentElement?.contains(target as Node) || setOpen(false);
    const closeOnEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      // A dialog behind it stays open.
      event.preventDefault();
      button.focus();
      setOpen(false);
    };
    addEventListener("pointerdown", closeIfOutside, { signal });
    addEventListener("focusin", closeIfOutside, { signal });
    addEventListener("keydown", closeOnEscape, { signal, capture: true });
    addEventListener("resize", () => place(shown, button), { signal });
    // What it holds may arrive after it has opened.
    const growing = new ResizeObserver(() => requestAnimationFrame(() => place(shown, button)));
    growing.observe(shown);
    return () => {
      listening.abort();
      growing.disconnect();
    };
  }, [open]);

  return (
    <div class="popover-anchor">
      <button
        ref={opener}
        type="button"
        class={look}
        title={label}
        aria-label={label}
        aria-haspopup={kind}
        aria-expanded={open}
        onClick={() => {
          if (!open) onOpen?.();
          setOpen(!open);
        }}
      >
        {face}
      </button>
      {open && (
        <div
          ref={panel}
          popover="manual"
          class="popover card"
          tabIndex={-1}
          {...(kind === "dialog" && { role: "dialog", "aria-label": label })}
        >
          {children(close)}
        </div>
      )}
    </div>
  );
}
