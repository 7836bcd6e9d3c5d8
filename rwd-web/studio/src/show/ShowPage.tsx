import "./show.css";
import { Clock, FilePlus2, FileUp, Film, PencilLine, TriangleAlert } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Episode } from "../api/protocol";
import { addressOf, useTitle } from "../app/route";
import { RenderList } from "../renders/RenderList";
import { DraftSlot } from "../state/drafts";
import { useShow } from "../state/show";
import { t } from "../text";
import { duration } from "../text/format";
import { Picture } from "../ui/Picture";
import { Awaited, Empty } from "../ui/States";
import { AddEpisode } from "./AddEpisode";

export function ShowPage() {
  const show = useShow();
  const { title, logline } = show.hello.show;
  const episodes = show.episodes.known.value;
  useTitle(title);
  // Listing means directing every script, so only this page keeps the list fresh.
  useEffect(() => show.edition.subscribe(show.episodes.refresh), [show]);
  const seconds = episodes?.reduce((sum, episode) => sum + episode.seconds, 0) ?? 0;
  return (
    <div class="page">
      <div class="poster card">
        <div class="poster-words">
          <h1>{title}</h1>
          {logline && <p class="logline">{logline}</p>}
          <p class="facts soft">
            {episodes && (
              <>
                <span class="with-icon">
                  <Film />
                  {t.episodes.count(episodes.length)}
                </span>
                <span class="with-icon">
                  <Clock />
                  {duration(seconds)}
                </span>
              </>
            )}
          </p>
        </div>
        <Picture subject={{ kind: "lineup" }} alt={t.picture.lineup(title)} />
      </div>
      <section>
        <div class="section-head">
          <h2>{t.episodes.heading}</h2>
          <AddEpisode />
        </div>
        {!episodes ? (
          <Awaited remote={show.episodes} words={t.episodes} />
        ) : episodes.length === 0 ? (
          <Empty icon={FilePlus2} title={t.episodes.none} advice={t.episodes.noneAdvice} />
        ) : (
          <ul class="episodes">
            {episodes.map((episode) => (
              <EpisodeCard key={episode.id} episode={episode} />
            ))}
            {show.may("screenplays.import") && (
              <li class="drop-hint">
                <Empty icon={FileUp} title={t.importing.hint} advice={t.importing.formats} />
              </li>
            )}
          </ul>
        )}
      </section>
      <RenderList />
    </div>
  );
}

function EpisodeCard({ episode: { id, title, seconds, problems } }: { episode: Episode }) {
  const show = useShow();
  return (
    <li>
      <a class="episode card" href={addressOf(show, "script", id)}>
        <Picture subject={{ kind: "still", target: id }} alt="" />
        <h3 class="one-line">{title}</h3>
        <p class="facts soft">
          <span class="with-icon">
            <Clock />
            {duration(seconds)}
          </span>
          {problems > 0 && (
            <span class="with-icon warning">
              <TriangleAlert />
              {t.problems.count(problems)}
            </span>
          )}
          {new DraftSlot(show, id).isFilled && (
            <span class="with-icon">
              <PencilLine />
              {t.episodes.draft}
            </span>
          )}
        </p>
      </a>
    </li>
  );
}
