import { Play, Square } from "lucide-preact";
import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { fileUrl } from "../api/http";
import { Refusal } from "../api/refusal";
import { Spinner } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import { words } from "./words";

export interface Listening {
  audio: HTMLAudioElement;
  stateOf: (name: string) => "quiet" | "fetching" | "playing";
  /** Plays the file at the path that `find` gives, in place of any other. */
  play: (name: string, find: () => Promise<string> | string) => void;
  /** The same, but if that one is playing it stops. */
  toggle: Listening["play"];
  stop: () => void;
}

/** One sound at a time, which ends when its page is left. */
export function useListening(): Listening {
  const audio = useMemo(() => new Audio(), []);
  const [now, setNow] = useState<{ name: string; state: "fetching" | "playing" }>();
  const turn = useRef(0);

  const stop = useCallback(() => {
    turn.current++;
    audio.pause();
    setNow(undefined);
  }, [audio]);
  const play: Listening["play"] = async (name, find) => {
    stop();
    const mine = turn.current;
    setNow({ name, state: "fetching" });
    try {
      const path = await find();
      if (turn.current !== mine) return;
      audio.src = fileUrl(path);
      audio.onended = stop;
      await audio.play().catch(() => Promise.reject(new Refusal("unplayable", words.unplayable)));
      if (turn.current === mine) setNow({ name, state: "playing" });
    } catch (error) {
      if (turn.current !== mine) return;
      stop();
      toastFailure(error);
    }
  };
  useEffect(() => stop, [stop]);

  return {
    audio,
    stateOf: (name) => (now?.name === name ? now.state : "quiet"),
    play,
    toggle: (name, find) => (now?.name === name ? stop() : play(name, find)),
    stop,
  };
}

export function PlayIcon({ state }: { state: ReturnType<Listening["stateOf"]> }) {
  return state === "fetching" ? <Spinner /> : state === "playing" ? <Square /> : <Play />;
}
