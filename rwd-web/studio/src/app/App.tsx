import "./app.css";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { ChatSide, ConnectDialog } from "../claude/doors";
import { DropZone } from "../show/DropZone";
import { NewShow } from "../shows/NewShow";
import { keepAccountFresh, user } from "../state/account";
import { type Show, ShowContext } from "../state/show";
import { front } from "../state/workspace";
import { t } from "../text";
import { Failed } from "../ui/States";
import { Toasts } from "../ui/Toasts";
import { Tour } from "../welcome/Tour";
import { Announcement, Offline } from "./Bars";
import { Palette } from "./Palette";
import { Place } from "./Place";
import { route } from "./route";
import { Shortcuts } from "./Shortcuts";
import { TopBar } from "./TopBar";

/** In these, `what` is a tab. The page stays, and the focus with it. */
const TABBED: unknown[] = ["settings", "account", "studios", "world"];

/** When a link takes its own page away, the keyboard goes on from the top of the next. */
function takeLostFocus(main: HTMLElement | null): void {
  queueMicrotask(() => document.activeElement === document.body && main?.focus());
}

export function App() {
  const [fault] = useErrorBoundary(reportError);
  const now = front.value;
  if (user.value && !fault) return <Frame show={now.state === "open" ? now.show : undefined} />;
  return (
    <main class="whole-window">
      {fault ? <Failed title={t.common.fault} retry={() => location.reload()} /> : <Place />}
    </main>
  );
}

function Frame({ show }: { show?: Show }) {
  useEffect(keepAccountFresh, []);
  const { section, what } = route.value;
  // A title may have been retyped. Listing is too slow to do at every save.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the section is there only to say when.
  useEffect(() => void show?.episodes.refresh(), [section]);
  return (
    <ShowContext.Provider value={show}>
      <TopBar show={show} />
      <div role="status">
        <Announcement />
        {show && <Offline show={show} />}
      </div>
      {/* A row, so that a panel can stand beside the page. */}
      <div class="workspace">
        {/* A new element for each place, so that each starts scrolled to its top. */}
        <main key={`${show?.id}/${section}/${TABBED.includes(section) ? "" : what}`} ref={takeLostFocus} tabIndex={-1}>
          <Place />
        </main>
        {show && <ChatSide />}
      </div>
      {show && <DropZone />}
      {show && <Tour />}
      <NewShow />
      <ConnectDialog />
      <Palette />
      <Shortcuts />
      <Toasts />
    </ShowContext.Provider>
  );
}
