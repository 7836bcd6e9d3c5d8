// The two steps of writing with Claude: asking, and reading what came.

import "./writing.css";
import { Sparkles, Square } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useShow } from "../../state/show";
import { t } from "../../text";
import { Spinner } from "../../ui/States";
import { Failure } from "../Failure";
import { useFollowing } from "../following";
import { Unconnected } from "../keys/Unconnected";
import { dollars } from "../money";
import { words as shared } from "../words";
import { words } from "./words";
import type { Writer, Written } from "./writer";

interface AskingProps {
  writer: Writer;
  ready?: boolean;
  ask: () => unknown;
  onCancel: () => void;
  children: ComponentChildren;
}

export function Asking({ writer, ready = true, ask, onCancel, children }: AskingProps) {
  const isConnected = useShow().may("assist.write");
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (isConnected) form.current?.querySelector<HTMLElement>(".input")?.focus();
  }, [isConnected]);
  if (!isConnected) return <Unconnected title={words.unconnected} advice={words.unconnectedAdvice} />;
  const submit = (event: Event) => {
    event.preventDefault();
    if (ready) ask();
  };
  const onKeyDown = (event: KeyboardEvent) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event);
  return (
    <form ref={form} class="stack" onSubmit={submit} onKeyDown={onKeyDown}>
      {children}
      <Failure failure={writer.failure} />
      <div class="actions">
        <button type="button" class="button" onClick={onCancel}>
          {t.common.cancel}
        </button>
        <button type="submit" class="button primary" disabled={!ready}>
          <Sparkles />
          {words.write}
        </button>
      </div>
    </form>
  );
}

function remarkOn({ usd, problems = [] }: Written): string {
  if (usd === undefined) return words.unfinished;
  return [shared.cost(dollars(usd)), problems.length > 0 && words.problems(problems.length)]
    .filter(Boolean)
    .join(" · ");
}

interface ReadingProps {
  writer: Writer;
  /** The button that takes the text, if it can be taken. */
  approval: ComponentChildren;
  children: ComponentChildren;
}

export function Reading({ writer: { written, busy, failure, stop, discard }, approval, children }: ReadingProps) {
  const following = useFollowing<HTMLElement>();
  // The button that had the focus has gone, both when the writing starts and when it ends.
  // biome-ignore lint/correctness/useExhaustiveDependencies: `busy` is there only to say when.
  useEffect(() => following.ref.current?.focus(), [busy]);
  return (
    <>
      <section {...following} class="claude-pane claude-written" aria-label={words.written} aria-busy={busy}>
        <div>{children}</div>
      </section>
      {failure?.code !== "stopped" && <Failure failure={failure} />}
      <div class="actions claude-foot">
        <p class="soft with-icon" role="status">
          {busy && <Spinner />}
          {busy ? words.writing : written && remarkOn(written)}
        </p>
        {busy ? (
          <button type="button" class="button" onClick={stop}>
            <Square />
            {shared.stop}
          </button>
        ) : (
          <>
            <button type="button" class="button" onClick={discard}>
              {words.back}
            </button>
            {approval}
          </>
        )}
      </div>
    </>
  );
}
