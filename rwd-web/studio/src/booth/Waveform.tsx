import { useEffect, useState } from "preact/hooks";
import { fileUrl } from "../api/http";

const BARS = 64;
const HEIGHT = 32;

/** From 0 to 1. */
async function barsOf(path: string, signal: AbortSignal): Promise<number[]> {
  const bytes = await (await fetch(fileUrl(path), { signal })).arrayBuffer();
  const samples = (await new OfflineAudioContext(1, 1, 8000).decodeAudioData(bytes)).getChannelData(0);
  const levels = Array.from({ length: BARS }, (_, bar) => {
    const stretch = samples.subarray((bar * samples.length) / BARS, ((bar + 1) * samples.length) / BARS);
    return Math.sqrt(stretch.reduce((sum, sample) => sum + sample * sample, 0));
  });
  const loudest = Math.max(...levels, Number.MIN_VALUE);
  return levels.map((level) => level / loudest);
}

/** A take's shape, lit as far as `audio` has played. */
export function Waveform({ path, audio }: { path: string; audio?: HTMLAudioElement }) {
  const [bars, setBars] = useState<number[]>(Array(BARS).fill(0));
  const [played, setPlayed] = useState(0);

  useEffect(() => {
    const leaving = new AbortController();
    // It stays flat if the sound cannot be had. Playing it says why.
    barsOf(path, leaving.signal).then(setBars, () => {});
    return () => leaving.abort();
  }, [path]);

  useEffect(() => {
    let frame = 0;
    const follow = () => {
      setPlayed(audio ? Math.ceil((BARS * audio.currentTime) / audio.duration) || 0 : 0);
      if (audio) frame = requestAnimationFrame(follow);
    };
    follow();
    return () => cancelAnimationFrame(frame);
  }, [audio]);

  const strokes = bars.map((level, bar) => {
    const length = 1.5 + level * (HEIGHT - 2);
    return `M${bar + 0.5} ${(HEIGHT - length) / 2}v${length}`;
  });
  return (
    <svg class="booth-wave" viewBox={`0 0 ${BARS} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
      <path d={strokes.slice(played).join("")} />
      <path class="played" d={strokes.slice(0, played).join("")} />
    </svg>
  );
}
