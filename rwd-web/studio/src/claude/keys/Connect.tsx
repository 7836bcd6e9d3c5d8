import "../claude.css";
import { CircleCheck, ExternalLink } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../text";
import { moment } from "../../text/format";
import { FailureNote, useAction } from "../../ui/action";
import { Field, TextField } from "../../ui/fields";
import { Awaited, Spinner } from "../../ui/States";
import { toast } from "../../ui/Toasts";
import type { Vendor } from "../doors";
import { dollars } from "../money";
import { type KeyState, keepKey, removeKey, useKey } from "./keys";
import { words } from "./words";

const SOURCES: Record<Vendor, string> = {
  claude: "https://platform.claude.com/settings/keys",
  voices: "https://elevenlabs.io/app/settings/api-keys",
};

interface Props {
  vendor: Vendor;
  onDone: () => void;
}

export function Connect({ vendor, onDone }: Props) {
  const remote = useKey(vendor);
  const state = remote.known.value;
  if (!state) return <Awaited remote={remote} words={words} />;
  return (
    <>
      <p class="soft">{words[vendor].advice}</p>
      {(state.problem || !state.available) && (
        <div class="note">
          {!state.available && <strong>{words.unavailable(words[vendor].name)}</strong>}
          <p lang="en">{state.problem}</p>
        </div>
      )}
      {state.key && <Connected {...{ vendor, state, onDone }} />}
      {state.available && <KeyForm {...{ vendor, onDone }} isReplacing={Boolean(state.key)} />}
    </>
  );
}

export function spendingOf({ spentThisMonth: spent, monthlyCap: cap }: KeyState): string | undefined {
  if (spent === undefined) return undefined;
  return typeof cap === "number" ? words.spentOf(dollars(spent), dollars(cap)) : words.spent(dollars(spent));
}

function Connected({ vendor, state, onDone }: Props & { state: KeyState }) {
  const { busy, failure, run } = useAction();
  const remove = async () => {
    if (!(await run(() => removeKey(vendor)))) return;
    toast({ text: words.removed });
    onDone();
  };
  return (
    <>
      <div class="claude-key">
        <CircleCheck class={state.connected ? "success" : "soft"} />
        <div>
          <strong>{words.connected(state.key ?? "")}</strong>
          {state.connectedAt && <p class="soft">{words.since(moment(state.connectedAt))}</p>}
          <p class="soft">{spendingOf(state)}</p>
        </div>
        <button type="button" class="button danger" disabled={busy} onClick={remove}>
          {words.remove}
        </button>
      </div>
      <FailureNote failure={failure} />
    </>
  );
}

function KeyForm({ vendor, isReplacing, onDone }: Props & { isReplacing: boolean }) {
  const [key, setKey] = useState("");
  const [workspace, setWorkspace] = useState("");
  const { busy, failure, run } = useAction();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // The dialog around it opens only after its content is laid out.
    queueMicrotask(() => input.current?.focus());
  }, []);

  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    if (busy || !(await run(() => keepKey(vendor, key.trim(), workspace.trim())))) return;
    toast({ text: words.done(words[vendor].name) });
    onDone();
  };

  return (
    <form class="stack" onSubmit={submit}>
      <Field label={isReplacing ? words.newKey : words[vendor].field} hint={words.kept}>
        {(links) => (
          <input
            {...links}
            ref={input}
            class="input"
            type="password"
            autocomplete="off"
            placeholder={vendor === "claude" ? "sk-ant-…" : "sk_…"}
            value={key}
            onInput={({ currentTarget }) => setKey(currentTarget.value)}
          />
        )}
      </Field>
      <p>
        <a class="link with-icon" href={SOURCES[vendor]} target="_blank" rel="noreferrer">
          {words[vendor].source}
          <ExternalLink />
        </a>
      </p>
      {vendor === "claude" && (
        <details class="claude-more">
          <summary>{words.more}</summary>
          <TextField
            label={words.workspace}
            hint={words.workspaceHint}
            placeholder="wrkspc_…"
            value={workspace}
            onChange={setWorkspace}
          />
        </details>
      )}
      <FailureNote failure={failure && { message: words.refusals[failure.code] ?? failure.message }} />
      <div class="actions">
        <button type="button" class="button" onClick={onDone}>
          {isReplacing ? t.common.close : t.common.cancel}
        </button>
        <button type="submit" class="button primary" disabled={!key.trim()}>
          {busy && <Spinner />}
          {isReplacing ? words.replace : words.connect}
        </button>
      </div>
    </form>
  );
}
