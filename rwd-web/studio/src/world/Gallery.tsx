import type { ComponentChildren } from "preact";
import { useTitle } from "../app/route";
import { useHasDraft } from "./draft";
import { words } from "./words";

interface HeadProps {
  title: string;
  advice: string;
  children?: ComponentChildren;
}

export function PageHead({ title, advice, children }: HeadProps) {
  useTitle(title);
  return (
    <div class="gallery-head">
      <div>
        <h1>{title}</h1>
        <p class="soft">{advice}</p>
      </div>
      {children}
    </div>
  );
}

export function Shelf({ title, advice, action, children }: HeadProps & { action?: ComponentChildren }) {
  return (
    <section class="stack">
      <div class="gallery-head">
        <div>
          <h2>{title}</h2>
          <p class="soft">{advice}</p>
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

interface ExhibitProps {
  href: string;
  name: string;
  facts: string;
  /** The name of its draft. */
  draft: string;
  children: ComponentChildren;
}

/** One picture of a gallery, which opens its bench. */
export function Exhibit({ href, name, facts, draft, children }: ExhibitProps) {
  const isUnsaved = useHasDraft(draft);
  return (
    <li>
      <a class="exhibit card" href={href}>
        {children}
        <strong class="one-line">{name}</strong>
        <span class="soft one-line">{facts}</span>
        {isUnsaved && <span class="badge">{words.unsaved}</span>}
      </a>
    </li>
  );
}
