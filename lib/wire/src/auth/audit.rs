//! Reading the audit log.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{Email, UserId};

/// What is empty or `None` narrows nothing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct AuditFilter {
    /// An account's address or id, or `service` for what was done with nobody signed in.
    pub who: String,
    /// An action, or the start of one.
    pub what: String,
    /// Text in the target or the detail. An account's address also finds its id.
    pub target: String,
    /// Whole days, in UTC.
    pub from: Option<Date>,
    pub to: Option<Date>,
}

/// Answered newest first.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadAudit {
    pub filter: AuditFilter,
    pub start: AuditPlace,
    pub count: u32,
}

/// By entries' ids, so that a page stays put while the log grows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum AuditPlace {
    Newest,
    Before(i64),
    After(i64),
}

/// Records that the log is about to be exported.
#[derive(Debug, Serialize, Deserialize)]
pub struct NoteExport(pub AuditFilter);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AuditEntry {
    pub id: i64,
    pub time: Timestamp,
    pub actor: Option<UserId>,
    pub actor_email: Option<Email>,
    pub action: String,
    pub target: String,
    /// The account that it names, or that owns the show it names.
    pub target_email: Option<Email>,
    pub detail: String,
    pub ip: Option<String>,
}
