import "./renders.css";
import { FileText, Film, Play, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Render } from "../api/protocol";
import { addressOf, go } from "../app/route";
import { useShow } from "../state/show";
import { t } from "../text";
import { FormDialog } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { Picture, stillOf } from "../ui/Picture";
import { Awaited, Empty } from "../ui/States";
import { DownloadVideo } from "./Player";
import { Progress } from "./Progress";
import { isActive, isPlayable, summaryOf } from "./render";

export function RenderList({ playing }: { playing?: Render }) {
  const show = useShow();
  const renders = show.renders.known.value;
  const advice = show.may("renders.start") ? t.renders.noneAdvice : t.renders.noneToWatch;
  return (
    <section>
      <div class="section-head">
        <h2>{t.renders.heading}</h2>
      </div>
      <div class="card renders">
        {!renders ? (
          <Awaited remote={show.renders} words={t.renders} />
        ) : renders.length === 0 ? (
          <Empty icon={Film} title={t.renders.none} advice={advice} />
        ) : (
          <ul>
            {renders.map((render) => (
              <RenderRow key={render.render} render={render} isPlaying={render === playing} />
            ))}
          </ul>
        )}
      </div>
    </section>
  );
}

interface RowProps {
  render: Render;
  isPlaying?: boolean;
  /** On its own episode's page, which needs no picture or title to say whose it is. */
  isBrief?: boolean;
}

export function RenderRow({ render, isPlaying, isBrief }: RowProps) {
  const show = useShow();
  const [isDeleting, setDeleting] = useState(false);
  const title = show.titleOf(render.episode);
  return (
    <li class="render" aria-current={isPlaying || undefined}>
      {!isBrief && <Picture subject={stillOf(render.episode)} alt="" />}
      {!(isBrief && isActive(render)) && (
        <div class="words">
          <strong class="one-line">{isBrief ? t.renders.latest : title}</strong>
          <p class="soft">{summaryOf(render)}</p>
          {render.state === "failed" && <p class="danger">{t.renders.failed(render.message)}</p>}
          {render.state === "cancelled" && <p class="soft">{t.renders.cancelled}</p>}
          {render.state === "done" && !render.path && <p class="soft">{t.renders.expired}</p>}
        </div>
      )}
      {isActive(render) ? (
        <Progress render={render} />
      ) : (
        <div class="actions">
          {isPlayable(render) && !isPlaying && (
            <a class="button" href={addressOf(show, "watch", render.render)}>
              <Play />
              {t.renders.watch}
            </a>
          )}
          {isPlayable(render) && <DownloadVideo render={render} compact />}
          <Menu
            label={t.common.moreFor(summaryOf(render))}
            items={[
              !isBrief && {
                icon: FileText,
                label: t.renders.openScript,
                choose: () => go(addressOf(show, "script", render.episode)),
              },
              show.may("renders.delete") && {
                icon: Trash2,
                label: t.common.delete,
                danger: true,
                choose: () => setDeleting(true),
              },
            ]}
          />
        </div>
      )}
      {isDeleting && (
        <FormDialog
          title={t.renders.deleteTitle}
          advice={t.renders.deleteAdvice}
          verb={t.common.delete}
          danger
          submit={() => show.connection.call("renders.delete", { render: render.render })}
          onClose={() => setDeleting(false)}
        />
      )}
    </li>
  );
}
