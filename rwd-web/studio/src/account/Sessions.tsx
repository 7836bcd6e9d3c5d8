import { Globe, Terminal } from "lucide-preact";
import { api } from "../api/http";
import type { Accounts } from "../api/messages";
import { useRemote } from "../state/remote";
import { t } from "../text";
import { ago, day } from "../text/format";
import { Awaited } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import { words } from "./words";

/** Each with the mark that it leaves in a `User-Agent`. They all claim to be those after them too. */
const BROWSERS = { Edge: "Edg", Opera: "OPR", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  ChromeOS: "CrOS",
  Windows: "Windows",
  macOS: "Mac OS",
  Linux: "Linux",
};

function nameOf({ kind, name }: Accounts.ListedSession): string {
  const among = (marks: Record<string, string>) => Object.entries(marks).find(([, mark]) => name.includes(mark))?.[0];
  const [browser, system] = [among(BROWSERS), among(SYSTEMS)];
  return kind === "browser" && browser && system ? words.on(browser, system) : name || words.browser;
}

export function Sessions() {
  const remote = useRemote(() => api("GET /api/sessions", {}));
  const sessions = remote.known.value?.sessions;
  if (!sessions) return <Awaited remote={remote} words={words} />;
  const end = (id: string) => api("DELETE /api/sessions/{id}", { id }).then(remote.refresh, toastFailure);
  return (
    <ul class="card panel ruled">
      {sessions.map((session) => {
        const { id, kind, ip, createdAt, lastUsedAt, current } = session;
        const facts = [words.since(day(createdAt)), lastUsedAt && words.lastUsed(ago(lastUsedAt)), ip];
        return (
          <li key={id}>
            {kind === "browser" ? <Globe class="soft" /> : <Terminal class="soft" />}
            <div class="words">
              <strong class="one-line">{nameOf(session)}</strong>
              <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
            </div>
            {current ? (
              <span class="badge">{words.thisBrowser}</span>
            ) : (
              <button type="button" class="button" onClick={() => end(id)}>
                {t.account.signOut}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
