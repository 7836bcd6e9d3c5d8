import { api } from "../api/http";
import type { Notifications } from "../api/messages";
import { useRemote } from "../state/remote";
import { Select } from "../ui/fields";
import { Awaited } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import { words } from "./words";

const KINDS: Record<Notifications.Kind, string> = words.kinds;
/** Someone is waiting for an answer to these, so they cannot wait for the digest. */
const URGENT: Notifications.Kind[] = ["invitation", "access_request", "ownership_offer"];

export function Mails() {
  const remote = useRemote(() => api("GET /api/notifications/prefs", {}));
  const prefs = remote.known.value?.prefs;
  if (!prefs) return <Awaited remote={remote} words={words} />;
  const { immediate, off } = words.modes;
  const choose = (kind: string, mode: string) =>
    api("PATCH /api/notifications/prefs", { prefs: { [kind]: mode } })
      .catch(toastFailure)
      .then(remote.refresh);
  return (
    <>
      <p class="soft">{words.mails}</p>
      <ul class="card panel ruled account-mails">
        {(Object.keys(KINDS) as Notifications.Kind[]).map((kind) => (
          <li key={kind}>
            <span class="words">{KINDS[kind]}</span>
            <Select<Notifications.Mode>
              label={KINDS[kind]}
              bare
              options={URGENT.includes(kind) ? { immediate, off } : words.modes}
              value={prefs[kind] ?? "off"}
              onChange={(mode) => choose(kind, mode)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
