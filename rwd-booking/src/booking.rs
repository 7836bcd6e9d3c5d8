//! The `bookings` and `participants` tables.

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Result, Row, params};
use rw_store::{Columns, Queries, Word};
use rw_tools::desk::booking::Status;
use rw_wire::auth::Pass;
use rw_wire::show::Parts;
use rw_wire::{Email, Outcome, Secret};
use serde::{Deserialize, Serialize};

use crate::calendar::Span;
use crate::input::not_found;

const COMPLETE_AFTER: SignedDuration = SignedDuration::from_hours(24);

pub struct Booking {
    pub id: String,
    pub studio: String,
    pub status: Status,
    /// The account that made it. The contact may be someone else.
    pub booker: Email,
    pub contact: Contact,
    pub notes: Option<String>,
    pub title: Option<String>,
    pub artist: Option<String>,
    pub day: Date,
    /// Otherwise `span` is the day's opening hours.
    pub timed: bool,
    pub span: Span,
    pub room: Option<String>,
    pub price: Option<i64>,
    pub currency: String,
    pub quote_note: Option<String>,
    pub asked_as: Option<String>,
    pub sequence: u32,
    pub pass: Option<Pass>,
}

#[derive(Clone, Serialize)]
pub struct Contact {
    pub name: String,
    pub email: Email,
    pub phone: Option<String>,
}

fn lines(row: &Row, column: &str) -> Result<Vec<String>> {
    Ok(row.get::<_, String>(column)?.lines().map(Into::into).collect())
}

impl Booking {
    pub fn from_row(row: &Row) -> Result<Booking> {
        let pass = row.get::<_, Option<String>>("pass")?.map(|token| {
            let parts = Parts { episode: row.get("episode")?, characters: lines(row, "characters")? };
            Result::<_>::Ok(Pass {
                token: Secret::new(token),
                show: row.get("show")?,
                episode_title: row.get("episode_title")?,
                parts,
            })
        });
        Ok(Booking {
            id: row.get("id")?,
            studio: row.get("studio")?,
            status: row.word("status")?,
            booker: row.get("booker")?,
            contact: Contact { name: row.get("name")?, email: row.get("email")?, phone: row.get("phone")? },
            notes: row.get("notes")?,
            title: row.get("title")?,
            artist: row.get("artist")?,
            day: row.word("day")?,
            timed: row.get("timed")?,
            span: Span { start: row.time("starts_at")?, end: row.time("ends_at")? },
            room: row.get("room")?,
            price: row.get("price")?,
            currency: row.get("currency")?,
            quote_note: row.get("quote_note")?,
            asked_as: row.get("asked_as")?,
            sequence: row.get("sequence")?,
            pass: pass.transpose()?,
        })
    }

    pub fn load(db: &Connection, id: &str) -> Outcome<Booking> {
        db.first("SELECT * FROM bookings WHERE id = ?", [id], Booking::from_row)?.ok_or_else(|| not_found("booking"))
    }

    pub fn save(&self, db: &Connection) -> Result<()> {
        let (Contact { name, email, phone }, pass) = (&self.contact, self.pass.as_ref());
        let sql = "INSERT INTO bookings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET status = ?3, day = ?11, timed = ?12, starts_at = ?13, ends_at = ?14, room = ?15,
                       price = ?16, currency = ?17, quote_note = ?18, asked_as = ?19, sequence = ?20";
        #[rustfmt::skip]
        let values = params![
            self.id, self.studio, Word(self.status), self.booker, name, email, phone, self.notes, self.title, self.artist,
            Word(self.day), self.timed, self.span.start.as_second(), self.span.end.as_second(), self.room,
            self.price, self.currency, self.quote_note, self.asked_as, self.sequence,
            pass.map(|pass| pass.show), pass.map(|pass| pass.token.expose()), pass.map(|pass| &pass.parts.episode),
            pass.map(|pass| &pass.episode_title), pass.map(|pass| pass.parts.characters.join("\n")).unwrap_or_default(),
        ];
        db.run(sql, values)
    }

    pub fn is_for(&self, email: &Email) -> bool {
        [&self.booker, &self.contact.email].contains(&email)
    }

    /// What it is called in a calendar.
    pub fn subject(&self) -> Option<&String> {
        self.title.as_ref().or(self.pass.as_ref().map(|pass| &pass.episode_title)).or(self.artist.as_ref())
    }

    pub fn participants(&self, db: &Connection) -> Result<Vec<Participant>> {
        db.all("SELECT * FROM participants WHERE booking = ? ORDER BY rowid", [&self.id], |row| {
            Ok(Participant {
                id: row.get("id")?,
                email: row.get("email")?,
                name: row.get("name")?,
                role: row.get("role")?,
                characters: lines(row, "characters")?,
                checked_in_at: row.optional_time("checked_in_at")?,
                witness: row.optional_word("witness")?,
            })
        })
    }

    pub fn participant(&self, db: &Connection, id: &str) -> Outcome<Participant> {
        self.participants(db)?
            .into_iter()
            .find(|participant| participant.id == id)
            .ok_or_else(|| not_found("participant"))
    }
}

pub struct Participant {
    pub id: String,
    pub email: Email,
    pub name: String,
    pub role: Option<String>,
    pub characters: Vec<String>,
    pub checked_in_at: Option<Timestamp>,
    pub witness: Option<Witness>,
}

/// On whose word someone was there.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Witness {
    #[serde(rename = "self")]
    Themselves,
    Staff,
    Kiosk,
}

pub fn complete_overdue(db: &Connection, now: Timestamp) -> Result<()> {
    db.run(
        "UPDATE bookings SET status = 'completed' WHERE status = 'booked' AND ends_at < ?",
        [(now - COMPLETE_AFTER).as_second()],
    )
}
