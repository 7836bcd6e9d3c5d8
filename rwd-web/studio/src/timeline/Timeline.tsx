import {
  Clapperboard,
  Eraser,
  FoldHorizontal,
  Footprints,
  type LucideIcon,
  MessageSquareQuote,
  Redo2,
  Undo2,
  Video,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Command, useCommands } from "../app/commands";
import type { Mark } from "../player/marks";
import type { Plan } from "../player/plan";
import type { Playback } from "../player/playback";
import { Choice } from "../ui/Choice";
import { IconButton } from "../ui/IconButton";
import { Desk } from "./desk";
import { Inspector, type LineTools } from "./Inspector";
import { Beats, Fetcher, Lines, Scenes, Shots } from "./Lanes";
import { Playhead, Ruler } from "./Ruler";
import { words } from "./words";
import "./timeline.css";

interface Props {
  playback: Playback;
  marks?: readonly Mark[];
  /** More to offer for the speech that is selected. */
  lineTools?: LineTools;
}

const ZOOM_STEP = 1.6;
const LANES: [keyof typeof words.lanes, LucideIcon][] = [
  ["scenes", Clapperboard],
  ["shots", Video],
  ["lines", MessageSquareQuote],
  ["beats", Footprints],
];

export function Timeline({ playback, marks = [], lineTools }: Props) {
  const desk = useMemo(() => new Desk(playback), [playback]);
  useEffect(() => () => desk.glimpses.close(), [desk]);
  const plan = playback.plan.value;
  const isEmpty = !plan?.frames;
  return (
    <section class="timeline" aria-label={words.timeline}>
      <div class="timeline-grid">
        <Tools desk={desk} isEmpty={isEmpty} />
        <div class="timeline-names" aria-hidden="true">
          {LANES.map(([name, Icon]) => (
            <p key={name} title={words.lanes[name]}>
              <Icon />
              <span>{words.lanes[name]}</span>
            </p>
          ))}
        </div>
        {isEmpty ? <p class="timeline-empty soft">{plan && words.empty}</p> : <Tracks {...{ desk, plan, marks }} />}
        <div class="timeline-panels">
          <Choice
            label={words.direct}
            options={words.panels}
            value={desk.panel.value}
            onChange={(panel) => {
              desk.panel.value = panel;
            }}
          />
        </div>
        <Inspector desk={desk} lineTools={lineTools} />
      </div>
    </section>
  );
}

function Tools({ desk: { directing, viewport, playback }, isEmpty }: { desk: Desk; isEmpty: boolean }) {
  const unused = playback.plan.value?.unused ?? 0;
  const zoom = (factor: number) => () => viewport.zoomBy(factor);
  const [isLoosest, isClosest] = [isEmpty || viewport.isLoosest.value, isEmpty || viewport.isClosest.value];
  type Tool = Command & { disabled: boolean };
  const history: Tool[] = [
    { label: words.undo, icon: Undo2, keys: "Mod+Z", run: directing.undo, disabled: !directing.undoable.value[0] },
    {
      label: words.redo,
      icon: Redo2,
      keys: "Mod+Shift+Z",
      run: directing.redo,
      disabled: !directing.redoable.value[0],
    },
  ].filter(() => directing.isAllowed);
  const zooms: Tool[] = [
    { label: words.zoomOut, icon: ZoomOut, keys: "-", run: zoom(1 / ZOOM_STEP), disabled: isLoosest },
    { label: words.zoomIn, icon: ZoomIn, keys: "+", run: zoom(ZOOM_STEP), disabled: isClosest },
    { label: words.fit, icon: FoldHorizontal, keys: "0", run: zoom(0), disabled: isLoosest },
  ];
  useCommands(() => [...history, ...zooms].filter(({ disabled }) => !disabled));
  const buttons = (tools: Tool[]) =>
    tools.map(({ run, ...face }) => <IconButton key={face.label} {...face} onClick={run} />);
  return (
    <div class="timeline-tools">
      <h2>{words.timeline}</h2>
      {buttons(history)}
      {directing.isAllowed && unused > 0 && (
        <button type="button" class="button quiet warning" title={words.unusedWhy} onClick={directing.tidy}>
          <Eraser />
          <span class="one-line">{words.tidy(unused)}</span>
        </button>
      )}
      <span />
      {buttons(zooms)}
    </div>
  );
}

function Tracks({ desk, plan, marks }: { desk: Desk; plan: Plan; marks: readonly Mark[] }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (element.current ? desk.viewport.attach(element.current) : undefined), [desk]);
  return (
    <div ref={element} class="timeline-tracks">
      <div>
        <Ruler desk={desk} plan={plan} marks={marks} />
        <Scenes desk={desk} plan={plan} />
        <Shots desk={desk} plan={plan} />
        <Lines desk={desk} />
        <Beats desk={desk} plan={plan} />
        <Playhead desk={desk} />
        <Fetcher desk={desk} plan={plan} />
      </div>
    </div>
  );
}
