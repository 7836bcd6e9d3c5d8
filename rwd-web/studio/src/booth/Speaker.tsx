import { useEffect, useState } from "preact/hooks";
import type { Result } from "../api/protocol";
import { isCalled } from "../cast/character";
import type { Listening } from "../world/listening";
import { useCast } from "../world/listing";
import { Sketch } from "../world/Sketch";
import type { Line, Session } from "./session";

type Mouth = Result<"takes.lips">["mouths"][number]["mouth"];

const MOUTHS: Mouth[] = ["X", "A", "B", "C", "D", "E", "F", "G", "H"];

/** Whoever says the line, in its mood. Their lips follow a take as it plays, as they will in the cartoon. */
export function Speaker({ session, line, listening }: { session: Session; line: Line; listening: Listening }) {
  const look = useCast().known.value?.find(isCalled(line.character))?.look;
  const take = line.takes.find(({ take }) => listening.stateOf(take) !== "quiet")?.take;
  const mouth = useMouth(session, take, listening.audio);
  if (!look) return null;
  return (
    <div class="booth-speaker">
      {MOUTHS.slice(0, line.takes.length > 0 ? undefined : 1).map((shape) => (
        <div key={shape} class={shape === mouth ? "shown" : undefined} data-mouth={shape}>
          <Sketch of={{ of: "character", look, crop: "head", mood: line.mood, mouth: shape }} width={170} live />
        </div>
      ))}
    </div>
  );
}

function useMouth({ show, episode }: Session, take: string | undefined, audio: HTMLAudioElement): Mouth {
  const [mouth, setMouth] = useState<Mouth>("X");
  useEffect(() => {
    if (!take) return;
    let cues: Result<"takes.lips">["mouths"] = [];
    // Without them the take is still heard.
    show.connection.call("takes.lips", { episode, take }).then(
      ({ mouths }) => {
        cues = mouths;
      },
      () => {},
    );
    let frame = requestAnimationFrame(function follow() {
      setMouth((!audio.paused && cues.findLast(({ at }) => at <= audio.currentTime)?.mouth) || "X");
      frame = requestAnimationFrame(follow);
    });
    return () => cancelAnimationFrame(frame);
  }, [show, episode, take, audio]);
  return take ? mouth : "X";
}
