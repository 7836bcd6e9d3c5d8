import {
  ChartNoAxesGantt,
  CircleHelp,
  FileText,
  History as HistoryIcon,
  ListOrdered,
  type LucideIcon,
  MessageSquare,
  MessageSquarePlus,
  TriangleAlert,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useCommands } from "../app/commands";
import { Staging } from "../claude/writing/Staging";
import { Comments } from "../comments/Comments";
import { History } from "../history/History";
import { isNarrow } from "../ui/narrow";
import { type Desk, type Panel, panelOf } from "./desk";
import { Guide } from "./Guide";
import { Problems } from "./Problems";
import { Scenes } from "./Scenes";
import { words } from "./words";

const ICONS: Record<Panel, LucideIcon> = {
  scenes: ListOrdered,
  comments: MessageSquare,
  problems: TriangleAlert,
  history: HistoryIcon,
  guide: CircleHelp,
  timeline: ChartNoAxesGantt,
};
/** The timeline is a panel only on a phone, which has no room for it under the script. */
const panels = () => (Object.keys(ICONS) as Panel[]).filter((panel) => panel !== "timeline" || isNarrow.value);

/** The buttons that open each panel. On a phone they are tabs, with one for the script itself. */
export function Rail({ desk, open, children }: { desk: Desk; open?: Panel; children: ComponentChildren }) {
  const counts: Partial<Record<Panel, number>> = {
    comments: desk.threads.known.value?.filter(({ resolved }) => !resolved).length,
    problems: desk.manuscript.check.known.value?.problems.length,
  };
  const comment = () => {
    const focus = () => document.querySelector<HTMLElement>(".side .composer textarea")?.focus();
    if (open === "comments") return focus();
    addEventListener("hashchange", () => requestAnimationFrame(focus), { once: true });
    desk.open("comments");
  };
  useCommands(() => [
    ...panels().map((panel) => ({
      label: words.panels[panel],
      hint: words.label,
      icon: ICONS[panel],
      run: () => desk.toggle(panel),
    })),
    desk.show.may("comments.add") && {
      label: words.commentOnLine,
      icon: MessageSquarePlus,
      keys: "Mod+Alt+M",
      run: comment,
    },
  ]);
  return (
    <div class="rail" role="toolbar" aria-label={words.tools}>
      {isNarrow.value && (
        <button type="button" class="button quiet" aria-pressed={!open} onClick={() => desk.open()}>
          <FileText />
          <span class="rail-name">{words.label}</span>
        </button>
      )}
      {panels().map((panel) => {
        const [Icon, count = 0] = [ICONS[panel], counts[panel]];
        return (
          <button
            key={panel}
            type="button"
            class="button quiet"
            title={words.panels[panel]}
            aria-pressed={panel === open}
            onClick={() => desk.toggle(panel)}
          >
            <Icon />
            <span class="rail-name">{words.panels[panel]}</span>
            {count > 0 && <span class="count">{count > 99 ? "99+" : count}</span>}
          </button>
        );
      })}
      <div class="rail-foot">{children}</div>
    </div>
  );
}

export function Side({ desk, detail }: { desk: Desk; detail?: string }) {
  const { manuscript, threads, playback, caret, settle } = desk;
  const { episode } = manuscript;
  const panel = panelOf(detail);
  const linked = threads.known.value?.find(
    ({ id, comments }) => id === detail || comments.some(({ id }) => id === detail),
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: a thread is gone to once, not at each reply to it.
  useEffect(() => linked && desk.reveal(linked), [desk, linked?.id]);
  if (!panel || panel === "timeline") return null;
  return (
    <aside class="side" aria-label={words.panels[panel]}>
      <h2>{words.panels[panel]}</h2>
      {panel === "scenes" && <Scenes desk={desk} />}
      {panel === "problems" && (
        <Staging desk={desk}>
          <Problems desk={desk} />
        </Staging>
      )}
      {panel === "history" && <History file={`episodes/${episode}/${episode}.fountain`} settle={settle} />}
      {panel === "guide" && <Guide />}
      {panel === "comments" && (
        <Comments
          episode={episode}
          threads={threads}
          seconds={playback.seconds}
          script={{ line: caret, settle, first: isNarrow.value ? "moment" : "line" }}
          current={detail}
          onWrite={() => playback.pause()}
          onOpen={(thread) => (thread === linked ? desk.reveal(thread) : desk.open(thread.id))}
        />
      )}
    </aside>
  );
}
