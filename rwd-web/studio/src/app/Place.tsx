import { Compass } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { WatchPage } from "../renders/WatchPage";
import { ShowPage } from "../show/ShowPage";
import { useShow } from "../state/show";
import { t } from "../text";
import { onDemand } from "../ui/onDemand";
import { Empty } from "../ui/States";
import { addressOf, Redirect, route, type Section } from "./route";

const PAGES: Record<Section, FunctionComponent<{ what?: string }>> = {
  show: ShowPage,
  script: onDemand(async () => (await import("../script/ScriptPage")).ScriptPage),
  watch: WatchPage,
};

const isSection = (name: string): name is Section => Object.hasOwn(PAGES, name);

/** The page that the address names. */
export function Place() {
  const show = useShow();
  const { show: named = show.id, section, what } = route.value;
  const home = addressOf(show, "show");
  if (named === show.id) {
    if (!section) return <Redirect to={home} />;
    const Page = isSection(section) && PAGES[section];
    if (Page) return <Page what={what} />;
  }
  return (
    <Empty icon={Compass} title={t.nowhere.title} advice={t.nowhere.advice}>
      <a class="button primary" href={home}>
        {t.common.backToShow}
      </a>
    </Empty>
  );
}
