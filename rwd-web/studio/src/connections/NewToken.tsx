import { useState } from "preact/hooks";
import { api } from "../api/http";
import { type Answer, MAX_NAME_CHARS } from "../api/protocol";
import { t } from "../text";
import { CopyField } from "../ui/CopyField";
import { Dialog, FormDialog } from "../ui/Dialog";
import { Select, Switch, TextField } from "../ui/fields";
import { words } from "./words";

export type Made = Answer<"POST /api/mcp/tokens">;

export function NewToken({ onMade, onClose }: { onMade: (made: Made) => unknown; onClose: () => void }) {
  const [name, setName] = useState("");
  const [lifetime, setLifetime] = useState<keyof typeof words.lifetimes>("90 days");
  const [readOnly, setReadOnly] = useState(false);
  const expiresInDays = lifetime ? Number.parseInt(lifetime, 10) : undefined;
  const make = () => api("POST /api/mcp/tokens", { name, readOnly, expiresInDays }).then(onMade);
  return (
    <FormDialog
      title={words.newToken}
      advice={words.newTokenAdvice}
      verb={words.make}
      ready={name.trim() !== ""}
      submit={make}
      onClose={onClose}
    >
      <TextField label={words.name} hint={words.nameHint} value={name} maxLength={MAX_NAME_CHARS} onChange={setName} />
      <Select label={words.lifetime} options={words.lifetimes} value={lifetime} onChange={setLifetime} />
      <Switch label={words.readOnly} hint={words.readOnlyHint} value={readOnly} onChange={setReadOnly} />
    </FormDialog>
  );
}

export function MadeToken({ made, onClose }: { made: Made; onClose: () => void }) {
  return (
    <Dialog title={words.made} advice={words.madeAdvice} size="medium" firm onClose={onClose}>
      <div class="stack">
        <CopyField label={words.token} value={made.token} />
        <CopyField label={words.command} value={`${made.mcp.command} --header "Authorization: Bearer ${made.token}"`} />
        <div class="actions">
          <button type="button" class="button primary" onClick={onClose}>
            {t.common.done}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
