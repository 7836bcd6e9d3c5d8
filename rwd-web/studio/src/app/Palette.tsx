import { signal } from "@preact/signals";
import { Command as CommandIcon, Search } from "lucide-preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text";
import { searchable } from "../text/format";
import { useModal } from "../ui/Dialog";
import { Keys } from "../ui/Keys";
import { type Command, commands, useCommands } from "./commands";

export const PALETTE_KEYS = "Mod+K";
const MOST_LISTED = 60;

const isOpen = signal(false);

export function openPalette(): void {
  isOpen.value = true;
}

export function Palette() {
  useCommands(
    () => [!isOpen.value && { label: t.palette.label, icon: CommandIcon, keys: PALETTE_KEYS, run: openPalette }],
    "anywhere",
  );
  return isOpen.value ? <OpenPalette /> : null;
}

/** Those that have every word, with the ones that begin as the query does first. */
function matching(query: string): Command[] {
  const wanted = searchable(query).trim();
  const words = wanted.split(/\s+/);
  const found = commands().filter(({ label, hint = "" }) => {
    const text = searchable(`${label} ${hint}`);
    return words.every((word) => text.includes(word));
  });
  const rank = ({ label }: Command) => (searchable(label).startsWith(wanted) ? 0 : 1);
  return found.sort((one, other) => rank(one) - rank(other)).slice(0, MOST_LISTED);
}

function OpenPalette() {
  const { close, props } = useModal(() => {
    isOpen.value = false;
  });
  const [query, setQuery] = useState("");
  const [at, setAt] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const id = useId();
  const found = matching(query);

  useLayoutEffect(() => list.current?.children[at]?.scrollIntoView({ block: "nearest" }), [at]);

  const run = (command?: Command) => {
    if (!command) return;
    close();
    command.run();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (step === undefined && event.key !== "Enter") return;
    event.preventDefault();
    if (step === undefined) run(found[at]);
    else setAt((at + step) % Math.max(found.length, 1));
  };

  return (
    <dialog {...props} class="card palette" aria-label={t.palette.label}>
      <label>
        <Search class="soft" />
        <input
          role="combobox"
          aria-label={t.palette.label}
          aria-expanded={found.length > 0}
          aria-controls={id}
          aria-activedescendant={found[at] && `${id}-${at}`}
          placeholder={t.palette.placeholder}
          value={query}
          onKeyDown={onKeyDown}
          onInput={({ currentTarget }) => {
            setQuery(currentTarget.value);
            setAt(0);
          }}
        />
      </label>
      <div ref={list} id={id} role="listbox" aria-label={t.palette.label} hidden={found.length === 0}>
        {found.map((command, index) => (
          <button
            key={`${index} ${command.label}`}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === at}
            onPointerMove={() => setAt(index)}
            onClick={() => run(command)}
          >
            <command.icon class="soft" />
            <span class="one-line">
              {command.label} <span class="soft">{command.hint}</span>
            </span>
            {command.keys && <Keys keys={command.keys} />}
          </button>
        ))}
      </div>
      {found.length === 0 && <p class="soft">{t.palette.nothing}</p>}
    </dialog>
  );
}
