import { useComputed } from "@preact/signals";
import { ListOrdered } from "lucide-preact";
import { Empty } from "../ui/States";
import type { Desk } from "./desk";
import { survey } from "./editor/fountain";
import { words } from "./words";

export function Scenes({ desk }: { desk: Desk }) {
  // From the text that was last checked, so that a long script is not read at every key.
  const scenes = useComputed(
    () => survey(desk.manuscript.check.known.value?.text ?? desk.manuscript.text.peek() ?? "").scenes,
  );
  const current = useComputed(() => scenes.value.findLastIndex(({ line }) => line <= desk.caret.value)).value;
  if (scenes.value.length === 0)
    return <Empty icon={ListOrdered} title={words.noScenes} advice={words.noScenesAdvice} />;
  return (
    <ol class="side-list scenes">
      {scenes.value.map(({ line, heading }, at) => (
        <li key={at}>
          <button
            type="button"
            class="row"
            aria-current={at === current || undefined}
            onClick={() => desk.goToLine(line)}
          >
            <span class="soft">{at + 1}</span>
            <span class="words">{heading}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
