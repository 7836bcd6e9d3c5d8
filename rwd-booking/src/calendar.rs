//! When a room can be booked. Availability and every way of booking ask the one function, [`Calendar::judge`].

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use rw_tools::desk::studio::{Opening, Weekday};

pub const LONGEST_SESSION: SignedDuration = SignedDuration::from_hours(24);
pub const SHORTEST_SESSION: SignedDuration = SignedDuration::from_mins(15);
const HORIZON: SignedDuration = SignedDuration::from_hours(2 * 366 * 24);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: Timestamp,
    /// Just past its last moment.
    pub end: Timestamp,
}

impl Span {
    pub fn length(self) -> SignedDuration {
        self.start.duration_until(self.end)
    }

    fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }

    pub fn widened(self, by: SignedDuration) -> Span {
        Span { start: self.start - by, end: self.end + by }
    }
}

/// A span in which one room, or all of them, cannot be had.
pub struct Block {
    pub room: Option<String>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    TooSoon,
    TooFar,
    OutsideHours,
    Closed,
    Taken,
}

pub struct Calendar<'a> {
    pub zone: &'a TimeZone,
    pub hours: &'a [Opening],
    pub slot: SignedDuration,
    pub buffer: SignedDuration,
    /// No booking may start before this.
    pub earliest: Timestamp,
    pub closures: Vec<Block>,
    pub sessions: Vec<Block>,
}

/// `9:00` or `09:00`. `24:00` is midnight.
pub fn clock(text: &str) -> Option<Time> {
    let text = text.trim();
    if text == "24:00" { Some(Time::midnight()) } else { Time::strptime("%H:%M", text).ok() }
}

/// A time that the clocks skip or repeat is taken as people usually mean it.
fn instant(zone: &TimeZone, day: Date, time: Time) -> Timestamp {
    zone.to_timestamp(day.to_datetime(time)).expect("days are checked to be near our own")
}

pub fn whole_days(zone: &TimeZone, first: Date, last: Date) -> Span {
    Span { start: instant(zone, first, Time::midnight()), end: instant(zone, last + 1.day(), Time::midnight()) }
}

/// As `whole_days`, but hours that run past midnight go with the day they began on.
pub fn working_days(zone: &TimeZone, hours: &[Opening], first: Date, last: Date) -> Span {
    let end_of = |day| {
        let closings = openings(zone, hours, day).into_iter().map(|opening| opening.end);
        closings.fold(whole_days(zone, day, day).end, Timestamp::max)
    };
    Span { start: end_of(first - 1.day()), end: end_of(last) }
}

/// Those that begin on this day, in order.
pub fn openings(zone: &TimeZone, hours: &[Opening], day: Date) -> Vec<Span> {
    let weekday = Weekday::ALL[day.weekday().to_monday_zero_offset() as usize];
    let span = |opening: &Opening| {
        let (opens, closes) = (clock(&opening.opens)?, clock(&opening.closes)?);
        let last_day = if closes <= opens { day + 1.day() } else { day };
        Some(Span { start: instant(zone, day, opens), end: instant(zone, last_day, closes) })
    };
    let mut spans: Vec<_> = hours.iter().filter(|opening| opening.days.contains(&weekday)).filter_map(span).collect();
    spans.sort();
    spans
}

impl Calendar<'_> {
    /// They step by elapsed time, so a night on which the clocks change has one more or one fewer.
    pub fn slots(&self, day: Date) -> Vec<Span> {
        let within = |opening: Span| {
            let starts = std::iter::successors(Some(opening.start), |start| Some(*start + self.slot));
            starts.map(|start| Span { start, end: start + self.slot }).take_while(move |slot| slot.end <= opening.end)
        };
        let mut slots: Vec<_> = openings(self.zone, self.hours, day).into_iter().flat_map(within).collect();
        slots.sort();
        slots.dedup();
        slots
    }

    pub fn judge(&self, room: &str, span: Span) -> Result<(), Obstacle> {
        let meets = |blocks: &[Block], span: Span| {
            blocks.iter().any(|block| block.room.as_deref().is_none_or(|its| its == room) && block.span.overlaps(span))
        };
        if span.start < self.earliest {
            Err(Obstacle::TooSoon)
        } else if span.start > self.earliest + HORIZON {
            Err(Obstacle::TooFar)
        } else if !self.is_open_throughout(span) {
            Err(Obstacle::OutsideHours)
        } else if meets(&self.closures, span) {
            Err(Obstacle::Closed)
        // Only one of the two is widened, so the gap between them is one buffer and not two.
        } else if meets(&self.sessions, span.widened(self.buffer)) {
            Err(Obstacle::Taken)
        } else {
            Ok(())
        }
    }

    /// Openings that touch count as one, as at midnight in a studio that never shuts.
    fn is_open_throughout(&self, span: Span) -> bool {
        let days = (self.zone.to_datetime(span.start).date() - 1.day()).series(1.day()).take(4);
        let reach = |open_until: Timestamp, next: Span| {
            if next.start <= open_until { open_until.max(next.end) } else { open_until }
        };
        days.flat_map(|day| openings(self.zone, self.hours, day)).fold(span.start, reach) >= span.end
    }
}
