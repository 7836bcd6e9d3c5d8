import { Check } from "lucide-preact";
import { useState } from "preact/hooks";
import { MAX_LOGLINE_CHARS, MAX_TITLE_CHARS } from "../api/protocol";
import { useShow } from "../state/show";
import { t } from "../text";
import { FailureNote, useAction } from "../ui/action";
import { TextField } from "../ui/fields";
import { words } from "./words";

type Name = "title" | "logline" | "setting";

/** Only the fields that were edited are sent, so someone else's change to another one stands. */
export function About() {
  const show = useShow();
  const [edits, setEdits] = useState<Partial<Record<Name, string>>>({});
  const [isSaved, setSaved] = useState(false);
  const { busy, failure, run } = useAction();
  const mayEdit = show.may("show.update");
  const isEdited = Object.keys(edits).length > 0;

  const field = (name: Name) => ({
    label: words[name],
    value: edits[name] ?? show.hello.show[name],
    problem: failure?.field === name ? failure.message : undefined,
    disabled: !mayEdit,
    onChange: (value: string) => setEdits((edits) => ({ ...edits, [name]: value })),
  });

  const save = async (event: SubmitEvent) => {
    event.preventDefault();
    if (!(await run(() => show.connection.call("show.update", edits)))) return;
    setEdits((now) => (now === edits ? {} : now));
    setSaved(true);
  };

  return (
    <form class="card panel stack" onSubmit={save}>
      <TextField {...field("title")} maxLength={MAX_TITLE_CHARS} />
      <TextField {...field("logline")} hint={words.loglineHint} rows={2} maxLength={MAX_LOGLINE_CHARS} />
      <TextField {...field("setting")} hint={words.settingHint} rows={2} maxLength={MAX_LOGLINE_CHARS} />
      {!failure?.field && <FailureNote failure={failure} />}
      {mayEdit && (
        <div class="actions">
          <p class="with-icon soft" role="status">
            {isSaved && !isEdited && [<Check key="icon" />, words.saved]}
          </p>
          <button type="submit" class="button primary" disabled={!isEdited || busy}>
            {t.common.save}
          </button>
        </div>
      )}
    </form>
  );
}
