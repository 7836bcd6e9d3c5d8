import type { Present } from "../api/protocol";
import type { Show } from "../state/show";
import { t } from "../text";
import { Avatar } from "../ui/Avatar";
import { Popover } from "../ui/Popover";
import { PAGES } from "./pages";
import { addressOf } from "./route";

const MOST_FACES = 3;

/** Who else is in the show, and a way to join each of them. */
export function Company({ show }: { show: Show }) {
  const people = show.company.value;
  if (people.length === 0) return null;
  const faces = people.slice(0, MOST_FACES).map((person) => <Avatar key={person.id} person={person} small />);
  const more = people.length > MOST_FACES && <span class="soft">+{people.length - MOST_FACES}</span>;
  return (
    <Popover label={t.company.here(people.map(({ name }) => name))} class="button quiet company" face={[faces, more]}>
      {(close) => (
        <div class="menu">
          {people.map((person) => {
            const { address, words } = whereabouts(show, person);
            return (
              <a key={person.id} class="row" href={address} onClick={close}>
                <Avatar person={person} />
                <span class="words">
                  <span class="one-line">{person.name}</span>
                  <small class="soft one-line">{words}</small>
                </span>
              </a>
            );
          })}
        </div>
      )}
    </Popover>
  );
}

function whereabouts(show: Show, { places, role }: Present) {
  const place = places.at(-1);
  const section = PAGES.find((row) => row.section === place?.section)?.section ?? "show";
  const where = section === "script" && place?.target ? show.titleOf(place.target) : t.sections[section];
  return { address: addressOf(show, section, place?.target), words: `${t.roles[role]} · ${where}` };
}
