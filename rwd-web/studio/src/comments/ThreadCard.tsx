import { Check, Clock, RotateCcw, Trash2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Thread } from "../api/protocol";
import { useShow } from "../state/show";
import { t } from "../text";
import { ago, duration } from "../text/format";
import { Avatar } from "../ui/Avatar";
import { FormDialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { toastFailure } from "../ui/Toasts";
import { Composer } from "./Composer";
import { words } from "./words";

interface Props {
  episode: string;
  thread: Thread;
  isCurrent: boolean;
  onOpen: () => void;
}

export function ThreadCard({ episode, thread: { id, line, seconds, resolved, comments }, isCurrent, onOpen }: Props) {
  const show = useShow();
  const card = useRef<HTMLElement>(null);
  const [isReplying, setReplying] = useState(false);
  const [deleting, setDeleting] = useState<string>();

  useEffect(() => {
    if (isCurrent) card.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);

  const toggle = () =>
    show.connection.call("comments.resolve", { episode, thread: id, resolved: !resolved }).catch(toastFailure);
  const reply = async (text: string, mentions: string[]) => {
    await show.connection.call("comments.reply", { episode, thread: id, text, mentions });
    setReplying(false);
  };
  const mayDelete = (author: string) =>
    show.may("comments.delete") && (author === show.userId || show.hello.you.role === "owner");

  return (
    <article ref={card} class="thread" aria-current={isCurrent || undefined}>
      <div class="thread-head">
        <button type="button" class="thread-anchor" onClick={onOpen}>
          {line ? <strong>{line.lost ? words.lost : words.line(line.number)}</strong> : <Clock />}
          {line ? <span class="one-line soft">{line.quote}</span> : <strong>{duration(seconds ?? 0)}</strong>}
        </button>
        {show.may("comments.resolve") && (
          <IconButton
            icon={resolved ? RotateCcw : Check}
            label={resolved ? words.reopen : words.resolve}
            onClick={toggle}
          />
        )}
      </div>
      {comments.map(({ id, by, at, text }) => (
        <div key={id} class="comment">
          <Avatar person={by} small />
          <p class="comment-by">
            <strong class="one-line">{by.name}</strong>
            <time class="soft" dateTime={at}>
              {ago(at)}
            </time>
          </p>
          {mayDelete(by.id) && <IconButton icon={Trash2} label={words.delete} onClick={() => setDeleting(id)} />}
          <p class="comment-text">{text}</p>
        </div>
      ))}
      {resolved ? (
        <p class="thread-foot soft">{words.resolvedBy(resolved.by.name)}</p>
      ) : isReplying ? (
        <Composer label={words.reply} verb={words.reply} takesFocus send={reply}>
          <button type="button" class="button quiet" onClick={() => setReplying(false)}>
            {t.common.cancel}
          </button>
        </Composer>
      ) : (
        show.may("comments.reply") && (
          <button type="button" class="thread-foot" onClick={() => setReplying(true)}>
            {words.reply}
          </button>
        )
      )}
      {deleting && (
        <FormDialog
          title={words.deleteTitle}
          advice={words.deleteAdvice}
          verb={t.common.delete}
          danger
          submit={() => show.connection.call("comments.delete", { episode, comment: deleting })}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </article>
  );
}
