//! A studio's own settings: its hours, its rooms and its closures.

use jiff::civil::Date;
use rusqlite::{Connection, params};
use rw_store::{Columns, Queries, Word};
use rw_tools::desk::studio::{Level, NewClosure, OneClosure, OneStudio, Opening, RoomChange, Settings};
use rw_wire::Outcome;
use serde::Serialize;

use super::Answer;
use super::people::People;
use crate::calendar::{clock, working_days};
use crate::call::{Call, Happening, Visit};
use crate::input::{self, invalid, not_found};
use crate::lifecycle::wrong_state;
use crate::money::{self, Money};
use crate::new_id;
use crate::permission::{OWNER, STAFF};
use crate::studio::{Studio, time_zone};

const MAX_ROOMS: usize = 30;
const MAX_OPENINGS: usize = 28;
const MAX_CLOSURES: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Premises {
    id: String,
    name: String,
    about: String,
    time_zone: String,
    currency: String,
    hours: Vec<Opening>,
    slot_minutes: u32,
    buffer_minutes: u32,
    notice_hours: u32,
    example: bool,
    your_level: Option<Level>,
    rooms: Vec<ListedRoom>,
    /// Those that have not ended.
    closures: Vec<Closure>,
    #[serde(flatten)]
    people: People,
}

#[derive(Serialize)]
struct ListedRoom {
    id: String,
    name: String,
    rate: Money,
    retired: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Closure {
    id: String,
    from: Date,
    to: Date,
    room_id: Option<String>,
    reason: Option<String>,
}

impl Visit<'_> {
    fn closures(&self) -> Outcome<Vec<Closure>> {
        let sql = "SELECT * FROM closures WHERE studio = ? AND last_day >= ? ORDER BY first_day";
        Ok(self.call.db.all(sql, params![self.studio.id, Word(self.studio.day_at(self.call.now))], |row| {
            let (from, to) = (row.word("first_day")?, row.word("last_day")?);
            Ok(Closure { id: row.get("id")?, from, to, room_id: row.get("room")?, reason: row.get("reason")? })
        })?)
    }

    fn premises(&self) -> Outcome<Premises> {
        let studio = Studio::load(self.call.db, &self.studio.id)?;
        let rooms = studio.rooms.iter().map(|room| ListedRoom {
            id: room.id.clone(),
            name: room.name.clone(),
            rate: studio.money(room.rate),
            retired: room.retired,
        });
        let (rooms, time_zone, people) = (rooms.collect(), studio.zone_name(), People::of(self.call.db, &studio.id)?);
        let Studio { id, name, about, currency, hours, slot_minutes, buffer_minutes, notice_hours, example, .. } =
            studio;
        let (your_level, closures) = (self.level, self.closures()?);
        Ok(Premises {
            id,
            name,
            about,
            time_zone,
            currency,
            hours,
            slot_minutes,
            buffer_minutes,
            notice_hours,
            example,
            your_level,
            rooms,
            closures,
            people,
        })
    }

    /// Notes the change, and answers with the studio as it now is.
    pub fn changed(&self, what: &str) -> Answer<Premises> {
        self.note(Happening::Changed, None, what)?;
        self.premises()
    }
}

pub fn get(call: &Call, OneStudio { studio_id }: OneStudio) -> Answer<Premises> {
    call.at_studio(&studio_id, STAFF)?.premises()
}

pub fn vet_hours(hours: Vec<Opening>) -> Outcome<Vec<Opening>> {
    if hours.len() > MAX_OPENINGS {
        return Err(invalid(format!("A week has at most {MAX_OPENINGS} openings.")));
    }
    let tidy = |text: &str| {
        let time = clock(text).ok_or_else(|| invalid(format!("“{text:.20}” is not a time of day, such as 09:00.")))?;
        Outcome::Ok(time.strftime("%H:%M").to_string())
    };
    let opening = |it: Opening| {
        Ok(Opening { opens: tidy(&it.opens)?, closes: tidy(&it.closes)?.replace("00:00", "24:00"), days: it.days })
    };
    hours.into_iter().map(opening).collect()
}

