// The choices for whatever is under the playhead.

import { useSignal } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { MAX_PAUSE_SECONDS } from "../api/messages";
import type { Beat, Line, Scene, Shot } from "../player/plan";
import { percent } from "../text/format";
import { Choice } from "../ui/Choice";
import { Select, Slider } from "../ui/fields";
import { IconButton } from "../ui/IconButton";
import { type Desk, isSpeech, nameOf } from "./desk";
import { sceneName, shotName } from "./Lanes";
import { words } from "./words";

export type LineTools = (line: { line: number; character: string; text: string }) => ComponentChildren;

/** The slider reaches this far, or to the pause that there is. */
const USUAL_PAUSE_SECONDS = 5;

export function Inspector({ desk, lineTools }: { desk: Desk; lineTools?: LineTools }) {
  const panel = desk.panel.value;
  const [shot, passage, scene] = [desk.playback.shot.value, desk.passage.value, desk.scene.value];
  return (
    <section key={panel} class="timeline-inspector" aria-label={words.panels[panel]}>
      {panel === "shot" && shot && <ShotPanel key={shot.steps[0]?.line} desk={desk} shot={shot} scene={scene} />}
      {panel === "line" && passage && <LinePanel key={passage.line} {...{ desk, passage, lineTools }} />}
      {panel === "line" && !passage && <p class="soft">{words.noLine}</p>}
      {panel === "scene" && scene && <ScenePanel key={scene.line} desk={desk} scene={scene} />}
    </section>
  );
}

/** A control's value: the one being chosen, until the plan has caught up with it. */
function useChoice<T>(planned: T, send: (value: T) => Promise<void>) {
  const chosen = useSignal<{ value: T } | undefined>(undefined);
  const hold = (value: T) => {
    chosen.value = { value };
  };
  const commit = async (value: T) => {
    const mine = { value };
    chosen.value = mine;
    await send(value);
    if (chosen.value === mine) chosen.value = undefined;
  };
  return { value: chosen.value ? chosen.value.value : planned, hold, commit };
}

function ShotPanel({ desk: { directing }, shot, scene }: { desk: Desk; shot: Shot; scene?: Scene }) {
  const { value, commit } = useChoice({ framing: shot.framing, on: shot.on }, (chosen) =>
    directing.change(
      shot.steps.map(({ line }) => line),
      (index) => ({ shot: { part: shot.steps[index]?.part, ...chosen } }),
    ),
  );
  const { framing, on } = value;
  const cast = scene?.marks.map(({ character }) => character) ?? [];
  const pairs = cast.flatMap((one, index) => cast.slice(index + 1).map((other) => [one, other]));
  const groups = [[], on, ...(framing === "two" ? pairs : cast.map((name) => [name]))];
  const subjects = Object.fromEntries(groups.map((names) => [JSON.stringify(names), words.subject(names.map(nameOf))]));
  const { close, medium, two, wide } = words.sizes;
  return (
    <>
      <p class="one-line">
        {shotName(shot)} <span class="soft">· {words.seconds(shot.seconds)}</span>
      </p>
      {shot.steps.length === 0 ? (
        <p class="soft">{words.fixedShot}</p>
      ) : !directing.isAllowed ? (
        <Facts facts={[[words.framing, framing ? words.sizes[framing] : words.automatic]]} />
      ) : (
        <>
          <Choice
            label={words.framing}
            options={{ auto: words.auto, close, medium, two, wide }}
            value={framing ?? "auto"}
            onChange={(next) => {
              const isSingle = (next === "close" || next === "medium") && on.length === 1;
              void commit({ framing: next === "auto" ? null : next, on: isSingle ? on : [] });
            }}
          />
          {!framing && <p class="soft">{words.framingAdvice}</p>}
          {framing && framing !== "wide" && (
            <Select
              label={words.on}
              options={subjects}
              value={JSON.stringify(on)}
              onChange={(names) =>
                commit({ framing, on: groups.find((group) => JSON.stringify(group) === names) ?? [] })
              }
            />
          )}
          {framing && shot.framing === framing && framing !== "wide" && shot.size !== framing && (
            <p class="soft">{words.looser}</p>
          )}
        </>
      )}
    </>
  );
}

