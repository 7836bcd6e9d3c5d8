import "./account.css";
import type { FunctionComponent } from "preact";
import type { User } from "../api/protocol";
import { addressOf, go, useTitle } from "../app/route";
import { Keys } from "../claude/keys/Keys";
import { Connections } from "../connections/Connections";
import { ANY_SHOW } from "../state/workspace";
import { t } from "../text";
import { Tabs } from "../ui/Tabs";
import { Computers } from "./Computers";
import { Mails } from "./Mails";
import { Profile } from "./Profile";
import { Sessions } from "./Sessions";
import { Use } from "./Use";
import { words } from "./words";

type Tab = keyof typeof words.tabs;

const TABS: Record<Tab, FunctionComponent<{ user: User }>> = {
  profile: Profile,
  notifications: Mails,
  sessions: Sessions,
  keys: Keys,
  connections: Connections,
  computers: Computers,
  use: Use,
};

export function AccountPage({ user, what = "" }: { user: User; what?: string }) {
  const tab = Object.hasOwn(TABS, what) ? (what as Tab) : "profile";
  const Content = TABS[tab];
  useTitle(t.sections.account);
  return (
    <div class="page narrow account">
      <div class="page-head">
        <h1>{t.sections.account}</h1>
        <p class="soft">{user.email}</p>
      </div>
      <Tabs
        label={t.sections.account}
        tabs={words.tabs}
        value={tab}
        onChange={(tab) => go(addressOf(ANY_SHOW, "account", tab))}
      >
        <Content user={user} />
      </Tabs>
    </div>
  );
}
