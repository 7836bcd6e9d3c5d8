import { initial } from "../text/format";

export function hueOf(id: string): number {
  return [...id].reduce((hue, letter) => (hue * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
}

/** Decoration only: the name must be said beside it. */
export function Avatar({ person: { id, name }, small }: { person: { id: string; name: string }; small?: boolean }) {
  return (
    <span class={small ? "avatar small" : "avatar"} style={{ "--hue": String(hueOf(id)) }} aria-hidden="true">
      {initial(name)}
    </span>
  );
}
