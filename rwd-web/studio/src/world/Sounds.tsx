import "@fontsource/courier-prime/400.css";
import { useShow } from "../state/show";
import { Shelf } from "./Gallery";
import { PlayIcon, useListening } from "./listening";
import type { Catalogue } from "./listing";
import { words } from "./words";

export function Sounds({ catalogue: { effects, rooms } }: { catalogue: Catalogue }) {
  const show = useShow();
  const listening = useListening();

  const sound = (target: string, [name, when]: [string, string], isScript = false) => {
    const state = listening.stateOf(target);
    const find = async () => (await show.connection.call("previews.get", { kind: "sound", target })).path;
    return (
      <li key={target}>
        <button
          type="button"
          class="sound card"
          aria-pressed={state !== "quiet"}
          onClick={() => listening.toggle(target, find)}
        >
          <span class="sound-key">
            <PlayIcon state={state} />
          </span>
          <strong class="one-line">{name}</strong>
          <span class={isScript ? "soft sound-script" : "soft"}>{when}</span>
        </button>
      </li>
    );
  };

  return (
    <>
      <Shelf {...words.effects}>
        <ul class="sounds">
          {/* An effect that no script can call for has no words here. */}
          {effects.map((effect) => {
            const about = words.effect[effect];
            return about && sound(`sfx.${effect}`, about, true);
          })}
        </ul>
      </Shelf>
      <Shelf {...words.rooms}>
        <ul class="sounds">{rooms.map((room) => sound(`room.${room}`, words.room[room]))}</ul>
      </Shelf>
    </>
  );
}
