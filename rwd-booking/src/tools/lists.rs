//! Bookings, sessions and the feed, a page at a time.

use jiff::SignedDuration;
use jiff::tz::TimeZone;
use rusqlite::params;
use rw_store::{Columns, Queries, Word};
use rw_tools::desk::booking::{Diary, Feed, Period};
use rw_wire::{Email, Outcome};
use serde::Serialize;

use super::Answer;
use crate::booking::Booking;
use crate::calendar::{LONGEST_SESSION, Span, whole_days};
use crate::call::{Call, Happening, Visit};
use crate::input::{self, Page};
use crate::permission::STAFF;
use crate::studio::Studio;
use crate::views::{OwnBooking, Session, StudioBooking};

/// No zone is further from UTC.
const ANY_ZONE: SignedDuration = SignedDuration::from_hours(14);
const FEED_REACHES: SignedDuration = SignedDuration::from_hours(90 * 24);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Bookings<T> {
    pub bookings: Vec<T>,
    next_cursor: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sessions {
    sessions: Vec<Session>,
    next_cursor: Option<String>,
}

/// Those that meet `condition` and whose own day, or any part of them, is in the period. Without a zone they are in several.
fn page_of(
    call: &Call,
    condition: &str,
    whose: &str,
    period: &Period,
    zone: Option<&TimeZone>,
) -> Outcome<Bookings<Booking>> {
    let (page, today) = (Page::of(&period.paging)?, zone.unwrap_or(&TimeZone::UTC).to_datetime(call.now).date());
    let (first, last) = input::days(period, today)?;
    let days = whole_days(zone.unwrap_or(&TimeZone::UTC), first, last);
    let reach = days.widened(LONGEST_SESSION + ANY_ZONE);
    // Across zones a day is no one span, but what has yet to end is never left out as yesterday's.
    let overlap = if zone.is_some() {
        Some(days)
    } else {
        period.from.is_none().then_some(Span { start: call.now, end: days.start + ANY_ZONE })
    };
    let (from_time, from_id) = page.from.clone().unwrap_or_default().max((reach.start.as_second(), String::new()));
    let sql = format!(
        "SELECT * FROM bookings WHERE {condition} AND starts_at BETWEEN ?2 AND ?3 AND (starts_at > ?2 OR id >= ?4)
         AND (day BETWEEN ?5 AND ?6 OR (ends_at > ?7 AND starts_at < ?8)) AND coalesce(status = ?9, TRUE) ORDER BY starts_at, id LIMIT ?10"
    );
    #[rustfmt::skip]
    let values = params![
        whose, from_time, reach.end.as_second(), from_id, Word(first), Word(last),
        overlap.map(|span| span.start.as_second()), overlap.map(|span| span.end.as_second()),
        period.status.map(Word), page.rows_needed(),
    ];
    let mut bookings = call.db.all(&sql, values, Booking::from_row)?;
    Ok(Bookings { next_cursor: page.cut(&mut bookings, |it| (it.span.start.as_second(), it.id.clone())), bookings })
}

fn own<T>(call: &Call, condition: &str, period: &Period, view: fn(&Studio, &Booking) -> T) -> Outcome<Bookings<T>> {
    call.at_home()?;
    let Bookings { bookings, next_cursor } = page_of(call, condition, call.who.email.as_str(), period, None)?;
    let seen = bookings.iter().map(|booking| Ok(view(&Studio::load(call.db, &booking.studio)?, booking)));
    Ok(Bookings { bookings: seen.collect::<Outcome<_>>()?, next_cursor })
}

pub fn my_bookings(call: &Call, period: Period) -> Answer<Bookings<OwnBooking>> {
    own(call, "(booker = ?1 OR email = ?1)", &period, OwnBooking::of)
}

pub fn my_sessions(call: &Call, period: Period) -> Answer<Sessions> {
    let condition = "id IN (SELECT booking FROM participants WHERE email = ?1) AND status IN ('booked', 'completed')";
    own(call, condition, &period, Session::of)
        .map(|Bookings { bookings, next_cursor }| Sessions { sessions: bookings, next_cursor })
}

pub fn of_studio(Visit { call, studio, .. }: &Visit, period: &Period) -> Outcome<Bookings<StudioBooking>> {
    let Bookings { bookings, next_cursor } = page_of(call, "studio = ?1", &studio.id, period, Some(&studio.zone))?;
    Ok(Bookings { bookings: bookings.iter().map(|booking| StudioBooking::of(studio, booking)).collect(), next_cursor })
}

pub fn studio_bookings(call: &Call, Diary { studio_id, period }: Diary) -> Answer<Bookings<StudioBooking>> {
    of_studio(&call.at_studio(&studio_id, STAFF)?, &period)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    requests_waiting: u32,
    quotes_waiting: u32,
    sessions_today: u32,
    events: Vec<Event>,
    next_cursor: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Event {
    #[serde(skip)]
    number: i64,
    at: String,
    by: Email,
    kind: Happening,
    booking_id: Option<String>,
    detail: String,
}

pub fn feed(call: &Call, Feed { studio_id, paging }: Feed) -> Answer<Summary> {
    let (Visit { studio, .. }, page) = (call.at_studio(&studio_id, STAFF)?, Page::of(&paging)?);
    let today = whole_days(&studio.zone, studio.day_at(call.now), studio.day_at(call.now));
    let count = |status: &str, before: i64| {
        let sql = "SELECT count(*) FROM bookings WHERE studio = ? AND status = ? AND starts_at >= ? AND starts_at < ?";
        call.db.value::<u32>(sql, params![studio.id, status, today.start.as_second(), before])
    };
    let sql = "SELECT * FROM events WHERE studio = ? AND id <= ? AND at > ? ORDER BY id DESC LIMIT ?";
    let newest = page.from.as_ref().map_or(i64::MAX, |(number, _)| *number);
    let mut events = call.db.all(
        sql,
        params![studio.id, newest, (call.now - FEED_REACHES).as_second(), page.rows_needed()],
        |row| {
            let (number, at, by) = (row.get("id")?, studio.moment(row.time("at")?), row.get("actor")?);
            Ok(Event {
                number,
                at,
                by,
                kind: row.word("kind")?,
                booking_id: row.get("booking")?,
                detail: row.get("detail")?,
            })
        },
    )?;
    Ok(Summary {
        requests_waiting: count("setup", i64::MAX)?,
        quotes_waiting: count("quoted", i64::MAX)?,
        sessions_today: count("booked", today.end.as_second())? + count("completed", today.end.as_second())?,
        next_cursor: page.cut(&mut events, |event| (event.number, String::new())),
        events,
    })
}
