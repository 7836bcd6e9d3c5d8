import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

export type Section = "show" | "script" | "watch";

/** `#/<show>/<section>[/<what>]`. Typed by hand, it may name nothing that exists. */
export interface Route {
  show?: string;
  section?: string;
  what?: string;
}

function parse(hash: string): Route {
  const [show, section, what] = hash.split("/").slice(1).filter(Boolean).map(decode);
  return { show, section, what };
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export const route = signal(parse(location.hash));
addEventListener("hashchange", () => {
  route.value = parse(location.hash);
});

export function addressOf(show: { id: string }, section: Section, what?: string): string {
  return `#/${[show.id, section, ...(what ? [what] : [])].map(encodeURIComponent).join("/")}`;
}

/** Goes on to another place, leaving no step for Back. */
export function Redirect({ to }: { to: string }) {
  useEffect(() => location.replace(to), [to]);
  return null;
}

/** Names the place in the browser's tab and history. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Reelwright`;
  }, [title]);
}
