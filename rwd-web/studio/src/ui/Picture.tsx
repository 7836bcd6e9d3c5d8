import { ImageOff } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { fileUrl } from "../api/http";
import type { Subject } from "../api/protocol";
import { useShow } from "../state/show";
import { t } from "../text";
import { Spinner } from "./States";

export const stillOf = (episode: string): Subject => ({ kind: "still", target: episode, small: true });

/** A picture that the engine draws. It follows the scripts, and is asked for only once it is in view. */
export function Picture({ subject, alt }: { subject: Subject; alt: string }) {
  const show = useShow();
  const picture = show.picture(subject);
  const frame = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const watcher = new IntersectionObserver((sightings) => {
      if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      void picture.refresh();
    });
    const stop = show.edition.subscribe(() => frame.current && watcher.observe(frame.current));
    return () => {
      stop();
      watcher.disconnect();
    };
  }, [show, picture]);

  const [path, failure] = [picture.known.value, picture.failure.value];
  const isBlank = failure?.code === "bad_script";
  return (
    <div ref={frame} class="picture">
      {path && !isBlank ? (
        <img src={fileUrl(path)} alt={alt} />
      ) : failure ? (
        <div class="state">
          <ImageOff />
          <p>{isBlank ? t.picture.blank : failure.message}</p>
        </div>
      ) : (
        <Spinner />
      )}
    </div>
  );
}
