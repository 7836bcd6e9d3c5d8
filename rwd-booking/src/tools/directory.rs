//! Which studios there are, and which are one's own.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use rusqlite::Connection;
use rw_store::{Columns, Queries};
use rw_tools::desk::Nothing;
use rw_tools::desk::booking::{Paging, Search};
use rw_tools::desk::studio::Level;
use rw_wire::booking::{ReadDirectory, UserType};
use rw_wire::{Handle, Outcome, RefusalKind};
use serde::Serialize;

use super::Answer;
use crate::Line;
use crate::call::Call;
use crate::input::{Page, contains};

const VISITS_A_MINUTE: u32 = 60;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Directory {
    studios: Vec<Listing>,
    next_cursor: Option<String>,
}

/// All that the public learns of a studio.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listing {
    id: String,
    name: String,
    about: String,
    time_zone: String,
    example: bool,
}

fn search(db: &Connection, Search { name, paging }: Search) -> Outcome<Directory> {
    let (page, sql) = (
        Page::of(&paging)?,
        "SELECT id, name, about, zone, example FROM studios WHERE NOT closed AND name >= ? ORDER BY name",
    );
    let mut studios = db.all(sql, [page.from.as_ref().map_or("", |(_, name)| name)], |row| {
        Ok(Listing {
            id: row.get(0)?,
            name: row.get(1)?,
            about: row.get(2)?,
            time_zone: row.get(3)?,
            example: row.get(4)?,
        })
    })?;
    studios.retain(|studio| contains(&studio.name, &name));
    Ok(Directory { next_cursor: page.cut(&mut studios, |studio| (0, studio.name.clone())), studios })
}

pub fn find(call: &Call, wanted: Search) -> Answer<Directory> {
    search(call.db, wanted)
}

pub fn all(call: &Call, paging: Paging) -> Answer<Directory> {
    search(call.db, Search { name: String::new(), paging })
}

/// How often each visitor has read the directory, in the minute that is named.
#[derive(Default)]
pub struct Visits(Mutex<(i64, HashMap<String, u32>)>);

impl Visits {
    fn count(&self, ip: IpAddr, now: Timestamp) -> Outcome<()> {
        let (minute, counts) = &mut *self.0.lock().expect("no panic holds this lock");
        if std::mem::replace(minute, now.as_second() / 60) != now.as_second() / 60 {
            *counts = HashMap::new();
        }
        let count = counts.entry(rw_wire::household(ip)).or_default();
        *count += 1;
        let too_many = RefusalKind::TooMany { retry_in_seconds: 60 - now.as_second().unsigned_abs() % 60 };
        (*count <= VISITS_A_MINUTE)
            .then_some(())
            .ok_or_else(|| too_many.because("rate_limited", "Too many searches. Try again in a minute."))
    }
}

impl Handle<ReadDirectory> for Line {
    async fn handle(self: Arc<Self>, ReadDirectory { ip, name, cursor, limit }: ReadDirectory) -> Outcome<String> {
        self.desk.visits.count(ip, Timestamp::now())?;
        let wanted = Search { name, paging: Paging { cursor, limit } };
        Ok(super::write(self.desk.store.read(|db| search(db, wanted))?)?.to_string())
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Orgs {
    user_type: UserType,
    /// Whether this service has any studio at all.
    has_studios: bool,
    orgs: Vec<Org>,
    artists: Vec<OwnArtist>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Org {
    id: String,
    name: String,
    time_zone: String,
    /// A kiosk has none.
    level: Option<Level>,
    /// 0 for a guest, 1 for staff, 2 for an owner.
    prm: Option<u8>,
    auto_book: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OwnArtist {
    id: String,
    name: String,
    studio_id: String,
}

/// Open to a kiosk too, whose screen learns from it where it stands.
pub fn mine(call: &Call, _: Nothing) -> Answer<Orgs> {
    let (db, email, (user_type, kiosk_of)) = (call.db, &call.who.email, call.user_type()?);
    let sql = "SELECT id, name, zone, iif(?2 IS NULL, level, NULL) AS level FROM studios
               LEFT JOIN members ON studio = id AND email = ?1 WHERE NOT closed AND coalesce(id = ?2, level IS NOT NULL) ORDER BY name";
    let orgs = db.all(sql, rusqlite::params![email, kiosk_of], |row| {
        let (id, level): (String, Option<Level>) = (row.get(0)?, row.optional_word("level")?);
        let today = jiff::tz::TimeZone::UTC.to_datetime(call.now).date();
        let has_share = level.is_some() && !super::people::rooms_shared_with(db, &id, email, today)?.is_empty();
        let auto_book = has_share || level >= Some(Level::Staff);
        Ok(Org { id, name: row.get(1)?, time_zone: row.get(2)?, level, prm: level.map(|level| level as u8), auto_book })
    })?;
    let sql =
        "SELECT id, name, artists.studio FROM artists JOIN artist_members ON artist = id WHERE email = ? ORDER BY name";
    let artists =
        db.all(sql, [email], |row| Ok(OwnArtist { id: row.get(0)?, name: row.get(1)?, studio_id: row.get(2)? }))?;
    Ok(Orgs { user_type, has_studios: db.any("SELECT 1 FROM studios WHERE NOT closed", [])?, orgs, artists })
}
