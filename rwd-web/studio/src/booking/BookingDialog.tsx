import { useState } from "preact/hooks";
import { desk } from "../api/http";
import type { Running, Views } from "../api/messages";
import { FailureNote, useAction } from "../ui/action";
import { Dialog } from "../ui/Dialog";
import { clock, minorUnits, money, when } from "./format";
import { Ask, FactList, named } from "./parts";
import { SessionPeople } from "./SessionPeople";
import { words } from "./words";

/** With as much as the person may see of it. */
export type Booking = Views.Session & Partial<Views.StudioBooking> & { isOwn?: boolean };

export const titleOf = ({ contact, studio, title, episode, artist }: Booking) =>
  [contact?.name ?? studio, title ?? episode?.title ?? artist].filter(Boolean).join(": ");

export const Status = ({ status }: Pick<Booking, "status">) => (
  <span class={`badge desk-${status}`}>{words.statuses[status]}</span>
);

interface Props {
  booking: Booking;
  /** Given for staff. */
  studio?: Running.Premises;
  onChanged: () => unknown;
  onClose: () => void;
}

export function BookingDialog({ booking: opened, studio, onChanged, onClose }: Props) {
  const [booking, setBooking] = useState(opened);
  const { status, contact, episode, price } = booking;
  const changed = (receipt: Views.OwnBooking) => {
    setBooking({ ...receipt, contact, isOwn: booking.isOwn });
    onChanged();
  };
  const facts = {
    when: `${when(booking)} (${booking.timeZone})`,
    room: booking.room,
    artist: booking.artist,
    episode: episode && `${episode.title}: ${episode.characters.join(", ")}`,
    price: price && money(price),
    quote: booking.quoteNote,
    contact: contact && [contact.name, contact.email, contact.phone].filter(Boolean).join(" · "),
    notes: booking.notes,
  };
  const mayChange = Boolean(studio || booking.isOwn);
  return (
    <Dialog title={titleOf(booking)} size="medium" onClose={onClose}>
      <div class="stack">
        <div>
          <Status status={status} />
        </div>
        <FactList
          facts={(Object.keys(facts) as (keyof typeof facts)[]).map((name) => ({
            label: words.facts[name],
            value: facts[name],
          }))}
        />
        {(status === "booked" || status === "completed") && <SessionPeople booking={booking} mayChange={mayChange} />}
        {mayChange && ["setup", "quoted", "booked"].includes(status) && <Steps {...{ booking, studio, changed }} />}
      </div>
    </Dialog>
  );
}

function Steps({
  booking,
  studio,
  changed,
}: Pick<Props, "booking" | "studio"> & { changed: (receipt: Views.OwnBooking) => void }) {
  const { busy, failure, run } = useAction();
  const { bookingId, status, date, start, end, anyTime, price } = booking;
  const rooms = studio?.rooms.filter(({ retired }) => !retired);
  const place = {
    date: { label: words.day, type: "date", value: date, short: Boolean(rooms) },
    ...(rooms && {
      roomId: {
        label: words.room,
        options: { "": words.anyRoom, ...named(rooms) },
        value: rooms.find(({ name }) => name === booking.room)?.id,
        short: true,
      },
    }),
    start: { label: words.start, type: "time", value: anyTime ? undefined : clock(start), short: true },
    end: { label: words.end, type: "time", value: anyTime ? undefined : clock(end), short: true },
  } as const;
  const placeOf = ({ date, start, end, roomId }: Partial<Record<keyof typeof place, string>>) => ({
    bookingId,
    date,
    start: start || undefined,
    end: end || undefined,
    roomId: roomId || undefined,
  });
  const ending = status === "booked" || (status === "setup" && !studio) ? "cancel" : "decline";
  const next = studio
    ? status === "booked"
      ? Date.parse(start ?? "") < Date.now() && {
          label: words.complete,
          take: () => desk("complete_booking", { bookingId }),
        }
      : { label: words.approve, take: () => desk("approve_booking", { bookingId }) }
    : status === "quoted" && {
        label: words.accept,
        take: () => desk("accept_quote", { bookingId, amount: price?.amount }),
      };
  return (
    <>
      <FailureNote failure={failure} />
      <div class="actions">
        <Ask
          label={words[ending]}
          verb={words[ending]}
          danger
          questions={{ reason: { label: words.reason, rows: 2 } }}
          submit={({ reason }) => desk(`${ending}_booking`, { bookingId, reason }).then(changed)}
        />
        {studio && status !== "booked" ? (
          <Ask
            label={words.quote}
            verb={words.send}
            questions={{
              ...place,
              amount: { label: words.price(studio.currency), hint: words.priceHint },
              note: { label: words.includes, rows: 2 },
            }}
            submit={async ({ amount, note, ...where }) =>
              changed(
                await desk("send_quote", {
                  ...placeOf(where),
                  note,
                  amount: amount ? minorUnits(amount, studio.currency) : undefined,
                }),
              )
            }
          />
        ) : (
          <Ask
            label={words.move}
            verb={words.move}
            advice={!studio && status === "booked" ? words.moveAdvice : undefined}
            questions={place}
            submit={(where) => desk("reschedule_booking", placeOf(where)).then(changed)}
          />
        )}
        {next && (
          <button
            type="button"
            class="button primary"
            disabled={busy}
            onClick={() => run(() => next.take().then(changed))}
          >
            {next.label}
          </button>
        )}
      </div>
    </>
  );
}
