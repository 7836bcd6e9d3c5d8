import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { api } from "../api/http";
import type { Job } from "../api/messages";
import { MAX_TITLE_CHARS } from "../api/protocol";
import { addressOf, go } from "../app/route";
import { shows, user } from "../state/account";
import { front, newcomer } from "../state/workspace";
import { t } from "../text";
import { FailureNote, useAction } from "../ui/action";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Spinner } from "../ui/States";
import { startTour } from "../welcome/Tour";

const isAsked = signal(false);

export function askForNewShow(): void {
  isAsked.value = true;
}

/** Opens when it is asked for, and by itself over a new account's demo. */
export function NewShow() {
  const isWelcome = newcomer.value === user.value?.id && front.value.state === "open";
  if (!isWelcome && !isAsked.value) return null;
  const close = () => {
    isAsked.value = false;
    if (!isWelcome) return;
    newcomer.value = null;
    startTour();
  };
  return <Form isWelcome={isWelcome} close={close} />;
}

function Form({ isWelcome, close }: { isWelcome: boolean; close: () => void }) {
  const [title, setTitle] = useState("");
  const [start, setStart] = useState<Job.Start>("kit");
  const { busy, failure, run } = useAction();
  const starts: Job.Start[] = isWelcome ? ["kit", "blank"] : ["kit", "blank", "demo"];

  const make = async () => {
    const { show } = await api("POST /api/shows", { title: title.trim(), start });
    void shows.refresh();
    go(addressOf(show, "show"));
    close();
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    if (!busy) void run(make);
  };

  return (
    <Dialog title={isWelcome ? t.shows.welcome : t.shows.make} advice={t.shows.advice} firm onClose={close}>
      <form class="stack" onSubmit={onSubmit}>
        <TextField
          label={t.episodes.titleField}
          placeholder={t.shows.example}
          value={title}
          maxLength={MAX_TITLE_CHARS}
          onChange={setTitle}
        />
        <fieldset class="options">
          <legend>{t.shows.startWith}</legend>
          {starts.map((option) => (
            <label key={option}>
              <input type="radio" name="start" checked={option === start} onChange={() => setStart(option)} />
              <span>
                {t.shows.starts[option].name}
                <small class="soft">{t.shows.starts[option].advice}</small>
              </span>
            </label>
          ))}
        </fieldset>
        <FailureNote failure={failure} />
        <div class="actions">
          <button type="button" class="button" onClick={close}>
            {isWelcome ? t.shows.lookAround : t.common.cancel}
          </button>
          <button type="submit" class="button primary" disabled={!title.trim()}>
            {busy && <Spinner />}
            {t.shows.create}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
