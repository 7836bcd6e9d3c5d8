//! Searching the audit log.

use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use rusqlite::types::Value;
use rusqlite::{Connection, Params, Result, Row, params, params_from_iter};
use rw_store::{Columns, Queries};
use rw_wire::auth::{AuditEntry, AuditFilter, AuditPlace, NoteExport, ReadAudit};
use rw_wire::{Email, Handle, Outcome, ShowKey, UserId};

use super::{MAX_ROWS, containing};
use crate::accounts::users;
use crate::gate::Warden;
use crate::shows::ShowNumber;
use crate::text::clipped;

/// How many entries an account's or a show's page has.
const RECENT: u32 = 30;
const DAY_SECONDS: i64 = 24 * 60 * 60;

/// The entries whose ids `chosen` selects, newest first.
fn entries(db: &Connection, chosen: &str, values: impl Params) -> Result<Vec<AuditEntry>> {
    let sql = format!(
        "SELECT audit.*, (SELECT email FROM users WHERE users.id = actor) AS actor_email,
                (SELECT email FROM users WHERE email = target OR users.id = substr(target, 1, instr(target, '~') - 1))
                AS target_email
         FROM audit WHERE id IN ({chosen}) ORDER BY id DESC"
    );
    db.all(&sql, values, |row: &Row| {
        Ok(AuditEntry {
            id: row.get("id")?,
            time: row.time("at")?,
            actor: row.get("actor")?,
            actor_email: row.get("actor_email")?,
            action: row.get("action")?,
            target: row.get("target")?,
            target_email: row.get("target_email")?,
            detail: row.get("detail")?,
            ip: row.get("ip")?,
        })
    })
}

/// What they did, and what was done to them.
pub fn of_account(db: &Connection, id: &UserId, email: &Email) -> Result<Vec<AuditEntry>> {
    let chosen =
        "SELECT id FROM audit WHERE actor = ? UNION SELECT id FROM audit WHERE target = ? ORDER BY id DESC LIMIT ?";
    entries(db, chosen, params![id, email, RECENT])
}

pub fn of_show(db: &Connection, show: ShowNumber, key: &ShowKey) -> Result<Vec<AuditEntry>> {
    let keys = "SELECT ? UNION SELECT owner || '~' || id FROM former_keys WHERE show = ?";
    let chosen = format!("SELECT id FROM audit WHERE target IN ({keys}) ORDER BY id DESC LIMIT ?");
    entries(db, &chosen, params![key.to_string(), show, RECENT])
}

fn search(db: &Connection, ReadAudit { filter, start, count }: ReadAudit) -> Result<Vec<AuditEntry>> {
    let (mut conditions, mut values) = (vec!["1"], Vec::<Value>::new());
    let mut require = |condition, given: &[Value]| {
        conditions.push(condition);
        values.extend_from_slice(given);
    };
    let id_of = |text: &str| match text.parse() {
        Ok(email) => users::by_email(db, &email).map(|user| user.map(|user| user.id.to_string())),
        Err(_) => Ok(None),
    };
    match filter.who.trim() {
        "" => {}
        "service" => require("actor IS NULL", &[]),
        who => require("actor = ?", &[id_of(who)?.unwrap_or(who.into()).into()]),
    }
    let (what, text) = (filter.what.trim().to_lowercase(), filter.target.trim());
    if !what.is_empty() {
        require("action >= ? AND action < ?", &[what.clone().into(), format!("{what}{}", char::MAX).into()]);
    }
    if !text.is_empty() {
        let pattern = Value::from(containing(text));
        match id_of(text)?.map(Value::from) {
            None => require("(target GLOB ? OR detail GLOB ?)", &[pattern.clone(), pattern]),
            Some(id) => require(
                "(target GLOB ? OR detail GLOB ? OR instr(target, ?) OR instr(detail, ?))",
                &[pattern.clone(), pattern, id.clone(), id],
            ),
        }
    }
    // With `+` the index by time is passed over, as it would have a year's entries sorted to show fifty.
    if let Some(from) = filter.from {
        require("+at >= ?", &[midnight(from).into()]);
    }
    if let Some(to) = filter.to {
        require("+at < ?", &[midnight(to).saturating_add(DAY_SECONDS).into()]);
    }
    match start {
        AuditPlace::Newest => {}
        AuditPlace::Before(id) => require("id < ?", &[id.into()]),
        AuditPlace::After(id) => require("id > ?", &[id.into()]),
    }
    let (way, count) = (super::direction(!matches!(start, AuditPlace::After(_))), count.min(MAX_ROWS));
    let chosen = format!("SELECT id FROM audit WHERE {} ORDER BY id {way} LIMIT {count}", conditions.join(" AND "));
    entries(db, &chosen, params_from_iter(values))
}

fn midnight(day: Date) -> i64 {
    let beyond_time = if day.year() < 0 { i64::MIN } else { i64::MAX };
    TimeZone::UTC.to_timestamp(day.into()).map_or(beyond_time, |start| start.as_second())
}

impl Handle<ReadAudit> for Warden {
    async fn handle(self: Arc<Self>, wanted: ReadAudit) -> Outcome<Vec<AuditEntry>> {
        self.survey.ask(|db| search(db, wanted)).await
    }
}

impl Handle<NoteExport> for Warden {
    async fn handle(self: Arc<Self>, NoteExport(filter): NoteExport) -> Outcome<()> {
        let AuditFilter { who, what, target, from, to } = filter;
        let [from, to] = [from, to].map(|day| day.map(|day| day.to_string()).unwrap_or_default());
        // What was searched for may be an address on the waitlist, which stays out of the log.
        let [who, target] = [who, target].map(|text| if text.is_empty() { text } else { "narrowed".into() });
        let parts = [("who", who), ("what", clipped(&what, 80)), ("target", target), ("from", from), ("to", to)];
        let parts = parts.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("{name} {value}"));
        self.store.transact(|db| self.audit(db, "audit.exported", "", &parts.collect::<Vec<_>>().join(", ")))
    }
}
