import { CircleCheck } from "lucide-preact";
import { t } from "../text";
import { Awaited } from "../ui/States";
import type { Manuscript } from "./manuscript";

const MOST_LISTED = 100;

export function Problems({ manuscript, goToLine }: { manuscript: Manuscript; goToLine: (line: number) => void }) {
  const problems = manuscript.check.known.value?.problems;
  return (
    <section class="problems">
      <h2>{problems?.length ? t.problems.count(problems.length) : t.problems.heading}</h2>
      {!problems ? (
        <Awaited remote={manuscript.check} words={t.problems} />
      ) : problems.length === 0 ? (
        <p class="with-icon soft">
          <CircleCheck class="success" />
          {t.problems.none}
        </p>
      ) : (
        <ul>
          {problems.slice(0, MOST_LISTED).map(({ line, message }) => (
            <li key={`${line} ${message}`}>
              <button type="button" onClick={() => goToLine(line)}>
                <span class="warning">{t.problems.line(line)}</span>
                {message}
              </button>
            </li>
          ))}
          {problems.length > MOST_LISTED && <li class="soft">{t.problems.more(problems.length - MOST_LISTED)}</li>}
        </ul>
      )}
    </section>
  );
}
