import { Download } from "lucide-preact";
import type { Ref } from "preact";
import { useState } from "preact/hooks";
import { fileUrl } from "../api/http";
import { useShow } from "../state/show";
import { t } from "../text";
import { stillOf } from "../ui/Picture";
import { Failed } from "../ui/States";
import type { Playable } from "./render";

interface Props {
  render: Playable;
  video: Ref<HTMLVideoElement>;
  onTime: (seconds: number) => void;
}

/** Give it the render's id as its key: a video does not reload its captions. */
export function Player({ render, video, onTime }: Props) {
  const show = useShow();
  const [broken, setBroken] = useState(false);
  const poster = show.picture(stillOf(render.episode)).known.value;
  if (broken) {
    return (
      <div class="picture">
        <Failed title={t.player.broken} why={t.player.brokenAdvice} retry={() => setBroken(false)} />
      </div>
    );
  }
  return (
    // biome-ignore lint/a11y/useMediaCaption: the track is there whenever the render has captions.
    <video
      src={fileUrl(render.path)}
      poster={poster && fileUrl(poster)}
      aria-label={show.titleOf(render.episode)}
      controls
      playsInline
      autoPlay
      ref={video}
      onTimeUpdate={({ currentTarget }) => onTime(currentTarget.currentTime)}
      preload="metadata"
      onError={() => setBroken(true)}
    >
      {render.captions && <track kind="captions" label={t.player.captions} src={fileUrl(render.captions)} default />}
    </video>
  );
}

export function DownloadVideo({ render, compact }: { render: Playable; compact?: boolean }) {
  const name = `${render.episode}${render.quality === "preview" ? "-preview" : ""}.mp4`;
  return (
    <a class={compact ? "button quiet" : "button"} href={fileUrl(render.path, name)} download title={t.player.download}>
      <Download />
      {!compact && t.player.download}
    </a>
  );
}
