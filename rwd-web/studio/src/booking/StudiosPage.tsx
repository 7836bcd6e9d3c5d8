import "./booking.css";
import { MicOff } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { desk } from "../api/http";
import type { Directory, Running } from "../api/messages";
import { go, type PageProps, useTitle } from "../app/route";
import { orgs } from "../state/account";
import { useRemote } from "../state/remote";
import { t } from "../text";
import { Select } from "../ui/fields";
import { Awaited, Empty } from "../ui/States";
import { Tabs } from "../ui/Tabs";
import { Mine, Requests } from "./Bookings";
import { Door } from "./Door";
import { deskAddress, everyPage, type StaffProps } from "./desk";
import { Find } from "./Find";
import { Members } from "./Members";
import { named } from "./parts";
import { Rooms } from "./Rooms";
import { Week } from "./Week";
import { words } from "./words";

type Tab = keyof typeof words.tabs;

const FOR_STAFF: Partial<Record<Tab, FunctionComponent<StaffProps>>> = {
  calendar: Week,
  requests: Requests,
  rooms: Rooms,
  members: Members,
  door: Door,
};

export function StudiosPage(place: PageProps) {
  useTitle(t.sections.studios);
  useEffect(() => void orgs.refresh(), []);
  const standing = orgs.known.value;
  const directory = useRemote(() =>
    everyPage(
      (paging) => desk("list_all_studios", paging),
      (page) => page.studios,
    ),
  );
  const studios = directory.known.value;
  if (!standing) return <Awaited remote={orgs} words={words} />;
  if (!studios) return <Awaited remote={directory} words={words} />;
  if (!standing.hasStudios) return <Empty icon={MicOff} title={words.noStudios} isPage />;
  if (standing.userType !== "kiosk") return <Desk {...{ standing, studios }} {...place} />;
  return <div class="page desk-kiosk">{standing.orgs[0] && <Door studio={standing.orgs[0]} isKiosk />}</div>;
}

function Desk({
  standing,
  studios,
  what = "",
  detail,
}: PageProps & { standing: Directory.Orgs; studios: Directory.Listing[] }) {
  const run = standing.userType === "global-admin" ? studios : standing.orgs.filter(({ level }) => level !== "guest");
  const tabs = run.length > 0 ? words.tabs : { find: words.tabs.find, mine: words.tabs.mine };
  const tab = Object.hasOwn(tabs, what) ? (what as Tab) : "find";
  const [Staff, chosen] = [FOR_STAFF[tab], (run.find(({ id }) => id === detail) ?? run[0])?.id];
  return (
    <div class={tab === "calendar" ? "page narrow desk wide" : "page narrow desk"}>
      <div class="section-head page-head">
        <h1>{t.sections.studios}</h1>
        {Staff && chosen && (
          <Select
            label={words.studio}
            bare
            options={named(run)}
            value={chosen}
            onChange={(id) => go(deskAddress(tab, id))}
          />
        )}
      </div>
      <Tabs
        label={t.sections.studios}
        tabs={tabs}
        value={tab}
        onChange={(next: Tab) => go(deskAddress(next, Staff && FOR_STAFF[next] && chosen))}
      >
        {tab === "find" && <Find studios={studios} chosen={detail} standing={standing} />}
        {tab === "mine" && <Mine />}
        {Staff && chosen && <AtStudio key={chosen} studioId={chosen} Page={Staff} />}
      </Tabs>
    </div>
  );
}

function AtStudio({ studioId, Page }: { studioId: string; Page: FunctionComponent<StaffProps> }) {
  const remote = useRemote(() => desk("get_studio", { studioId }));
  const update = (studio: Running.Premises) => {
    remote.known.value = studio;
  };
  return remote.known.value ? (
    <Page studio={remote.known.value} update={update} />
  ) : (
    <Awaited remote={remote} words={words} />
  );
}
