import { Mic, PanelBottom, Play } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useCommands } from "../app/commands";
import { useThreads } from "../comments/threads";
import type { Mark } from "../player/marks";
import { Player } from "../player/Player";
import { usePlayback } from "../player/playback";
import { RenderRow } from "../renders/RenderList";
import { isActive } from "../renders/render";
import { useShow } from "../state/show";
import { remembered } from "../state/stored";
import { t } from "../text";
import { Timeline } from "../timeline/Timeline";
import { IconButton } from "../ui/IconButton";
import { isNarrow } from "../ui/narrow";
import { toastFailure } from "../ui/Toasts";
import { Conflict } from "./Conflict";
import { Divider } from "./Divider";
import { Desk, panelOf } from "./desk";
import type { Manuscript } from "./manuscript";
import { ScriptBar } from "./ScriptBar";
import { Rail, Side } from "./Side";
import { words } from "./words";

const cartoonShare = remembered("cartoon width", 48);
const timelineShare = remembered("timeline height", 30);
const wantsTimeline = remembered("timeline", true);

/** The script on the left, the cartoon on the right, and the timeline under both. */
export function Writing({ manuscript, detail }: { manuscript: Manuscript; detail?: string }) {
  const show = useShow();
  const [playback, threads] = [usePlayback(manuscript.episode), useThreads(manuscript.episode)];
  const desk = useMemo(() => new Desk(show, manuscript, playback, threads), [show, manuscript, playback, threads]);
  const hasTimeline = isNarrow.value ? detail === "timeline" : wantsTimeline.value;
  const timelineCommand = hasTimeline ? words.timeline.hide : words.timeline.show;
  const toggleTimeline = () => {
    wantsTimeline.value = !wantsTimeline.value;
  };
  useCommands(() => [
    { label: words.playPause, icon: Play, keys: "Mod+Enter", run: () => playback.toggle() },
    !isNarrow.value && { label: timelineCommand, icon: PanelBottom, keys: "Mod+J", run: toggleTimeline },
  ]);

  const marks = (threads.known.value ?? []).flatMap(({ id, line, seconds, resolved, comments: [first] }): Mark[] =>
    resolved || line?.lost
      ? []
      : [{ id, seconds, line: line?.number, label: `${first?.by.name}: ${first?.text}`, open: () => desk.open(id) }],
  );
  const lineTools = ({ line }: { line: number }) =>
    show.may("takes.upload") && (
      <button type="button" class="button" onClick={() => desk.record(line).catch(toastFailure)}>
        <Mic />
        {words.recordLine}
      </button>
    );

  const shares = { "--cartoon": `${cartoonShare.value}%`, "--timeline": `${timelineShare.value}%` };
  return (
    <div class="writing" data-panel={panelOf(detail)} style={shares}>
      <ScriptBar desk={desk} />
      <Rail desk={desk} open={panelOf(detail)}>
        {!isNarrow.value && (
          <IconButton icon={PanelBottom} label={timelineCommand} keys="Mod+J" onClick={toggleTimeline} />
        )}
      </Rail>
      <Side desk={desk} detail={detail} />
      <Sheet desk={desk} />
      <section class="cartoon-side" aria-label={words.cartoon}>
        <Divider label={words.resize.cartoon} share={cartoonShare} least={25} most={65} isUpright />
        <div class="monitor-space">
          <div class="monitor">
            <Player playback={playback} marks={marks} />
          </div>
        </div>
        <LatestRenders episode={manuscript.episode} />
      </section>
      {hasTimeline && (
        <div class="timeline-side">
          <Divider label={words.resize.timeline} share={timelineShare} least={20} most={60} />
          <Timeline playback={playback} marks={marks} lineTools={lineTools} />
        </div>
      )}
    </div>
  );
}

function Sheet({ desk }: { desk: Desk }) {
  const { manuscript } = desk;
  const sheet = useRef<HTMLDivElement>(null);
  const writable = desk.show.may("screenplays.save");
  const [conflict, failure] = [manuscript.conflict.value, manuscript.failure.value];

  useLayoutEffect(() => (sheet.current ? desk.mount(sheet.current, writable) : undefined), [desk, writable]);

  const settle = (text?: string) => {
    if (text !== undefined) desk.editor?.replace(text);
    void manuscript.settle();
  };

  return (
    <div class="script-side">
      {failure && failure.code !== "offline" && (
        <p class="note danger" role="alert">
          {failure.message}{" "}
          <button type="button" class="link" onClick={manuscript.sync}>
            {t.common.retry}
          </button>
        </p>
      )}
      {conflict && (
        <Conflict
          manuscript={manuscript}
          theirs={conflict.text}
          onTakeTheirs={() => settle(conflict.text)}
          onKeepMine={() => settle()}
        />
      )}
      <div ref={sheet} class="sheet" hidden={conflict !== undefined} />
    </div>
  );
}

/** Those under way or, with none, the last that was not cancelled. */
function LatestRenders({ episode }: { episode: string }) {
  const all =
    useShow().renders.known.value?.filter((render) => render.episode === episode && render.state !== "cancelled") ?? [];
  const shown = all.some(isActive) ? all.filter(isActive) : all.slice(0, 1);
  if (shown.length === 0) return null;
  return (
    <ul class="renders latest-renders">
      {shown.map((render) => (
        <RenderRow key={render.render} render={render} isBrief />
      ))}
    </ul>
  );
}
