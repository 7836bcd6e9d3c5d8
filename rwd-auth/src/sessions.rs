//! Sessions, kept as hashes: the database alone signs nobody in.

use std::net::IpAddr;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, params};
use rw_wire::auth::SESSION_SECONDS;
use rw_wire::show::SessionTag;
use rw_wire::{Secret, UserId};
use sha2::{Digest, Sha256};

use crate::users::{self, StoredUser};

fn hash(session: &Secret) -> [u8; 32] {
    Sha256::digest(session.expose()).into()
}

pub fn begin(
    db: &Connection,
    user: &UserId,
    browser: &str,
    ip: Option<IpAddr>,
    now: Timestamp,
) -> Result<Secret> {
    let session = Secret::new(rw_wire::random_hex::<32>());
    let browser: String = browser.chars().take(256).collect();
    db.execute(
        "INSERT INTO sessions (hash, user, browser, ip, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
        params![hash(&session), user, browser, ip.map(|ip| ip.to_string()), now.as_second(), now.as_second() + SESSION_SECONDS],
    )?;
    Ok(session)
}

pub fn find(
    db: &Connection,
    session: &Secret,
    now: Timestamp,
) -> Result<Option<(StoredUser, SessionTag)>> {
    let sql = format!(
        "SELECT {}, tag FROM sessions JOIN users ON users.id = user WHERE hash = ? AND expires_at > ? AND status = 'active'",
        users::COLUMNS
    );
    let read = |row: &rusqlite::Row| Ok((StoredUser::from_row(row)?, SessionTag(row.get(5)?)));
    db.prepare_cached(&sql)?.query_row(params![hash(session), now.as_second()], read).optional()
}

pub fn end(db: &Connection, SessionTag(tag): SessionTag) -> Result<()> {
    db.execute("DELETE FROM sessions WHERE tag = ?", [tag]).map(drop)
}

pub fn forget_expired(db: &Connection, now: Timestamp) -> Result<()> {
    db.execute("DELETE FROM sessions WHERE expires_at <= ?", [now.as_second()]).map(drop)
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;
    use rw_wire::auth::AccountRole;

    use super::*;

    #[test]
    fn a_session_lasts_thirty_days() {
        let start = Timestamp::UNIX_EPOCH;
        let alive = crate::test_store().transact(|db| {
            let olive = users::create(
                db,
                &"olive@example.test".parse().unwrap(),
                AccountRole::Member,
                start,
            )?;
            let session = begin(db, &olive.id, "", None, start)?;
            let after = |hours| {
                find(db, &session, start + SignedDuration::from_hours(hours))
                    .map(|found| found.is_some())
            };
            Result::<_>::Ok([after(30 * 24 - 1)?, after(30 * 24)?])
        });
        assert_eq!(alive, Ok([true, false]));
    }
}
