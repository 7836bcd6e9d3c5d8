import { useState } from "preact/hooks";
import { MAX_WISH_CHARS } from "../../api/messages";
import { rebase } from "../../script/changes";
import type { Desk } from "../../script/desk";
import { TextField } from "../../ui/fields";
import { toast } from "../../ui/Toasts";
import { Comparison } from "../Comparison";
import { type Passage, type Task, withWritten } from "./passage";
import { Screenplay } from "./Screenplay";
import { Asking, Reading } from "./Steps";
import { words } from "./words";
import { useWriter } from "./writer";

interface Props {
  desk: Desk;
  task: Task;
  passage: Passage;
  onDone: () => void;
}

/** A passage continued or punched up. Nothing reaches the script until it is approved. */
export function Rewrite({ desk, task, passage, onDone }: Props) {
  const [wish, setWish] = useState("");
  const writer = useWriter();
  const { written } = writer;
  const { before, selection, after } = passage;

  if (!written) {
    const { episode } = desk.manuscript;
    const ask = () => writer.write({ task, episode, ...passage, wish: wish.trim() || undefined });
    return (
      <Asking writer={writer} ask={ask} onCancel={onDone}>
        {selection && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it.
          <section class="claude-pane claude-passage" aria-label={words.tasks[task].passage} tabIndex={0}>
            <Screenplay text={selection} opensScript={!before} />
          </section>
        )}
        <TextField
          label={words.wish}
          placeholder={words.wishExample}
          maxLength={MAX_WISH_CHARS}
          value={wish}
          onChange={setWish}
        />
      </Asking>
    );
  }

  const apply = () => {
    // Someone else may have changed the script meanwhile.
    const asked = before + selection + after;
    desk.editor?.replace(rebase(asked, desk.manuscript.text.peek() ?? asked, withWritten(passage, task, written.text)));
    toast({ text: words.applied });
    onDone();
  };
  const isCompared = task === "punch_up" && written.usd !== undefined;
  const isSame = isCompared && written.text.trim() === selection.trim();
  // Half a continuation is still worth having. Half a replacement would lose the rest.
  const approval = (task === "continue" || (isCompared && !isSame)) && (
    <button type="button" class="button primary" onClick={apply}>
      {words.tasks[task].verb}
    </button>
  );
  return (
    <Reading writer={writer} approval={approval}>
      {isSame && <p class="state soft">{words.same}</p>}
      {isCompared && !isSame ? (
        <Comparison before={selection} after={written.text.trim()} />
      ) : (
        <Screenplay text={written.text} />
      )}
    </Reading>
  );
}
