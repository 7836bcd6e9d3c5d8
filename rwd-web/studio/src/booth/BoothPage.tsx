import "@fontsource/courier-prime/400.css";
import "@fontsource/courier-prime/700.css";
import "./booth.css";
import { ArrowLeft, ChevronDown, ChevronUp, CircleCheck, MicOff } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useCommands } from "../app/commands";
import { addressOf, type PageProps, useTitle } from "../app/route";
import { useShow } from "../state/show";
import { t } from "../text";
import { Select } from "../ui/fields";
import { IconButton } from "../ui/IconButton";
import { Awaited, Empty } from "../ui/States";
import { useListening } from "../world/listening";
import { Credit } from "./Credit";
import { Desk } from "./Desk";
import { Speaker } from "./Speaker";
import { type Booth, type Line, Session } from "./session";
import { Strays, Takes } from "./Takes";
import { words } from "./words";

const isRecorded = ({ takes }: Line) => takes.some(({ picked }) => picked);

export function BoothPage({ what: episode = "", detail }: PageProps) {
  const show = useShow();
  const session = useMemo(() => new Session(show, episode), [show, episode]);
  useEffect(() => () => session.end(), [session]);
  useEffect(() => show.edition.subscribe(session.booth.refresh), [show, session]);
  const title = show.titleOf(episode);
  useTitle(`${t.sections.booth} · ${title}`);

  const booth = session.booth.known.value;
  const script = addressOf(show, "script", episode);
  return (
    <div class="page booth">
      <div class="booth-head">
        <a class="button quiet" href={script} aria-label={words.back}>
          <ArrowLeft />
        </a>
        <div>
          <h1>{t.sections.booth}</h1>
          <p class="soft one-line">
            {title}
            {booth && ` · ${words.progress(booth.lines.filter(isRecorded).length, booth.lines.length)}`}
          </p>
        </div>
      </div>
      {booth ? (
        <Room {...{ session, booth, script }} at={Number(detail)} />
      ) : (
        <Awaited remote={session.booth} words={words} />
      )}
    </div>
  );
}

function Room({ session, booth, script, at }: { session: Session; booth: Booth; script: string; at: number }) {
  const show = useShow();
  const listening = useListening();
  const [part, setPart] = useState("");
  const line = useLine(booth.lines, at);
  const characters = [...new Set(booth.lines.map(({ character }) => character))];
  const listed = booth.lines.filter(({ character }) => character === part || !characters.includes(part));
  const isBusy = session.stage.value.is !== "ready";

  const open = (other?: Line) => {
    if (!other || isBusy) return;
    listening.stop();
    session.moveOn();
    location.replace(addressOf(show, "booth", session.episode, String(other.line)));
  };
  const before = listed.findLast((other) => line && other.line < line.line);
  const after = listed.find((other) => line && other.line > line.line);
  useCommands(() => [
    before && { label: words.previous, icon: ChevronUp, keys: "K", run: () => open(before) },
    after && { label: words.next, icon: ChevronDown, keys: "J", run: () => open(after) },
  ]);

  const strays = <Strays strays={booth.strays} {...{ session, line, listening }} />;
  if (!line) {
    return (
      <>
        <Empty icon={MicOff} title={words.none} advice={words.noneAdvice}>
          <a class="button primary" href={script}>
            {words.back}
          </a>
        </Empty>
        {strays}
      </>
    );
  }
  const cue = booth.lines[booth.lines.indexOf(line) - 1];
  const choosePart = (character: string) => {
    setPart(character);
    if (character && character !== line.character) open(booth.lines.find((other) => other.character === character));
  };
  return (
    <div class="booth-room">
      <div class="stack">
        <section class={`booth-stand card ${session.stage.value.is}`} aria-label={words.stand}>
          <div class="booth-scene">
            <span class="soft one-line">{line.scene}</span>
            <IconButton
              icon={ChevronUp}
              label={words.previous}
              keys="K"
              disabled={!before || isBusy}
              onClick={() => open(before)}
            />
            <IconButton
              icon={ChevronDown}
              label={words.next}
              keys="J"
              disabled={!after || isBusy}
              onClick={() => open(after)}
            />
          </div>
          <div class="booth-reading">
            <Speaker {...{ session, line, listening }} />
            <div class="booth-prompter" aria-live="polite">
              <p class="booth-cue soft">{cue?.scene === line.scene && `${cue.character}: ${cue.text}`}</p>
              <h2>{line.character}</h2>
              {line.directions.length > 0 && <p class="soft">({line.directions.join(" · ")})</p>}
              <p class={line.text.length > 220 ? "booth-words long" : "booth-words"}>{line.text}</p>
            </div>
          </div>
          {show.may("takes.upload") && <Desk {...{ session, line, listening }} />}
        </section>
        <Takes {...{ session, line, listening }} />
        {strays}
      </div>
      <nav class="booth-lines" aria-label={words.lines}>
        <Select
          label={words.whose}
          options={{ "": words.everyone, ...Object.fromEntries(characters.map((name) => [name, name])) }}
          value={characters.includes(part) ? part : ""}
          disabled={isBusy}
          onChange={choosePart}
        />
        {show.may("takes.upload") && <Credit {...{ session, booth, line }} />}
        <Lines lines={listed} current={line} open={open} />
      </nav>
    </div>
  );
}

/** The speech at or above line `at`. It stays the same speech while someone else adds lines above it. */
function useLine(lines: Line[], at: number): Line | undefined {
  const last = useRef<{ at: number; line?: Line }>(undefined);
  const was = Object.is(last.current?.at, at) ? last.current?.line : undefined;
  const same = lines.filter(({ character, text }) => character === was?.character && text === was.text);
  const distance = ({ line }: Line) => Math.abs(line - (was?.line ?? 0));
  const line =
    same.sort((a, b) => distance(a) - distance(b))[0] ??
    lines.findLast(({ line }) => line <= (was?.line ?? at)) ??
    lines[0];
  last.current = { at, line };
  return line;
}

/** Only the list scrolls: on a phone, `scrollIntoView` would take the page away from the prompter. */
function reveal(row: HTMLElement | null): void {
  const list = row?.parentElement;
  if (!list) return;
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
}

function Lines({ lines, current, open }: { lines: Line[]; current: Line; open: (line: Line) => void }) {
  return (
    <ul class="card">
      {lines.map((line) => (
        <li key={line.line} ref={line === current ? reveal : undefined}>
          <button type="button" class="row" aria-current={line === current || undefined} onClick={() => open(line)}>
            <span>
              <strong class="one-line">{line.character}</strong>
              <span class="soft one-line">{line.text}</span>
            </span>
            {isRecorded(line) && <CircleCheck class="success" role="img" aria-label={words.recorded} />}
          </button>
        </li>
      ))}
    </ul>
  );
}
