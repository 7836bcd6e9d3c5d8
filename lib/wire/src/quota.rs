//! Quotas: what each limits, and the words of each refusal.

use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

use crate::{Outcome, RefusalKind, Usd};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Quota {
    Shows,
    StorageMb,
    RendersAtOnce,
    RendersPerDay,
    RenderMinutesPerDay,
    RenderMinutesPerMonth,
}

impl Quota {
    pub const ALL: [Quota; 6] = [
        Quota::Shows,
        Quota::StorageMb,
        Quota::RendersAtOnce,
        Quota::RendersPerDay,
        Quota::RenderMinutesPerDay,
        Quota::RenderMinutesPerMonth,
    ];
    pub const HIGHEST: u32 = 10_000_000;

    pub const fn label(self) -> &'static str {
        match self {
            Quota::Shows => "Shows",
            Quota::StorageMb => "Storage (MB)",
            Quota::RendersAtOnce => "Renders at once",
            Quota::RendersPerDay => "Renders a day",
            Quota::RenderMinutesPerDay => "Render minutes a day",
            Quota::RenderMinutesPerMonth => "Render minutes a month",
        }
    }
}

/// A limit, or none, for each [`Quota`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Quotas {
    pub shows: Option<u32>,
    pub storage_mb: Option<u32>,
    pub renders_at_once: Option<u32>,
    pub renders_per_day: Option<u32>,
    pub render_minutes_per_day: Option<u32>,
    pub render_minutes_per_month: Option<u32>,
}

/// One person's renders. Minutes count work, not waiting.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RenderUse {
    pub active: f64,
    pub started_today: f64,
    pub minutes_today: f64,
    pub minutes_this_month: f64,
}

impl Quotas {
    pub fn slot(&mut self, quota: Quota) -> &mut Option<u32> {
        match quota {
            Quota::Shows => &mut self.shows,
            Quota::StorageMb => &mut self.storage_mb,
            Quota::RendersAtOnce => &mut self.renders_at_once,
            Quota::RendersPerDay => &mut self.renders_per_day,
            Quota::RenderMinutesPerDay => &mut self.render_minutes_per_day,
            Quota::RenderMinutesPerMonth => &mut self.render_minutes_per_month,
        }
    }

    pub fn limit(mut self, quota: Quota) -> Option<u32> {
        *self.slot(quota)
    }

    pub fn allow_render(&self, used: &RenderUse, now: Timestamp) -> Outcome<()> {
        self.allow_work(used, now)?;
        hold(self.renders_per_day, used.started_today, "quota.renders_today", |limit| {
            format!(
                "You have reached this service's limit of {} a day. The count starts again {}.",
                count(limit, "render"),
                midnight(now)
            )
        })?;
        hold(self.renders_at_once, used.active, "quota.renders", |limit| {
            format!(
                "You have reached this service's limit of {} at once. Let one finish, or cancel one.",
                count(limit, "render")
            )
        })
    }

    /// Whether the machine may do any more work for the person.
    pub fn allow_work(&self, used: &RenderUse, now: Timestamp) -> Outcome<()> {
        hold(self.render_minutes_per_month, used.minutes_this_month, "quota.render_minutes", |limit| {
            let (minutes, next) = (count(limit, "render minute"), first_of_next_month(now));
            format!("You have reached this service's limit of {minutes} a month. The count starts again on {next}.")
        })?;
        hold(self.render_minutes_per_day, used.minutes_today, "quota.render_minutes_today", |limit| {
            let minutes = count(limit, "render minute");
            format!(
                "You have reached this service's limit of {minutes} a day. The count starts again {}.",
                midnight(now)
            )
        })
    }

    pub fn allow_another_show(&self, shows: u32) -> Outcome<()> {
        hold(self.shows, shows.into(), "quota_shows", |limit| {
            format!(
                "You have reached this service's limit of {}. Delete one, or hand one over, to make room.",
                count(limit, "show")
            )
        })
    }

    /// What is left of the storage, in bytes, if there is room for `wanted` more. The socket and HTTP have a `code` each.
    pub fn room(&self, used: u64, wanted: u64, code: &str) -> Outcome<Option<u64>> {
        hold(self.storage_mb, megabytes(used.saturating_add(wanted)), code, |limit| {
            format!(
                "There is no room for that within this service's limit of {limit} MB for one person's shows. Delete old renders, or a show, to make some."
            )
        })?;
        Ok(self.storage_mb.map(|limit| (u64::from(limit) << 20) - used))
    }
}

