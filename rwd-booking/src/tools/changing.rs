//! The steps of a booking's life.

use jiff::{Timestamp, ToSpan};
use rusqlite::params;
use rw_store::Queries;
use rw_tools::desk::booking::{Acceptance, Ending, Move, OneBooking, Quote, Status, When};
use rw_wire::Outcome;
use serde::Serialize;

use super::Answer;
use crate::booking::Booking;
use crate::calendar::Span;
use crate::call::{Call, Happening, Visit};
use crate::input::{self, invalid};
use crate::lifecycle::{Step, after, wrong_state};
use crate::owed::Owed;
use crate::permission::{Need, STAFF, insufficient};
use crate::studio::{Room, Wish};
use crate::views::{OwnBooking, price_of};
use crate::{money, new_id};

#[derive(Serialize)]
pub struct Receipt {
    #[serde(flatten)]
    booking: OwnBooking,
    message: &'static str,
}

impl Visit<'_> {
    pub fn receipt(&self, booking: &Booking) -> Receipt {
        let message = match booking.status {
            Status::Setup => "The studio has the request, and will answer by mail. The time is not held until then.",
            Status::Quoted => "The customer has the quote. The time is not held until they accept it.",
            Status::Booked => "It is booked, and a calendar invitation is on its way.",
            Status::Completed => "The session is over.",
            Status::Declined => "It is declined.",
            Status::Cancelled => "It is cancelled.",
        };
        Receipt { booking: OwnBooking::of(&self.studio, booking), message }
    }

    /// A price holds for one room and one length.
    pub fn put(&self, booking: &mut Booking, span: Span, room: &Room) {
        if booking.price.is_none() || booking.room.as_ref() != Some(&room.id) || booking.span.length() != span.length()
        {
            (booking.price, booking.currency) =
                (Some(money::for_length(room.rate, span.length())), self.studio.currency.clone());
            booking.quote_note = None;
        }
        (booking.day, booking.timed) = (self.studio.day_of_opening(span.start), true);
        (booking.span, booking.room) = (span, Some(room.id.clone()));
    }

    /// The one way that a booking is written: with its place in the feed, its mails, and word to its show.
    pub fn conclude(
        &self,
        mut booking: Booking,
        status: Status,
        what: Happening,
        quote: Option<&str>,
    ) -> Answer<Receipt> {
        let db = self.call.db;
        let changes_calendars = status != Status::Completed && [booking.status, status].contains(&Status::Booked);
        (booking.status, booking.sequence) = (status, booking.sequence + u32::from(changes_calendars));
        // Those for whom it is off are told of the time that they had, not of one that is only asked for.
        let called_off = db.first("SELECT * FROM bookings WHERE id = ?", [&booking.id], Booking::from_row)?;
        let called_off = called_off.map(|earlier| Booking { status, sequence: booking.sequence, ..earlier });
        booking.save(db)?;
        if status == Status::Booked {
            let values = params![new_id("pt"), booking.id, booking.contact.email, booking.contact.name];
            db.run("INSERT OR IGNORE INTO participants (id, booking, email, name) VALUES (?, ?, ?, ?)", values)?;
        }
        if changes_calendars && booking.pass.is_some() {
            Owed::Show(booking.id.clone()).record(db)?;
        }
        self.note(what, Some(&booking), &booking.contact.name)?;
        self.tell_of(what, &booking, called_off.as_ref().unwrap_or(&booking), changes_calendars, quote)?;
        Ok(self.receipt(&booking))
    }

    /// The booking's own place, with the changes asked for. On another day it keeps its time by the clock.
    fn wish<'a>(
        &'a self,
        booking: &'a Booking,
        Move { date, room_id, when, .. }: &Move,
        earliest: Timestamp,
    ) -> Outcome<Wish<'a>> {
        let studio = &self.studio;
        if room_id.is_some() && self.level.is_none() {
            return Err(insufficient("Only the studio's members choose a room."));
        }
        let named_day = when.start.as_ref().and_then(|start| start.parse().ok()).map(|start| studio.day_at(start));
        let day = input::day(date.or(named_day).unwrap_or(booking.day))?;
        let start = when.start.clone().map(Ok).or_else(|| {
            let moved = studio.zone.to_datetime(booking.span.start) + (day - booking.day).get_days().days();
            // On its own day it stays the same instant, even in an hour that the clocks repeat.
            let start = if day == booking.day { Ok(booking.span.start) } else { studio.zone.to_timestamp(moved) };
            booking.timed.then(|| start.map(|start| start.to_string()))
        });
        let usual = if booking.timed { booking.span.length() } else { studio.slot() };
        let span = input::span(studio, day, &When { start: start.transpose()?, end: when.end.clone() }, usual)?;
        let rooms = studio.rooms_among(room_id.as_deref().or(booking.room.as_deref()))?;
        // A slot that nobody chose should not be the one under way.
        let earliest = if span.is_none() { earliest.max(self.call.now) } else { earliest };
        Ok(Wish { day, span, rooms, earliest, except: &booking.id })
    }

    fn settle_place(&self, booking: &mut Booking, change: &Move) -> Outcome<()> {
        let wish = self.wish(booking, change, self.studio.earliest(true, self.call.now))?;
        let (span, room) = self.studio.place(self.call.db, wish).map(|(span, room)| (span, room.id.clone()))?;
        self.put(booking, span, self.studio.room(&room)?);
        Ok(())
    }

    fn ensure_not_begun(&self, booking: &Booking) -> Outcome<()> {
        match booking.status == Status::Booked && booking.span.start <= self.call.now && !self.is_staff() {
            true => Err(wrong_state("The session has begun, so only the studio's staff can change it.")),
            false => Ok(()),
        }
    }
}

