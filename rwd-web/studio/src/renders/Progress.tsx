import { useShow } from "../state/show";
import { t } from "../text";
import { percent } from "../text/format";
import { toastFailure } from "../ui/Toasts";
import { type Active, progressOf } from "./render";

export function Progress({ render }: { render: Active }) {
  const show = useShow();
  const { step, share } = progressOf(render);
  const cancel = ({ detail: clicks }: MouseEvent) => {
    // This button appears where Render was, and must not take the second half of a double click.
    if (clicks <= 1) show.connection.call("renders.cancel", { render: render.render }).catch(toastFailure);
  };
  return (
    <div class="progress">
      <div>
        <p>
          <span class="one-line">{step}</span>
          {share > 0 && <span class="soft">{percent(share)}</span>}
        </p>
        <progress value={share} aria-label={t.renders.progress} />
      </div>
      {show.may("renders.cancel") && (
        <button type="button" class="button" onClick={cancel}>
          {t.common.cancel}
        </button>
      )}
    </div>
  );
}
