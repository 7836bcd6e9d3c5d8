import type { ComponentChildren } from "preact";
import { desk } from "../api/http";
import type { Studio } from "../api/messages";
import type { StaffProps } from "./desk";
import { longDay, minorUnits, money, plusDays, today, typedAmount, weekday } from "./format";
import { Add, Ask, FactList, List, named, type Question, Remove, Row } from "./parts";
import { words } from "./words";

export const WEEKDAYS: Studio.Weekday[] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const A_MONDAY = "2024-01-01";

export function Rooms(props: StaffProps) {
  return (
    <>
      <RoomList {...props} />
      <Hours {...props} />
      <Closures {...props} />
      <Rules {...props} />
    </>
  );
}

function RoomList({ studio: { id: studioId, rooms, currency, yourLevel }, update }: StaffProps) {
  const isOwner = yourLevel === "owner";
  const save = async (room: { roomId?: string; name: string; rate: string; retired?: boolean }) =>
    update(await desk("save_room", { studioId, ...room, rate: minorUnits(room.rate, currency) }));
  const add = (
    <Add
      label={words.addRoom}
      questions={{ name: { label: words.name }, rate: { label: words.rate(currency) } }}
      submit={save}
    />
  );
  return (
    <List title={words.rooms} action={isOwner && add}>
      {rooms.map(({ id, name, rate, retired }) => (
        <Row key={id} title={name} facts={[words.anHour(money(rate)), retired && words.retired]}>
          {isOwner && (
            <Ask
              label={words.edit(name)}
              face={words.change}
              questions={{
                name: { label: words.name, value: name },
                rate: { label: words.rate(currency), value: typedAmount(rate) },
                inUse: { label: words.inUse, options: words.yesNo, value: retired ? "no" : "yes" },
              }}
              submit={({ inUse, ...room }) => save({ roomId: id, ...room, retired: inUse === "no" })}
            />
          )}
        </Row>
      ))}
    </List>
  );
}

function Hours({ studio, update }: StaffProps) {
  const week = WEEKDAYS.map((day, at) => {
    const value = studio.hours
      .filter(({ days }) => days.includes(day))
      .map(({ opens, closes }) => `${opens}-${closes}`)
      .join(", ");
    return [day, { label: weekday(plusDays(A_MONDAY, at)), value, short: true }] as const;
  });
  const submit = (typed: Record<string, string>) => {
    const hours = WEEKDAYS.flatMap((day) =>
      (typed[day] ?? "")
        .split(",")
        .filter((opening) => opening.trim())
        .map((opening) => {
          const [opens = "", closes = ""] = opening.split(/[-–]/);
          return { days: [day], opens, closes };
        }),
    );
    return desk("update_studio", { studioId: studio.id, hours }).then(update);
  };
  const change = (
    <Ask
      label={words.edit(words.hours)}
      face={words.change}
      advice={words.hoursAdvice}
      questions={Object.fromEntries<Question>(week)}
      submit={submit}
    />
  );
  return (
    <Facts
      title={words.hours}
      action={studio.yourLevel === "owner" && change}
      facts={week.map(([, it]) => ({ ...it, value: it.value || words.closed }))}
    />
  );
}

function Closures({ studio: { id: studioId, closures, rooms, timeZone }, update }: StaffProps) {
  const add = (
    <Add
      label={words.addClosure}
      questions={{
        from: { label: words.from, type: "date", value: today(timeZone), short: true },
        to: { label: words.to, type: "date", short: true },
        roomId: { label: words.room, options: { "": words.everyRoom, ...named(rooms) } },
        reason: { label: words.reason },
      }}
      submit={({ to, roomId, ...rest }) =>
        desk("add_closure", { studioId, ...rest, to: to || undefined, roomId: roomId || undefined }).then(update)
      }
    />
  );
  return (
    <List title={words.closures} action={add}>
      {closures.map(({ id, from, to, roomId, reason }) => (
        <Row
          key={id}
          title={[...new Set([from, to])].map(longDay).join(" – ")}
          facts={[roomId ? named(rooms)[roomId] : words.everyRoom, reason]}
        >
          <Remove
            what={longDay(from)}
            remove={() => desk("remove_closure", { studioId, closureId: id }).then(update)}
          />
        </Row>
      ))}
    </List>
  );
}

function Rules({ studio, update }: StaffProps) {
  const questions = {
    name: { label: words.name, value: studio.name },
    about: { label: words.about, value: studio.about, rows: 2 },
    timeZone: { label: words.timeZone, value: studio.timeZone, short: true },
    currency: { label: words.currency, value: studio.currency, short: true },
    slot: { label: words.slot, value: String(studio.slotMinutes), short: true },
    buffer: { label: words.buffer, value: String(studio.bufferMinutes), short: true },
    notice: { label: words.notice, value: String(studio.noticeHours), short: true },
  };
  // What is no number goes as one that the desk refuses by name.
  const whole = (typed: string) => (/^\d{1,6}$/.test(typed.trim()) ? Number(typed) : -1);
  const change = (
    <Ask
      label={words.edit(studio.name)}
      face={words.change}
      questions={questions}
      submit={({ slot, buffer, notice, ...rest }) =>
        desk("update_studio", {
          studioId: studio.id,
          ...rest,
          slotMinutes: whole(slot),
          bufferMinutes: whole(buffer),
          noticeHours: whole(notice),
        }).then(update)
      }
    />
  );
  return <Facts title={words.rules} action={studio.yourLevel === "owner" && change} facts={Object.values(questions)} />;
}

function Facts({ title, action, facts }: { title: string; action: ComponentChildren; facts: Question[] }) {
  return (
    <section class="card panel desk-list">
      <div class="section-head">
        <h2>{title}</h2>
        {action}
      </div>
      <FactList facts={facts} />
    </section>
  );
}
