import { AudioLines, Clapperboard, PenLine, WandSparkles, Zap } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useCommands } from "../../app/commands";
import type { Desk } from "../../script/desk";
import { Dialog } from "../../ui/Dialog";
import { Menu } from "../../ui/Menu";
import { onDemand } from "../../ui/onDemand";
import { mayUseClaude } from "../doors";
import { names } from "../names";
import { fetchVoices, Speaking } from "../voices/Speaking";
import { words as voiceWords } from "../voices/words";
import { type Passage, passageAt, type Task } from "./passage";
import { words } from "./words";

const Rewrite = onDemand(async () => (await import("./Rewrite")).Rewrite);

/** Claude's menu in the script's bar. */
export function ScriptTools({ desk }: { desk: Desk }) {
  const { show, manuscript } = desk;
  const [asked, setAsked] = useState<{ task: Task; passage: Passage }>();
  const wasAsked = useRef(false);
  useEffect(() => {
    // So that Undo is at hand.
    if (wasAsked.current && !asked) desk.editor?.focus();
    wasAsked.current = asked !== undefined;
  }, [desk, asked]);

  const rewrite = (task: Task) => ({
    label: words.tasks[task].name,
    hint: words.tasks[task].hint,
    choose: () =>
      desk.editor && setAsked({ task, passage: passageAt(manuscript.text.peek() ?? "", desk.editor.selection) }),
  });
  const stage = { label: words.staging.command, hint: words.staging.hint, choose: () => desk.open("problems") };
  const speak = { label: voiceWords.fetch, hint: voiceWords.fetchHint, choose: () => fetchVoices(desk) };
  const isAllowed = mayUseClaude(show) && !manuscript.conflict.value;
  const items = [
    isAllowed && { icon: PenLine, ...rewrite("continue") },
    isAllowed && { icon: Zap, ...rewrite("punch_up") },
    isAllowed && Boolean(manuscript.check.known.value?.problems.length) && { icon: Clapperboard, ...stage },
    show.may("voices.speak") && { icon: AudioLines, ...speak },
  ];
  useCommands(() =>
    items.map(
      (item) => item && { ...item, hint: item.icon === AudioLines ? item.hint : names.write, run: item.choose },
    ),
  );

  const face = (
    <>
      <WandSparkles />
      <span class="wide-only">{words.tools}</span>
    </>
  );
  return (
    <>
      <Menu label={names.write} face={face} items={items} />
      {asked && (
        <Dialog title={words.tasks[asked.task].name} size="medium" firm onClose={() => setAsked(undefined)}>
          <Rewrite desk={desk} {...asked} onDone={() => setAsked(undefined)} />
        </Dialog>
      )}
      <Speaking desk={desk} />
    </>
  );
}
