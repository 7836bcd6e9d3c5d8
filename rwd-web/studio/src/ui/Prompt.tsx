import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../api/refusal";
import { t } from "../text";

interface Props {
  title: string;
  advice: string;
  label: string;
  start?: string;
  maxLength: number;
  verb: string;
  /** If it is refused, the dialog stays open and says why. */
  submit: (answer: string) => Promise<void>;
  onClose: () => void;
}

/** A dialog that asks for one line of text. */
export function Prompt({ title, advice, label, start = "", maxLength, verb, submit, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [answer, setAnswer] = useState(start);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Refusal>();

  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.select();
  }, []);

  const onSubmit = async (event: SubmitEvent) => {
    event.preventDefault();
    setBusy(true);
    try {
      await submit(answer.trim());
      dialog.current?.close();
    } catch (error) {
      setFailure(Refusal.from(error));
      setBusy(false);
    }
  };

  return (
    <dialog ref={dialog} class="card" aria-labelledby={titleId} onClose={onClose}>
      <form onSubmit={onSubmit}>
        <div>
          <h2 id={titleId}>{title}</h2>
          <p class="soft">{advice}</p>
        </div>
        <label class="field">
          {label}
          <input value={answer} maxLength={maxLength} onInput={(event) => setAnswer(event.currentTarget.value)} />
        </label>
        {failure && (
          <p class="note danger" role="alert">
            {failure.message}
          </p>
        )}
        <div class="actions">
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            {t.common.cancel}
          </button>
          <button type="submit" class="button primary" disabled={busy || !answer.trim()}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}
