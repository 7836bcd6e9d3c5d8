//! The mail at each step, with a calendar invitation that later steps update.

use std::collections::BTreeSet;

use icalendar::{Calendar, Component, Event, EventLike, EventStatus, Property};
use jiff::Timestamp;
use rusqlite::Connection;
use rw_language::say;
use rw_letter::{Letter, Reader};
use rw_store::{Columns, Queries, Word};
use rw_tools::desk::booking::Status;
use rw_wire::auth::UsePass;
use rw_wire::mail::{Attachment, SendMail};
use rw_wire::show::{Errand, ErrandDone};
use rw_wire::{Email, Language, Outcome, Refusal, Secret};
use serde::{Deserialize, Serialize};

use crate::Desk;
use crate::booking::Booking;
use crate::call::{Happening, Visit};
use crate::owed::{Owed, is_passing};
use crate::studio::Studio;
use crate::views::price_of;

const MAX_STAFF_TOLD: u32 = 20;

/// A mail that is still to be written.
#[derive(Serialize, Deserialize)]
pub struct Notice {
    id: String,
    to: Email,
    language: Language,
    /// Its words are the message `mail-desk-<name>`.
    name: String,
    studio: String,
    by: String,
    facts: Vec<String>,
    quote: Option<String>,
    /// Where its button leads, within Studio's booking pages.
    page: String,
    entry: Option<Entry>,
    /// A pass, and the characters whose lines go with it.
    lines: Option<(Secret, Vec<String>)>,
}

/// A session, as a calendar has it.
#[derive(Serialize, Deserialize)]
struct Entry {
    booking: String,
    sequence: u32,
    start: Timestamp,
    end: Timestamp,
    summary: String,
    place: String,
    is_on: bool,
}

impl Notice {
    pub fn new(
        db: &Connection,
        name: &str,
        to: &Email,
        studio: &Studio,
        by: &str,
        otherwise: Language,
    ) -> Outcome<Notice> {
        let language = db.first("SELECT language FROM readers WHERE email = ?", [to], |row| row.word("language"))?;
        Ok(Notice {
            id: rw_wire::random_hex::<12>(),
            to: to.clone(),
            language: language.unwrap_or(otherwise),
            name: name.into(),
            studio: studio.name.clone(),
            by: by.into(),
            facts: Vec::new(),
            quote: None,
            page: "find".into(),
            entry: None,
            lines: None,
        })
    }

    pub fn send(self, db: &Connection) -> Outcome<()> {
        Owed::Mail(Box::new(self)).record(db)
    }
}

fn when(studio: &Studio, booking: &Booking, language: Language) -> String {
    let day = |date: jiff::civil::Date| {
        let (weekday, month) = (date.weekday().to_monday_one_offset().to_string(), date.month().to_string());
        let (weekday, month) =
            (say(language, "weekday", &[("count", &weekday)]), say(language, "month", &[("count", &month)]));
        say(
            language,
            "date",
            &[
                ("weekday", &weekday),
                ("day", &date.day().to_string()),
                ("month", &month),
                ("year", &date.year().to_string()),
            ],
        )
    };
    let [start, end] = [booking.span.start, booking.span.end].map(|time| studio.zone.to_datetime(time));
    match booking.timed {
        true => format!(
            "{}, {}–{} ({})",
            day(start.date()),
            start.strftime("%H:%M"),
            end.strftime("%H:%M"),
            studio.zone_name()
        ),
        false => day(booking.day),
    }
}

