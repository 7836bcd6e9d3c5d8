import { useState } from "preact/hooks";
import { desk } from "../api/http";
import type { Directory } from "../api/messages";
import { go } from "../app/route";
import { user } from "../state/account";
import { useRemote } from "../state/remote";
import type { Show } from "../state/show";
import { front } from "../state/workspace";
import { FormDialog } from "../ui/Dialog";
import { Select, Switch, TextField } from "../ui/fields";
import { toast } from "../ui/Toasts";
import { deskAddress, type Parts, wantedParts } from "./desk";
import { when } from "./format";
import { named } from "./parts";
import { words } from "./words";

export interface Picked {
  date: string;
  start: string;
  end: string;
  /** Only a member has one. */
  roomId?: string;
}

interface Props {
  studio: Directory.Listing;
  picked: Picked;
  verb: string;
  artists: Directory.OwnArtist[];
  onClose: () => void;
}

export function NewBooking({ studio, picked: { roomId, ...time }, verb, artists, onClose }: Props) {
  const [typed, setTyped] = useState({
    name: user.value?.name ?? "",
    email: user.value?.email ?? "",
    phone: "",
    title: "",
    notes: "",
  });
  const [artistId, setArtist] = useState("");
  const show = front.value.state === "open" && front.value.show.may("takes.upload") ? front.value.show : undefined;
  const fromBooth = wantedParts.value?.show === show?.id ? wantedParts.value?.parts : undefined;
  const [parts, setParts] = useState<Parts>(fromBooth ?? { episode: "", characters: [] });
  const field = (name: keyof typeof typed) => ({
    label: words[name],
    value: typed[name],
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });
  const submit = async () => {
    const wanted = { studioId: studio.id, ...time, ...typed, ...(parts.episode && { show: show?.id, ...parts }) };
    const { status } = await (roomId
      ? desk("create_booking", { ...wanted, roomId, artistId: artistId || undefined })
      : desk("request_booking", wanted));
    wantedParts.value = undefined;
    toast({ text: words.sent[status] ?? words.statuses[status] });
    go(deskAddress("mine"));
  };
  return (
    <FormDialog
      title={verb}
      advice={`${studio.name} · ${when(time)}`}
      size="medium"
      verb={words.send}
      ready={!parts.episode || parts.characters.length > 0}
      {...{ submit, onClose }}
    >
      <div class="desk-questions">
        <div class="short">
          <TextField {...field("title")} />
        </div>
        <div class="short">
          <TextField {...field("name")} />
        </div>
        <div class="short">
          <TextField {...field("email")} type="email" />
        </div>
        <div class="short">
          <TextField {...field("phone")} type="tel" />
        </div>
      </div>
      {artists.length > 0 && (
        <Select
          label={words.facts.artist}
          options={{ "": words.noEpisode, ...named(artists) }}
          value={artistId}
          onChange={setArtist}
        />
      )}
      {show && <ChooseParts show={show} parts={parts} onChange={setParts} />}
      <TextField {...field("notes")} rows={2} />
    </FormDialog>
  );
}

function ChooseParts({
  show,
  parts: { episode, characters },
  onChange,
}: {
  show: Show;
  parts: Parts;
  onChange: (parts: Parts) => void;
}) {
  const booth = useRemote(
    async () => (episode ? (await show.connection.call("takes.list", { episode })).lines : []),
    episode,
  );
  const episodes = Object.fromEntries((show.episodes.known.value ?? []).map(({ id, title }) => [id, title]));
  const toggle = (name: string) => (on: boolean) =>
    onChange({ episode, characters: on ? [...characters, name] : characters.filter((other) => other !== name) });
  return (
    <>
      <Select
        label={words.episode}
        hint={episode ? words.episodeHint : undefined}
        options={{ "": words.noEpisode, ...episodes }}
        value={episode}
        onChange={(episode) => onChange({ episode, characters: [] })}
      />
      {episode && (
        <div class="desk-parts">
          {[...new Set(booth.known.value?.map(({ character }) => character))].map((name) => (
            <Switch key={name} label={name} value={characters.includes(name)} onChange={toggle(name)} />
          ))}
        </div>
      )}
    </>
  );
}
