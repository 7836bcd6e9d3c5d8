import type { LucideIcon } from "lucide-preact";
import { keyFaces } from "../app/commands";

interface Props {
  icon: LucideIcon;
  label: string;
  /** Its shortcut, for the tooltip. */
  keys?: string;
  /** Given only for a button that stays in. */
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon: Icon, label, keys, pressed, disabled, onClick }: Props) {
  return (
    <button
      type="button"
      class="button quiet"
      aria-label={label}
      aria-pressed={pressed}
      title={keys ? `${label} (${keyFaces(keys).join(" ")})` : label}
      disabled={disabled}
      onClick={() => onClick()}
    >
      <Icon />
    </button>
  );
}
