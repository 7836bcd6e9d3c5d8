import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { People } from "../api/messages";
import { MAX_COMMENT_CHARS } from "../api/protocol";
import { useShow } from "../state/show";
import { searchable } from "../text/format";
import { FailureNote, useAction } from "../ui/action";
import { words } from "./words";

const MOST_SUGGESTED = 4;
/** An `@`, and as much of a name as has been typed after it. */
const MENTION = /(?<=^|\s)@([^\s@]*)$/;

interface Props {
  label: string;
  verb: string;
  takesFocus?: boolean;
  onFocus?: () => void;
  send: (text: string, mentions: string[]) => Promise<unknown>;
  /** Stands beside the button. */
  children?: ComponentChildren;
}

/** Enter sends, and Shift+Enter breaks the line. While a name is suggested, Enter and Tab take it. */
export function Composer({ label, verb, takesFocus, onFocus, send, children }: Props) {
  const show = useShow();
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState("");
  const [people, setPeople] = useState<People.Listed[]>([]);
  const [picked, setPicked] = useState<People.Listed[]>([]);
  const { busy, failure, run } = useAction();

  useLayoutEffect(() => {
    if (takesFocus) box.current?.focus();
  }, [takesFocus]);

  const caret = box.current?.selectionStart ?? text.length;
  const begun = MENTION.exec(text.slice(0, caret))?.[1];
  const fits = ({ id, name }: People.Listed) =>
    begun !== undefined && id !== show.userId && searchable(name).startsWith(searchable(begun));
  const suggested = people.filter(fits).slice(0, MOST_SUGGESTED);

  const mention = (person: People.Listed) => {
    box.current?.setRangeText(`${person.name} `, caret - (begun?.length ?? 0), caret, "end");
    box.current?.focus();
    setText(box.current?.value ?? text);
    setPicked([...picked, person]);
  };

  const submit = async (event: Event) => {
    event.preventDefault();
    const mentions = picked.filter(({ name }) => text.includes(`@${name}`)).map(({ id }) => id);
    if (text.trim() && !busy && (await run(() => send(text, mentions)))) setText((now) => (now === text ? "" : now));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || event.shiftKey) return;
    if (suggested[0] && (event.key === "Enter" || event.key === "Tab")) {
      event.preventDefault();
      mention(suggested[0]);
    } else if (event.key === "Enter") void submit(event);
  };

  const begin = () => {
    onFocus?.();
    // Without the list, a name typed in full is still a mention.
    show.connection.call("people.list", {}).then(
      ({ people }) => setPeople(people),
      () => {},
    );
  };

  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        ref={box}
        class="input"
        aria-label={label}
        placeholder={label}
        rows={1}
        maxLength={MAX_COMMENT_CHARS}
        value={text}
        onFocus={begin}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {suggested.length > 0 && (
        <div class="mentions">
          {suggested.map((person) => (
            <button
              key={person.id}
              type="button"
              class="badge"
              aria-label={words.mention(person.name)}
              onClick={() => mention(person)}
            >
              @{person.name}
            </button>
          ))}
        </div>
      )}
      <FailureNote failure={failure} />
      <div class="composer-foot">
        {children}
        <button type="submit" class="button" disabled={!text.trim() || busy}>
          {verb}
        </button>
      </div>
    </form>
  );
}
