// Fetching an episode's cloud voices. It is paid for, so it happens only when someone asks or renders.

import "./voices.css";
import { signal } from "@preact/signals";
import { Refusal } from "../../api/refusal";
import type { Desk } from "../../script/desk";
import { t } from "../../text";
import { Dialog } from "../../ui/Dialog";
import { Spinner } from "../../ui/States";
import { toast, toastFailure } from "../../ui/Toasts";
import { Failure } from "../Failure";
import { words } from "./words";

type Render = () => Promise<void>;

const underWay = signal<{ desk: Desk; lines: number }>();
const failed = signal<{ desk: Desk; failure: Refusal; render?: Render }>();

/** Resolves to how many lines were fetched; or to nothing, once it has shown why not. */
async function speak(desk: Desk, render?: Render): Promise<number | undefined> {
  const [{ connection }, { episode }] = [desk.show, desk.manuscript];
  const { lines } = await connection.call("voices.pending", { episode });
  if (lines === 0) return 0;
  underWay.value = { desk, lines };
  try {
    return (await connection.call("voices.speak", { episode })).lines;
  } catch (error) {
    failed.value = { desk, failure: Refusal.from(error), render };
    return undefined;
  } finally {
    underWay.value = undefined;
  }
}

export async function fetchVoices(desk: Desk): Promise<void> {
  if (underWay.value?.desk === desk) return;
  try {
    await desk.settle();
    const lines = await speak(desk);
    if (lines !== undefined) toast({ text: lines > 0 ? words.fetched(lines) : words.nothing });
  } catch (error) {
    toastFailure(error);
  }
}

/** If the voices cannot be had, the person chooses whether to render without them. */
export async function withCloudVoices(desk: Desk, render: Render): Promise<void> {
  if (!desk.show.may("voices.speak") || (await speak(desk, render)) !== undefined) await render();
}

export function Speaking({ desk }: { desk: Desk }) {
  const [now, fault] = [underWay.value, failed.value];
  const close = () => {
    failed.value = undefined;
  };
  const closeAnd = (next: () => Promise<void>) => () => {
    close();
    next().catch(toastFailure);
  };
  const render = fault?.render;
  return (
    <>
      <div class="cloud-speaking" role="status">
        {now?.desk === desk && (
          <p class="card with-icon">
            <Spinner />
            {words.fetching(now.lines)}
          </p>
        )}
      </div>
      {fault?.desk === desk && (
        <Dialog title={words.failed} advice={words.failedAdvice} onClose={close}>
          <Failure
            failure={fault.failure}
            vendor="voices"
            retry={closeAnd(() => (render ? withCloudVoices(desk, render) : fetchVoices(desk)))}
          />
          <div class="actions">
            <button type="button" class="button" onClick={close}>
              {t.common.close}
            </button>
            {render && (
              <button type="button" class="button primary" onClick={closeAnd(render)}>
                {words.renderAnyway}
              </button>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
