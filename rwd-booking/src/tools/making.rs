//! New bookings.

use jiff::civil::Date;
use rusqlite::params;
use rw_store::Queries;
use rw_tools::desk::booking::{Inquiry, Order, Purpose, Status, When};
use rw_tools::desk::studio::Level;
use rw_wire::auth::{Caller, IssuePass, Pass};
use rw_wire::show::Parts;
use rw_wire::{Email, Outcome, RefusalKind};

use super::Answer;
use super::changing::Receipt;
use crate::booking::{Booking, Contact};
use crate::calendar::{self, Span};
use crate::call::{Call, Happening, Visit};
use crate::input::{self, invalid, not_found};
use crate::permission::{Need, insufficient};
use crate::studio::Wish;
use crate::{Desk, new_id};

const MAX_CHARACTERS: usize = 40;

impl Desk {
    pub(super) async fn pass_for(
        &self,
        caller: Caller,
        Purpose { show, episode, characters, .. }: Purpose,
    ) -> Outcome<Option<Pass>> {
        match (show, episode, characters.len()) {
            (None, None, 0) => Ok(None),
            (Some(show), Some(episode), 1..=MAX_CHARACTERS) => {
                let issued = self.auth.call(IssuePass { caller, show, parts: Parts { episode, characters } }).await;
                issued.map(Some).map_err(|refusal| {
                    if refusal.kind == RefusalKind::Forbidden { insufficient(refusal.message) } else { refusal }
                })
            }
            _ => {
                Err(invalid(format!("A booking for a show needs show, episode, and 1 to {MAX_CHARACTERS} characters.")))
            }
        }
    }
}

pub fn request(
    call: &Call,
    Inquiry { studio_id, date, name, email, when, purpose }: Inquiry,
    pass: Option<Pass>,
) -> Answer<Receipt> {
    let visit = call.at_studio(&studio_id, Need::Account)?;
    visit.open(visit.draft(date, &when, (&name, email), purpose, pass)?, false)
}

pub fn create(call: &Call, order: Order, pass: Option<Pass>) -> Answer<Receipt> {
    let Order { studio_id, date, room_id, artist_id, name, email, when, purpose } = order;
    let (visit, who) = (call.at_studio(&studio_id, Need::Level(Level::Guest))?, call.who);
    let artist = artist_id.map(|id| {
        let sql = "SELECT name FROM artists WHERE id = ?1 AND studio = ?2
                   AND (?3 OR EXISTS (SELECT 1 FROM artist_members WHERE artist = ?1 AND email = ?4))";
        call.db
            .first(sql, params![id, studio_id, visit.is_staff(), who.email], |row| row.get(0))?
            .ok_or_else(|| not_found("artist of yours"))
    });
    let contact = (name.as_deref().unwrap_or(&who.name), email.unwrap_or(who.email.clone()));
    visit.open(
        Booking { artist: artist.transpose()?, room: room_id, ..visit.draft(date, &when, contact, purpose, pass)? },
        true,
    )
}

impl Visit<'_> {
    fn draft(
        &self,
        day: Date,
        when: &When,
        (name, email): (&str, Email),
        purpose: Purpose,
        pass: Option<Pass>,
    ) -> Outcome<Booking> {
        let (studio, span) = (&self.studio, input::span(&self.studio, day, when, self.studio.slot())?);
        let phone = input::optional_name("phone", purpose.phone.as_deref())?;
        Ok(Booking {
            id: new_id("bk"),
            studio: studio.id.clone(),
            status: Status::Setup,
            booker: self.call.who.email.clone(),
            contact: Contact { name: input::name("name", name)?, email, phone },
            notes: input::note("notes", purpose.notes.as_deref())?,
            title: input::optional_name("title", purpose.title.as_deref())?,
            artist: None,
            day: span.map_or(day, |span| studio.day_of_opening(span.start)),
            timed: span.is_some(),
            span: span.unwrap_or_else(|| self.opening_hours(day)),
            room: None,
            price: None,
            currency: studio.currency.clone(),
            quote_note: None,
            asked_as: None,
            sequence: 0,
            pass,
        })
    }

    pub fn opening_hours(&self, day: Date) -> Span {
        let openings = calendar::openings(&self.studio.zone, &self.studio.hours, day).into_iter();
        let whole = openings.reduce(|first, next| Span { end: first.end.max(next.end), ..first });
        whole.unwrap_or_else(|| calendar::whole_days(&self.studio.zone, day, day))
    }

    fn open(&self, mut booking: Booking, may_book: bool) -> Answer<Receipt> {
        let (Booking { contact, notes, title, artist, day, timed, span, room, .. }, db) = (&booking, self.call.db);
        let parts = booking.pass.as_ref().map(|pass| (pass.show, &pass.parts));
        let asked_as = serde_json::to_string(&(
            contact, notes, title, artist, day, timed, span.start, span.end, room, parts, may_book,
        ))?;
        let sql = "SELECT * FROM bookings WHERE booker = ? AND studio = ? AND asked_as = ? AND status NOT IN ('declined', 'cancelled')";
        if let Some(earlier) = db.first(sql, params![booking.booker, booking.studio, asked_as], Booking::from_row)? {
            return Ok(self.receipt(&earlier));
        }

        let rooms = self.studio.rooms_among(room.as_deref())?;
        let earliest = self.studio.earliest(self.is_staff(), self.call.now);
        let wish = |rooms| Wish { day: *day, span: timed.then_some(*span), rooms, earliest, except: "" };
        // Someone with a share is booked only into a time that they chose.
        let own = if may_book && *timed { self.rooms_to_book_alone(rooms.clone(), *day)? } else { Vec::new() };
        let taken = self.studio.place(db, wish(own)).ok();
        if taken.is_none() {
            self.studio.place(db, wish(rooms))?;
        }
        booking.asked_as = Some(asked_as);
        let Some((span, room)) = taken else {
            return self.conclude(booking, Status::Setup, Happening::Requested, None);
        };
        self.put(&mut booking, span, room);
        self.conclude(booking, Status::Booked, Happening::Booked, None)
    }
}
