//! The audit log: who did what, and from where.

use std::net::IpAddr;

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};
use rw_wire::UserId;

#[derive(Default)]
pub struct Entry<'a> {
    /// `None` for the operator, and for someone not signed in.
    pub actor: Option<&'a UserId>,
    pub action: &'a str,
    pub target: &'a str,
    pub detail: &'a str,
    pub ip: Option<IpAddr>,
}

impl Entry<'_> {
    pub fn record(&self, db: &Connection, now: Timestamp) -> Result<()> {
        db.execute(
            "INSERT INTO audit (at, actor, action, target, detail, ip) VALUES (?, ?, ?, ?, ?, ?)",
            params![
                now.as_second(),
                self.actor,
                self.action,
                self.target,
                self.detail,
                self.ip.map(|ip| ip.to_string())
            ],
        )
        .map(drop)
    }

    /// For refusals that a stranger can repeat without limit, and so fill the disk with.
    pub fn record_once_a_minute(&self, db: &Connection, now: Timestamp) -> Result<()> {
        let sql = "SELECT 1 FROM audit WHERE at > ? AND action = ? AND detail = ? AND ip = ?";
        let values = params![now.as_second() - 60, self.action, self.detail, self.ip.map(|ip| ip.to_string())];
        if db.prepare(sql)?.exists(values)? { Ok(()) } else { self.record(db, now) }
    }
}
