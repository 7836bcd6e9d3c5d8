import { Clock, PencilLine, Play, TextCursorInput, Trash2, TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Episode, MAX_TITLE_CHARS } from "../api/protocol";
import { addressOf, go } from "../app/route";
import { isPlayable } from "../renders/render";
import { DraftSlot } from "../state/drafts";
import { useShow } from "../state/show";
import { t } from "../text";
import { duration } from "../text/format";
import { Avatar } from "../ui/Avatar";
import { FormDialog } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { Picture, stillOf } from "../ui/Picture";
import { Prompt } from "../ui/Prompt";

export function EpisodeCard({ episode: { id, title, seconds, problems } }: { episode: Episode }) {
  const show = useShow();
  const [asking, setAsking] = useState<"rename" | "delete">();
  const video = show.renders.known.value?.filter(isPlayable).find(({ episode }) => episode === id);
  const here = show.company.value.filter(({ places }) => places.some(({ target }) => target === id));
  const onClose = () => setAsking(undefined);
  return (
    <li class="episode card">
      <Picture subject={stillOf(id)} alt="" />
      <div class="episode-company">
        {here.map((person) => (
          <Avatar key={person.id} person={person} small />
        ))}
      </div>
      <div class="episode-foot">
        <div class="words">
          <h3>
            <a class="one-line" href={addressOf(show, "script", id)}>
              {title}
            </a>
          </h3>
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
        </div>
        <Menu
          label={t.common.moreFor(title)}
          items={[
            video && {
              icon: Play,
              label: t.renders.watchLatest,
              choose: () => go(addressOf(show, "watch", video.render)),
            },
            show.may("episodes.rename") && {
              icon: TextCursorInput,
              label: t.episodes.rename,
              choose: () => setAsking("rename"),
            },
            show.may("episodes.delete") && {
              icon: Trash2,
              label: t.common.delete,
              danger: true,
              choose: () => setAsking("delete"),
            },
          ]}
        />
      </div>
      {asking === "rename" && (
        <Prompt
          title={t.episodes.rename}
          label={t.episodes.titleField}
          start={title}
          maxLength={MAX_TITLE_CHARS}
          verb={t.common.save}
          submit={(title) => show.connection.call("episodes.rename", { episode: id, title })}
          onClose={onClose}
        />
      )}
      {asking === "delete" && (
        <FormDialog
          title={t.episodes.deleteTitle(title)}
          advice={t.episodes.deleteAdvice}
          verb={t.common.delete}
          danger
          submit={() => show.connection.call("episodes.delete", { episode: id })}
          onClose={onClose}
        />
      )}
    </li>
  );
}
