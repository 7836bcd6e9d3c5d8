import "./show.css";
import { Clock, FilePlus2, FileUp, Film, Settings, UserRound } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { addressOf, useTitle } from "../app/route";
import { RenderList } from "../renders/RenderList";
import { useRemote } from "../state/remote";
import { useShow } from "../state/show";
import { t } from "../text";
import { duration } from "../text/format";
import { Picture } from "../ui/Picture";
import { Awaited, Empty } from "../ui/States";
import { AddEpisode } from "./AddEpisode";
import { EpisodeCard } from "./EpisodeCard";

export function ShowPage() {
  const show = useShow();
  const { title, logline } = show.hello.show;
  const { role } = show.hello.you;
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
            {episodes && episodes.length > 0 && (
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
            {role !== "owner" && (
              <span class="with-icon">
                <UserRound />
                {t.roles[role]}
              </span>
            )}
          </p>
          <a class="button" href={addressOf(show, "settings")}>
            <Settings />
            {t.sections.settings}
          </a>
        </div>
        <PosterPicture />
      </div>
      <section>
        <div class="section-head">
          <h2>{t.episodes.heading}</h2>
          <AddEpisode />
        </div>
        {!episodes ? (
          <Awaited remote={show.episodes} words={t.episodes} />
        ) : episodes.length === 0 ? (
          <div class="no-episodes">
            <Empty
              icon={FilePlus2}
              title={t.episodes.none}
              advice={show.may("screenplays.import") ? t.episodes.noneAdvice : t.episodes.noneToRead}
            />
          </div>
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

/** The cast in a row or, until there is one, an empty stage. */
function PosterPicture() {
  const show = useShow();
  const hasCast = useRemote(
    async () => (await show.connection.call("cast.list", {})).characters.length > 0,
    show.edition.value,
  );
  if (hasCast.known.value === false)
    return <Picture key="stage" subject={{ kind: "set", target: "theatre", small: true }} alt="" />;
  return <Picture subject={{ kind: "lineup" }} alt={t.picture.lineup(show.hello.show.title)} />;
}
