import { Compass } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { NoShow, ShutOut } from "../shows/Absent";
import { user } from "../state/account";
import type { Show } from "../state/show";
import { ANY_SHOW, front, lastPlaceIn } from "../state/workspace";
import { t } from "../text";
import { onDemand } from "../ui/onDemand";
import { Empty, Failed, Loading } from "../ui/States";
import { PAGES } from "./pages";
import { addressOf, Redirect, route } from "./route";

const AccountPage = onDemand(async () => (await import("../account/AccountPage")).AccountPage);
const StudiosPage = onDemand(async () => (await import("../booking/StudiosPage")).StudiosPage);

/** The page that the address names, or why there is none. */
export function Place() {
  const [now, { section, what, detail }] = [front.value, route.value];
  if (section === "account" && user.value) return <AccountPage user={user.value} what={what} />;
  if (section === "studios" && user.value) return <StudiosPage what={what} detail={detail} />;
  switch (now.state) {
    case "open":
      return <PlaceInShow show={now.show} />;
    case "opening":
      return <Loading what={t.connection.opening} />;
    case "none":
      return <NoShow />;
    case "shut out":
      return <ShutOut name={now.name} why={now.why} />;
    case "failed":
      return <Failed title={t.connection.notOpened} why={now.failure.message} retry={now.retry} />;
  }
}

function PlaceInShow({ show }: { show: Show }) {
  const { show: named = ANY_SHOW.id, section, what, detail } = route.value;
  const row = PAGES.find((row) => row.section === section);
  const isHere = named === show.id;
  useLayoutEffect(() => {
    if (row && isHere) show.moveTo({ section: row.section, target: what?.slice(0, 48) });
  }, [show, row, what, isHere]);

  if (named === ANY_SHOW.id && row) return <Redirect to={addressOf(show, row.section, what, detail)} />;
  if (!section && (isHere || named === ANY_SHOW.id)) return <Redirect to={lastPlaceIn(show.id)} />;
  // The address has moved on to another show, and the front is about to follow.
  if (!isHere && named !== ANY_SHOW.id) return null;
  if (row) return <row.Page what={what} detail={detail} />;
  return (
    <Empty icon={Compass} title={t.nowhere.title} advice={t.nowhere.advice} isPage>
      <a class="button primary" href={addressOf(show, "show")}>
        {t.common.backToShow}
      </a>
    </Empty>
  );
}
