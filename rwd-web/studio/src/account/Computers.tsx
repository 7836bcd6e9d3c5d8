import { Laptop } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, at } from "../api/http";
import type { Answer } from "../api/protocol";
import { useRemote } from "../state/remote";
import { translated } from "../text";
import { day } from "../text/format";
import { FailureNote, useAction } from "../ui/action";
import { CopyField } from "../ui/CopyField";
import { Awaited, Empty } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import { words as account } from "./words";

const LOOK_EVERY_MS = 3000;

const words = translated(
  {
    about:
      "A Linux computer of your own can draw your renders, and nobody else's. Its work costs you no render minutes. While it is connected, the Render menu offers it.",
    off: "This service does not draw on people's own computers",
    pair: "Pair a computer",
    command: "Run this on the computer",
    commandHint: (minutes: number) => `It needs Reelwright installed. The code works once, for ${minutes} minutes.`,
    since: (day: string) => `Paired ${day}`,
    online: "Connected",
    offline: "Not connected",
    remove: "Remove",
  },
  {
    about:
      "Un ordenador tuyo con Linux puede dibujar tus vídeos, y los de nadie más. Su trabajo no gasta tus minutos de renderizado. Conectado, aparece en el menú Renderizar.",
    off: "Este servicio no dibuja en ordenadores particulares",
    pair: "Vincular un ordenador",
    command: "Ejecuta esto en el ordenador",
    commandHint: (minutes) =>
      `Necesita tener Reelwright instalado. El código sirve una vez, durante ${minutes} minutos.`,
    since: (day) => `Vinculado el ${day}`,
    online: "Conectado",
    offline: "Sin conexión",
    remove: "Quitar",
  },
);

export function Computers() {
  const remote = useRemote(() => api("GET /api/runners", {}));
  useEffect(() => {
    const looking = setInterval(remote.refresh, LOOK_EVERY_MS);
    return () => clearInterval(looking);
  }, [remote]);
  if (!remote.known.value) return <Awaited remote={remote} words={account} />;
  const { enabled, runners } = remote.known.value;
  if (!enabled && runners.length === 0) return <Empty icon={Laptop} title={words.off} />;
  const remove = (id: string) => api("DELETE /api/runners/{id}", { id }).then(remote.refresh, toastFailure);
  return (
    <>
      <p class="soft">{enabled ? words.about : `${words.off}.`}</p>
      {runners.length > 0 && (
        <ul class="card panel ruled">
          {runners.map(({ id, name, pairedAt, online }) => (
            <li key={id}>
              <Laptop class="soft" />
              <div class="words">
                <strong class="one-line">{name}</strong>
                <p class="soft">
                  <span class={online ? "success" : undefined}>{online ? words.online : words.offline}</span>
                  {` · ${words.since(day(pairedAt))}`}
                </p>
              </div>
              <button type="button" class="button" aria-label={`${words.remove} ${name}`} onClick={() => remove(id)}>
                {words.remove}
              </button>
            </li>
          ))}
        </ul>
      )}
      {/* A new computer has spent the code, and the key takes it away. */}
      {enabled && <Pairing key={runners[0]?.id} />}
    </>
  );
}

function Pairing() {
  const [pairing, setPairing] = useState<Answer<"POST /api/runners">>();
  const { busy, failure, run } = useAction();
  if (pairing) {
    const command = `reelwright runner --to ${at("/").href.replace(/\/$/, "")} --pair ${pairing.code}`;
    return <CopyField label={words.command} hint={words.commandHint(pairing.minutes)} value={command} />;
  }
  const begin = () => run(() => api("POST /api/runners", {}).then(setPairing));
  return (
    <div>
      <button type="button" class="button" disabled={busy} onClick={begin}>
        {words.pair}
      </button>
      <FailureNote failure={failure} />
    </div>
  );
}
