import { Gauge } from "lucide-preact";
import { api } from "../api/http";
import { ClaudeUse } from "../claude/keys/Keys";
import { useRemote } from "../state/remote";
import { locale } from "../text";
import { Awaited, Empty } from "../ui/States";
import { words } from "./words";

export function Use() {
  return (
    <>
      <ClaudeUse />
      <Quotas />
    </>
  );
}

function Quotas() {
  const remote = useRemote(() => api("GET /api/usage", {}));
  const caps = remote.known.value?.usage.caps.filter(({ id }) => id in words.caps);
  if (!caps) return <Awaited remote={remote} words={words} />;
  if (caps.length === 0) return <Empty icon={Gauge} title={words.unlimited} advice={words.unlimitedAdvice} />;
  return (
    <>
      <ul class="card panel stack account-use">
        {caps.map(({ id, used, limit, full }) => (
          <li key={id}>
            <strong>{words.caps[id]}</strong>
            <span class={full ? "danger" : "soft"}>
              {words.of(used.toLocaleString(locale), limit.toLocaleString(locale))}
            </span>
            <progress value={used} max={limit || 1} aria-label={words.caps[id]} />
          </li>
        ))}
      </ul>
      <p class="soft">{words.resets}</p>
    </>
  );
}
