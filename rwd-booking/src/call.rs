//! One use of one tool: who is calling, and letting them into a studio.

use jiff::Timestamp;
use rusqlite::{Connection, params};
use rw_store::{Columns, Queries, Word};
use rw_tools::Effect;
use rw_tools::desk::studio::Level;
use rw_wire::auth::{Identity, NoteAtDesk};
use rw_wire::booking::UserType;
use rw_wire::{Outcome, RefusalKind};
use serde::{Deserialize, Serialize};

use crate::booking::Booking;
use crate::owed::Owed;
use crate::permission::{Need, Standing, permit};
use crate::studio::Studio;

/// Each change may send mail to an address of the caller's choosing.
const CHANGES_A_DAY: u32 = 200;
const STAFF_CHANGES_A_DAY: u32 = 5000;

/// The whole of it is one transaction, so nothing comes between a check and its write.
pub struct Call<'a> {
    pub db: &'a Connection,
    pub who: &'a Identity,
    pub tool: &'a str,
    pub effect: Effect,
    pub now: Timestamp,
}

/// Someone who has been let into a studio.
pub struct Visit<'a> {
    pub call: &'a Call<'a>,
    pub studio: Studio,
    pub standing: Standing,
    /// The one that they act at.
    pub level: Option<Level>,
}

/// What the feed tells of.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    Requested,
    Quoted,
    Booked,
    Declined,
    Cancelled,
    Moved,
    Completed,
    Invited,
    Uninvited,
    CheckedIn,
    Credited,
    Uncredited,
    Changed,
}

impl Call<'_> {
    /// Also the studio that they are the kiosk of.
    pub fn user_type(&self) -> Outcome<(UserType, Option<String>)> {
        let sql = "SELECT kind, studio FROM user_types WHERE email = ?";
        Ok(self.db.first(sql, [&self.who.email], |row| Ok((row.word("kind")?, row.get(1)?)))?.unwrap_or_default())
    }

    /// For a tool that is about the person's own things, at no one studio.
    pub fn at_home(&self) -> Outcome<()> {
        let standing =
            Standing { user_type: self.user_type()?.0, read_only: self.who.read_only, ..Standing::default() };
        permit(standing, Need::Account, self.effect).map(drop)
    }

    pub fn at_studio(&self, id: &str, need: Need) -> Outcome<Visit<'_>> {
        self.enter(Studio::load(self.db, id)?, None, need)
    }

    pub fn at_booking(&self, id: &str, need: Need) -> Outcome<(Visit<'_>, Booking)> {
        let booking = Booking::load(self.db, id)?;
        Ok((self.enter(Studio::load(self.db, &booking.studio)?, Some(&booking), need)?, booking))
    }

    fn enter(&self, studio: Studio, booking: Option<&Booking>, need: Need) -> Outcome<Visit<'_>> {
        let (db, email, (user_type, kiosk_of)) = (self.db, &self.who.email, self.user_type()?);
        let takes_part = "SELECT 1 FROM participants WHERE booking = ? AND email = ?";
        let standing = Standing {
            user_type,
            read_only: self.who.read_only,
            is_its_kiosk: kiosk_of.as_ref() == Some(&studio.id),
            level: db.first(
                "SELECT level FROM members WHERE studio = ? AND email = ?",
                params![studio.id, email],
                |row| row.word("level"),
            )?,
            is_customer: booking.is_some_and(|booking| booking.is_for(email)),
            is_participant: db.any(takes_part, params![booking.map(|booking| &booking.id), email])?,
        };
        let level = permit(standing, need, self.effect)?;
        if user_type == UserType::GlobalAdmin && level > standing.level {
            let detail = format!("{} at {} {}", self.tool, studio.name, booking.map_or("", |booking| &booking.id));
            let (actor, ip) = (Some(self.who.id.clone()), Some(self.who.ip));
            Owed::Audit(NoteAtDesk { actor, action: "global_admin".into(), target: studio.id.clone(), detail, ip })
                .record(db)?;
        }
        Ok(Visit { call: self, studio, standing, level })
    }
}

impl Visit<'_> {
    pub fn is_staff(&self) -> bool {
        self.level >= Some(Level::Staff)
    }

    /// Every change passes through here, into the studio's feed.
    pub fn note(&self, what: Happening, booking: Option<&Booking>, detail: &str) -> Outcome<()> {
        let (Call { db, who, now, .. }, is_desk) = (self.call, self.is_staff() || self.standing.is_its_kiosk);
        let made: u32 = db.value(
            "SELECT count(*) FROM events WHERE actor = ? AND at > ?",
            params![who.email, now.as_second() - 86_400],
        )?;
        if made >= if is_desk { STAFF_CHANGES_A_DAY } else { CHANGES_A_DAY } {
            let why = format!("You have made {made} changes at studios in a day, which is the limit. Try again later.");
            return Err(RefusalKind::TooMany { retry_in_seconds: 3600 }.because("RATE_LIMITED", why));
        }
        db.run("INSERT OR REPLACE INTO readers VALUES (?, ?)", params![who.email, Word(who.language)])?;
        let values =
            params![self.studio.id, now.as_second(), who.email, Word(what), booking.map(|booking| &booking.id), detail];
        Ok(db.run("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?)", values)?)
    }
}