fn hold(limit: Option<u32>, used: f64, code: &str, words: impl FnOnce(u32) -> String) -> Outcome<()> {
    match limit {
        Some(limit) if used >= limit.into() => Err(RefusalKind::Forbidden.because(code, words(limit))),
        _ => Ok(()),
    }
}

pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

pub fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as "1 November".
pub fn first_of_next_month(now: Timestamp) -> String {
    (TimeZone::UTC.to_datetime(now).date().first_of_month() + 1.month()).strftime("%-d %B").to_string()
}

fn midnight(now: Timestamp) -> String {
    let minutes = (Day(Day::of(now).0 + 1).start().duration_since(now).as_secs() as u32).div_ceil(60);
    let wait = if minutes < 60 { count(minutes, "minute") } else { count((minutes + 30) / 60, "hour") };
    format!("at midnight UTC, in about {wait}")
}

/// A day in UTC, counted from 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i32);

impl Day {
    const SECONDS: i64 = 24 * 60 * 60;

    pub fn of(time: Timestamp) -> Day {
        Day(time.as_second().div_euclid(Day::SECONDS) as i32)
    }

    pub fn first_of_month(time: Timestamp) -> Day {
        Day(Day::of(time).0 + 1 - i32::from(TimeZone::UTC.to_datetime(time).day()))
    }

    pub fn start(self) -> Timestamp {
        Timestamp::from_second(i64::from(self.0) * Day::SECONDS).unwrap_or(Timestamp::MAX)
    }
}

/// A person's use of each quota that applies to them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Usage {
    pub free: bool,
    pub caps: Vec<Cap>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Cap {
    /// A quota's name, or `claudeUsd`.
    pub id: String,
    pub label: String,
    pub used: f64,
    pub limit: f64,
    pub text: String,
    pub full: bool,
}

impl Cap {
    pub fn new(quota: Quota, used: f64, limit: u32) -> Cap {
        let (id, limit) = (serde_plain::to_string(&quota).unwrap_or_default(), f64::from(limit));
        let (full, used) = (used >= limit, (used * 10.0).floor() / 10.0);
        Cap { id, label: quota.label().into(), used, limit, text: format!("{used} of {limit}"), full }
    }

    pub fn of_claude(spent: Usd, cap: Usd) -> Cap {
        let (id, label, text) = ("claudeUsd".into(), "Claude a month".into(), format!("{spent} of {cap}"));
        Cap { id, label, used: spent.into(), limit: cap.into(), text, full: spent >= cap }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_limit_and_when_it_starts_again() {
        let now = "2030-12-31T20:50:00Z".parse().unwrap();
        let quotas = Quotas { renders_per_day: Some(5), render_minutes_per_month: Some(1), ..Quotas::default() };
        let verdict = |started_today, minutes_this_month| {
            let used = RenderUse { started_today, minutes_this_month, ..RenderUse::default() };
            quotas.allow_render(&used, now).map_err(|refusal| refusal.message)
        };

        assert_eq!(verdict(4.0, 0.99), Ok(()));
        assert!(
            verdict(5.0, 0.0)
                .unwrap_err()
                .ends_with("5 renders a day. The count starts again at midnight UTC, in about 3 hours.")
        );
        assert!(
            verdict(0.0, 1.0).unwrap_err().ends_with("1 render minute a month. The count starts again on 1 January.")
        );
        assert_eq!(Day::first_of_month(now).start().to_string(), "2030-12-01T00:00:00Z");
    }

    #[test]
    fn storage_leaves_what_is_not_used() {
        let quotas = Quotas { storage_mb: Some(2), ..Quotas::default() };
        assert_eq!(quotas.room(1 << 20, 5, "full"), Ok(Some(1 << 20)));
        assert!(quotas.room(1 << 20, 1 << 20, "full").is_err() && quotas.room(3 << 20, u64::MAX, "full").is_err());
        assert_eq!(Quotas::default().room(u64::MAX, 1, "full"), Ok(None));
    }
}
