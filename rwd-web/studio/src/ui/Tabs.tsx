import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<Tab extends string> {
  label: string;
  /** Each tab's name for people. */
  tabs: Partial<Record<Tab, ComponentChildren>>;
  value: Tab;
  onChange: (tab: Tab) => void;
  /** The chosen tab's content. */
  children: ComponentChildren;
}

/** A phone has no room for every tab, so the strip slides to the chosen one. */
function reveal(tab: HTMLElement | null): void {
  const strip = tab?.parentElement;
  if (strip) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2;
}

export function Tabs<Tab extends string>({ label, tabs, value, onChange, children }: Props<Tab>) {
  const id = useId();
  const names = Object.keys(tabs) as Tab[];

  const onKeyDown = (event: KeyboardEvent) => {
    const at = names.indexOf(value);
    const to = { ArrowRight: (at + 1) % names.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : names.at(to);
    if (next === undefined) return;
    event.preventDefault();
    onChange(next);
    document.getElementById(`${id}-${next}`)?.focus();
  };

  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            ref={name === value ? reveal : undefined}
            id={`${id}-${name}`}
            type="button"
            role="tab"
            aria-selected={name === value}
            aria-controls={id}
            tabIndex={name === value ? 0 : -1}
            onClick={() => onChange(name)}
          >
            {tabs[name]}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={`${id}-${value}`}>
        {children}
      </div>
    </div>
  );
}
