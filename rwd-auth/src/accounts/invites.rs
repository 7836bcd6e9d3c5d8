//! Invites: addresses that may make an account by signing in.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OptionalExtension, Result, params};
use rw_wire::Email;
use rw_wire::auth::AccountRole;

pub const LIFETIME: SignedDuration = SignedDuration::from_hours(14 * 24);

pub fn open(db: &Connection, email: &Email, role: AccountRole, now: Timestamp) -> Result<()> {
    let values = params![email, role == AccountRole::Admin, (now + LIFETIME).as_second()];
    db.execute("REPLACE INTO invites (email, admin, expires_at) VALUES (?, ?, ?)", values).map(drop)
}

pub fn role_offered(db: &Connection, email: &Email, now: Timestamp) -> Result<Option<AccountRole>> {
    let sql = "SELECT admin FROM invites WHERE email = ? AND expires_at > ?";
    db.query_row(sql, params![email, now.as_second()], |row| row.get(0).map(super::users::role)).optional()
}

/// Whether there was one.
pub fn close(db: &Connection, email: &Email) -> Result<bool> {
    Ok(db.execute("DELETE FROM invites WHERE email = ?", [email])? > 0)
}

pub fn forget_expired(db: &Connection, now: Timestamp) -> Result<()> {
    db.execute("DELETE FROM invites WHERE expires_at <= ?", [now.as_second()]).map(drop)
}
