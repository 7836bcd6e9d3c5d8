import "@fontsource/courier-prime/400.css";
import "@fontsource/courier-prime/700.css";
import "./editor/editor.css";
import "./script.css";
import { useComputed } from "@preact/signals";
import { CircleAlert, FilePlus2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { addressOf, type PageProps, Redirect } from "../app/route";
import { AddEpisode } from "../show/AddEpisode";
import { type Show, useShow } from "../state/show";
import { recall, remember } from "../state/stored";
import { t } from "../text";
import { Awaited, Empty, Loading } from "../ui/States";
import { Manuscript } from "./manuscript";
import { Writing } from "./Writing";
import { words } from "./words";

const lastKey = (show: Show) => `episode/${show.userId}/${show.id}`;

/** Opens the episode that `what` names; or else the one that was open last, or the first. */
export function ScriptPage({ what, detail }: PageProps) {
  const show = useShow();
  // The palette and the menu of episodes name them as they are called now.
  useEffect(() => void show.episodes.refresh(), [show]);
  const episodeOfFile = what?.match(/^episodes\/([^/]+)\//)?.[1];
  if (episodeOfFile) return <Redirect to={addressOf(show, "script", episodeOfFile)} />;
  if (what) return <Opening manuscript={Manuscript.of(show, what)} detail={detail} />;
  const episodes = show.episodes.known.value;
  if (!episodes) return <Awaited remote={show.episodes} words={t.episodes} />;
  const episode = episodes.find(({ id }) => id === recall(lastKey(show))) ?? episodes[0];
  if (episode) return <Redirect to={addressOf(show, "script", episode.id)} />;
  const advice = show.may("screenplays.import") ? t.episodes.noneAdvice : t.episodes.noneToRead;
  return (
    <Empty icon={FilePlus2} title={t.episodes.none} advice={advice} isPage>
      <AddEpisode />
    </Empty>
  );
}

function Opening({ manuscript, detail }: { manuscript: Manuscript; detail?: string }) {
  const show = useShow();
  useEffect(() => remember(lastKey(show), manuscript.episode), [show, manuscript]);
  // Computed, so that typing redraws nothing here.
  if (useComputed(() => manuscript.text.value !== undefined).value)
    return <Writing manuscript={manuscript} detail={detail} />;
  const failure = manuscript.failure.value;
  if (!failure) return <Loading what={words.loading} />;
  return (
    <Empty icon={CircleAlert} title={words.notOpened} advice={failure.message} isPage>
      <div class="actions">
        <button type="button" class="button" onClick={manuscript.sync}>
          {t.common.retry}
        </button>
        <a class="button primary" href={addressOf(show, "show")}>
          {t.common.backToShow}
        </a>
      </div>
    </Empty>
  );
}
