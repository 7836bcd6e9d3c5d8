import { addressOf, go, type PageProps, useTitle } from "../app/route";
import { History } from "../history/History";
import { People } from "../sharing/People";
import { useShow } from "../state/show";
import { t } from "../text";
import { Tabs } from "../ui/Tabs";
import { About } from "./About";
import { Keeping } from "./Keeping";
import { words } from "./words";

type Tab = keyof typeof words.tabs;

export function SettingsPage({ what = "" }: PageProps) {
  const show = useShow();
  const tab = Object.hasOwn(words.tabs, what) ? (what as Tab) : "general";
  useTitle(t.sections.settings);
  return (
    <div class="page narrow">
      <div class="page-head">
        <h1>{t.sections.settings}</h1>
      </div>
      <Tabs
        label={t.sections.settings}
        tabs={words.tabs}
        value={tab}
        onChange={(tab) => go(addressOf(show, "settings", tab))}
      >
        <h2 class="unseen">{words.tabs[tab]}</h2>
        {tab === "general" && <About />}
        {tab === "general" && <Keeping />}
        {tab === "people" && (
          <div class="card panel">
            <People />
          </div>
        )}
        {tab === "history" && (
          <div class="card">
            <History />
          </div>
        )}
      </Tabs>
    </div>
  );
}
