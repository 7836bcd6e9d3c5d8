import { useId, useRef, useState } from "preact/hooks";
import { useShow } from "../state/show";
import { percent } from "../text/format";
import { Choice } from "../ui/Choice";
import { Slider, Switch, TextField } from "../ui/fields";
import { PlayIcon, useListening } from "../world/listening";
import type { Catalogue } from "../world/listing";
import type { Voice } from "./character";
import { words } from "./words";

const MAX_SAMPLE_CHARS = 160;

type Audition = ReturnType<typeof useAudition>;

/** Says `sample`, or what is typed in its place, in a voice that need not be saved. */
export function useAudition(sample: string) {
  const show = useShow();
  const listening = useListening();
  const [typed, setText] = useState<string>();
  const [isDraft, setDraft] = useState(false);
  const earlier = useRef<Promise<unknown>>(undefined);
  const latest = useRef<Voice>(undefined);

  // A natural voice takes seconds, so one that was passed over while another was being made is never asked for.
  const find = (voice: Voice) => () => {
    latest.current = voice;
    const ask = async () => {
      if (latest.current !== voice) return "";
      const { path, draft } = await show.connection.call("cast.audition", { voice, text: typed?.trim() || sample });
      setDraft(draft);
      return path;
    };
    const asked = Promise.resolve(earlier.current).then(ask, ask);
    earlier.current = asked;
    return asked;
  };
  return {
    text: typed ?? sample,
    setText,
    isDraft,
    state: listening.stateOf("voice"),
    play: (voice: Voice) => listening.play("voice", find(voice)),
    toggle: (voice: Voice) => listening.toggle("voice", find(voice)),
  };
}

interface Props {
  voices: Catalogue["voices"];
  voice: Voice;
  audition: Audition;
  onChange: (voice: Voice) => void;
}

export function VoiceControls({ voices, voice, audition, onChange }: Props) {
  const group = useId();
  const hear = (fields: Partial<Voice>) => {
    onChange({ ...voice, ...fields });
    audition.play({ ...voice, ...fields });
  };
  return (
    <>
      <TextField label={words.sample} maxLength={MAX_SAMPLE_CHARS} value={audition.text} onChange={audition.setText} />
      {(["female", "male"] as const).map((gender) => (
        <fieldset key={gender} class="chooser">
          <legend>{words.genders[gender]}</legend>
          <div class="cast-voices">
            {voices
              .filter((other) => other.gender === gender)
              .map(({ name }) => (
                <label key={name} class="sound card">
                  <input type="radio" name={group} checked={name === voice.name} onChange={() => hear({ name })} />
                  <span class="sound-key">
                    <PlayIcon state={name === voice.name ? audition.state : "quiet"} />
                  </span>
                  <strong class="one-line">{name}</strong>
                  <span class="soft one-line">{words.voices[name]}</span>
                </label>
              ))}
          </div>
        </fieldset>
      ))}
      <div class="cast-pairs">
        <Slider
          label={words.pitch}
          min={-6}
          max={6}
          step={0.5}
          value={voice.pitch}
          reading={words.semitones(voice.pitch)}
          onChange={(pitch) => onChange({ ...voice, pitch })}
          onCommit={(pitch) => hear({ pitch })}
        />
        <Slider
          label={words.pace}
          min={0.5}
          max={2}
          step={0.05}
          value={voice.pace}
          reading={percent(voice.pace + 0.001)}
          onChange={(pace) => onChange({ ...voice, pace })}
          onCommit={(pace) => hear({ pace })}
        />
        <Choice label={words.age} options={words.ages} value={voice.age} onChange={(age) => hear({ age })} />
        <Switch label={words.robot} value={voice.robot} onChange={(robot) => hear({ robot })} />
      </div>
    </>
  );
}