pub fn quote(call: &Call, Quote { place, amount, note }: Quote) -> Answer<Receipt> {
    let (visit, mut booking) = call.at_booking(&place.booking_id, STAFF)?;
    let Some(status) = after(booking.status, Step::Quote)? else { return Ok(visit.receipt(&booking)) };
    let terms = |it: &Booking| (it.status, it.span, it.room.clone(), it.price, it.quote_note.clone());
    let (before, note) = (terms(&booking), input::note("note", note.as_deref())?);
    booking.price = None;
    visit.settle_place(&mut booking, &place)?;
    (booking.price, booking.quote_note) = (amount.map(Into::into).or(booking.price), note.clone());
    if terms(&booking) == before {
        return Ok(visit.receipt(&booking));
    }
    visit.conclude(booking, status, Happening::Quoted, note.as_deref())
}

pub fn approve(call: &Call, change: Move) -> Answer<Receipt> {
    let (visit, mut booking) = call.at_booking(&change.booking_id, STAFF)?;
    let Some(status) = after(booking.status, Step::Approve)? else { return Ok(visit.receipt(&booking)) };
    visit.settle_place(&mut booking, &change)?;
    visit.conclude(booking, status, Happening::Booked, None)
}

pub fn accept(call: &Call, Acceptance { booking_id, amount }: Acceptance) -> Answer<Receipt> {
    let (visit, mut booking) = call.at_booking(&booking_id, Need::Customer)?;
    let Some(status) = after(booking.status, Step::Accept)? else { return Ok(visit.receipt(&booking)) };
    if let Some(price) =
        price_of(&booking).filter(|price| amount.is_some_and(|agreed| i64::from(agreed) != price.amount))
    {
        return Err(wrong_state(format!("The quote has changed: it is now {price}.")));
    }
    // The studio has offered this time, so its notice does not apply.
    visit.settle_place(&mut booking, &Move { booking_id, date: None, room_id: None, when: When::default() })?;
    visit.conclude(booking, status, Happening::Booked, None)
}

