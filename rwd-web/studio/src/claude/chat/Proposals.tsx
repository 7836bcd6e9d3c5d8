import { Armchair, Brain, FileText, type LucideIcon, Shapes, UserRound, Video } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { fileUrl } from "../../api/http";
import { addressOf } from "../../app/route";
import { useRemote } from "../../state/remote";
import { type Show, useShow } from "../../state/show";
import { FailureNote, useAction } from "../../ui/action";
import { Dialog } from "../../ui/Dialog";
import { Spinner } from "../../ui/States";
import { toast } from "../../ui/Toasts";
import { Comparison } from "../Comparison";
import type { Chat, Proposal } from "./chat";
import { words } from "./words";

type Kind = keyof typeof words.kinds;
type Verdict = "proposals.accept" | "proposals.reject";

const ICONS: Record<Kind, LucideIcon> = {
  script: FileText,
  cast: UserRound,
  set: Armchair,
  prop: Shapes,
  overrides: Video,
  memory: Brain,
};

function nameOf(show: Show, { kind, id, after }: Proposal): string {
  if (kind === "memory") return show.hello.show.title;
  if (kind === "script") return /^Title:[ \t]*(\S.*)/im.exec(after)?.[1] ?? show.titleOf(id);
  if (kind === "overrides") return show.titleOf(id);
  const { name = id.replace(/^char\./, "") }: { name?: string } = JSON.parse(after);
  return name;
}

/** What waits for a verdict: a list in the panel, and the whole of each in a dialog. */
export function Proposals({ chat }: { chat: Chat }) {
  const proposals = chat.proposals.known.value ?? [];
  return proposals.length > 0 ? <Tray chat={chat} proposals={proposals} /> : null;
}

function Tray({ chat, proposals }: { chat: Chat; proposals: Proposal[] }) {
  const { show } = chat;
  const [reviewed, setReviewed] = useState<string>();
  const { busy, failure, run } = useAction();

  const judge = (verdict: Verdict, judged: Proposal[]) =>
    busy ||
    run(async () => {
      await show.connection.call(verdict, { files: judged.map(({ file }) => file) });
      await Promise.all([chat.proposals.refresh(), show.episodes.refresh()]);
      const script = judged.find(({ kind, before }) => kind === "script" && before === null);
      const link = script && { label: words.open, href: addressOf(show, "script", script.id) };
      if (verdict === "proposals.accept") toast({ text: words.accepted(judged.length), link });
    });

  const failed = <FailureNote failure={failure?.code === "conflict" ? { message: words.conflict } : failure} />;
  const acceptAll = (
    <button
      type="button"
      class="button primary"
      aria-disabled={busy}
      onClick={() => judge("proposals.accept", proposals)}
    >
      {busy && <Spinner />}
      {proposals.length > 1 ? words.acceptAll : words.accept}
    </button>
  );

  return (
    <section class="chat-tray" aria-label={words.reviewTitle}>
      <h3>{words.proposals(proposals.length)}</h3>
      <ul>
        {proposals.map((proposal) => (
          <li key={proposal.file}>
            <button type="button" class="row" onClick={() => setReviewed(proposal.file)}>
              <Title proposal={proposal} />
            </button>
          </li>
        ))}
      </ul>
      {reviewed === undefined && failed}
      <div class="actions">
        <button type="button" class="button" onClick={() => setReviewed("")}>
          {words.review}
        </button>
        {acceptAll}
      </div>
      {reviewed !== undefined && (
        <Dialog
          title={words.reviewTitle}
          advice={words.reviewAdvice}
          size="large"
          onClose={() => setReviewed(undefined)}
        >
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the first focus, so that a stray Enter gives no verdict. */}
          <section class="proposals" aria-label={words.proposals(proposals.length)} tabIndex={0}>
            {proposals.map((proposal) => (
              <Card
                key={proposal.file}
                proposal={proposal}
                isWanted={proposal.file === reviewed}
                busy={busy}
                judge={(verdict) => judge(verdict, [proposal])}
              />
            ))}
          </section>
          {failed}
          {proposals.length > 1 && <div class="actions">{acceptAll}</div>}
        </Dialog>
      )}
    </section>
  );
}

function Title({ proposal }: { proposal: Proposal }) {
  const kind = proposal.kind as Kind;
  const Icon = ICONS[kind];
  return (
    <>
      <Icon class="soft" />
      <span class="one-line">
        {nameOf(useShow(), proposal)} <span class="soft">{words.kinds[kind]}</span>
      </span>
      {proposal.before === null && (kind === "script" || kind === "cast" || kind === "set") && (
        <span class="badge">{words.isNew}</span>
      )}
    </>
  );
}

interface CardProps {
  proposal: Proposal;
  /** It is the one that was pressed in the list. */
  isWanted: boolean;
  busy: boolean;
  judge: (verdict: Verdict) => unknown;
}

function Card({ proposal, isWanted, busy, judge }: CardProps) {
  const { kind, before, after } = proposal;
  const name = nameOf(useShow(), proposal);
  const [card, setCard] = useState<HTMLElement | null>(null);
  useEffect(() => {
    if (isWanted) card?.scrollIntoView();
  }, [card, isWanted]);
  const give = (verdict: Verdict) => () => {
    // The button is about to go, and the focus must not go with it.
    card?.parentElement?.focus({ preventScroll: true });
    judge(verdict);
  };
  return (
    <article ref={setCard} class="proposal" data-kind={kind} aria-label={name}>
      <div class="proposal-head">
        <h3>
          <Title proposal={proposal} />
        </h3>
        <button type="button" class="button" disabled={busy} onClick={give("proposals.reject")}>
          {words.reject}
        </button>
        <button type="button" class="button" disabled={busy} onClick={give("proposals.accept")}>
          {words.accept}
        </button>
      </div>
      <div class="proposal-body">
        <Comparison before={before} after={after} isDocument={kind !== "script"} />
        {kind !== "memory" && <Pictures proposal={proposal} name={name} />}
      </div>
    </article>
  );
}

function Pictures({ proposal: { file, after }, name }: { proposal: Proposal; name: string }) {
  const show = useShow();
  const { known, failure } = useRemote(() => show.connection.call("proposals.picture", { file }), after);
  const paths = known.value;
  if (paths && !paths.before && !paths.after) return null;
  return (
    <div class="proposal-pictures">
      {!paths && (
        <div class="picture">{failure.value ? <p class="state">{failure.value.message}</p> : <Spinner />}</div>
      )}
      {(["before", "after"] as const).map((when) => {
        const path = paths?.[when];
        return (
          path && (
            <figure key={when}>
              <a class="picture" href={fileUrl(path)} target="_blank" rel="noreferrer">
                <img src={fileUrl(path)} alt={`${name}: ${words[when]}`} />
              </a>
              <figcaption class="badge">{words[when]}</figcaption>
            </figure>
          )
        );
      })}
    </div>
  );
}
