import { AudioLines, Download, Mic, RotateCw, Square, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useCommands } from "../app/commands";
import { t } from "../text";
import { duration } from "../text/format";
import { download } from "../ui/download";
import { Select } from "../ui/fields";
import { Spinner } from "../ui/States";
import { FileButton } from "../world/FileButton";
import type { Listening } from "../world/listening";
import type { Microphone } from "./microphone";
import type { Line, Mishap, Session, Stage } from "./session";
import { words } from "./words";

const SOUND_TYPES = ".wav,.mp3,.m4a,.ogg,.oga,.opus,.webm";
/** In decibels below full scale: the meter's foot, and the level from which a voice distorts. */
const [FOOT, TOO_LOUD] = [-60, -1.5];
const FALL_A_SECOND = 40;
const WARNING_MS = 1500;

/** The controls under the prompter. */
export function Desk({ session, line, listening }: { session: Session; line: Line; listening: Listening }) {
  const [stage, mishap, newest] = [session.stage.value, session.mishap.value, session.newest.value];
  const microphone = session.microphone.value?.isOpen.value ? session.microphone.value : undefined;
  const isLive = stage.is === "counting" || stage.is === "recording";
  const isReady = stage.is === "ready";

  const press = () => {
    listening.stop();
    if (stage.is === "recording") session.stop();
    else if (stage.is === "counting") session.cancel();
    else void session.record(line);
  };
  const label = stage.is === "recording" ? words.stop : stage.is === "counting" ? t.common.cancel : words.record;
  useCommands(() => [
    { label, icon: Mic, keys: "R", run: press },
    isLive && { label: words.abandon, icon: X, keys: "Escape", run: () => session.cancel() },
  ]);

  return (
    <div class="booth-desk">
      <div class="booth-controls">
        <button type="button" class="booth-key" aria-label={label} title={`${label} (R)`} onClick={press}>
          <Face stage={stage} />
        </button>
        <div class="booth-gauge">
          <p>
            <span role="status">
              {stage.is === "counting"
                ? words.counting(stage.count)
                : isReady && newest
                  ? words.kept(newest.number)
                  : words.stages[stage.is]}
            </span>
            {stage.is === "recording" && <Clock since={stage.since} />}
          </p>
          <Meter microphone={microphone} />
        </div>
      </div>
      {mishap && <Trouble {...{ session, mishap }} />}
      <div class="booth-sources">
        {microphone ? (
          <Select
            label={words.device}
            bare
            options={microphone.others}
            value={microphone.id}
            disabled={!isReady}
            onChange={(id) => session.listen(id)}
          />
        ) : (
          <button type="button" class="button" disabled={!isReady} onClick={() => session.listen()}>
            <AudioLines />
            {words.test}
          </button>
        )}
        <FileButton
          label={words.upload}
          accept={SOUND_TYPES}
          disabled={!isReady}
          onPick={(file) => session.send(file, line)}
        />
      </div>
    </div>
  );
}

function Face({ stage }: { stage: Stage }) {
  if (stage.is === "counting") return <span aria-hidden="true">{stage.count}</span>;
  return stage.is === "ready" ? <Mic /> : stage.is === "recording" ? <Square /> : <Spinner />;
}

function Clock({ since }: { since: number }) {
  const [now, setNow] = useState(since);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return <span class="soft">{duration((now - since) / 1000)}</span>;
}

function Meter({ microphone }: { microphone?: Microphone }) {
  const meter = useRef<HTMLMeterElement>(null);
  const [isTooLoud, setTooLoud] = useState(false);
  useEffect(() => {
    let [level, then, loudAt, frame] = [FOOT, performance.now(), -WARNING_MS, 0];
    const follow = (now: number) => {
      const peak = microphone?.peak() ?? FOOT;
      level = microphone ? Math.max(peak, level - (FALL_A_SECOND * (now - then)) / 1000) : FOOT;
      [then, loudAt] = [now, peak > TOO_LOUD ? now : loudAt];
      if (meter.current) meter.current.value = level;
      setTooLoud(now - loudAt < WARNING_MS);
      if (microphone) frame = requestAnimationFrame(follow);
    };
    follow(then);
    return () => cancelAnimationFrame(frame);
  }, [microphone]);
  return (
    <>
      <meter ref={meter} class={isTooLoud ? "too-loud" : undefined} min={FOOT} max={0} aria-label={words.level} />
      <p class={isTooLoud ? "danger" : "soft"}>
        {isTooLoud ? words.tooLoud : microphone ? words.levelAdvice : words.formats}
      </p>
    </>
  );
}

function Trouble({ session, mishap: { message, unsent } }: { session: Session; mishap: Mishap }) {
  const extension = unsent?.sound.type.match(/ogg|webm/)?.[0] ?? "m4a";
  return (
    <div class="note danger booth-trouble">
      <p role="alert">{message}</p>
      {unsent && (
        <div class="actions">
          {!(unsent.sound instanceof File) && (
            <button
              type="button"
              class="button"
              onClick={() => download(new File([unsent.sound], `${unsent.line.character}.${extension}`))}
            >
              <Download />
              {words.download}
            </button>
          )}
          <button type="button" class="button" onClick={() => session.send(unsent.sound, unsent.line)}>
            <RotateCw />
            {words.resend}
          </button>
        </div>
      )}
    </div>
  );
}
