import { Clapperboard, Maximize2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Quality } from "../api/protocol";
import { Refusal } from "../api/refusal";
import { addressOf } from "../app/route";
import { DownloadVideo, Player } from "../renders/Player";
import { Progress } from "../renders/Progress";
import { isActive, isPlayable, summaryOf } from "../renders/render";
import { useShow } from "../state/show";
import { t } from "../text";
import { Choice } from "../ui/Choice";
import { Picture } from "../ui/Picture";
import { Spinner } from "../ui/States";
import type { Manuscript } from "./manuscript";

/** The episode's newest video or, until it has one, a still; and the way to make the next. */
export function Cartoon({ manuscript }: { manuscript: Manuscript }) {
  const show = useShow();
  const renders = show.renders.known.value?.filter(({ episode }) => episode === manuscript.episode) ?? [];
  const [newest, video, active] = [renders[0], renders.find(isPlayable), renders.filter(isActive)];
  return (
    <section class="cartoon" aria-label={t.script.views.cartoon}>
      <div class="monitor">
        <Picture subject={{ kind: "still", target: manuscript.episode }} alt={video ? "" : t.picture.still} />
        {video && <Player key={video.render} render={video} />}
      </div>
      {video && (
        <div class="video-facts">
          <p class="soft one-line">{summaryOf(video)}</p>
          <a class="button quiet" href={addressOf(show, "watch", video.render)} title={t.player.enlarge}>
            <Maximize2 />
          </a>
          <DownloadVideo render={video} />
        </div>
      )}
      {video?.message && <p class="note">{video.message}</p>}
      {(active.length > 0 || show.may("renders.start")) && (
        <div class="render-desk card">
          {active.map((render) => (
            <Progress key={render.render} render={render} />
          ))}
          <RenderForm manuscript={manuscript} hidden={active.length > 0} />
          {newest?.state === "failed" && (
            <p class="note danger" role="alert">
              {t.renders.failed(newest.message)}
            </p>
          )}
        </div>
      )}
    </section>
  );
}

/** It is hidden, not removed, during a render, and so keeps the chosen quality. */
function RenderForm({ manuscript, hidden }: { manuscript: Manuscript; hidden: boolean }) {
  const show = useShow();
  const [quality, setQuality] = useState<Quality>("preview");
  const [starting, setStarting] = useState(false);
  const [failure, setFailure] = useState<Refusal>();
  if (hidden) return null;

  const start = async (event: SubmitEvent) => {
    event.preventDefault();
    setStarting(true);
    setFailure(undefined);
    try {
      await manuscript.ensureSaved();
      await show.connection.call("renders.start", { episode: manuscript.episode, quality });
      await show.renders.refresh();
    } catch (error) {
      setFailure(Refusal.from(error));
    }
    setStarting(false);
  };

  return (
    <form class="render-form" onSubmit={start}>
      <Choice label={t.renders.quality} options={t.renders.qualities} value={quality} onChange={setQuality} />
      <button type="submit" class="button primary" disabled={starting}>
        {starting ? <Spinner /> : <Clapperboard />}
        {t.renders.start}
      </button>
      <p class="soft">{t.renders.qualityAdvice[quality]}</p>
      {failure && (
        <p class="note danger" role="alert">
          {failure.message}
        </p>
      )}
    </form>
  );
}
