import { useState } from "preact/hooks";
import { api } from "../api/http";
import { MAX_NAME_CHARS, type User } from "../api/protocol";
import { theme } from "../app/theme";
import { learn } from "../state/account";
import { rejoinAll } from "../state/workspace";
import { LANGUAGES, t } from "../text";
import { useAction } from "../ui/action";
import { Select, TextField } from "../ui/fields";
import { toast, toastFailure } from "../ui/Toasts";
import { words } from "./words";

export function Profile({ user }: { user: User }) {
  const [name, setName] = useState(user.name);
  const { busy, failure, run } = useAction();

  const rename = async () => {
    learn(await api("PATCH /api/me", { name }));
    rejoinAll();
    toast({ text: words.saved });
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    void run(rename);
  };
  const chooseLanguage = (language: string) =>
    api("POST /api/me/language", { language }).then(() => location.reload(), toastFailure);

  return (
    <>
      <form class="card panel stack" onSubmit={onSubmit}>
        <TextField
          label={words.name}
          hint={words.nameHint}
          problem={failure?.message}
          value={name}
          maxLength={MAX_NAME_CHARS}
          onChange={setName}
        />
        <div class="actions">
          <button type="submit" class="button primary" disabled={busy || name.trim() === user.name}>
            {t.common.save}
          </button>
        </div>
      </form>
      <div class="card panel account-choices">
        <Select
          label={words.language}
          hint={words.languageHint}
          options={{ "": words.browserLanguage, ...LANGUAGES }}
          value={user.language ?? ""}
          onChange={chooseLanguage}
        />
        <Select
          label={t.account.theme}
          hint={words.themeHint}
          options={t.account.themes}
          value={theme.value}
          onChange={(chosen) => {
            theme.value = chosen;
          }}
        />
      </div>
    </>
  );
}
