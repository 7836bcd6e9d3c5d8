import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../text";
import { FailureNote, useAction } from "./action";
import { IconButton } from "./IconButton";
import { Spinner } from "./States";

/** Opens the `<dialog>` that is given `props`. Escape closes it, as does a press outside, unless it is `firm`. */
export function useModal(onClose: () => void, { firm = false } = {}) {
  const ref = useRef<HTMLDialogElement>(null);
  const close = () => ref.current?.close();

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing, unlike removing, gives the focus back to what had it.
    return () => dialog?.close();
  }, []);

  const onMouseDown = ({ target, clientX: x, clientY: y }: MouseEvent) => {
    if (firm || target !== ref.current) return;
    const box = ref.current?.getBoundingClientRect();
    if (box && (x < box.left || x > box.right || y < box.top || y > box.bottom)) close();
  };

  return { close, props: { ref, onMouseDown, onClose: () => ref.current?.isConnected && onClose() } };
}

interface DialogProps {
  title: string;
  advice?: string;
  /** 26, 38 or 64 rem wide. */
  size?: "small" | "medium" | "large";
  /** A press outside leaves it open. */
  firm?: boolean;
  onClose: () => void;
  children?: ComponentChildren;
}

/** It is open for as long as it is shown. */
export function Dialog({ title, advice, size = "small", firm, onClose, children }: DialogProps) {
  const { close, props } = useModal(onClose, { firm });
  const titleId = useId();
  return (
    <dialog {...props} class={`card dialog ${size}`} aria-labelledby={titleId}>
      <div class="dialog-head">
        <h2 id={titleId}>{title}</h2>
        {advice && <p class="soft">{advice}</p>}
      </div>
      {children}
      {/* Last, so that the focus starts on what the dialog is for. */}
      <div class="dialog-close">
        <IconButton icon={X} label={t.common.close} onClick={close} />
      </div>
    </dialog>
  );
}

interface FormProps extends Omit<DialogProps, "firm"> {
  verb: string;
  danger?: boolean;
  /** False while the form is not fit to send. */
  ready?: boolean;
  /** If it is refused, the dialog stays open and says why. */
  submit: () => Promise<unknown>;
}

/** Asks for some fields or, with no children, for a yes. */
export function FormDialog({ verb, danger, ready = true, submit, children, ...dialog }: FormProps) {
  const { busy, failure, run } = useAction();
  const onSubmit = async (event: SubmitEvent) => {
    event.preventDefault();
    if (ready && !busy && (await run(submit))) dialog.onClose();
  };
  return (
    <Dialog {...dialog} firm={Boolean(children)}>
      <form class="stack" onSubmit={onSubmit}>
        {children}
        <FailureNote failure={failure} />
        <div class="actions">
          <button type="button" class="button" onClick={() => dialog.onClose()}>
            {t.common.cancel}
          </button>
          <button type="submit" class={danger ? "button destructive" : "button primary"} disabled={!ready}>
            {busy && <Spinner />}
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
