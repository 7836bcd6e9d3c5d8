import { useState } from "preact/hooks";
import { useRemote } from "../state/remote";
import { useShow } from "../state/show";
import { moment } from "../text/format";
import { FailureNote, useAction } from "../ui/action";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Awaited } from "../ui/States";
import { toast } from "../ui/Toasts";
import { describe } from "./describe";
import { patchLines, type Sitting } from "./rules";
import { words } from "./words";

interface Props {
  sitting: Sitting;
  /** The commit that the sitting started from. */
  before?: string;
  isLatest: boolean;
  file?: string;
  settle?: () => Promise<void>;
  onClose: () => void;
}

type Restore = (commit: string, file?: string) => void;

/** One version: what it changed, how it differs from now, and the way back to it. */
export function Version({ sitting: [{ commit, author, at }], before, isLatest, file, settle, onClose }: Props) {
  const show = useShow();
  const [view, setView] = useState<keyof typeof words.views>("own");
  const { busy, failure, run } = useAction();
  const mayRestore = show.may("history.restore");

  const restore: Restore = (commit, file) =>
    run(async () => {
      await settle?.();
      await show.connection.call("history.restore", { commit, file });
      toast({ text: words.restored });
      onClose();
    });

  const span = view === "own" ? { from: before, to: commit } : { from: commit };
  return (
    <Dialog title={moment(at)} advice={author} size="large" onClose={onClose}>
      {!isLatest && (
        <div class="version-views">
          <Choice label={words.compare} options={words.views} value={view} onChange={setView} />
        </div>
      )}
      <Changes key={view} {...span} file={file} restore={mayRestore ? restore : undefined} />
      <FailureNote failure={failure} />
      {mayRestore && !isLatest && (
        <div class="actions version-foot">
          <p class="soft">{words.restoreAdvice}</p>
          <button type="button" class="button primary" disabled={busy} onClick={() => restore(commit, file)}>
            {file ? words.restore : words.restoreShow}
          </button>
        </div>
      )}
    </Dialog>
  );
}

function Changes({ from, to, file, restore }: { from?: string; to?: string; file?: string; restore?: Restore }) {
  const show = useShow();
  const changes = useRemote(() => show.connection.call("history.compare", { from, to, file }));
  const files = changes.known.value?.files;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it.
    <section class="version-changes" aria-label={words.compare} tabIndex={0}>
      {!files && <Awaited remote={changes} words={words.comparing} />}
      {files?.length === 0 && <p class="soft">{words.same}</p>}
      {files?.map((changed) => (
        <div key={changed.file}>
          {!file && (
            <div class="version-file">
              <h3 class="one-line">{describe(show, [changed])}</h3>
              {restore && from && changed.change === "deleted" && (
                <button type="button" class="button" onClick={() => restore(from, changed.file)}>
                  {words.bringBack}
                </button>
              )}
            </div>
          )}
          {changed.patch ? <Patch patch={changed.patch} /> : <p class="soft">{words.notText}</p>}
        </div>
      ))}
    </section>
  );
}

export function Patch({ patch }: { patch: string }) {
  return (
    <div class="patch">
      {patchLines(patch).map(({ kind, text, change: [from, to] = [0, 0] }, at) => {
        const Line = kind === "added" ? "ins" : kind === "removed" ? "del" : "div";
        return (
          <Line key={at} class={kind === "gap" ? "patch-gap" : undefined}>
            {text.slice(0, from)}
            {to > from && <mark>{text.slice(from, to)}</mark>}
            {text.slice(to)}
          </Line>
        );
      })}
    </div>
  );
}
