import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { desk } from "../api/http";
import { useRemote } from "../state/remote";
import { FailureNote } from "../ui/action";
import { IconButton } from "../ui/IconButton";
import { type Booking, BookingDialog, titleOf } from "./BookingDialog";
import { everyPage, type StaffProps } from "./desk";
import { hours, longDay, mondayOf, plusDays, shortDay, today } from "./format";
import { WEEKDAYS } from "./Rooms";
import { words } from "./words";

export function Week({ studio }: StaffProps) {
  const now = today(studio.timeZone);
  const [monday, setMonday] = useState(mondayOf(now));
  const [open, setOpen] = useState<Booking>();
  const week = { studioId: studio.id, from: monday, to: plusDays(monday, 6) };
  const remote = useRemote(
    () =>
      everyPage(
        (paging) => desk("list_studio_bookings", { ...week, ...paging }),
        (page) => page.bookings,
      ),
    monday,
  );
  const live = remote.known.value?.filter(({ status }) => status !== "declined" && status !== "cancelled") ?? [];
  return (
    <>
      <div class="desk-title">
        <h2>
          {shortDay(week.from)} – {longDay(week.to)}
        </h2>
        <IconButton icon={ChevronLeft} label={words.earlier} onClick={() => setMonday(plusDays(monday, -7))} />
        <button type="button" class="button" onClick={() => setMonday(mondayOf(now))}>
          {words.thisWeek}
        </button>
        <IconButton icon={ChevronRight} label={words.later} onClick={() => setMonday(plusDays(monday, 7))} />
      </div>
      <FailureNote failure={remote.failure.value} />
      <ol class="card desk-week">
        {WEEKDAYS.map((name, at) => {
          const day = plusDays(monday, at);
          const isShut = studio.closures.some(({ from, to, roomId }) => !roomId && from <= day && day <= to);
          const openings = studio.hours.filter(({ days }) => days.includes(name) && !isShut);
          return (
            <li key={day} aria-current={day === now ? "date" : undefined}>
              <h3>{shortDay(day)}</h3>
              <p class="soft">{openings.map(({ opens, closes }) => `${opens}–${closes}`).join(", ") || words.closed}</p>
              {live
                .filter(({ date }) => date === day)
                .map((booking) => (
                  <button
                    key={booking.bookingId}
                    type="button"
                    class={`desk-${booking.status}`}
                    onClick={() => setOpen(booking)}
                  >
                    <strong>{hours(booking)}</strong>
                    <span>{titleOf(booking)}</span>
                    <small>{[booking.room, words.statuses[booking.status]].filter(Boolean).join(" · ")}</small>
                  </button>
                ))}
            </li>
          );
        })}
      </ol>
      {open && (
        <BookingDialog booking={open} studio={studio} onChanged={remote.refresh} onClose={() => setOpen(undefined)} />
      )}
    </>
  );
}
