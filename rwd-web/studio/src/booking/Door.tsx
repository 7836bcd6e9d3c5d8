import { CircleCheck, DoorOpen } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { desk } from "../api/http";
import { useRemote } from "../state/remote";
import { Awaited, Empty } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import { clock, hours } from "./format";
import { words } from "./words";

const POLL_MS = 20_000;

/** Who is expected now. A kiosk's account has this screen and no other. */
export function Door({ studio, isKiosk }: { studio: { id: string; name: string }; isKiosk?: boolean }) {
  const remote = useRemote(async () => (await desk("list_check_ins", { studioId: studio.id })).sessions);
  useEffect(() => {
    const timer = setInterval(remote.refresh, POLL_MS);
    return () => clearInterval(timer);
  }, [remote]);
  const sessions = remote.known.value;
  return (
    <>
      {isKiosk && (
        <div class="page-head">
          <h1>{words.welcome(studio.name)}</h1>
          <p class="soft">{words.tap}</p>
        </div>
      )}
      {!sessions && <Awaited remote={remote} words={words} />}
      {sessions?.length === 0 && <Empty icon={DoorOpen} title={words.nobodyExpected} />}
      {sessions?.map((session) => (
        <section key={session.sessionId} class="card panel stack">
          <h2>
            {session.room} · {hours(session)}
          </h2>
          <div class="desk-door">
            {session.participants.map(({ participantId, name, checkedInAt }) => (
              <button
                key={participantId}
                type="button"
                class={checkedInAt ? "desk-booked" : undefined}
                aria-pressed={Boolean(checkedInAt)}
                onClick={() =>
                  desk("check_in", { sessionId: session.sessionId, participantId }).then(remote.refresh, toastFailure)
                }
              >
                {name}
                {checkedInAt && (
                  <small class="with-icon">
                    <CircleCheck />
                    {words.here(clock(checkedInAt))}
                  </small>
                )}
              </button>
            ))}
          </div>
        </section>
      ))}
    </>
  );
}