impl Visit<'_> {
    pub fn notice(&self, name: &str, to: &Email) -> Outcome<Notice> {
        Notice::new(self.call.db, name, to, &self.studio, &self.call.who.name, self.call.who.language)
    }

    /// Without the price, which not every reader may know.
    fn about(&self, name: &str, to: &Email, booking: &Booking, quote: Option<&str>) -> Outcome<Notice> {
        let notice = self.notice(name, to)?;
        let room = booking.room.as_ref().and_then(|id| self.studio.room(id).ok());
        let place = room.map_or(self.studio.name.clone(), |room| format!("{}, {}", self.studio.name, room.name));
        let facts =
            booking.subject().cloned().into_iter().chain([when(&self.studio, booking, notice.language), place.clone()]);
        let entry = (booking.sequence > 0).then(|| Entry {
            booking: booking.id.clone(),
            sequence: booking.sequence - 1,
            start: booking.span.start,
            end: booking.span.end,
            summary: booking
                .subject()
                .map_or(self.studio.name.clone(), |subject| format!("{subject} ({})", self.studio.name)),
            place,
            is_on: booking.status == Status::Booked,
        });
        Ok(Notice { facts: facts.collect(), quote: quote.map(Into::into), page: "mine".into(), entry, ..notice })
    }

    /// `changes_calendars` when it has just become booked, has just stopped being, or has moved while it is.
    pub fn tell_of(
        &self,
        what: Happening,
        booking: &Booking,
        called_off: &Booking,
        changes_calendars: bool,
        quote: Option<&str>,
    ) -> Outcome<()> {
        let db = self.call.db;
        let name = &match (what, booking.status) {
            (Happening::Moved, Status::Setup) => "requested".into(),
            _ => Word(what).text(),
        };
        let (people, customers) =
            (booking.participants(db)?, BTreeSet::from([&booking.booker, &booking.contact.email]));
        for to in &customers {
            let mut notice = self.about(name, to, booking, quote)?;
            notice.facts.extend(
                price_of(booking)
                    .filter(|_| matches!(booking.status, Status::Quoted | Status::Booked))
                    .map(|price| price.to_string()),
            );
            notice.entry.take_if(|_| !changes_calendars);
            notice.send(db)?;
        }
        for person in people.iter().filter(|person| changes_calendars && !customers.contains(&person.email)) {
            let (name, booking) =
                if booking.status == Status::Booked { (&**name, booking) } else { ("cancelled", called_off) };
            self.about(name, &person.email, booking, None)?.send(db)?;
        }
        let sql = "SELECT email FROM members WHERE studio = ? AND level != 'guest' LIMIT ?";
        let staff = db.all(sql, rusqlite::params![self.studio.id, MAX_STAFF_TOLD], |row| row.get::<_, Email>(0))?;
        for to in staff.iter().filter(|to| !self.is_staff() && !customers.contains(to)) {
            let notice = self.about(&format!("staff-{name}"), to, booking, quote.or(booking.notes.as_deref()))?;
            Notice { entry: None, page: format!("requests/{}", self.studio.id), ..notice }.send(db)?;
        }
        Ok(())
    }

    pub fn tell_invited(&self, booking: &Booking, to: &Email, characters: &[String]) -> Outcome<()> {
        let mut notice = self.about("invited", to, booking, None)?;
        if let Some(pass) = booking.pass.as_ref().filter(|_| !characters.is_empty()) {
            notice.facts.push(say(notice.language, "mail-desk-parts", &[("parts", &characters.join(", "))]));
            notice.lines = Some((pass.token.clone(), characters.into()));
        }
        notice.entry.take_if(|entry| !entry.is_on);
        notice.send(self.call.db)
    }

    pub fn tell_uninvited(&self, booking: &Booking, to: &Email) -> Outcome<()> {
        let notice = self.about("uninvited", to, booking, None)?;
        Notice { entry: notice.entry.map(|entry| Entry { is_on: false, ..entry }), ..notice }.send(self.call.db)
    }
}

impl Entry {
    fn attachment(&self, to: &Email, studio: &str, host: &str) -> Attachment {
        let (method, status) =
            if self.is_on { ("REQUEST", EventStatus::Confirmed) } else { ("CANCEL", EventStatus::Cancelled) };
        let utc = |time: Timestamp| time.strftime("%Y%m%dT%H%M%SZ").to_string();
        let mut event = Event::new();
        event.uid(&format!("{}@{host}", self.booking)).sequence(self.sequence).status(status);
        event.summary(&self.summary).location(&self.place);
        event.add_property("DTSTART", utc(self.start)).add_property("DTEND", utc(self.end));
        // Nobody reads replies, so none is asked for.
        let organiser = studio.replace(|c: char| !c.is_alphanumeric(), " ");
        event.append_property(
            Property::new("ORGANIZER", format!("mailto:bookings@{host}")).add_parameter("CN", &organiser).done(),
        );
        event.append_multi_property(
            Property::new("ATTENDEE", format!("mailto:{to}")).add_parameter("RSVP", "FALSE").done(),
        );
        let mut calendar = Calendar::new();
        calendar.append_property(Property::new("METHOD", method)).push(event.done());
        let kind = format!("text/calendar; charset=utf-8; method={method}");
        Attachment { name: "session.ics".into(), kind, bytes: calendar.to_string().into() }
    }
}

impl Desk {
    pub async fn lines(&self, pass: Secret, characters: Vec<String>) -> Outcome<Vec<u8>> {
        match self.auth.call(UsePass(pass, Errand::PrintLines(characters))).await? {
            ErrandDone::Printed(pdf) => Ok(pdf),
            _ => Err(Refusal::not_found("The show gave no lines.")),
        }
    }

    pub async fn post(&self, notice: Notice, expires: Timestamp) -> Outcome<()> {
        let Notice { id, to, language, name, studio, by, facts, quote, page, entry, lines } = notice;
        let mut attachments =
            Vec::from_iter(entry.map(|entry| entry.attachment(&to, &studio, &self.paper.address.host)));
        let reader = Reader { email: to, language };
        let mut letter = Letter::named(&format!("desk-{name}"), &reader, &[("studio", &studio), ("by", &by)]);
        if let Some((pass, characters)) = lines {
            let closing = match self.lines(pass, characters).await {
                Ok(bytes) => {
                    attachments.push(Attachment { name: "lines.pdf".into(), kind: "application/pdf".into(), bytes });
                    "mail-desk-lines-attached"
                }
                Err(refusal) if is_passing(refusal.kind) => return Err(refusal),
                Err(_) => "mail-desk-lines-missing",
            };
            letter.closing = Some(say(language, closing, &[("by", &by)]));
        }
        let button = Some(self.paper.link(&reader, "mail-button-studio", &format!("/studio/#/~/studios/{page}")));
        let mail = self.paper.write(&reader, Letter { facts, quote, button, ..letter }, expires)?;
        self.mail.call(SendMail { id, attachments, ..mail }).await.map(drop)
    }
}
