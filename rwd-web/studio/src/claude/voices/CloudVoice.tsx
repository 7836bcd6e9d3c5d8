import "./voices.css";
import { X } from "lucide-preact";
import type { Character } from "../../cast/character";
import { useRemote } from "../../state/remote";
import { useShow } from "../../state/show";
import { Select } from "../../ui/fields";
import { IconButton } from "../../ui/IconButton";
import { Spinner } from "../../ui/States";
import { PlayIcon, useListening } from "../../world/listening";
import { connect, mayUseClaude } from "../doors";
import { Failure } from "../Failure";
import { useKey } from "../keys/keys";
import { names } from "../names";
import { words } from "./words";

type Chosen = Character["cloudVoice"];

interface Props {
  chosen: Chosen;
  /** What an audition says. */
  sample: string;
  onChange: (voice: Chosen) => void;
}

/** A character's ElevenLabs voice, in the maker. */
export function CloudVoice(props: Props) {
  const show = useShow();
  if (!mayUseClaude(show)) return null;
  return show.may("voices.list") ? <Chooser {...props} /> : <Offer {...props} />;
}

function Offer({ chosen, onChange }: Props) {
  const isAvailable = useKey("voices").known.value?.available ?? true;
  if (!isAvailable && !chosen) return null;
  return (
    <div class="cloud-voice cloud-offer">
      <p class="soft">{chosen ? words.noKey(chosen.name) : words.offer}</p>
      {isAvailable && (
        <button type="button" class="button" onClick={() => connect("voices")}>
          {names.connect.voices}
        </button>
      )}
      {chosen && <IconButton icon={X} label={words.clear} onClick={() => onChange(null)} />}
    </div>
  );
}

function Chooser({ chosen, sample, onChange }: Props) {
  const { connection } = useShow();
  const listening = useListening();
  // A new key comes with a new hello.
  const remote = useRemote(async () => (await connection.call("voices.list", {})).voices, connection.hello.value);
  const [voices, failure] = [remote.known.value, remote.failure.value];

  const listed = (voices ?? []).map(({ id, name, description }) => [
    id,
    description ? `${name} · ${description}` : name,
  ]);
  const isListed = !chosen || voices?.some(({ id }) => id === chosen.id);
  const unlisted = isListed ? [] : [[chosen.id, voices ? words.missing(chosen.name) : chosen.name]];
  const choose = (id: string) => {
    const voice = voices?.find((voice) => voice.id === id);
    listening.stop();
    onChange(voice ? { id, name: voice.name } : null);
  };
  // Choosing plays nothing by itself, since an audition costs credits.
  const listen = (voice: string) =>
    listening.toggle(voice, async () => (await connection.call("voices.audition", { voice, text: sample })).path);

  return (
    <div class="cloud-voice">
      <div class="cloud-choice">
        <Select
          label={words.heading}
          options={Object.fromEntries([["", words.none], ...unlisted, ...listed])}
          value={chosen?.id ?? ""}
          onChange={choose}
        />
        {chosen && (
          <>
            <button
              type="button"
              class="button"
              aria-label={words.listen(chosen.name)}
              title={words.listen(chosen.name)}
              onClick={() => listen(chosen.id)}
            >
              <PlayIcon state={listening.stateOf(chosen.id)} />
            </button>
            <IconButton icon={X} label={words.clear} onClick={() => choose("")} />
          </>
        )}
      </div>
      <Failure failure={failure} vendor="voices" retry={remote.refresh} />
      {!failure && (
        <p class="soft with-icon claude-small">
          {!voices && <Spinner />}
          {!voices ? words.loading : voices.length === 0 ? words.noVoices : words.hint}
        </p>
      )}
    </div>
  );
}
