import { Download, Shuffle } from "lucide-preact";
import { fromBase64 } from "../api/bytes";
import { useCommands } from "../app/commands";
import { addressOf } from "../app/route";
import { CloudVoice } from "../claude/voices/CloudVoice";
import { useShow } from "../state/show";
import { download } from "../ui/download";
import { TextField } from "../ui/fields";
import { Awaited } from "../ui/States";
import { Tabs } from "../ui/Tabs";
import { toastFailure } from "../ui/Toasts";
import { Bench } from "../world/Bench";
import { type Draft, useDraft } from "../world/draft";
import { PlayIcon } from "../world/listening";
import { useCatalogue } from "../world/listing";
import { Sketch } from "../world/Sketch";
import {
  type Character,
  type Editable,
  editable,
  factsOf,
  keep,
  type Look,
  lookOf,
  MAX_DESCRIPTION_CHARS,
  MAX_NAME_CHARS,
  shuffled,
} from "./character";
import { LookControls } from "./LookControls";
import { useAudition, VoiceControls } from "./VoiceControls";
import { words } from "./words";

type Tab = keyof typeof words.tabs;

const MOODS = ["neutral", "laugh", "surprised", "sad", "angry", "sceptical"] as const;

interface Props {
  character: Character;
  /** As the address has them. */
  handle: string;
  tab?: string;
  refresh: () => Promise<void>;
}

export function Maker({ character, handle, tab: named = "", refresh }: Props) {
  const show = useShow();
  const remote = useCatalogue();
  const catalogue = remote.known.value;
  const draft = useDraft(`cast/${handle}`, editable(character));
  const { name, description, voice, cloudVoice } = draft.value;
  const look = lookOf(draft.value);
  const audition = useAudition(character.sample ?? words.hello(character.name));
  const tab = Object.hasOwn(words.tabs, named) ? (named as Tab) : "body";
  const mayEdit = show.may("documents.save");

  const save = async () => {
    const id = await keep(show, character, draft.value);
    await refresh();
    draft.clear();
    if (id !== handle) location.replace(addressOf(show, "cast", id, tab));
  };
  const shuffle = () =>
    shuffled(show, name, description).then(({ look, voice }) => draft.change({ ...look, voice }), toastFailure);
  const downloadSheet = async () => {
    const { png } = await show.connection.call("sketches.draw", { sketch: { of: "sheet", name, look }, width: 0 });
    download(new File([fromBase64(png)], `${name}.png`, { type: "image/png" }));
  };
  useCommands(() => [mayEdit && { label: words.shuffle, icon: Shuffle, keys: "S", run: shuffle }]);

  const preview = (
    <>
      <ModelSheet name={character.name} look={look} />
      <div class="cast-tools">
        {mayEdit && (
          <button type="button" class="button" title={words.shuffleHint} onClick={shuffle}>
            <Shuffle />
            {words.shuffle}
          </button>
        )}
        <button type="button" class="button" onClick={() => audition.toggle(voice)}>
          <PlayIcon state={audition.state} />
          {audition.state === "fetching" ? words.voicing : audition.state === "playing" ? words.stop : words.listen}
        </button>
        <p class="soft" role="status">
          {audition.isDraft && words.draftVoice}
        </p>
      </div>
      {!mayEdit && description && <p class="soft">{description}</p>}
    </>
  );

  return (
    <Bench
      section="cast"
      title={name.trim() || character.name}
      facts={factsOf(character)}
      stored={{ kind: "cast", id: character.id }}
      afterDeleting={words.afterDeleting}
      more={[{ icon: Download, label: words.downloadSheet, choose: () => downloadSheet().catch(toastFailure) }]}
      {...{ draft, save, preview }}
    >
      <Tabs
        label={words.choices}
        tabs={words.tabs}
        value={tab}
        onChange={(tab) => location.replace(addressOf(show, "cast", handle, tab))}
      >
        <div key={tab} class="stack">
          {!catalogue ? (
            <Awaited remote={remote} words={words} />
          ) : tab === "details" ? (
            <Details draft={draft} />
          ) : tab === "voice" ? (
            <>
              <CloudVoice
                chosen={cloudVoice}
                sample={audition.text}
                onChange={(cloudVoice) => draft.change({ cloudVoice })}
              />
              <VoiceControls
                voices={catalogue.voices}
                {...{ voice, audition }}
                onChange={(voice) => draft.change({ voice })}
              />
            </>
          ) : (
            <LookControls {...{ catalogue, tab, look }} change={draft.change} />
          )}
        </div>
      </Tabs>
    </Bench>
  );
}

function ModelSheet({ name, look }: { name: string; look: Look }) {
  return (
    <div class="cast-sheet card">
      <Sketch
        of={{ of: "character", look, crop: "figure", mood: "happy", doing: "waving" }}
        width={380}
        alt={words.sheetOf(name)}
        live
      />
      {MOODS.map((mood) => (
        <Sketch key={mood} of={{ of: "character", look, crop: "head", mood }} width={130} />
      ))}
    </div>
  );
}

function Details({ draft: { value, change } }: { draft: Draft<Editable> }) {
  return (
    <>
      <TextField
        label={words.name}
        hint={words.nameHint}
        maxLength={MAX_NAME_CHARS}
        value={value.name}
        onChange={(name) => change({ name })}
      />
      <TextField
        label={words.aliases}
        hint={words.aliasesHint}
        maxLength={400}
        value={value.aliases}
        onChange={(aliases) => change({ aliases })}
      />
      <TextField
        label={words.description}
        hint={words.descriptionHint}
        placeholder={words.descriptionExample}
        rows={3}
        maxLength={MAX_DESCRIPTION_CHARS}
        value={value.description}
        onChange={(description) => change({ description })}
      />
    </>
  );
}
