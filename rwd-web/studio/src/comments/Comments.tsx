import "./comments.css";
import type { ReadonlySignal } from "@preact/signals";
import { MessageSquare } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Thread } from "../api/protocol";
import type { Remote } from "../state/remote";
import { useShow } from "../state/show";
import { duration } from "../text/format";
import { Choice } from "../ui/Choice";
import { Awaited, Empty } from "../ui/States";
import { Composer } from "./Composer";
import { ThreadCard } from "./ThreadCard";
import { words } from "./words";

export type About = "line" | "moment";

interface Props {
  episode: string;
  threads: Remote<Thread[]>;
  /** The moment that is being shown. */
  seconds: ReadonlySignal<number>;
  /** Where there is a script in view: the caret's line, and what must be done before that number holds for everyone. */
  script?: { line: ReadonlySignal<number>; settle: () => Promise<void>; first: About };
  /** The id of a thread, or of one of its comments. */
  current?: string;
  /** Someone has begun to write, so the moment should stand still. */
  onWrite: () => void;
  onOpen: (thread: Thread) => void;
}

/** Those on lines in the script's order, then those on moments in theirs. */
function inOrder(one: Thread, other: Thread): number {
  return (one.seconds ?? -1) - (other.seconds ?? -1) || (one.line?.number ?? 0) - (other.line?.number ?? 0);
}

export function Comments(props: Props) {
  const { episode, threads, current, onOpen } = props;
  const show = useShow();
  const all = threads.known.value?.toSorted(inOrder);
  const [open = [], resolved = []] = [all?.filter((it) => !it.resolved), all?.filter((it) => it.resolved)];
  const isCurrent = ({ id, comments }: Thread) => id === current || comments.some(({ id }) => id === current);
  const card = (thread: Thread) => (
    <ThreadCard
      key={thread.id}
      episode={episode}
      thread={thread}
      isCurrent={isCurrent(thread)}
      onOpen={() => onOpen(thread)}
    />
  );
  const mayWrite = show.may("comments.add");
  return (
    <div class="comments">
      {mayWrite && <NewThread {...props} />}
      <div class="threads">
        {!all && <Awaited remote={threads} words={words} />}
        {all && open.length === 0 && (
          <Empty icon={MessageSquare} title={words.none} advice={mayWrite ? words.noneAdvice : words.noneToRead} />
        )}
        {open.map(card)}
        {resolved.length > 0 && (
          <details open={resolved.some(isCurrent) || undefined}>
            <summary class="soft">{words.resolved(resolved.length)}</summary>
            {resolved.map(card)}
          </details>
        )}
      </div>
    </div>
  );
}

function NewThread({ episode, seconds, script, onWrite }: Props) {
  const show = useShow();
  const [about, setAbout] = useState<About>(script?.first ?? "moment");
  const send = async (text: string, mentions: string[]) => {
    const onLine = about === "line" ? script : undefined;
    await onLine?.settle();
    const anchor = onLine ? { line: onLine.line.peek() } : { seconds: seconds.peek() };
    await show.connection.call("comments.add", { episode, text, mentions, ...anchor });
  };
  return (
    <Composer label={words.write} verb={words.send} onFocus={onWrite} send={send}>
      <Anchors line={script?.line} seconds={seconds} about={about} onChange={setAbout} />
    </Composer>
  );
}

/** On its own, since it is drawn again for every frame that plays. */
function Anchors({
  line,
  seconds,
  about,
  onChange,
}: Pick<Props, "seconds"> & { line?: ReadonlySignal<number>; about: About; onChange: (about: About) => void }) {
  const moment = duration(seconds.value);
  if (!line) return <span class="badge">{moment}</span>;
  return (
    <Choice label={words.about} options={{ line: words.line(line.value), moment }} value={about} onChange={onChange} />
  );
}
