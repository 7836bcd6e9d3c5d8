import { useEffect, useState } from "preact/hooks";
import { MAX_WISH_CHARS } from "../../api/messages";
import { addressOf, go } from "../../app/route";
import { addEpisode } from "../../show/importing";
import { useShow } from "../../state/show";
import { recall, remember } from "../../state/stored";
import { FailureNote, useAction } from "../../ui/action";
import { TextField } from "../../ui/fields";
import { Spinner } from "../../ui/States";
import { Screenplay } from "./Screenplay";
import { Asking, Reading } from "./Steps";
import { words } from "./words";
import { useWriter, type Written } from "./writer";

interface Unkept {
  premise: string;
  written?: Written;
}

/** What was written is paid for, so it waits in the browser until it is kept or turned down. */
export function WriteEpisode({ onDone }: { onDone: () => void }) {
  const show = useShow();
  const key = `unkept episode/${show.userId}/${show.id}`;
  const [earlier] = useState(() => recall<Unkept>(key));
  const [premise, setPremise] = useState(earlier?.premise ?? "");
  const writer = useWriter(earlier?.written);
  const keeping = useAction();
  const { written, busy } = writer;
  useEffect(() => {
    if (!busy) remember(key, premise ? { premise, written } : undefined);
  }, [key, premise, written, busy]);

  if (!written) {
    const ask = () => writer.write({ task: "episode", premise: premise.trim() });
    return (
      <Asking writer={writer} ready={premise.trim() !== ""} ask={ask} onCancel={onDone}>
        <TextField
          label={words.premise}
          hint={words.premiseHint}
          placeholder={words.premiseExample}
          rows={4}
          maxLength={MAX_WISH_CHARS}
          value={premise}
          onChange={setPremise}
        />
      </Asking>
    );
  }

  const keep = async () => {
    const episode = await addEpisode(show, new File([written.text], "episode.fountain"));
    remember(key, undefined);
    onDone();
    go(addressOf(show, "script", episode));
  };
  const approval = (
    <button type="button" class="button primary" onClick={() => keeping.busy || keeping.run(keep)}>
      {keeping.busy && <Spinner />}
      {words.keep}
    </button>
  );
  return (
    <>
      <Reading writer={writer} approval={approval}>
        <Screenplay text={written.text} opensScript />
      </Reading>
      <FailureNote failure={keeping.failure} />
    </>
  );
}
