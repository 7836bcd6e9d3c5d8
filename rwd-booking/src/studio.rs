//! A studio with its rooms, and finding a place in its calendar.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use rusqlite::{Connection, params};
use rw_store::{Columns, Queries};
use rw_tools::desk::studio::Opening;
use rw_wire::{Outcome, Refusal, RefusalKind};

use crate::calendar::{self, Block, Calendar, LONGEST_SESSION, Obstacle, Span};
use crate::input::{invalid, not_found};
use crate::money::Money;

pub struct Studio {
    pub id: String,
    pub name: String,
    pub about: String,
    pub zone: TimeZone,
    pub currency: String,
    pub hours: Vec<Opening>,
    pub slot_minutes: u32,
    pub buffer_minutes: u32,
    pub notice_hours: u32,
    pub example: bool,
    pub closed: bool,
    /// The retired ones too.
    pub rooms: Vec<Room>,
}

pub struct Room {
    pub id: String,
    pub name: String,
    /// For an hour.
    pub rate: u32,
    pub retired: bool,
}

/// What someone would like. What is left open is the first that is free.
pub struct Wish<'a> {
    pub day: Date,
    pub span: Option<Span>,
    /// In order of preference.
    pub rooms: Vec<&'a Room>,
    pub earliest: Timestamp,
    /// The booking that is being placed, which is not in its own way.
    pub except: &'a str,
}

pub fn time_zone(name: &str) -> Outcome<TimeZone> {
    let known = TimeZone::get(name.trim()).ok().filter(|zone| zone.iana_name().is_some());
    known.ok_or_else(|| invalid(format!("“{name:.60}” is not a time zone's name, such as Europe/Madrid.")))
}

impl Studio {
    pub fn load(db: &Connection, id: &str) -> Outcome<Studio> {
        let rooms =
            db.all("SELECT id, name, rate, retired FROM rooms WHERE studio = ? ORDER BY rowid", [id], |row| {
                Ok(Room { id: row.get(0)?, name: row.get(1)?, rate: row.get(2)?, retired: row.get(3)? })
            })?;
        let read = |row: &rusqlite::Row| {
            Outcome::Ok(Studio {
                id: row.get("id")?,
                name: row.get("name")?,
                about: row.get("about")?,
                zone: time_zone(&row.get::<_, String>("zone")?)?,
                currency: row.get("currency")?,
                hours: serde_json::from_str(&row.get::<_, String>("hours")?)?,
                slot_minutes: row.get("slot_minutes")?,
                buffer_minutes: row.get("buffer_minutes")?,
                notice_hours: row.get("notice_hours")?,
                example: row.get("example")?,
                closed: row.get("closed")?,
                rooms,
            })
        };
        db.first("SELECT * FROM studios WHERE id = ?", [id], |row| Ok(read(row)))?.ok_or_else(|| not_found("studio"))?
    }

    pub fn zone_name(&self) -> String {
        self.zone.iana_name().unwrap_or_default().into()
    }

    pub fn slot(&self) -> SignedDuration {
        SignedDuration::from_mins(self.slot_minutes.into())
    }

    pub fn money(&self, amount: impl Into<i64>) -> Money {
        Money { amount: amount.into(), currency: self.currency.clone() }
    }

    /// In RFC 3339, with the offset that the studio has at that time.
    pub fn moment(&self, time: Timestamp) -> String {
        time.display_with_offset(self.zone.to_offset(time)).to_string()
    }

    pub fn day_at(&self, time: Timestamp) -> Date {
        self.zone.to_datetime(time).date()
    }

    /// Whether the time is in an opening that begins on that day.
    pub fn opens_on(&self, day: Date, time: Timestamp) -> bool {
        calendar::openings(&self.zone, &self.hours, day)
            .iter()
            .any(|opening| (opening.start..opening.end).contains(&time))
    }

    /// The day whose opening the time belongs to.
    pub fn day_of_opening(&self, time: Timestamp) -> Date {
        let day = self.day_at(time);
        if !self.opens_on(day, time) && self.opens_on(day - 1.day(), time) { day - 1.day() } else { day }
    }

