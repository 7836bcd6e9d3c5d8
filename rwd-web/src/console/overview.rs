//! Overview.

use jiff::Timestamp;
use rw_wire::auth::*;
use rw_wire::figures::{bytes, number};
use serde::Serialize;

use super::Console;
use crate::reply::Reply;

const LATEST: u32 = 10;

#[derive(Serialize)]
struct Facts {
    census: Census,
    charts: [Chart; 3],
    activity: Vec<AuditEntry>,
}

#[derive(Serialize)]
struct Chart {
    title: &'static str,
    headline: String,
    highest: String,
    bars: Vec<Bar>,
}

/// In a plot that is 100 high, with 10 for each day.
#[derive(Serialize)]
struct Bar {
    x: usize,
    y: f64,
    height: f64,
    day: Timestamp,
    value: String,
}

fn chart(
    title: &'static str,
    headline: String,
    days: &[DayInFigures],
    value: fn(&DayInFigures) -> u64,
    words: fn(u64) -> String,
) -> Chart {
    let highest = days.iter().map(value).max().unwrap_or(0);
    let bar = |(place, day): (usize, &DayInFigures)| {
        let height = (value(day) as f64 / highest.max(1) as f64 * 100.0).ceil();
        Bar { x: place * 10 + 1, y: 100.0 - height, height, day: day.start, value: words(value(day)) }
    };
    Chart { title, headline, highest: words(highest), bars: days.iter().enumerate().map(bar).collect() }
}

pub async fn page(console: Console) -> Reply {
    let Overview { census, days } = console.order(ReadOverview).await?;
    let counted = |title, value: fn(&DayInFigures) -> u64| {
        chart(title, format!("{} in 30 days", number(days.iter().map(value).sum())), &days, value, number)
    };
    let charts = [
        counted("Sign-ups", |day| day.signups.into()),
        counted("Renders", |day| day.renders.into()),
        chart("Storage", format!("{} now", bytes(census.bytes)), &days, |day| day.bytes, bytes),
    ];
    let latest = ReadAudit { filter: AuditFilter::default(), start: AuditPlace::Newest, count: LATEST };
    console.draw("overview", "Overview", Facts { census, charts, activity: console.order(latest).await? })
}
