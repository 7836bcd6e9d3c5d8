// What stands in for content that is absent, on its way, or could not be had.

import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Remote } from "../state/remote";
import { t } from "../text";

export const Spinner = () => <LoaderCircle class="spin" />;

export function Loading({ what }: { what: string }) {
  return (
    <div class="state loading" role="status">
      <Spinner />
      <p class="soft">{what}</p>
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  advice?: string;
  /** It is all that the page has, so its title is the page's heading. */
  isPage?: boolean;
  children?: ComponentChildren;
}

export function Empty({ icon: Icon, title, advice, isPage, children }: EmptyProps) {
  return (
    <div class="state">
      <Icon />
      {isPage ? <h1>{title}</h1> : <strong>{title}</strong>}
      {advice && <p class="soft">{advice}</p>}
      {children}
    </div>
  );
}

export function Failed({ title, why, retry }: { title: string; why?: string; retry: () => void }) {
  return (
    <Empty icon={CircleAlert} title={title} advice={why}>
      <button type="button" class="button" onClick={retry}>
        {t.common.retry}
      </button>
    </Empty>
  );
}

/** For a value that is not known yet. */
export function Awaited<T>({ remote, words }: { remote: Remote<T>; words: { loading: string; notLoaded: string } }) {
  const failure = remote.failure.value;
  if (!failure) return <Loading what={words.loading} />;
  return <Failed title={words.notLoaded} why={failure.message} retry={remote.refresh} />;
}
