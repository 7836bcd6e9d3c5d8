import "./shows.css";
import { Check, ChevronsUpDown, Clapperboard, Plus, Settings } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import logo from "../../../pages/logo.svg";
import type { ListedShow } from "../api/protocol";
import { useCommands } from "../app/commands";
import { addressOf, go } from "../app/route";
import { shows } from "../state/account";
import type { Show } from "../state/show";
import { lastPlaceIn } from "../state/workspace";
import { t } from "../text";
import { searchable } from "../text/format";
import { TextField } from "../ui/fields";
import { arrowThrough } from "../ui/Menu";
import { Popover } from "../ui/Popover";
import { Awaited } from "../ui/States";
import { askForNewShow } from "./NewShow";

/** With more shows than this, the list can be searched. */
const EASY_TO_SCAN = 7;

export function Switcher({ show }: { show?: Show }) {
  const title = show?.hello.show.title ?? "Reelwright";
  useCommands(
    () => [
      {
        label: t.shows.switch,
        icon: ChevronsUpDown,
        keys: "Mod+O",
        otherKeys: "Mod+Shift+O",
        run: () => document.querySelector<HTMLElement>(".brand")?.click(),
      },
      { label: t.shows.make, icon: Plus, run: askForNewShow },
      ...(shows.known.value ?? []).map(
        ({ id, title }) =>
          id !== show?.id && {
            label: title,
            hint: t.sections.show,
            icon: Clapperboard,
            run: () => go(lastPlaceIn(id)),
          },
      ),
    ],
    "anywhere",
  );
  const face = (
    <>
      <img src={logo} alt="" width={24} height={24} />
      <span class="one-line">{title}</span>
      <ChevronsUpDown class="soft" />
    </>
  );
  return (
    <Popover label={`${title}: ${t.shows.switch}`} class="button quiet brand" face={face}>
      {(close) => <ShowList open={show} close={close} />}
    </Popover>
  );
}

const groupOf = ({ archived, role }: ListedShow) => (archived ? "archived" : role === "owner" ? "own" : "shared");

function ShowList({ open, close }: { open?: Show; close: () => void }) {
  const [query, setQuery] = useState("");
  useEffect(() => void shows.refresh(), []);
  const all = shows.known.value;
  const found = all?.filter(({ title }) => searchable(title).includes(searchable(query.trim()))) ?? [];
  const make = () => {
    close();
    askForNewShow();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the arrows move among the links inside.
    <div class="menu show-list" onKeyDown={arrowThrough}>
      {all && all.length > EASY_TO_SCAN && (
        <TextField label={t.shows.find} placeholder={t.shows.find} bare value={query} onChange={setQuery} />
      )}
      {!all && <Awaited remote={shows} words={t.shows} />}
      {(["own", "shared", "archived"] as const).map((group) => {
        const members = found.filter((show) => groupOf(show) === group);
        return (
          members.length > 0 && (
            <div key={group}>
              <h2>{t.shows.groups[group]}</h2>
              {members.map(({ id, title, owner, role }) => (
                <a key={id} class="row" href={lastPlaceIn(id)} onClick={close}>
                  <span class="words">
                    <span class="one-line">{title}</span>
                    {role !== "owner" && <small class="soft one-line">{`${owner.name} · ${t.roles[role]}`}</small>}
                  </span>
                  {id === open?.id && <Check aria-label={t.shows.isOpen} />}
                </a>
              ))}
            </div>
          )
        );
      })}
      <div class="show-list-foot">
        {open && (
          <a class="row" href={addressOf(open, "settings")} onClick={close}>
            <Settings class="soft" />
            {t.sections.settings}
          </a>
        )}
        <button type="button" class="row" onClick={make}>
          <Plus class="soft" />
          {t.shows.make}
        </button>
      </div>
    </div>
  );
}
