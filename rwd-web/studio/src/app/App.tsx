import "./app.css";
import { CloudOff } from "lucide-preact";
import { useEffect, useErrorBoundary, useMemo } from "preact/hooks";
import type { Hello, User } from "../api/protocol";
import { announceRenders } from "../renders/announce";
import { DropZone } from "../show/DropZone";
import type { Connection } from "../state/connection";
import { Show, ShowContext } from "../state/show";
import { t } from "../text";
import { Failed, Loading } from "../ui/States";
import { Toasts } from "../ui/Toasts";
import { NoShow } from "./NoShow";
import { Palette } from "./Palette";
import { Place } from "./Place";
import { route } from "./route";
import { TopBar } from "./TopBar";

export function App({ connection }: { connection: Connection }) {
  const [fault] = useErrorBoundary(reportError);
  const [hello, user, failure] = [connection.hello.value, connection.user.value, connection.failure.value];
  if (hello && user && !fault) return <Studio connection={connection} hello={hello} user={user} />;
  return (
    <main class="whole-window">
      {fault ? (
        <Failed title={t.common.fault} retry={() => location.reload()} />
      ) : failure?.code === "no_show" ? (
        <NoShow onMade={connection.retryNow} />
      ) : failure ? (
        <Failed title={t.connection.notOpened} why={failure.message} retry={connection.retryNow} />
      ) : (
        <Loading what={t.connection.opening} />
      )}
    </main>
  );
}

function Studio({ connection, hello, user }: { connection: Connection; hello: Hello; user: User }) {
  // biome-ignore lint/correctness/useExhaustiveDependencies: a connection stays with one person and one show.
  const show = useMemo(() => new Show(connection, hello, user), [connection]);
  useEffect(() => announceRenders(show), [show]);
  return (
    <ShowContext.Provider value={show}>
      <TopBar user={user} />
      <div role="status">
        {connection.failure.value && (
          <p class="offline-bar">
            <CloudOff />
            {t.connection.offline}
            <button type="button" class="link" onClick={connection.retryNow}>
              {t.connection.retryNow}
            </button>
          </p>
        )}
      </div>
      {/* A new element for each place, so that each starts scrolled to its top. */}
      <main key={`${route.value.section}/${route.value.what}`}>
        <Place />
      </main>
      <DropZone />
      <Palette />
      <Toasts />
    </ShowContext.Provider>
  );
}
