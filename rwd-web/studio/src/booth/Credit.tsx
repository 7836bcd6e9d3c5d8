import { MicVocal } from "lucide-preact";
import { addressOf } from "../app/route";
import { wantedParts } from "../booking/desk";
import { orgs } from "../state/account";
import { ANY_SHOW } from "../state/workspace";
import { day } from "../text/format";
import { Select } from "../ui/fields";
import type { Booth, Line, Session } from "./session";
import { words } from "./words";

/** Whose voice a new take is, where a studio is booked for the part. Otherwise, the way to book one. */
export function Credit({ session, booth, line }: { session: Session; booth: Booth; line: Line }) {
  const booked = booth.sessions.filter(({ cast }) => Object.hasOwn(cast, line.character));
  if (booked.length === 0) {
    if (!orgs.known.value?.hasStudios) return null;
    const noteWish = () => {
      wantedParts.value = { show: session.show.id, parts: { episode: session.episode, characters: [line.character] } };
    };
    return (
      <a class="button" href={addressOf(ANY_SHOW, "studios")} onClick={noteWish}>
        <MicVocal />
        {words.bookStudio}
      </a>
    );
  }
  const options = booked.map(({ id, cast, studio, start }) => [
    id,
    `${cast[line.character]?.name} · ${studio}, ${day(start)}`,
  ]);
  return (
    <Select
      label={words.credit}
      options={{ "": words.creditMe, ...Object.fromEntries(options) }}
      value={session.creditFor(line)?.id ?? ""}
      onChange={(id: string) => {
        session.chosen.value = id;
      }}
    />
  );
}
