import { Check, Play, Trash2, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Refusal } from "../api/refusal";
import { useCommands } from "../app/commands";
import { locale, t } from "../text";
import { moment } from "../text/format";
import { FormDialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { toast } from "../ui/Toasts";
import { type Listening, PlayIcon } from "../world/listening";
import { type Booth, explain, type Line, type Session, type Take } from "./session";
import { Waveform } from "./Waveform";
import { words } from "./words";

const SECONDS = new Intl.NumberFormat(locale, {
  style: "unit",
  unit: "second",
  unitDisplay: "narrow",
  maximumFractionDigits: 1,
});

interface Shared {
  session: Session;
  listening: Listening;
}

function attempt(session: Session, request: Promise<unknown>): void {
  request.then(session.booth.refresh, (error) => toast({ text: explain(Refusal.from(error)), bad: true }));
}

export function Takes({ session, line, listening }: Shared & { line: Line }) {
  const { show, episode } = session;
  const mayPick = show.may("takes.pick");
  const picked = line.takes.find(({ picked }) => picked);
  const isQuiet = session.stage.value.is === "ready";
  useCommands(() => [
    picked &&
      isQuiet && {
        label: words.playPicked,
        icon: Play,
        keys: "P",
        run: () => listening.toggle(picked.take, () => picked.path),
      },
  ]);
  const pick = ({ take, picked }: Take) =>
    attempt(session, show.connection.call("takes.pick", { episode, take, picked: !picked }));

  return (
    <section class="booth-takes">
      <h2>{words.takes}</h2>
      <p class="soft">
        {line.takes.length === 0
          ? mayPick
            ? words.noTakes
            : words.noTakesToWatch
          : picked
            ? words.heard(picked.number)
            : words.nonePicked}
        {picked && mayPick && ` ${words.unpick}`}
      </p>
      {line.takes.length > 0 && (
        <ul class="card">
          {line.takes.toReversed().map((take) => (
            <Row key={take.take} {...{ session, listening, take }}>
              {mayPick ? (
                <button
                  type="button"
                  class="button booth-pick"
                  aria-pressed={take.picked}
                  aria-label={`${take.picked ? words.picked : words.pick}: ${words.take(take.number)}`}
                  onClick={() => pick(take)}
                >
                  {take.picked && <Check />}
                  {take.picked ? words.picked : words.pick}
                </button>
              ) : (
                take.picked && <span class="badge">{words.picked}</span>
              )}
            </Row>
          ))}
        </ul>
      )}
    </section>
  );
}

export function Strays({ session, strays, line, listening }: Shared & { strays: Booth["strays"]; line?: Line }) {
  const { show, episode } = session;
  if (strays.length === 0 || !show.may("takes.move")) return null;
  const move = ({ take }: Take, { line, text }: Line) =>
    attempt(session, show.connection.call("takes.move", { episode, take, line, text }));
  return (
    <section class="booth-takes">
      <h2>{words.strays}</h2>
      <p class="soft">{words.straysAdvice}</p>
      {strays.map(({ character, text, takes }) => (
        <div key={takes[0]?.take} class="card">
          <p class="booth-stray">
            {character}: {text}
          </p>
          <ul>
            {takes.toReversed().map((take) => (
              <Row key={take.take} {...{ session, listening, take }}>
                {line && (
                  <button type="button" class="button" onClick={() => move(take, line)}>
                    {words.move}
                  </button>
                )}
              </Row>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}

function Row({ session, listening, take, children }: Shared & { take: Take; children: ComponentChildren }) {
  const { show, episode } = session;
  const [deleting, setDeleting] = useState(false);
  const state = listening.stateOf(take.take);
  const remove = async () => {
    listening.stop();
    await show.connection.call("takes.delete", { episode, take: take.take });
    session.newest.value = undefined;
    await session.booth.refresh();
  };
  const when = Number.isNaN(Date.parse(take.at)) ? "" : moment(take.at);
  return (
    <li class="booth-take">
      <button
        type="button"
        class="button booth-play"
        aria-label={words.listenTo(take.number)}
        aria-pressed={state !== "quiet"}
        disabled={session.stage.value.is !== "ready"}
        onClick={() => listening.toggle(take.take, () => take.path)}
      >
        <PlayIcon state={state} />
      </button>
      <div class="booth-about">
        <p class="one-line">
          <strong>{words.take(take.number)}</strong> <span class="soft">{SECONDS.format(take.seconds)}</span>
        </p>
        <p class="soft one-line">
          {take.by} · {when}
        </p>
      </div>
      <Waveform path={take.path} audio={state === "playing" ? listening.audio : undefined} />
      <div class="actions">
        {children}
        {show.may("takes.delete") && (
          <IconButton icon={Trash2} label={words.deleteTake(take.number)} onClick={() => setDeleting(true)} />
        )}
      </div>
      {take.flaw && (
        <p class="booth-flaw warning with-icon">
          <TriangleAlert />
          {words.flaws[take.flaw]}
        </p>
      )}
      {deleting && (
        <FormDialog
          title={words.confirmDelete(take.number)}
          advice={words.deleteAdvice}
          verb={t.common.delete}
          danger
          submit={remove}
          onClose={() => setDeleting(false)}
        />
      )}
    </li>
  );
}
