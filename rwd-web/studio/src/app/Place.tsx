import { Compass } from "lucide-preact";
import { useShow } from "../state/show";
import { t } from "../text";
import { Empty } from "../ui/States";
import { PAGES } from "./pages";
import { addressOf, Redirect, route } from "./route";

/** The page that the address names. */
export function Place() {
  const show = useShow();
  const { show: named = show.id, section, what, detail } = route.value;
  const home = addressOf(show, "show");
  if (named === show.id) {
    if (!section) return <Redirect to={home} />;
    const Page = PAGES.find((row) => row.section === section)?.Page;
    if (Page) return <Page what={what} detail={detail} />;
  }
  return (
    <Empty icon={Compass} title={t.nowhere.title} advice={t.nowhere.advice}>
      <a class="button primary" href={home}>
        {t.common.backToShow}
      </a>
    </Empty>
  );
}
