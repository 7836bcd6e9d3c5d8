import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, at } from "../api/http";
import { MAX_TITLE_CHARS } from "../api/protocol";
import { addressOf, go } from "../app/route";
import { shows } from "../state/account";
import { useShow } from "../state/show";
import { depart } from "../state/workspace";
import { FormDialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Prompt } from "../ui/Prompt";
import { toastFailure } from "../ui/Toasts";
import { words } from "./words";

interface Deed {
  name: string;
  advice: string;
  verb: string;
}

function Line({ deed: { name, advice }, children }: { deed: Deed; children: ComponentChildren }) {
  return (
    <li>
      <div class="words">
        <strong>{name}</strong>
        <p class="soft">{advice}</p>
      </div>
      {children}
    </li>
  );
}

/** What can be done to the show as a whole. */
export function Keeping() {
  const { id: show, hello } = useShow();
  const { title } = hello.show;
  const [asking, setAsking] = useState<"duplicate" | "leave" | "delete">();
  const [typed, setTyped] = useState("");
  const archived = shows.known.value?.find(({ id }) => id === show)?.archived ?? false;
  const ending = hello.you.role === "owner" ? "delete" : "leave";

  const line = (deed: Deed, onClick: () => void, look = "button") => (
    <Line deed={deed}>
      <button type="button" class={look} onClick={onClick}>
        {deed.verb}
      </button>
    </Line>
  );
  const dialog = ({ name, advice, verb }: Deed) => ({ title: name, advice, verb, onClose: () => setAsking(undefined) });
  const archive = () =>
    api("POST /api/shows/{show}/archive", { show, archived: !archived }).then(shows.refresh, toastFailure);
  const duplicate = async (title: string) => {
    const made = await api("POST /api/shows/{show}/duplicate", { show, title });
    void shows.refresh();
    go(addressOf(made.show, "show"));
  };

  return (
    <>
      <ul class="card panel ruled">
        <Line deed={words.download}>
          <a class="button" href={at(`/api/shows/${show}/pack`).href} download>
            {words.download.verb}
          </a>
        </Line>
        {line(words.duplicate, () => setAsking("duplicate"))}
        {line(archived ? words.unarchive : words.archive, archive)}
        {line(words[ending], () => setAsking(ending), "button danger")}
      </ul>
      {asking === "duplicate" && (
        <Prompt
          {...dialog(words.duplicate)}
          label={words.title}
          start={words.copyOf(title)}
          maxLength={MAX_TITLE_CHARS}
          submit={duplicate}
        />
      )}
      {asking === "leave" && (
        <FormDialog
          {...dialog(words.leave)}
          danger
          submit={() => depart(() => api("POST /api/shows/{show}/leave", { show }))}
        />
      )}
      {asking === "delete" && (
        <FormDialog
          {...dialog(words.delete)}
          danger
          ready={typed.trim() === title}
          submit={() => depart(() => api("DELETE /api/shows/{show}", { show, confirm: title }))}
        >
          <TextField label={words.confirm(title)} value={typed} onChange={setTyped} />
        </FormDialog>
      )}
    </>
  );
}
