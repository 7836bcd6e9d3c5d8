import {
  Armchair,
  BookOpen,
  Brain,
  CircleAlert,
  Clapperboard,
  Eye,
  ListChecks,
  type LucideIcon,
  PenLine,
  Shapes,
  UserRound,
  Video,
  Wrench,
} from "lucide-preact";
import { useMemo } from "preact/hooks";
import { useShow } from "../../state/show";
import { Failure } from "../Failure";
import { words as shared } from "../words";
import { blocksIn, runsIn } from "./prose";
import type { Entry } from "./transcript";
import { words } from "./words";

const ICONS: Partial<Record<string, LucideIcon>> = {
  read_show: BookOpen,
  read_script: BookOpen,
  check_script: ListChecks,
  list_choices: Shapes,
  look: Eye,
  write_script: PenLine,
  edit_script: PenLine,
  cast_character: UserRound,
  choose_set: Armchair,
  direct_shot: Video,
  remember: Brain,
  start_render: Clapperboard,
  get_render: Clapperboard,
  cancel_render: Clapperboard,
};

/** Only the last entry is given `retry`. */
export function ChatEntry({ entry, retry }: { entry: Entry; retry?: () => unknown }) {
  switch (entry.kind) {
    case "you":
      return (
        <p class="chat-you">
          <span class="unseen">{words.you}: </span>
          {entry.text}
        </p>
      );
    case "claude":
      return <Prose text={entry.text} />;
    case "tool":
      return <Step {...entry} />;
    case "failure":
      return <Failure failure={entry} isPast={!retry} retry={retry} />;
    case "stopped":
      return <p class="chat-step">{shared.stopped}</p>;
  }
}

function Step({ tool, subject, failed }: Extract<Entry, { kind: "tool" }>) {
  const show = useShow();
  const Icon = failed ? CircleAlert : (ICONS[tool] ?? Wrench);
  const [alone, verb] = words.steps[tool] ?? [tool];
  return (
    <p class="chat-step">
      <Icon />
      <span>
        {verb && subject ? `${verb} ${show.titleOf(subject)}` : alone}
        {failed && ` · ${words.stepFailed}`}
      </span>
    </p>
  );
}

const styled = (text: string) =>
  runsIn(text).map(({ style: Style, text }, at) => (Style ? <Style key={at}>{text}</Style> : text));

function Prose({ text }: { text: string }) {
  const blocks = useMemo(
    () =>
      blocksIn(text).map((block, at) => {
        if (block.kind === "verbatim") return <pre key={at}>{block.text}</pre>;
        if (block.kind !== "list")
          return (
            <p key={at}>{block.kind === "heading" ? <strong>{styled(block.text)}</strong> : styled(block.text)}</p>
          );
        const items = block.items.map((item, at) => <li key={at}>{styled(item)}</li>);
        if (block.start === undefined) return <ul key={at}>{items}</ul>;
        return (
          <ol key={at} start={block.start}>
            {items}
          </ol>
        );
      }),
    [text],
  );
  return (
    <div class="chat-claude">
      <span class="unseen">Claude: </span>
      {blocks}
    </div>
  );
}
