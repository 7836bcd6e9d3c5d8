import "./settings.css";
import { Check } from "lucide-preact";
import { useState } from "preact/hooks";
import { useRemote } from "../../state/remote";
import { useShow } from "../../state/show";
import { t } from "../../text";
import { FailureNote, useAction } from "../../ui/action";
import { Field } from "../../ui/fields";
import { Awaited } from "../../ui/States";
import { words } from "./words";

type Limit = keyof typeof words.limits;

const LIMITS = Object.keys(words.limits) as Limit[];

/** Null for no limit, and NaN for what is no amount. `1,000` is refused, since it reads two ways. */
function amountIn(typed: string): number | null {
  const digits = typed.replace("$", "").trim();
  if (digits === "") return null;
  return /^\d{0,7}(\.\d+|,\d{1,2})?$/.test(digits) ? Number(digits.replace(",", ".")) : Number.NaN;
}

export function Budget() {
  const show = useShow();
  const remote = useRemote(async () => (await show.connection.call("show.read", {})).budget, show.edition.value);
  const [edits, setEdits] = useState<Partial<Record<Limit, string>>>({});
  const [isTried, setTried] = useState(false);
  const { busy, failure, run } = useAction();
  const stored = remote.known.value;
  if (!stored) return <Awaited remote={remote} words={words} />;

  const isEdited = Object.keys(edits).length > 0;
  const budget = { ...stored };
  for (const [limit, typed] of Object.entries(edits)) budget[limit as Limit] = amountIn(typed);
  const save = async (event: SubmitEvent) => {
    event.preventDefault();
    setTried(true);
    if (LIMITS.some((limit) => Number.isNaN(budget[limit]))) return;
    if (!(await run(() => show.connection.call("show.update", { budget }).then(remote.refresh)))) return;
    setEdits((now) => (now === edits ? {} : now));
  };

  return (
    <form class="card panel stack" onSubmit={save}>
      <p class="soft">{words.budgetAdvice}</p>
      <div class="budget-limits">
        {LIMITS.map((limit) => (
          <Field
            key={limit}
            label={words.limits[limit]}
            problem={isTried && Number.isNaN(budget[limit]) ? words.notAnAmount : undefined}
          >
            {(links) => (
              <div class="budget-amount">
                <input
                  {...links}
                  class="input"
                  inputMode="decimal"
                  autocomplete="off"
                  placeholder={words.noLimit}
                  value={edits[limit] ?? stored[limit] ?? ""}
                  onInput={({ currentTarget: { value } }) => setEdits((now) => ({ ...now, [limit]: value }))}
                />
              </div>
            )}
          </Field>
        ))}
      </div>
      <FailureNote failure={failure} />
      <div class="actions">
        <p class="with-icon soft" role="status">
          {isTried && !isEdited && [<Check key="icon" />, words.saved]}
        </p>
        <button type="submit" class="button primary" disabled={!isEdited || busy}>
          {t.common.save}
        </button>
      </div>
    </form>
  );
}