pub fn update(call: &Call, change: Settings) -> Answer<Premises> {
    let visit = call.at_studio(&change.studio_id, OWNER)?;
    let within = |field: &str, value: Option<u32>, least: u32, most: u32| match value {
        Some(value) if !(least..=most).contains(&value) => Err(invalid(format!("{field} must be {least} to {most}."))),
        _ => Ok(value),
    };
    let name = change.name.map(|name| input::name("name", &name)).transpose()?;
    if call.db.any(
        "SELECT 1 FROM studios WHERE name = ? COLLATE NOCASE AND NOT closed AND id != ?",
        params![name, visit.studio.id],
    )? {
        return Err(invalid("Another studio has that name."));
    }
    let zone = change.time_zone.as_deref().map(time_zone).transpose()?;
    let sql = "UPDATE studios SET name = coalesce(?, name), about = coalesce(?, about), zone = coalesce(?, zone),
                   currency = coalesce(?, currency), hours = coalesce(?, hours), slot_minutes = coalesce(?, slot_minutes),
                   buffer_minutes = coalesce(?, buffer_minutes), notice_hours = coalesce(?, notice_hours) WHERE id = ?";
    let values = params![
        name,
        change.about.map(|about| input::note("about", Some(&about))).transpose()?.map(Option::unwrap_or_default),
        zone.as_ref().and_then(|zone| zone.iana_name()),
        change.currency.as_deref().map(money::currency).transpose()?,
        change.hours.map(vet_hours).transpose()?.map(|hours| serde_json::to_string(&hours)).transpose()?,
        within("slotMinutes", change.slot_minutes, 15, 720)?,
        within("bufferMinutes", change.buffer_minutes, 0, 240)?,
        within("noticeHours", change.notice_hours, 0, 2160)?,
        visit.studio.id,
    ];
    call.db.run(sql, values)?;
    visit.changed("its settings")
}

fn free_name(studio: &Studio, name: &str, except: &str) -> Outcome<String> {
    let name = input::name("A room's name", name)?;
    match studio.rooms.iter().any(|room| room.name == name && room.id != except) {
        true => Err(invalid(format!("There is a room called {name} already."))),
        false => Ok(name),
    }
}

pub fn add_room(db: &Connection, studio: &Studio, name: &str, rate: u32) -> Outcome<()> {
    if studio.rooms.len() >= MAX_ROOMS {
        return Err(invalid(format!("A studio has at most {MAX_ROOMS} rooms.")));
    }
    Ok(db.run(
        "INSERT INTO rooms VALUES (?, ?, ?, ?, FALSE)",
        params![new_id("rm"), studio.id, free_name(studio, name, "")?, rate],
    )?)
}

pub fn save_room(call: &Call, RoomChange { studio_id, room_id, name, rate, retired }: RoomChange) -> Answer<Premises> {
    let visit = call.at_studio(&studio_id, OWNER)?;
    let Some(id) = room_id else {
        let (name, rate) = name.zip(rate).ok_or_else(|| invalid("A new room needs a name and a rate."))?;
        add_room(call.db, &visit.studio, &name, rate)?;
        return visit.changed("a new room");
    };
    let room = visit.studio.room(&id)?;
    let name = free_name(&visit.studio, name.as_ref().unwrap_or(&room.name), &id)?;
    let values = params![name, rate.unwrap_or(room.rate), retired.unwrap_or(room.retired), id];
    call.db.run("UPDATE rooms SET name = ?, rate = ?, retired = ? WHERE id = ?", values)?;
    visit.changed(&format!("the room {name}"))
}

pub fn add_closure(call: &Call, NewClosure { studio_id, from, to, room_id, reason }: NewClosure) -> Answer<Premises> {
    let (visit, to) = (call.at_studio(&studio_id, STAFF)?, to.unwrap_or(from));
    room_id.as_deref().map(|id| visit.studio.room(id)).transpose()?;
    let days = working_days(&visit.studio.zone, &visit.studio.hours, input::day(from)?, input::day(to)?);
    let others = visit.closures()?;
    if to < from || others.len() >= MAX_CLOSURES {
        return Err(invalid(format!(
            "to must be on or after from, and a studio has at most {MAX_CLOSURES} closures ahead."
        )));
    }
    let sql = "SELECT count(*) FROM bookings WHERE studio = ? AND status = 'booked' AND starts_at < ? AND ends_at > ? AND coalesce(room = ?, TRUE)";
    let in_the_way: u32 =
        call.db.value(sql, params![studio_id, days.end.as_second(), days.start.max(call.now).as_second(), room_id])?;
    if in_the_way > 0 {
        return Err(wrong_state(format!("Sessions are booked then ({in_the_way}). Move or cancel them first.")));
    }
    if !others.iter().any(|other| (other.from, other.to, &other.room_id) == (from, to, &room_id)) {
        let reason = input::optional_name("reason", reason.as_deref())?;
        call.db.run(
            "INSERT INTO closures VALUES (?, ?, ?, ?, ?, ?)",
            params![new_id("cl"), studio_id, room_id, Word(from), Word(to), reason],
        )?;
    }
    visit.changed(&format!("closed from {from} to {to}"))
}

pub fn remove_closure(call: &Call, OneClosure { studio_id, closure_id }: OneClosure) -> Answer<Premises> {
    let visit = call.at_studio(&studio_id, STAFF)?;
    let sql = "DELETE FROM closures WHERE id = ? AND studio = ? RETURNING first_day";
    let day: String =
        call.db.first(sql, [closure_id, studio_id], |row| row.get(0))?.ok_or_else(|| not_found("closure"))?;
    visit.changed(&format!("open again from {day}"))
}
