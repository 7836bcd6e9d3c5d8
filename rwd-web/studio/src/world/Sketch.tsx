import "./world.css";
import { ImageOff } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Refusal } from "../api/refusal";
import { oneAtATime } from "../state/remote";
import { useShow } from "../state/show";
import { type Commission, Easel } from "./easel";

export type Subject = Commission["sketch"];

interface Props {
  of: Subject;
  /** About how wide it is shown, in CSS pixels. */
  width: number;
  alt?: string;
  /** It follows every change at once. The others wait for a pause. */
  live?: boolean;
}

const PAUSE_MS = 250;
const DENSITY = Math.min(Math.max(devicePixelRatio, 1.25), 2);

function shapeOf(subject: Subject): string {
  if (subject.of === "set" || subject.of === "style") return "wide";
  return subject.of === "character" && subject.crop === "figure" ? "tall" : "square";
}

/** A picture that the engine draws once it is near the screen. The last one stays until the next has come. */
export function Sketch({ of, width, alt = "", live = false }: Props) {
  const show = useShow();
  const easel = Easel.of(show);
  const frame = useRef<HTMLSpanElement>(null);
  const [isNear, setNear] = useState(false);
  const [url, setUrl] = useState<string>();
  const [failure, setFailure] = useState<Refusal>();
  const commission = { sketch: of, width: Math.round(width * DENSITY) };
  const wanted = useRef<Commission>(undefined);
  wanted.current = isNear ? commission : undefined;

  const redraw = useMemo(
    () =>
      oneAtATime(async () => {
        try {
          const picture = await easel.draw(() => wanted.current, { urgent: live });
          if (picture && wanted.current) setUrl(URL.createObjectURL(picture));
          setFailure(undefined);
        } catch (error) {
          setFailure(Refusal.from(error));
        }
      }),
    [easel, live],
  );

  useEffect(() => {
    const watcher = new IntersectionObserver((seen) => setNear(seen.at(-1)?.isIntersecting ?? false), {
      rootMargin: "300px",
      root: frame.current?.closest("main, dialog"),
    });
    if (frame.current) watcher.observe(frame.current);
    return () => {
      watcher.disconnect();
      wanted.current = undefined;
    };
  }, []);

  const isDue = isNear && show.connection.online.value;
  const order = isDue && JSON.stringify([commission, easel.coat.value]);
  useEffect(() => {
    if (!order) return;
    const timer = setTimeout(redraw, live || !frame.current?.querySelector("img") ? 0 : PAUSE_MS);
    return () => clearTimeout(timer);
  }, [order, live, redraw]);

  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);

  const isBroken = failure && failure.code !== "offline";
  return (
    <span ref={frame} class={`sketch ${shapeOf(of)}`}>
      {isBroken ? (
        <span class="sketch-failure" title={failure.message}>
          <ImageOff />
          {live && failure.message}
        </span>
      ) : (
        url && <img src={url} alt={alt} draggable={false} />
      )}
    </span>
  );
}
