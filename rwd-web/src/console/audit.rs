//! The audit log, as a page and as CSV.

use std::io;

use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use rw_wire::auth::{AuditEntry, AuditFilter, AuditPlace, NoteExport, ReadAudit};
use serde::Serialize;

use super::Console;
use super::listing::PAGE;
use crate::reply::{Reply, bad_request};
use crate::spreadsheet::to_csv;

const EXPORTED_AT_ONCE: u32 = 5000;
const HEADINGS: [&str; 9] = ["id", "time", "actor", "actor_email", "action", "target", "target_email", "detail", "ip"];

#[derive(Serialize)]
struct Facts {
    filter: AuditFilter,
    activity: Vec<AuditEntry>,
    newer: Option<String>,
    older: Option<String>,
    query: String,
}

fn filter(console: &Console) -> Reply<AuditFilter> {
    let [who, what, target, from, to] =
        ["who", "what", "target", "from", "to"].map(|part| console.query.get(part).trim());
    let day = |text: &str| {
        let day = (!text.is_empty()).then(|| text.parse()).transpose();
        day.map_err(|_| bad_request(format!("“{text:.40}” is not a day. Write one like 2030-01-31.")))
    };
    Ok(AuditFilter { who: who.into(), what: what.into(), target: target.into(), from: day(from)?, to: day(to)? })
}

pub async fn page(console: Console) -> Reply {
    let (filter, id) = (filter(&console)?, |part| console.query.get(part).parse().ok());
    let start = id("before").map(AuditPlace::Before).or(id("after").map(AuditPlace::After));
    let start = start.unwrap_or(AuditPlace::Newest);
    // One more than is shown says whether the log goes on in that direction.
    let mut activity = console.order(ReadAudit { filter: filter.clone(), start, count: PAGE + 1 }).await?;
    let (goes_on, is_going_back) = (activity.len() > PAGE as usize, matches!(start, AuditPlace::After(_)));
    if goes_on {
        activity.remove(if is_going_back { 0 } else { PAGE as usize });
    }
    let (has_newer, has_older) = if is_going_back { (goes_on, true) } else { (start != AuditPlace::Newest, goes_on) };
    let link = |before: &str, after: &str| console.link(&[("before", before), ("after", after)]);
    let facts = Facts {
        newer: activity.first().filter(|_| has_newer).map(|entry| link("", &entry.id.to_string())),
        older: activity.last().filter(|_| has_older).map(|entry| link(&entry.id.to_string(), "")),
        query: link("", ""),
        filter,
        activity,
    };
    console.draw("audit", "Audit log", facts)
}

pub async fn export(console: Console) -> Reply {
    let filter = filter(&console)?;
    console.order(NoteExport(filter.clone())).await?;
    let rows = stream::try_unfold((console, filter, AuditPlace::Newest), async |(console, filter, start)| {
        let wanted = ReadAudit { filter: filter.clone(), start, count: EXPORTED_AT_ONCE };
        let entries = console.order(wanted).await.map_err(|refusal| io::Error::other(refusal.message))?;
        let Some(next) = entries.last().map(|entry| AuditPlace::Before(entry.id)) else { return Ok(None) };
        io::Result::Ok(Some((to_csv(entries.into_iter().map(cells))?, (console, filter, next))))
    });
    let about = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"audit.csv\""),
    ];
    let headings = stream::iter([to_csv([HEADINGS.map(String::from)])]);
    Ok((about, Body::from_stream(headings.chain(rows))).into_response())
}

fn cells(entry: AuditEntry) -> [String; 9] {
    let AuditEntry { id, time, actor, actor_email, action, target, target_email, detail, ip } = entry;
    let [actor_email, target_email] = [actor_email, target_email].map(|email| email.map(|email| email.to_string()));
    let [actor, actor_email, target_email, ip] =
        [actor.map(|actor| actor.to_string()), actor_email, target_email, ip].map(Option::unwrap_or_default);
    [id.to_string(), time.to_string(), actor, actor_email, action, target, target_email, detail, ip]
}
