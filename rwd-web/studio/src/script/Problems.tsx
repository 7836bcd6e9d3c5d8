import { CircleCheck } from "lucide-preact";
import { Awaited, Empty } from "../ui/States";
import type { Desk } from "./desk";
import { words } from "./words";

const MOST_LISTED = 100;

export function Problems({ desk }: { desk: Desk }) {
  const { check } = desk.manuscript;
  const problems = check.known.value?.problems;
  if (!problems) return <Awaited remote={check} words={words.problems} />;
  if (problems.length === 0)
    return <Empty icon={CircleCheck} title={words.problems.none} advice={words.problems.noneAdvice} />;
  return (
    <ul class="side-list">
      {problems.slice(0, MOST_LISTED).map(({ line, message }) => (
        <li key={`${line} ${message}`}>
          <button type="button" class="row" onClick={() => desk.goToLine(line)}>
            <span class="words">
              <small class="warning">{words.problems.line(line)}</small>
              {message}
            </span>
          </button>
        </li>
      ))}
      {problems.length > MOST_LISTED && <li class="row soft">{words.problems.more(problems.length - MOST_LISTED)}</li>}
    </ul>
  );
}
