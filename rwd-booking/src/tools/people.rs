//! A studio's members and artists, and the shares that let them book without approval.

use jiff::civil::Date;
use rusqlite::{Connection, params};
use rw_store::{Columns, Queries, Word};
use rw_tools::desk::studio::{ArtistChange, Level, Membership, NewShare, OneShare};
use rw_wire::{Email, Outcome};
use serde::Serialize;

use super::Answer;
use super::running::Premises;
use crate::call::{Call, Visit};
use crate::input::{self, invalid, not_found};
use crate::lifecycle::wrong_state;
use crate::new_id;
use crate::permission::OWNER;
use crate::studio::Room;

/// Of members, of artists and of shares, so that they fit in one answer.
const MAX_OF_EACH: u32 = 500;

#[derive(Serialize)]
pub struct People {
    members: Vec<Member>,
    artists: Vec<Artist>,
    shares: Vec<Share>,
}

#[derive(Serialize)]
struct Member {
    email: Email,
    level: Level,
}

#[derive(Serialize)]
struct Artist {
    id: String,
    name: String,
    members: Vec<Email>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Share {
    id: String,
    email: Option<Email>,
    artist_id: Option<String>,
    room_id: Option<String>,
    until: Option<Date>,
}

impl People {
    pub fn of(db: &Connection, studio: &str) -> rusqlite::Result<People> {
        Ok(People {
            members: db.all("SELECT * FROM members WHERE studio = ? ORDER BY email", [studio], |row| {
                Ok(Member { email: row.get("email")?, level: row.word("level")? })
            })?,
            artists: db.all("SELECT id, name FROM artists WHERE studio = ? ORDER BY name", [studio], |row| {
                let id: String = row.get(0)?;
                let members = db.all("SELECT email FROM artist_members WHERE artist = ?", [&id], |row| row.get(0))?;
                Ok(Artist { id, name: row.get(1)?, members })
            })?,
            shares: db.all(
                "SELECT id, email, artist, room, until FROM shares WHERE studio = ? ORDER BY rowid",
                [studio],
                |row| {
                    Ok(Share {
                        id: row.get(0)?,
                        email: row.get(1)?,
                        artist_id: row.get(2)?,
                        room_id: row.get(3)?,
                        until: row.optional_word("until")?,
                    })
                },
            )?,
        })
    }
}

/// The room of each of their shares that reaches this day. `None` is any room.
pub fn rooms_shared_with(
    db: &Connection,
    studio: &str,
    email: &Email,
    day: Date,
) -> rusqlite::Result<Vec<Option<String>>> {
    let sql = "SELECT room FROM shares WHERE studio = ?1 AND coalesce(until >= ?3, TRUE)
               AND (email = ?2 OR artist IN (SELECT artist FROM artist_members WHERE email = ?2))";
    db.all(sql, params![studio, email, Word(day)], |row| row.get(0))
}

impl Visit<'_> {
    /// Of these rooms, the ones that the caller needs no approval for.
    pub fn rooms_to_book_alone<'a>(&self, mut rooms: Vec<&'a Room>, day: Date) -> Outcome<Vec<&'a Room>> {
        let shared = rooms_shared_with(self.call.db, &self.studio.id, &self.call.who.email, day)?;
        rooms.retain(|room| self.is_staff() || shared.iter().any(|its| its.as_ref().is_none_or(|id| *id == room.id)));
        Ok(rooms)
    }

    fn ensure_within_limit(&self, table: &str) -> Outcome<()> {
        let count: u32 =
            self.call.db.value(&format!("SELECT count(*) FROM {table} WHERE studio = ?"), [&self.studio.id])?;
        (count <= MAX_OF_EACH)
            .then_some(())
            .ok_or_else(|| invalid(format!("A studio has at most {MAX_OF_EACH} {table}.")))
    }

    /// With `lower`, someone at a higher level comes down to it.
    fn admit(&self, email: &Email, level: Level, lower: bool) -> Outcome<()> {
        let sql = "INSERT INTO members VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET level = ?3 WHERE ?4 AND level != ?3 RETURNING 1";
        if self.call.db.any(sql, params![self.studio.id, email, Word(level), lower])? {
            self.notice(&format!("member-{}", Word(level).text()), email)?.send(self.call.db)?;
        }
        self.ensure_within_limit("members")
    }

    fn ensure_own_artist(&self, id: &str) -> Outcome<()> {
        let is_ours = self.call.db.any("SELECT 1 FROM artists WHERE id = ? AND studio = ?", [id, &self.studio.id])?;
        is_ours.then_some(()).ok_or_else(|| not_found("artist"))
    }
}

