import "./claude.css";
import { addressOf } from "../app/route";
import { useShow } from "../state/show";
import { ANY_SHOW } from "../state/workspace";
import { t } from "../text";
import { connect, type Vendor } from "./doors";
import { names } from "./names";
import { words } from "./words";

/** For these, the service's own message adds figures, or the vendor's words. */
const DETAILED = /^(budget\.|key_refused|claude_failed|voices_failed|no_price)/;
const PASSING = /^(bridge_offline|bridge_failed|claude_busy|claude_failed|voices_failed|offline)$/;

interface Props {
  failure?: { code: string; message: string };
  vendor?: Vendor;
  /** It is a record of an earlier failure: it is not announced, and offers nothing. */
  isPast?: boolean;
  retry?: () => unknown;
}

/** What went wrong with a call to a vendor, and the way on from it. */
export function Failure({ failure, vendor = "claude", isPast, retry }: Props) {
  if (!failure) return null;
  const { code, message } = failure;
  if (code === "stopped") return <p class="soft">{words.stopped}</p>;
  const advice = words.failures[code];
  return (
    <div class="note danger claude-failure" role={isPast ? undefined : "alert"}>
      <p>{advice ?? message}</p>
      {advice && DETAILED.test(code) && <small lang="en">{message}</small>}
      {!isPast && (
        <div class="actions">
          <Remedy code={code} vendor={vendor} />
          {retry && (PASSING.test(code) || DETAILED.test(code)) && (
            <button type="button" class="button" onClick={() => retry()}>
              {t.common.retry}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function Remedy({ code, vendor }: { code: string; vendor: Vendor }) {
  const show = useShow();
  if (code === "key_refused" || code.endsWith("_not_connected")) {
    return (
      <button type="button" class="button" onClick={() => connect(vendor)}>
        {code === "key_refused" ? words.replaceKey : names.connect[vendor]}
      </button>
    );
  }
  if (!code.startsWith("budget.") || code === "budget.ceiling") return null;
  const isOwn = code === "budget.cap";
  return (
    <a class="button" href={isOwn ? addressOf(ANY_SHOW, "account", "use") : addressOf(show, "settings", "budget")}>
      {isOwn ? words.seeUse : words.openBudget}
    </a>
  );
}