function LinePanel({ desk, passage, lineTools }: { desk: Desk; passage: Line | Beat; lineTools?: LineTools }) {
  const { directing } = desk;
  const speech = isSpeech(passage) ? passage : undefined;
  const mood = useChoice(speech?.mood ?? null, (mood) => directing.change([passage.line], () => ({ mood })));
  const pause = useChoice(passage.pause ?? 0, (pause) =>
    directing.change([passage.line], () => ({ pause: pause || null })),
  );
  const moods = { auto: words.asWritten, ...words.moods };
  const pieces = desk.lines.value.filter(({ line }) => line === passage.line);
  const whole = pieces.map(({ text }) => text);
  return (
    <>
      <p class="one-line" title={passage.text}>
        {speech && <strong>{nameOf(speech.character)} </strong>}
        {passage.text}
      </p>
      {directing.isAllowed ? (
        <>
          {speech && (
            <Select
              label={words.mood}
              options={moods}
              value={mood.value ?? "auto"}
              onChange={(next) => mood.commit(next === "auto" ? null : next)}
            />
          )}
          <Slider
            label={words.pause}
            min={0}
            max={Math.min(Math.max(USUAL_PAUSE_SECONDS, Math.ceil(passage.pause ?? 0) + 1), MAX_PAUSE_SECONDS)}
            step={0.1}
            value={pause.value}
            reading={words.seconds(pause.value)}
            onChange={pause.hold}
            onCommit={pause.commit}
          />
        </>
      ) : (
        <Facts
          facts={[speech && [words.mood, moods[speech.mood ?? "auto"]], [words.pause, words.seconds(pause.value)]]}
        />
      )}
      {speech && (
        <div class="timeline-voice">
          <span class="badge">{words.voices[speech.voice]}</span>
          {lineTools?.({ line: speech.line, character: speech.character, text: whole.join(" ") })}
        </div>
      )}
    </>
  );
}

function ScenePanel({ desk, scene }: { desk: Desk; scene: Scene }) {
  const where = (across: number) => words.across(percent(across));
  return (
    <>
      <p class="one-line">{sceneName(scene)}</p>
      {scene.marks.length === 0 ? (
        <p class="soft">{words.nobody}</p>
      ) : desk.directing.isAllowed ? (
        <fieldset class="timeline-places">
          <legend class="soft">{words.places}</legend>
          {scene.marks.map((mark) => (
            <Place key={mark.character} desk={desk} scene={scene} mark={mark} />
          ))}
        </fieldset>
      ) : (
        <Facts facts={scene.marks.map(({ character, across }) => [nameOf(character), where(across)])} />
      )}
    </>
  );
}

function Place({ desk, scene, mark }: { desk: Desk; scene: Scene; mark: Scene["marks"][number] }) {
  const { character, asked, across } = mark;
  const place = useChoice(asked, (across) =>
    desk.directing.change([scene.line], () => ({ mark: { character, across } })),
  );
  const name = nameOf(character);
  return (
    <div>
      <Slider
        label={name}
        min={0}
        max={1}
        step={0.01}
        value={place.value ?? across}
        reading={percent((place.value ?? across) + 0.005)}
        onChange={place.hold}
        onCommit={place.commit}
      />
      <IconButton
        icon={RotateCcw}
        label={words.putBack(name)}
        disabled={asked === null}
        onClick={() => place.commit(null)}
      />
    </div>
  );
}

function Facts({ facts }: { facts: ([string, string] | undefined)[] }) {
  return (
    <dl>
      {facts.map(
        (fact) =>
          fact && (
            <div key={fact[0]} class="field">
              <dt class="soft">{fact[0]}</dt>
              <dd>{fact[1]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
