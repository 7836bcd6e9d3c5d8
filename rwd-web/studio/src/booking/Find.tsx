import { ArrowLeft, ChevronLeft, ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { desk } from "../api/http";
import type { Availability, Directory } from "../api/messages";
import { useRemote } from "../state/remote";
import { searchable } from "../text/format";
import { TextField } from "../ui/fields";
import { IconButton } from "../ui/IconButton";
import { Awaited } from "../ui/States";
import { deskAddress } from "./desk";
import { clock, money, plusDays, today, when } from "./format";
import { NewBooking, type Picked } from "./NewBooking";
import { Row } from "./parts";
import { words } from "./words";

type Slot = Availability.Slot & Partial<Availability.RoomSlot>;

export function Find({
  studios,
  chosen,
  standing,
}: {
  studios: Directory.Listing[];
  chosen?: string;
  standing: Directory.Orgs;
}) {
  const [typed, setTyped] = useState("");
  const studio = studios.find(({ id }) => id === chosen);
  if (studio) return <Times key={studio.id} studio={studio} standing={standing} />;
  const found = studios.filter(({ name }) => searchable(name).includes(searchable(typed.trim())));
  return (
    <>
      <TextField label={words.search} bare type="search" placeholder={words.search} value={typed} onChange={setTyped} />
      {found.length === 0 ? (
        <p class="soft">{words.noMatch}</p>
      ) : (
        <ul class="card panel ruled">
          {found.map(({ id, name, about, timeZone, example }) => (
            <Row key={id} title={name} facts={[about, timeZone]}>
              {example && <span class="badge">{words.example}</span>}
              <a class="button" href={deskAddress("find", id)} aria-label={words.timesAt(name)}>
                {words.seeTimes}
              </a>
            </Row>
          ))}
        </ul>
      )}
    </>
  );
}

/** A later slot of the same room lengthens a choice of one, if all between are free. Any other starts afresh. */
function extended(picked: Slot[], slots: Slot[], slot: Slot): Slot[] {
  const run = picked.length === 1 && picked[0] ? slots.slice(slots.indexOf(picked[0]), slots.indexOf(slot) + 1) : [];
  const isUnbroken = run.every((one, at) => one.status === "available" && (at === 0 || run[at - 1]?.end === one.start));
  return run[0] === picked[0] && run.length > 1 && isUnbroken ? run : [slot];
}

function Times({ studio, standing }: { studio: Directory.Listing; standing: Directory.Orgs }) {
  const [date, setDate] = useState(plusDays(today(studio.timeZone), 1));
  const [chosen, setChosen] = useState<Slot[]>([]);
  const [asking, setAsking] = useState<Picked>();
  const remote = useRemote(() => desk("check_availability", { studioId: studio.id, date }), date);
  const slots: Slot[] | undefined = remote.known.value?.date === date ? remote.known.value.slots : undefined;
  const picked = chosen.filter((slot) => slots?.includes(slot));
  const [first, last] = [picked[0], picked.at(-1)];
  const span = first && last && { date, start: first.start, end: last.end, roomId: first.roomId };
  const verb = standing.orgs.some(({ id, autoBook }) => id === studio.id && autoBook) ? words.book : words.ask;
  const rooms = [...new Set(slots?.map(({ roomId }) => roomId))].map(
    (id) => slots?.filter(({ roomId }) => roomId === id) ?? [],
  );
  return (
    <section class="card panel stack">
      <div class="desk-title">
        <a class="button quiet" href={deskAddress("find")} aria-label={words.allStudios}>
          <ArrowLeft />
        </a>
        <h2>{studio.name}</h2>
        <IconButton icon={ChevronLeft} label={words.earlier} onClick={() => setDate(plusDays(date, -1))} />
        <TextField
          label={words.day}
          bare
          type="date"
          value={date}
          onChange={(day) => /^2\d{3}-/.test(day) && setDate(day)}
        />
        <IconButton icon={ChevronRight} label={words.later} onClick={() => setDate(plusDays(date, 1))} />
      </div>
      <p class="soft">{slots?.length === 0 ? words.noSlots : words.zone(studio.timeZone)}</p>
      {!slots && <Awaited remote={remote} words={words} />}
      {rooms.map((inRoom) => {
        const { roomId, room, rate } = inRoom[0] ?? {};
        return (
          <fieldset key={roomId ?? ""} class="desk-slots">
            <legend>
              <strong>{room ?? words.freeTimes}</strong> {rate && <span class="soft">{words.anHour(money(rate))}</span>}
            </legend>
            {inRoom.map((slot) => (
              <button
                key={slot.start}
                type="button"
                class="button"
                aria-pressed={picked.includes(slot)}
                disabled={slot.status !== "available"}
                onClick={() => setChosen(extended(picked, inRoom, slot))}
              >
                {clock(slot.start)}–{clock(slot.end)}
              </button>
            ))}
          </fieldset>
        );
      })}
      {span && (
        <div class="section-head">
          <strong>{when(span)}</strong>
          <button type="button" class="button primary" onClick={() => setAsking(span)}>
            {verb}
          </button>
        </div>
      )}
      {asking && (
        <NewBooking
          {...{ studio, verb }}
          picked={asking}
          artists={standing.artists.filter(({ studioId }) => studioId === studio.id)}
          onClose={() => {
            setAsking(undefined);
          }}
        />
      )}
    </section>
  );
}
