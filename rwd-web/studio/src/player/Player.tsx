import { effect, useComputed, useSignal } from "@preact/signals";
import {
  ArrowLeftToLine,
  ArrowRightToLine,
  Captions,
  ChevronLeft,
  ChevronRight,
  Clapperboard,
  FastForward,
  ImageDown,
  Maximize,
  Minimize,
  Pause,
  Play,
  Rewind,
  SkipBack,
  SkipForward,
  Volume2,
  VolumeX,
} from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { fileUrl } from "../api/http";
import { type Command, useCommands } from "../app/commands";
import { remembered } from "../state/stored";
import { duration } from "../text/format";
import { IconButton } from "../ui/IconButton";
import { Empty, Failed, Loading, Spinner } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import type { Mark } from "./marks";
import { spanAt } from "./plan";
import type { Playback } from "./playback";
import { Scrubber } from "./Scrubber";
import { FRAME_WIDTH, Screen } from "./screen";
import { fraction, words } from "./words";
import "./player.css";

const wantsCaptions = remembered("captions", true);

type Props = { playback: Playback };

export function Player({ playback, marks = [] }: Props & { marks?: readonly Mark[] }) {
  const { plan, playing, muted } = playback;
  const { box, isFull, toggleFull } = useFullScreen();
  const isPlayable = Boolean(plan.value?.frames);
  const commands = {
    toggle: {
      ...(playing.value ? { label: words.pause, icon: Pause } : { label: words.play, icon: Play }),
      keys: "Space",
      run: () => playback.toggle(),
    },
    lastFrame: { label: words.lastFrame, icon: ChevronLeft, keys: "ArrowLeft", run: () => playback.step(-1) },
    nextFrame: { label: words.nextFrame, icon: ChevronRight, keys: "ArrowRight", run: () => playback.step(1) },
    back: {
      label: words.back,
      icon: Rewind,
      keys: "Shift+ArrowLeft",
      run: () => playback.seek(playback.seconds.peek() - 1),
    },
    forward: {
      label: words.forward,
      icon: FastForward,
      keys: "Shift+ArrowRight",
      run: () => playback.seek(playback.seconds.peek() + 1),
    },
    lastShot: { label: words.lastShot, icon: SkipBack, keys: ",", run: () => playback.skip(-1) },
    nextShot: { label: words.nextShot, icon: SkipForward, keys: ".", run: () => playback.skip(1) },
    toStart: { label: words.toStart, icon: ArrowLeftToLine, keys: "Home", run: () => playback.seek(0) },
    toEnd: { label: words.toEnd, icon: ArrowRightToLine, keys: "End", run: () => playback.seek(Infinity) },
    captions: { label: words.captions, icon: Captions, keys: "C", run: () => flip(wantsCaptions) },
    mute: { label: words.mute, icon: muted.value ? VolumeX : Volume2, keys: "M", run: () => flip(muted) },
    full: {
      label: isFull ? words.leaveFullScreen : words.fullScreen,
      icon: isFull ? Minimize : Maximize,
      keys: "F",
      run: toggleFull,
    },
    save: { label: words.saveFrame, icon: ImageDown, run: () => saveFrame(playback).catch(toastFailure) },
  } satisfies Record<string, Command>;
  useCommands(() => (isPlayable ? Object.values(commands) : []));
  const button = ({ run, ...face }: Command, pressed?: boolean) => (
    <IconButton {...face} pressed={pressed} disabled={!isPlayable} onClick={run} />
  );

  return (
    <section ref={box} class={isFull ? "player full" : "player"} aria-label={words.player}>
      <div class="player-screen">
        <Canvas playback={playback} />
        {wantsCaptions.value && <CaptionLines playback={playback} />}
        {!isFull && <VoiceNote playback={playback} />}
        <Cover playback={playback} />
      </div>
      <div class="player-controls">
        {plan.value?.frames ? (
          <Scrubber playback={playback} plan={plan.value} marks={marks} />
        ) : (
          <div class="player-scrubber" />
        )}
        <Clock playback={playback} />
        <div class="player-transport">
          {button(commands.lastShot)}
          <span class="player-extra">{button(commands.lastFrame)}</span>
          <span class="player-main">{button(commands.toggle)}</span>
          <span class="player-extra">{button(commands.nextFrame)}</span>
          {button(commands.nextShot)}
        </div>
        <div class="player-options">
          <span class="player-extra">{button(commands.save)}</span>
          {button(commands.captions, wantsCaptions.value)}
          {button(commands.mute, muted.value)}
          {button(commands.full)}
        </div>
      </div>
    </section>
  );
}

