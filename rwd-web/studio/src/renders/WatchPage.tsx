import { useSignal } from "@preact/signals";
import { FileText, MonitorPlay } from "lucide-preact";
import { useRef } from "preact/hooks";
import { addressOf, go, Redirect, useTitle } from "../app/route";
import { Comments } from "../comments/Comments";
import { useThreads } from "../comments/threads";
import { words as commentWords } from "../comments/words";
import { useShow } from "../state/show";
import { t } from "../text";
import { Awaited, Empty } from "../ui/States";
import { DownloadVideo, Player } from "./Player";
import { RenderList } from "./RenderList";
import { isActive, isPlayable, type Playable, summaryOf } from "./render";

/** Plays the render that `what` names, or else the newest. */
export function WatchPage({ what }: { what?: string }) {
  const show = useShow();
  const renders = show.renders.known.value;
  const render = renders?.filter(isPlayable).find(({ render }) => !what || render === what);
  useTitle(render ? show.titleOf(render.episode) : t.sections.watch);

  if (!renders) return <Awaited remote={show.renders} words={t.renders} />;
  if (render && !what) return <Redirect to={addressOf(show, "watch", render.render)} />;
  const isComing = renders.some((render) => isActive(render) && (!what || render.render === what));
  const absence = isComing ? t.player.coming : what ? t.player.gone : t.player.nothing;
  return (
    <div class="page watch">
      {render ? (
        <Screening render={render} />
      ) : (
        <Empty icon={MonitorPlay} {...absence} isPage>
          {!isComing && (
            <a class="button primary" href={addressOf(show, "show")}>
              {t.player.chooseEpisode}
            </a>
          )}
        </Empty>
      )}
      {renders.length > 0 && <RenderList playing={render} />}
    </div>
  );
}

function Screening({ render }: { render: Playable }) {
  const show = useShow();
  const video = useRef<HTMLVideoElement>(null);
  const seconds = useSignal(0);
  const threads = useThreads(render.episode);
  const onTime = (now: number) => {
    seconds.value = now;
  };
  return (
    <div class="auditorium">
      <div class="screening">
        <Player render={render} video={video} onTime={onTime} />
        <div class="screening-words">
          <div>
            <h1>{show.titleOf(render.episode)}</h1>
            <p class="soft">{summaryOf(render)}</p>
          </div>
          <div class="actions">
            <a class="button" href={addressOf(show, "script", render.episode)}>
              <FileText />
              {t.renders.openScript}
            </a>
            <DownloadVideo render={render} />
          </div>
        </div>
        {render.message && <p class="note">{render.message}</p>}
      </div>
      <aside class="card" aria-label={commentWords.title}>
        <h2>{commentWords.title}</h2>
        <Comments
          episode={render.episode}
          threads={threads}
          seconds={seconds}
          onWrite={() => video.current?.pause()}
          onOpen={({ id, seconds }) => {
            if (seconds === undefined) go(addressOf(show, "script", render.episode, id));
            else if (video.current) video.current.currentTime = seconds;
          }}
        />
      </aside>
    </div>
  );
}
