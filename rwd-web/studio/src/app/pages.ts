import { Armchair, Clapperboard, FileText, type LucideIcon, Shapes, Users } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { ShowPage } from "../show/ShowPage";
import { onDemand } from "../ui/onDemand";
import type { PageProps, Section } from "./route";

interface Row {
  section: Section;
  /** A page with an icon has a tab, in this order. */
  icon?: LucideIcon;
  Page: FunctionComponent<PageProps>;
}

export const PAGES: Row[] = [
  { section: "show", icon: Clapperboard, Page: ShowPage },
  { section: "script", icon: FileText, Page: onDemand(async () => (await import("../script/ScriptPage")).ScriptPage) },
  { section: "cast", icon: Users, Page: onDemand(async () => (await import("../cast/CastPage")).CastPage) },
  { section: "sets", icon: Armchair, Page: onDemand(async () => (await import("../sets/SetsPage")).SetsPage) },
  { section: "world", icon: Shapes, Page: onDemand(async () => (await import("../world/WorldPage")).WorldPage) },
  { section: "booth", Page: onDemand(async () => (await import("../booth/BoothPage")).BoothPage) },
  { section: "watch", Page: onDemand(async () => (await import("../renders/WatchPage")).WatchPage) },
  { section: "settings", Page: onDemand(async () => (await import("../settings/SettingsPage")).SettingsPage) },
];