pub fn set_member(call: &Call, Membership { studio_id, email, level }: Membership) -> Answer<Premises> {
    let visit = call.at_studio(&studio_id, OWNER)?;
    match level {
        Some(level) => visit.admit(&email, level, true)?,
        None => call.db.run("DELETE FROM members WHERE studio = ? AND email = ?", params![studio_id, email])?,
    }
    if !call.db.any("SELECT 1 FROM members WHERE studio = ? AND level = 'owner'", [&studio_id])? {
        return Err(wrong_state("A studio needs an owner. Make someone else one first."));
    }
    visit.changed(&format!("{email}: {}", level.map_or("removed".into(), |level| Word(level).text())))
}

pub fn save_artist(
    call: &Call,
    ArtistChange { studio_id, artist_id, name, members }: ArtistChange,
) -> Answer<Premises> {
    let (db, visit, name) = (call.db, call.at_studio(&studio_id, OWNER)?, input::name("name", &name)?);
    artist_id.as_deref().map(|id| visit.ensure_own_artist(id)).transpose()?;
    let namesake =
        db.first("SELECT id FROM artists WHERE studio = ? AND name = ?", [&studio_id, &name], |row| row.get(0))?;
    let id = match (artist_id, namesake) {
        (Some(id), Some(other)) if id != other => {
            return Err(invalid(format!("There is an artist called {name} already.")));
        }
        (id, namesake) => id.or(namesake).unwrap_or_else(|| new_id("ar")),
    };
    db.run("INSERT INTO artists VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = ?3", [&id, &studio_id, &name])?;
    db.run("DELETE FROM artist_members WHERE artist = ?", [&id])?;
    for email in &members {
        visit.admit(email, Level::Guest, false)?;
        db.run("INSERT OR IGNORE INTO artist_members VALUES (?, ?, ?)", params![id, studio_id, email])?;
    }
    db.run("DELETE FROM artists WHERE id = ? AND ?", params![id, members.is_empty()])?;
    visit.ensure_within_limit("artists")?;
    visit.changed(&format!("the artist {name}"))
}

pub fn grant_share(
    call: &Call,
    NewShare { studio_id, email, artist_id, room_id, until }: NewShare,
) -> Answer<Premises> {
    let visit = call.at_studio(&studio_id, OWNER)?;
    match (&email, &artist_id) {
        (Some(email), None) => visit.admit(email, Level::Guest, false)?,
        (None, Some(artist)) => visit.ensure_own_artist(artist)?,
        _ => return Err(invalid("A share is for an email or an artistId, and not both.")),
    }
    room_id.as_deref().map(|id| visit.studio.room(id)).transpose()?;
    let sql = "INSERT INTO shares SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS
                   (SELECT 1 FROM shares WHERE studio = ?2 AND email IS ?3 AND artist IS ?4 AND room IS ?5 AND until IS ?6)";
    call.db.run(
        sql,
        params![new_id("sh"), studio_id, email, artist_id, room_id, until.map(input::day).transpose()?.map(Word)],
    )?;
    visit.ensure_within_limit("shares")?;
    visit.changed("a new share")
}

pub fn revoke_share(call: &Call, OneShare { studio_id, share_id }: OneShare) -> Answer<Premises> {
    let visit = call.at_studio(&studio_id, OWNER)?;
    if !call.db.any("DELETE FROM shares WHERE id = ? AND studio = ? RETURNING 1", [share_id, studio_id])? {
        return Err(not_found("share"));
    }
    visit.changed("a share ended")
}