function flip(setting: { value: boolean }): void {
  setting.value = !setting.value;
}

/** A phone that has no full screen for a page's elements gets the whole window. */
function useFullScreen() {
  const box = useRef<HTMLElement>(null);
  const isFull = useSignal(false);
  useEffect(() => {
    const follow = () => {
      isFull.value = document.fullscreenElement === box.current;
    };
    document.addEventListener("fullscreenchange", follow);
    return () => document.removeEventListener("fullscreenchange", follow);
  }, [isFull]);
  const toggleFull = () => {
    if (!document.fullscreenEnabled) flip(isFull);
    else (isFull.peek() ? document.exitFullscreen() : box.current?.requestFullscreen())?.catch(() => flip(isFull));
  };
  return { box, isFull: isFull.value, toggleFull };
}

async function saveFrame(playback: Playback): Promise<void> {
  const [shot, frame] = [playback.shot.peek(), playback.frame.peek()];
  if (!shot) return;
  const { path } = await playback.show.connection.call("playback.still", { shot: shot.key, frame: frame - shot.frame });
  Object.assign(document.createElement("a"), {
    href: fileUrl(path, `${playback.episode}-${frame}.png`),
    download: "",
  }).click();
}

function Canvas({ playback }: Props) {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = element.current;
    if (!canvas) return;
    const screen = new Screen(canvas);
    const show = (picture = playback.picture.peek()) => picture && screen.show(picture);
    const sizes = new ResizeObserver(() => {
      // In steps of 16 by 9, so that the frame fills it exactly.
      const width = Math.min(Math.ceil((canvas.clientWidth * devicePixelRatio) / 16) * 16, FRAME_WIDTH);
      if (width === 0 || width === canvas.width) return;
      Object.assign(canvas, { width, height: (width * 9) / 16 });
      playback.fit(width);
      show();
    });
    sizes.observe(canvas);
    const stop = effect(() => void show(playback.picture.value));
    return () => {
      stop();
      sizes.disconnect();
    };
  }, [playback]);
  return <canvas ref={element} role="img" aria-label={words.picture} onClick={() => playback.toggle()} />;
}

function CaptionLines({ playback }: Props) {
  const text = useComputed(() => playback.plan.value?.captionsAt(playback.seconds.value).join("\n")).value;
  return text ? (
    <p class="player-caption">
      <span>{text}</span>
    </p>
  ) : null;
}

function VoiceNote({ playback }: Props) {
  const { plan, seconds, voices } = playback;
  const isDraft = useComputed(() => spanAt(plan.value?.lines ?? [], seconds.value)?.voice === "draft").value;
  if (!isDraft) return null;
  const why = voices.refusal.value?.message ?? (voices.coming.value ? words.voicing : words.draftWhy);
  return (
    <p class="player-note with-icon" title={why}>
      {voices.coming.value && <Spinner />}
      {words.draft}
      <span class="unseen">{why}</span>
    </p>
  );
}

function Cover({ playback }: Props) {
  const { plan, failure, waiting } = playback;
  const hasPicture = useComputed(() => playback.picture.value !== undefined).value;
  const state = failure.value ? (
    <Failed title={words.failed} why={failure.value.message} retry={playback.refresh} />
  ) : plan.value?.frames === 0 ? (
    <Empty icon={Clapperboard} title={words.empty} advice={words.emptyAdvice} />
  ) : (
    !hasPicture && <Loading what={words.loading} />
  );
  if (state) return <div class="player-cover">{state}</div>;
  return waiting.value ? (
    <div class="player-waiting" role="status" aria-label={words.loading}>
      <Spinner />
    </div>
  ) : null;
}

function Clock({ playback }: Props) {
  return (
    <p class="player-clock">
      {duration(playback.seconds.value)}
      <span class="soft player-extra">{fraction(playback.seconds.value)}</span>
      <span class="soft"> / {duration(playback.plan.value?.seconds ?? 0)}</span>
    </p>
  );
}
