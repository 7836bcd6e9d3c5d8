import type { Result } from "../api/protocol";
import type { Show } from "../state/show";
import { searchable } from "../text/format";
import { namesIn, store } from "../world/documents";
import { words } from "./words";

export type Character = Result<"cast.list">["characters"][number];
export type Look = Character["look"];
export type Voice = Character["voice"];

/** A character as it is edited: flat, so that a draft holds single choices. */
export type Editable = Look & Pick<Character, "name" | "description" | "voice" | "cloudVoice"> & { aliases: string };

export const MAX_NAME_CHARS = 60;
export const MAX_DESCRIPTION_CHARS = 400;

/** How addresses and drafts name them. */
export const handleOf = ({ id, name }: Character) => id ?? name;

export const isSameName = (a: string, b: string) => searchable(a.trim()) === searchable(b.trim());

export const isCalled =
  (wanted: string) =>
  ({ name, aliases }: Character) =>
    [name, ...aliases].some((other) => isSameName(other, wanted));

export function editable({ look, name, aliases, description, voice, cloudVoice }: Character): Editable {
  return { ...look, name, aliases: aliases.join(", "), description, voice, cloudVoice };
}

export function lookOf({ name, aliases, description, voice, cloudVoice, ...look }: Editable): Look {
  return look;
}

export function factsOf({ episodes, speeches }: Character): string {
  return episodes.length === 0 ? words.unused : words.facts(speeches, episodes.length);
}

/** Stores every choice, so that nothing of them is left to casting. Gives their id. */
export function keep(show: Show, character: Character, edited = editable(character)): Promise<string> {
  const [name, aliases] = [edited.name.trim() || character.name, namesIn(edited.aliases)];
  // Scripts go on calling them what they did.
  const isKnown = [name, ...aliases].some((other) => isSameName(other, character.name));
  if (!isKnown && character.episodes.length > 0) aliases.push(character.name);
  const { description, voice, cloudVoice } = edited;
  return store(
    show,
    "cast",
    { id: character.id, name },
    { name, aliases, description, look: lookOf(edited), voice, cloudVoice },
  );
}

export function shuffled(show: Show, name: string, description: string) {
  return show.connection.call("cast.shuffle", { name, description, seed: Math.floor(Math.random() * 2 ** 32) });
}
