import { signal } from "@preact/signals";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Keys } from "../ui/Keys";
import { commands } from "./commands";

const isOpen = signal(false);

export function showShortcuts(): void {
  isOpen.value = true;
}

/** The keys that work on the page behind it. */
export function Shortcuts() {
  if (!isOpen.value) return null;
  const close = () => {
    isOpen.value = false;
  };
  return (
    <Dialog title={t.shortcuts.title} advice={t.shortcuts.advice} size="large" onClose={close}>
      <ul class="shortcuts">
        {commands().map(
          ({ label, keys }) =>
            keys && (
              <li key={keys}>
                {label}
                <span class="unseen">{keys}</span>
                <Keys keys={keys} />
              </li>
            ),
        )}
      </ul>
    </Dialog>
  );
}