fn end(call: &Call, Ending { booking_id, reason }: Ending, step: fn(bool) -> Step, what: Happening) -> Answer<Receipt> {
    let (visit, booking) = call.at_booking(&booking_id, Need::Customer)?;
    let Some(status) = after(booking.status, step(visit.is_staff()))? else { return Ok(visit.receipt(&booking)) };
    visit.ensure_not_begun(&booking)?;
    visit.conclude(booking, status, what, input::note("reason", reason.as_deref())?.as_deref())
}

pub fn decline(call: &Call, ending: Ending) -> Answer<Receipt> {
    end(call, ending, |by_staff| Step::Decline { by_staff }, Happening::Declined)
}

pub fn cancel(call: &Call, ending: Ending) -> Answer<Receipt> {
    end(call, ending, |_| Step::Cancel, Happening::Cancelled)
}

pub fn reschedule(call: &Call, change: Move) -> Answer<Receipt> {
    let (visit, mut booking) = call.at_booking(&change.booking_id, Need::Customer)?;
    let studio = &visit.studio;
    after(booking.status, Step::Move { needs_approval: false })?;
    visit.ensure_not_begun(&booking)?;
    if matches!(change, Move { date: None, room_id: None, when: When { start: None, end: None }, .. }) {
        return Err(invalid("Give the new date, start, end or room."));
    }
    let mut wish = visit.wish(&booking, &change, studio.earliest(visit.is_staff(), call.now))?;
    // Staff may lengthen or shorten a session that is under way.
    if visit.is_staff() && wish.span.is_some_and(|span| span.start == booking.span.start) {
        wish.earliest = wish.earliest.min(booking.span.start);
    }
    // Another room would lose a price that was agreed, so whoever can name one must.
    let list_price = wish.rooms.first().map(|room| money::for_length(room.rate, booking.span.length()));
    let keeps_its_room = visit.level.is_some() && booking.price.is_some() && booking.price != list_price;
    if change.room_id.is_none() && !keeps_its_room {
        wish.rooms.extend(studio.rooms_among(None)?);
    }
    let (day, timed) = (wish.day, wish.span.is_some());
    let (span, room) = studio.place(call.db, wish).map(|(span, room)| (span, room.id.clone()))?;
    let room = studio.room(&room)?;
    let is_same_room = booking.room.as_ref().map_or(change.room_id.is_none(), |id| *id == room.id);
    if is_same_room && if timed { booking.timed && span == booking.span } else { day == booking.day } {
        return Ok(visit.receipt(&booking));
    }

    let is_theirs_to_book = booking.status == Status::Booked && !visit.rooms_to_book_alone(vec![room], day)?.is_empty();
    let status = after(booking.status, Step::Move { needs_approval: !visit.is_staff() && !is_theirs_to_book })?
        .unwrap_or(booking.status);
    let chosen_room = change.room_id.or(booking.room.clone().filter(|_| is_same_room && visit.level.is_some()));
    if day != booking.day {
        call.db.run("UPDATE participants SET checked_in_at = NULL, witness = NULL WHERE booking = ?", [&booking.id])?;
    }
    visit.put(&mut booking, span, room);
    booking.asked_as = None;
    if status == Status::Setup {
        (booking.room, booking.price, booking.quote_note) = (chosen_room, None, None);
    }
    if !timed {
        (booking.timed, booking.span) = (false, visit.opening_hours(day));
    }
    visit.conclude(booking, status, Happening::Moved, None)
}

pub fn complete(call: &Call, OneBooking { booking_id }: OneBooking) -> Answer<Receipt> {
    let (visit, booking) = call.at_booking(&booking_id, STAFF)?;
    let Some(status) = after(booking.status, Step::Complete)? else { return Ok(visit.receipt(&booking)) };
    if call.now < booking.span.start {
        return Err(wrong_state("The session has not begun yet."));
    }
    visit.conclude(booking, status, Happening::Completed, None)
}
