import { Command, FileText, Settings, UserPlus, UsersRound } from "lucide-preact";
import { useState } from "preact/hooks";
import { ChatButton } from "../claude/doors";
import { Bell } from "../notifications/Bell";
import { Switcher } from "../shows/Switcher";
import type { Show } from "../state/show";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { onDemand } from "../ui/onDemand";
import { AccountMenu } from "./AccountMenu";
import { Company } from "./Company";
import { useCommands } from "./commands";
import { openPalette, PALETTE_KEYS } from "./Palette";
import { PAGES } from "./pages";
import { addressOf, go, route, type Section } from "./route";

const People = onDemand(async () => (await import("../sharing/People")).People);

export function TopBar({ show }: { show?: Show }) {
  return (
    <header class="top-bar">
      <Switcher show={show} />
      {show && <Sections show={show} />}
      <div class="top-tools">
        {show && <Company show={show} />}
        {show && <Share key={show.id} show={show} />}
        {show && <ChatButton />}
        <span class="wide-only">
          <IconButton icon={Command} label={t.palette.label} keys={PALETTE_KEYS} onClick={openPalette} />
        </span>
        <Bell />
        <AccountMenu />
      </div>
    </header>
  );
}

function Sections({ show }: { show: Show }) {
  const current = route.value.section;
  const tabs = PAGES.flatMap(({ section, icon }) => (icon ? [{ section, icon }] : []));
  const goTo = (section: Section, what?: string) => () => go(addressOf(show, section, what));
  useCommands(
    () => [
      ...tabs.map(({ section, icon }, at) => ({
        label: t.sections[section],
        icon,
        keys: `Alt+${at + 1}`,
        run: goTo(section),
      })),
      { label: t.sections.settings, icon: Settings, run: goTo("settings") },
      ...(show.episodes.known.value ?? []).map(({ id, title }) => ({
        label: title,
        hint: t.episodes.one,
        icon: FileText,
        run: goTo("script", id),
      })),
    ],
    "places",
  );
  return (
    <nav aria-label={t.sections.label}>
      {tabs.map(({ section, icon: Icon }) => (
        <a key={section} href={addressOf(show, section)} aria-current={section === current ? "page" : undefined}>
          <Icon />
          {t.sections[section]}
        </a>
      ))}
    </nav>
  );
}

function Share({ show }: { show: Show }) {
  const [open, setOpen] = useState(false);
  const [label, Icon] = show.hello.you.role === "owner" ? [t.share.share, UserPlus] : [t.share.people, UsersRound];
  useCommands(() => [{ label, icon: Icon, run: () => setOpen(true) }], "anywhere");
  return (
    <>
      <button type="button" class="button share-button" aria-label={label} onClick={() => setOpen(true)}>
        <Icon />
        <span class="wide-only">{label}</span>
      </button>
      {open && (
        <Dialog title={t.share.title(show.hello.show.title)} size="medium" onClose={() => setOpen(false)}>
          <People />
        </Dialog>
      )}
    </>
  );
}