    pub fn room(&self, id: &str) -> Outcome<&Room> {
        self.rooms.iter().find(|room| room.id == id).ok_or_else(|| not_found("room"))
    }

    /// The one named, or else all, of those that take bookings.
    pub fn rooms_among(&self, id: Option<&str>) -> Outcome<Vec<&Room>> {
        let rooms = id.map_or(Ok(self.rooms.iter().collect()), |id| self.room(id).map(|room| vec![room]))?;
        Ok(rooms.into_iter().filter(|room| !room.retired && !self.closed).collect())
    }

    /// Staff need give no notice, and may book the slot that is under way.
    pub fn earliest(&self, for_staff: bool, now: Timestamp) -> Timestamp {
        if for_staff { now - self.slot() } else { now + SignedDuration::from_hours(self.notice_hours.into()) }
    }

    /// With what bears on the openings of one day. It reads a few days' rows, however many the studio has.
    pub fn calendar(&self, db: &Connection, day: Date, earliest: Timestamp, except: &str) -> Outcome<Calendar<'_>> {
        let (first, last) = (day - 1.day(), day + 3.days());
        let sql =
            "SELECT room, first_day, last_day FROM closures WHERE studio = ? AND last_day >= ? AND first_day <= ?";
        let closures = db.all(sql, params![self.id, first.to_string(), last.to_string()], |row| {
            Ok(Block {
                room: row.get(0)?,
                span: calendar::working_days(&self.zone, &self.hours, row.word("first_day")?, row.word("last_day")?),
            })
        })?;
        let near = calendar::whole_days(&self.zone, first, last);
        let sql = "SELECT room, starts_at, ends_at FROM bookings INDEXED BY bookings_by_status
                   WHERE studio = ? AND status IN ('booked', 'completed') AND starts_at BETWEEN ? AND ? AND id != ?";
        let values = params![self.id, (near.start - LONGEST_SESSION).as_second(), near.end.as_second(), except];
        let sessions = db.all(sql, values, |row| {
            Ok(Block { room: row.get(0)?, span: Span { start: row.time("starts_at")?, end: row.time("ends_at")? } })
        })?;
        let buffer = SignedDuration::from_mins(self.buffer_minutes.into());
        Ok(Calendar { zone: &self.zone, hours: &self.hours, slot: self.slot(), buffer, earliest, closures, sessions })
    }

    /// Must be in the same transaction as the write that takes the place.
    pub fn place<'a>(&self, db: &Connection, wish: Wish<'a>) -> Outcome<(Span, &'a Room)> {
        let day = wish.span.map_or(wish.day, |span| self.day_at(span.start));
        let calendar = self.calendar(db, day, wish.earliest, wish.except)?;
        let mut nearest = None;
        for span in wish.span.map_or_else(|| calendar.slots(day), |span| vec![span]) {
            for room in &wish.rooms {
                match calendar.judge(&room.id, span) {
                    Ok(()) => return Ok((span, room)),
                    Err(obstacle) => nearest = nearest.max(Some(obstacle)),
                }
            }
        }
        Err(self.unavailable(nearest.unwrap_or(Obstacle::Closed)))
    }

    /// It names no room and no booking, so anyone may be told it.
    fn unavailable(&self, obstacle: Obstacle) -> Refusal {
        let why = match obstacle {
            Obstacle::TooSoon if self.notice_hours > 0 => {
                format!("That is past, or sooner than the studio's {} hours' notice.", self.notice_hours)
            }
            Obstacle::TooSoon => "That time has passed.".into(),
            Obstacle::TooFar => "Bookings reach two years ahead.".into(),
            Obstacle::OutsideHours => "That is outside the studio's opening hours.".into(),
            Obstacle::Closed => "The studio is closed then.".into(),
            Obstacle::Taken => "That time is no longer free.".into(),
        };
        RefusalKind::Conflict.because("SLOT_UNAVAILABLE", why)
    }
}
