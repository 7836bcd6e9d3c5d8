import "./renders.css";
import { Film, Play } from "lucide-preact";
import type { Render } from "../api/protocol";
import { addressOf } from "../app/route";
import { useShow } from "../state/show";
import { t } from "../text";
import { Picture } from "../ui/Picture";
import { Awaited, Empty } from "../ui/States";
import { DownloadVideo } from "./Player";
import { Progress } from "./Progress";
import { isActive, isPlayable, summaryOf } from "./render";

export function RenderList({ playing }: { playing?: Render }) {
  const show = useShow();
  const renders = show.renders.known.value;
  return (
    <section>
      <div class="section-head">
        <h2>{t.renders.heading}</h2>
      </div>
      <div class="card renders">
        {!renders ? (
          <Awaited remote={show.renders} words={t.renders} />
        ) : renders.length === 0 ? (
          <Empty icon={Film} title={t.renders.none} advice={t.renders.noneAdvice} />
        ) : (
          <ul>
            {renders.map((render) => (
              <Row key={render.render} render={render} isPlaying={render === playing} />
            ))}
          </ul>
        )}
      </div>
    </section>
  );
}

function Row({ render, isPlaying }: { render: Render; isPlaying: boolean }) {
  const show = useShow();
  return (
    <li class="render" aria-current={isPlaying || undefined}>
      <Picture subject={{ kind: "still", target: render.episode }} alt="" />
      <div class="render-words">
        <h3 class="one-line">{show.titleOf(render.episode)}</h3>
        <p class="soft">{summaryOf(render)}</p>
        {render.state === "failed" && <p class="danger">{t.renders.failed(render.message)}</p>}
        {render.state === "cancelled" && <p class="soft">{t.renders.cancelled}</p>}
        {render.state === "done" && !render.path && <p class="soft">{t.renders.expired}</p>}
      </div>
      {isActive(render) ? (
        <Progress render={render} />
      ) : isPlayable(render) ? (
        <div class="actions">
          <DownloadVideo render={render} compact />
          {!isPlaying && (
            <a class="button" href={addressOf(show, "watch", render.render)}>
              <Play />
              {t.renders.watch}
            </a>
          )}
        </div>
      ) : (
        <div class="actions">
          <a class="button" href={addressOf(show, "script", render.episode)}>
            {t.renders.openScript}
          </a>
        </div>
      )}
    </li>
  );
}
