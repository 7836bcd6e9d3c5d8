import "./history.css";
import { useEffect, useState } from "preact/hooks";
import type { Commit } from "../api/protocol";
import { useRemote } from "../state/remote";
import { useShow } from "../state/show";
import { moment } from "../text/format";
import { Awaited } from "../ui/States";
import { describe } from "./describe";
import { type Sitting, sittings } from "./rules";
import { Version } from "./Version";
import { words } from "./words";

const PAGE = 200;

interface Props {
  /** Without one, the whole show's. */
  file?: string;
  /** What must be saved before anything is restored over it. */
  settle?: () => Promise<void>;
}

export function History({ file, settle }: Props) {
  const show = useShow();
  const [pages, setPages] = useState(1);
  const [open, setOpen] = useState<{ sitting: Sitting; before?: string }>();
  const past = useRemote(async () => {
    const commits: Commit[] = [];
    let next: string | null = null;
    do {
      const page: { commits: Commit[]; next: string | null } = await show.connection.call("history.list", {
        file,
        from: next,
        limit: PAGE,
      });
      commits.push(...page.commits);
      next = page.next;
    } while (next && commits.length < pages * PAGE);
    return { sittings: sittings(commits), hasMore: next !== null };
  }, pages);
  useEffect(() => show.edition.subscribe(past.refresh), [show, past]);

  const known = past.known.value;
  if (!known) return <Awaited remote={past} words={words} />;
  return (
    <div class="history">
      <ul>
        {known.sittings.map((sitting, at) => {
          const [{ commit, author, at: when, files }] = sitting;
          const facts = [author, !file && moment(when), sitting.length > 1 && words.saves(sitting.length)];
          return (
            <li key={commit}>
              <button
                type="button"
                class="row"
                onClick={() => setOpen({ sitting, before: known.sittings[at + 1]?.[0].commit })}
              >
                <span class="words">
                  <span class="one-line">{file ? moment(when) : describe(show, files)}</span>
                  <small class="soft one-line">{facts.filter(Boolean).join(" · ")}</small>
                </span>
                {at === 0 && <span class="badge">{words.latest}</span>}
              </button>
            </li>
          );
        })}
      </ul>
      {known.hasMore && (
        <button type="button" class="button" onClick={() => setPages(pages + 1)}>
          {words.older}
        </button>
      )}
      {open && (
        <Version
          {...open}
          isLatest={open.sitting[0].commit === known.sittings[0]?.[0].commit}
          file={file}
          settle={settle}
          onClose={() => setOpen(undefined)}
        />
      )}
    </div>
  );
}
