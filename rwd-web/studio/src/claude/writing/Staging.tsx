import "./writing.css";
import { CornerDownRight, Sparkles, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Documents, Result } from "../../api/protocol";
import type { Desk } from "../../script/desk";
import { useRemote } from "../../state/remote";
import { useAction } from "../../ui/action";
import { IconButton } from "../../ui/IconButton";
import { Spinner } from "../../ui/States";
import { toastFailure } from "../../ui/Toasts";
import { connect, mayUseClaude } from "../doors";
import { Failure } from "../Failure";
import { dollars } from "../money";
import { words as shared } from "../words";
import { words as all } from "./words";

const words = all.staging;

/** Around the script's problems: the offer to stage them, and what has been staged. */
export function Staging({ desk, children }: { desk: Desk; children: ComponentChildren }) {
  return (
    <div class="staging">
      {mayUseClaude(desk.show) && <Offer desk={desk} />}
      {children}
      <Staged desk={desk} />
    </div>
  );
}

function outcomeOf({ staged, left, usd }: Result<"director.stage">): string {
  const parts = staged.length > 0 ? [words.done(staged.length), left > 0 && words.left(left)] : [words.none];
  return [...parts, usd > 0 && shared.cost(dollars(usd))].filter(Boolean).join(" ");
}

function Offer({ desk: { show, manuscript, settle } }: { desk: Desk }) {
  const { busy, failure, run } = useAction();
  const [outcome, setOutcome] = useState<string>();
  const hasProblems = Boolean(manuscript.check.known.value?.problems.length);
  if (!hasProblems && !outcome) return null;

  const stage = async () => {
    setOutcome(undefined);
    await settle();
    setOutcome(outcomeOf(await show.connection.call("director.stage", { episode: manuscript.episode })));
    await manuscript.check.refresh();
  };
  const start = () => (show.may("director.stage") ? busy || run(stage) : connect("claude"));
  return (
    <div class="staging-offer">
      <p class={outcome ? undefined : "soft"} role="status">
        {outcome ?? words.offer}
      </p>
      <Failure failure={failure} />
      {hasProblems && (
        <div class="actions">
          <button type="button" class="button" onClick={start}>
            {busy ? <Spinner /> : <Sparkles />}
            {busy ? words.busy : words.start}
          </button>
          {busy && (
            <button
              type="button"
              class="button quiet"
              onClick={() => show.connection.call("chat.stop", {}).catch(toastFailure)}
            >
              {shared.stop}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function Staged({ desk: { show, manuscript } }: { desk: Desk }) {
  const name = { kind: "overrides", id: manuscript.episode } as const;
  const read = async () => {
    const { document, revision } = await show.connection.call("documents.read", name);
    return { overrides: (document ?? {}) as Documents["overrides"], revision };
  };
  const stored = useRemote(read, show.edition.value);
  const actions = stored.known.value?.overrides.actions ?? [];
  if (actions.length === 0) return null;

  const takeBack = async (says: string) => {
    const { overrides, revision } = await read();
    const document = { ...overrides, actions: overrides.actions?.filter((action) => action.says !== says) };
    await show.connection.call("documents.save", { ...name, document, revision });
    await Promise.all([stored.refresh(), manuscript.check.refresh()]);
  };
  return (
    <section class="staging-list">
      <h3>{words.heading}</h3>
      <ul>
        {actions.map(({ says, acts }) => (
          <li key={says}>
            <div class="words">
              <p class="soft">{says}</p>
              <p class="staging-acts">
                <CornerDownRight class="soft" />
                <span class="unseen">{words.as}: </span>
                {acts}
              </p>
            </div>
            {show.may("documents.save") && (
              <IconButton
                icon={Undo2}
                label={words.takeBack(says)}
                onClick={() => takeBack(says).catch(toastFailure)}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
