import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { t } from "../text";

export type Section = keyof Omit<typeof t.sections, "label">;

/** `#/<show>/<section>[/<what>[/<detail>]]`. Typed by hand, it may name nothing that exists. */
export interface Route {
  show?: string;
  section?: string;
  /** The thing that is open, such as an episode or a character. */
  what?: string;
  /** A place within it, such as a tab. The page stays as it is when only this changes. */
  detail?: string;
}

export type PageProps = Pick<Route, "what" | "detail">;

function parse(hash: string): Route {
  const [show, section, what, detail] = hash.split("/").slice(1).filter(Boolean).map(decode);
  return { show, section, what, detail };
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

export function addressOf(show: { id: string }, section: Section, what?: string, detail?: string): string {
  const parts = [show.id, section, what, what && detail].filter((part): part is string => Boolean(part));
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function go(address: string): void {
  location.hash = address;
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
