import { Compass, Keyboard, KeyRound, LogOut, MicVocal, ShieldCheck, SunMoon, UserRound } from "lucide-preact";
import { at, signOut } from "../api/http";
import { connect } from "../claude/doors";
import { names } from "../claude/names";
import { orgs, user } from "../state/account";
import { ANY_SHOW, front } from "../state/workspace";
import { t } from "../text";
import { Avatar } from "../ui/Avatar";
import { Menu, type MenuItem } from "../ui/Menu";
import { toastFailure } from "../ui/Toasts";
import { startTour } from "../welcome/Tour";
import { useCommands } from "./commands";
import { addressOf, go } from "./route";
import { showShortcuts } from "./Shortcuts";
import { type Theme, theme } from "./theme";

const THEMES = Object.keys(t.account.themes) as Theme[];

export function AccountMenu() {
  const person = user.value;
  const items: (MenuItem | false | undefined)[] = [
    { icon: UserRound, label: t.account.settings, choose: () => go(addressOf(ANY_SHOW, "account")) },
    { icon: KeyRound, label: names.connect.claude, choose: () => connect("claude") },
    orgs.known.value?.hasStudios && {
      icon: MicVocal,
      label: t.sections.studios,
      choose: () => go(addressOf(ANY_SHOW, "studios")),
    },
    { icon: Keyboard, label: t.shortcuts.title, choose: showShortcuts },
    front.value.state === "open" && { icon: Compass, label: t.tour.take, choose: startTour },
    person?.owner && { icon: ShieldCheck, label: t.account.console, choose: () => open(at("/admin"), "_blank") },
    { icon: LogOut, label: t.account.signOut, choose: () => signOut().catch(toastFailure) },
  ];
  useCommands(
    () => [
      ...items.map(
        (item) => item && { ...item, keys: item.choose === showShortcuts ? "?" : undefined, run: item.choose },
      ),
      ...THEMES.filter((other) => other !== theme.value).map((other) => ({
        label: `${t.account.theme}: ${t.account.themes[other]}`,
        icon: SunMoon,
        run: () => {
          theme.value = other;
        },
      })),
    ],
    "anywhere",
  );
  if (!person) return null;
  const heading = (
    <>
      <strong class="one-line">{person.name}</strong>
      <span class="one-line soft">{person.email}</span>
    </>
  );
  return (
    <Menu
      label={t.sections.account}
      class="account-button"
      face={<Avatar person={person} />}
      heading={heading}
      items={items}
    />
  );
}
