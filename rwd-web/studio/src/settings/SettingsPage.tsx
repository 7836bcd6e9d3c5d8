import { addressOf, go, type PageProps, useTitle } from "../app/route";
import { mayUseClaude } from "../claude/doors";
import { Budget } from "../claude/settings/Budget";
import { Memory } from "../claude/settings/Memory";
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
  const { memory, budget, ...common } = words.tabs;
  const tabs: Record<string, string> = mayUseClaude(show) ? words.tabs : common;
  const tab = Object.hasOwn(tabs, what) ? (what as Tab) : "general";
  useTitle(t.sections.settings);
  return (
    <div class="page narrow">
      <div class="page-head">
        <h1>{t.sections.settings}</h1>
      </div>
      <Tabs
        label={t.sections.settings}
        tabs={tabs}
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
        {tab === "memory" && <Memory />}
        {tab === "budget" && <Budget />}
        {tab === "history" && (
          <div class="card">
            <History />
          </div>
        )}
      </Tabs>
    </div>
  );
}
