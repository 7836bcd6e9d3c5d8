// Lists of bookings: one's own, and a studio's queue.

import { CalendarCheck, CalendarDays } from "lucide-preact";
import { useState } from "preact/hooks";
import { desk } from "../api/http";
import type { Running } from "../api/messages";
import { type Remote, useRemote } from "../state/remote";
import { Choice } from "../ui/Choice";
import { Awaited, Empty } from "../ui/States";
import { type Booking, BookingDialog, Status, titleOf } from "./BookingDialog";
import { deskAddress, everyPage, type StaffProps } from "./desk";
import { money, plusDays, today, when } from "./format";
import { Row } from "./parts";
import { words } from "./words";

const YEAR = 365;

export function Mine() {
  const [period, setPeriod] = useState<keyof typeof words.periods>("ahead");
  const remote = useRemote<Booking[]>(async () => {
    const from = plusDays(today(), period === "ahead" ? 0 : -YEAR - 1);
    const days = { from, to: plusDays(from, YEAR) };
    const [own, sessions] = await Promise.all([
      everyPage(
        (paging) => desk("list_my_bookings", { ...days, ...paging }),
        (page) => page.bookings,
      ),
      everyPage(
        (paging) => desk("list_my_sessions", { ...days, ...paging }),
        (page) => page.sessions,
      ),
    ]);
    const others = sessions.filter((session) => !own.some(({ bookingId }) => bookingId === session.bookingId));
    const all: Booking[] = [...own.map((booking) => ({ ...booking, isOwn: true })), ...others];
    return all.sort((a, b) => a.start.localeCompare(b.start) * (period === "ahead" ? 1 : -1));
  }, period);
  return (
    <>
      <div>
        <Choice label={words.period} options={words.periods} value={period} onChange={setPeriod} />
      </div>
      {remote.known.value?.length === 0 && (
        <Empty icon={CalendarDays} title={words.noBookings}>
          <a class="button primary" href={deskAddress("find")}>
            {words.tabs.find}
          </a>
        </Empty>
      )}
      <Listed remote={remote} />
    </>
  );
}

export function Requests({ studio }: StaffProps) {
  const remote = useRemote<Booking[]>(async () => {
    const years = [0, YEAR + 1].map((days) => plusDays(today(studio.timeZone), days));
    const asked = years.flatMap((from) =>
      (["setup", "quoted"] as const).map((status) => ({ studioId: studio.id, status, from, to: plusDays(from, YEAR) })),
    );
    const lists = asked.map((wanted) =>
      everyPage(
        (paging) => desk("list_studio_bookings", { ...wanted, ...paging }),
        (page) => page.bookings,
      ),
    );
    return (await Promise.all(lists)).flat();
  });
  return (
    <>
      {remote.known.value?.length === 0 && <Empty icon={CalendarCheck} title={words.noRequests} />}
      <Listed remote={remote} studio={studio} />
    </>
  );
}

function Listed({ remote, studio }: { remote: Remote<Booking[]>; studio?: Running.Premises }) {
  const [open, setOpen] = useState<Booking>();
  const bookings = remote.known.value;
  if (!bookings) return <Awaited remote={remote} words={words} />;
  return (
    <>
      {bookings.length > 0 && (
        <ul class="card panel ruled">
          {bookings.map((booking) => (
            <Row
              key={booking.bookingId}
              title={titleOf(booking)}
              facts={[when(booking), booking.room, booking.price && money(booking.price)]}
            >
              <Status status={booking.status} />
              <button
                type="button"
                class="button"
                aria-label={words.openOne(titleOf(booking))}
                onClick={() => setOpen(booking)}
              >
                {words.open}
              </button>
            </Row>
          ))}
        </ul>
      )}
      {open && (
        <BookingDialog booking={open} studio={studio} onChanged={remote.refresh} onClose={() => setOpen(undefined)} />
      )}
    </>
  );
}
