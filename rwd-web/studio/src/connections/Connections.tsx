import { KeyRound, Plug, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/http";
import { ago, day } from "../text/format";
import { CopyField } from "../ui/CopyField";
import { FormDialog } from "../ui/Dialog";
import { Switch } from "../ui/fields";
import { Awaited } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import { BridgeState } from "./BridgeState";
import { type Mcp, useMcp } from "./mcp";
import { type Made, MadeToken, NewToken } from "./NewToken";
import { words } from "./words";

export function Connections() {
  const remote = useMcp();
  const [isMaking, setMaking] = useState(false);
  const [made, setMade] = useState<Made>();
  const mcp = remote.known.value;
  if (!mcp) return <Awaited remote={remote} words={words} />;
  const show = (made: Made) => {
    remote.known.value = made.mcp;
    setMade(made);
  };
  const switchPlan = (on: boolean) => {
    remote.known.value = { ...mcp, planChat: on };
    void api("POST /api/mcp/plan-chat", { on }).catch(toastFailure).then(remote.refresh);
  };
  return (
    <>
      <section class="card panel stack">
        <h2>{words.title}</h2>
        <CopyField label={words.address} hint={words.addressHint} value={mcp.url} />
        <CopyField label={words.command} value={mcp.command} />
      </section>
      <section class="card panel stack">
        <div class="section-head">
          <h2>{words.connected}</h2>
          <button type="button" class="button" onClick={() => setMaking(true)}>
            <Plus />
            {words.newToken}
          </button>
        </div>
        {mcp.connections.length === 0 ? (
          <p class="soft">{words.none}</p>
        ) : (
          <ul class="ruled">
            {mcp.connections.map((connection) => (
              <Connection key={connection.id} connection={connection} onEnded={remote.refresh} />
            ))}
          </ul>
        )}
      </section>
      <section class="card panel stack">
        <Switch label={words.plan} hint={words.planHint} value={mcp.planChat} onChange={switchPlan} />
        <p class="note">{words.terms}</p>
        <CopyField label={words.bridgeCommand} value={mcp.bridgeCommand} />
        <BridgeState bridge={mcp.bridge} />
      </section>
      {isMaking && <NewToken onMade={show} onClose={() => setMaking(false)} />}
      {made && <MadeToken made={made} onClose={() => setMade(undefined)} />}
    </>
  );
}

function Connection({ connection, onEnded }: { connection: Mcp["connections"][number]; onEnded: () => unknown }) {
  const { id, kind, label, readOnly, lastUsedAt, expiresAt } = connection;
  const [isEnding, setEnding] = useState(false);
  const isToken = kind === "token";
  const facts = [
    isToken ? words.kinds.token : words.kinds.oauth,
    readOnly && words.readOnly,
    lastUsedAt ? words.lastUsed(ago(lastUsedAt)) : words.unused,
    isToken && expiresAt && words.expires(day(expiresAt)),
  ];
  return (
    <li>
      {isToken ? <KeyRound class="soft" /> : <Plug class="soft" />}
      <div class="words">
        <strong class="one-line">{label}</strong>
        <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <button type="button" class="button" aria-label={words.endOne(label)} onClick={() => setEnding(true)}>
        {words.end}
      </button>
      {isEnding && (
        <FormDialog
          title={words.endOne(label)}
          advice={words.endAdvice}
          verb={words.end}
          danger
          submit={() => api("DELETE /api/mcp/connections/{id}", { id }).then(onEnded)}
          onClose={() => setEnding(false)}
        />
      )}
    </li>
  );
}
