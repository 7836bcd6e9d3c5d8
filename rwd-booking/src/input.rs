//! What people type, made fit to keep: words, days, times and pages.

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use rw_tools::desk::booking::{Paging, Period, When};
use rw_wire::{Outcome, Refusal, RefusalKind};

use crate::calendar::{self, LONGEST_SESSION, SHORTEST_SESSION, Span};
use crate::studio::Studio;

const NAME_CHARS: usize = 120;
const NOTE_CHARS: usize = 2000;
const DAYS_AHEAD: i32 = 90;
const MAX_DAYS: i32 = 366;
const MAX_PAGE: u32 = 200;

pub fn invalid(why: impl Into<String>) -> Refusal {
    RefusalKind::Invalid.because("INVALID_INPUT", why)
}

pub fn not_found(what: &str) -> Refusal {
    RefusalKind::Missing.because("NOT_FOUND", format!("There is no such {what}."))
}

/// On one line, so that it cannot break out of a header.
pub fn name(field: &str, text: &str) -> Outcome<String> {
    optional_name(field, Some(text))?.ok_or_else(|| invalid(format!("{field} is needed.")))
}

pub fn optional_name(field: &str, text: Option<&str>) -> Outcome<Option<String>> {
    let words =
        text.unwrap_or_default().split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    at_most(field, words.collect::<Vec<_>>().join(" "), NAME_CHARS)
}

pub fn note(field: &str, text: Option<&str>) -> Outcome<Option<String>> {
    at_most(field, text.unwrap_or_default().trim().replace(|c: char| c.is_control() && c != '\n', ""), NOTE_CHARS)
}

fn at_most(field: &str, text: String, chars: usize) -> Outcome<Option<String>> {
    match text.chars().count() {
        length if length > chars => Err(invalid(format!("{field} is too long: the limit is {chars} characters."))),
        length => Ok((length > 0).then_some(text)),
    }
}

/// Whatever the case of either.
pub fn contains(text: &str, part: &str) -> bool {
    text.to_lowercase().contains(&part.trim().to_lowercase())
}

pub fn day(day: Date) -> Outcome<Date> {
    (1970..2200)
        .contains(&day.year())
        .then_some(day)
        .ok_or_else(|| invalid(format!("{day} is not a day that can be booked or listed.")))
}

/// A time by the studio's clock, which must not be one that the clocks skip or repeat.
fn by_the_clock(zone: &TimeZone, time: DateTime) -> Outcome<Timestamp> {
    day(time.date())?;
    let why = |_| invalid(format!("The clocks change at {time}, so it is not one time. Give it with its offset."));
    zone.to_ambiguous_timestamp(time).unambiguous().map_err(why)
}

/// A bare clock time falls on the day that `day_of` chooses.
fn moment(
    field: &str,
    text: &str,
    zone: &TimeZone,
    day_of: impl FnOnce(jiff::civil::Time) -> Date,
) -> Outcome<Timestamp> {
    let time = match (text.trim().parse::<Timestamp>(), calendar::clock(text)) {
        (Ok(time), _) => day(zone.to_datetime(time).date()).map(|_| time)?,
        (_, Some(time)) => by_the_clock(zone, day_of(time).to_datetime(time))?,
        _ => {
            return Err(invalid(format!(
                "{field} must be like 2027-03-02T14:00:00+01:00, or 14:00 by the studio's clock."
            )));
        }
    };
    (time.as_nanosecond() % 60_000_000_000 == 0)
        .then_some(time)
        .ok_or_else(|| invalid(format!("{field} must be a whole minute.")))
}

/// The span asked for, if a start is given. With no end it is `usual` long.
pub fn span(studio: &Studio, date: Date, when: &When, usual: SignedDuration) -> Outcome<Option<Span>> {
    let (zone, date) = (&studio.zone, day(date)?);
    let Some(start) = &when.start else {
        return when.end.as_ref().map_or(Ok(None), |_| Err(invalid("An end needs a start.")));
    };
    // The small hours belong to the evening before, if the studio stays open through them.
    let start = moment("start", start, zone, |time| {
        let is_open_on = |day: Date| zone.to_timestamp(day.to_datetime(time)).is_ok_and(|at| studio.opens_on(date, at));
        if !is_open_on(date) && is_open_on(date + 1.day()) { date + 1.day() } else { date }
    })?;
    let local = zone.to_datetime(start);
    if (local.date() - date).get_days().abs() > 1 {
        return Err(invalid(format!("start is on {}, but date is {date}.", local.date())));
    }
    let day_of_end = |time| if time <= local.time() { local.date() + 1.day() } else { local.date() };
    let end = when.end.as_ref().map_or(Ok(start + usual), |end| moment("end", end, zone, day_of_end))?;
    let span = Span { start, end };
    match (SHORTEST_SESSION..=LONGEST_SESSION).contains(&span.length()) {
        true => Ok(Some(span)),
        false => Err(invalid("end must be from 15 minutes to 24 hours after start.")),
    }
}

/// The first and last day of a list.
pub fn days(Period { from, to, .. }: &Period, today: Date) -> Outcome<(Date, Date)> {
    let first = day(from.unwrap_or(today))?;
    let last = day(to.unwrap_or((first.max(today) + DAYS_AHEAD.days()).min(first + MAX_DAYS.days())))?;
    match (0..=MAX_DAYS).contains(&(last - first).get_days()) {
        true => Ok((first, last)),
        false => Err(invalid(format!("to must be on or after from, and at most {MAX_DAYS} days after it."))),
    }
}

/// A page of a list in the order of a number and then a text. Its cursor is the two of its first row.
pub struct Page {
    pub from: Option<(i64, String)>,
    size: usize,
}

impl Page {
    pub fn of(Paging { cursor, limit }: &Paging) -> Outcome<Page> {
        let read = |cursor: &String| {
            cursor.split_once(':').and_then(|(number, text)| Some((number.parse().ok()?, text.into())))
        };
        let from = cursor
            .as_ref()
            .map(|cursor| read(cursor).ok_or_else(|| invalid("cursor must be a nextCursor, as it was given.")));
        match limit.unwrap_or(50) {
            size @ 1..=MAX_PAGE => Ok(Page { from: from.transpose()?, size: size as usize }),
            _ => Err(invalid(format!("limit must be 1 to {MAX_PAGE}."))),
        }
    }

    /// One more than it shows, which begins the next page.
    pub fn rows_needed(&self) -> u32 {
        self.size as u32 + 1
    }

    /// Cuts the rows to size, and returns the next page's cursor.
    pub fn cut<T>(&self, rows: &mut Vec<T>, key: impl FnOnce(&T) -> (i64, String)) -> Option<String> {
        let next = rows.get(self.size).map(key).map(|(number, text)| format!("{number}:{text}"));
        rows.truncate(self.size);
        next
    }
}
