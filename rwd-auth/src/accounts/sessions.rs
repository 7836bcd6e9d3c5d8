//! Browsers' sessions, devices' tokens and MCP connections, kept as hashes.

use std::net::IpAddr;

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Result, Row, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::auth::{ListedSession, NamedSession, Proof, SESSION_SECONDS, SessionKind};
use rw_wire::show::SessionTag;
use rw_wire::{Secret, UserId};

use super::users::{self, StoredUser};
use crate::text::{clipped, hash};

/// From its last use.
const DEVICE_LIFETIME: SignedDuration = SignedDuration::from_hours(180 * 24);
/// From its last use.
const OAUTH_LIFETIME: SignedDuration = SignedDuration::from_hours(90 * 24);
const NEVER: Timestamp = Timestamp::constant(200_000_000_000, 0);

#[derive(Clone, Copy)]
pub struct LiveSession {
    pub tag: SessionTag,
    pub kind: SessionKind,
    pub ends: Timestamp,
    pub read_only: bool,
    used: Option<Timestamp>,
}

/// A session, and whose it is.
pub type Held = (StoredUser, LiveSession);

impl LiveSession {
    /// Use is kept to the minute, so that most requests write nothing.
    pub fn is_due_a_note(&self, now: Timestamp) -> bool {
        self.used.is_none_or(|used| now >= used + SignedDuration::from_mins(1))
    }
}

fn public_id(kind: SessionKind, hash: [u8; 32]) -> String {
    let letter = match kind {
        SessionKind::Browser => 's',
        SessionKind::Studio => 'd',
        SessionKind::Token | SessionKind::Oauth => 'c',
    };
    format!("{letter}_{}", hex::encode(&hash[..8]))
}

/// As the audit log has it.
pub fn action_of_ending(kind: SessionKind) -> &'static str {
    match kind {
        SessionKind::Browser => "session.ended",
        SessionKind::Studio => "device.revoked",
        SessionKind::Token | SessionKind::Oauth => "mcp.disconnected",
    }
}

pub fn begin(
    db: &Connection,
    user: &UserId,
    kind: SessionKind,
    name: &str,
    ip: Option<IpAddr>,
    now: Timestamp,
) -> Result<(Secret, NamedSession)> {
    let named = |otherwise: &str| Some(clipped(name, 80)).filter(|name| !name.is_empty()).unwrap_or(otherwise.into());
    let (prefix, ends, name) = match kind {
        SessionKind::Browser => ("", now + SignedDuration::from_secs(SESSION_SECONDS), browser_name(name)),
        SessionKind::Studio => ("rwd_", now + DEVICE_LIFETIME, named("Reelwright Studio")),
        SessionKind::Token => ("rwp_", NEVER, named("Personal token")),
        SessionKind::Oauth => ("rwr_", now + OAUTH_LIFETIME, named("An MCP client")),
    };
    let secret = Secret::new(format!("{prefix}{}", rw_wire::random_hex::<32>()));
    db.run(
        "INSERT INTO sessions (hash, user, kind, name, ip, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![hash(&secret), user, Word(kind), name, ip.map(|ip| ip.to_string()), now.as_second(), ends.as_second()],
    )?;
    let id = public_id(kind, hash(&secret));
    Ok((secret, NamedSession { id, name }))
}

/// Such as "Firefox on Linux". Each list puts a name before those that it pretends to be.
fn browser_name(user_agent: &str) -> String {
    let find = |marks: &[(&str, &'static str)]| {
        marks.iter().find(|(mark, _)| user_agent.contains(mark)).map(|(_, name)| *name)
    };
    let browser = find(&[
        ("Edg", "Edge"),
        ("OPR/", "Opera"),
        ("Firefox/", "Firefox"),
        ("FxiOS/", "Firefox"),
        ("Chrome/", "Chrome"),
        ("CriOS/", "Chrome"),
        ("Safari/", "Safari"),
    ]);
    let system = find(&[
        ("Android", "Android"),
        ("iPhone", "iPhone"),
        ("iPad", "iPad"),
        ("CrOS", "ChromeOS"),
        ("Mac", "macOS"),
        ("Windows", "Windows"),
        ("Linux", "Linux"),
    ]);
    match (browser, system) {
        (Some(browser), Some(system)) => format!("{browser} on {system}"),
        _ if user_agent.trim().is_empty() => "A browser".into(),
        _ => clipped(user_agent, 80),
    }
}

fn live(db: &Connection, condition: &str, values: impl rusqlite::Params) -> Result<Option<Held>> {
    let sql = format!(
        "SELECT {}, tag, kind, read_only, used_at, expires_at FROM sessions JOIN users ON users.id = user WHERE {condition} AND expires_at > ? AND status = 'active'",
        users::COLUMNS
    );
    db.first(&sql, values, |row| {
        let session = LiveSession {
            tag: SessionTag(row.get("tag")?),
            kind: row.word("kind")?,
            ends: row.time("expires_at")?,
            read_only: row.get("read_only")?,
            used: row.optional_time("used_at")?,
        };
        Ok((StoredUser::from_row(row)?, session))
    })
}

/// A device token is no cookie, nor the other way round.
pub fn find(db: &Connection, proof: &Proof, now: Timestamp) -> Result<Option<Held>> {
    let (secret, kind) = match proof {
        Proof::Cookie(secret) => (secret, SessionKind::Browser),
        Proof::DeviceToken(secret) => (secret, SessionKind::Studio),
    };
    by_secret(db, secret, kind, now)
}

pub fn by_secret(db: &Connection, secret: &Secret, kind: SessionKind, now: Timestamp) -> Result<Option<Held>> {
    live(db, "hash = ? AND kind = ?", params![hash(secret), Word(kind), now.as_second()])
}

pub fn by_tag(db: &Connection, SessionTag(tag): SessionTag, now: Timestamp) -> Result<Option<Held>> {
    live(db, "tag = ?", params![tag, now.as_second()])
}

/// Narrows a connection that has just begun.
pub fn confine(db: &Connection, secret: &Secret, read_only: bool, ends: Option<Timestamp>) -> Result<SessionTag> {
    let sql = "UPDATE sessions SET read_only = ?, expires_at = coalesce(?, expires_at) WHERE hash = ? RETURNING tag";
    db.value(sql, params![read_only, ends.map(Timestamp::as_second), hash(secret)]).map(SessionTag)
}

pub fn note_use(db: &Connection, session: &LiveSession, user: &UserId, ip: IpAddr, now: Timestamp) -> Result<()> {
    let ends = match session.kind {
        SessionKind::Studio => now + DEVICE_LIFETIME,
        SessionKind::Oauth => now + OAUTH_LIFETIME,
        SessionKind::Browser | SessionKind::Token => session.ends,
    };
    db.run(
        "UPDATE sessions SET used_at = ?, expires_at = ?, ip = ? WHERE tag = ?",
        params![now.as_second(), ends.as_second(), ip.to_string(), session.tag.0],
    )?;
    db.run("UPDATE users SET last_active_at = ? WHERE id = ?", params![now.as_second(), user])
}

/// Newest first.
pub fn of_user(db: &Connection, user: &UserId, now: Timestamp) -> Result<Vec<(SessionTag, ListedSession)>> {
    let read = |row: &Row| {
        let kind = row.word("kind")?;
        let listed = ListedSession {
            id: public_id(kind, row.get("hash")?),
            kind,
            name: row.get("name")?,
            ip: row.get("ip")?,
            created_at: row.time("created_at")?,
            last_used_at: row.optional_time("used_at")?,
            expires_at: Some(row.time("expires_at")?).filter(|ends| *ends != NEVER),
            current: false,
        };
        Ok((SessionTag(row.get("tag")?), listed))
    };
    db.all(
        "SELECT * FROM sessions WHERE user = ? AND expires_at > ? ORDER BY tag DESC",
        params![user, now.as_second()],
        read,
    )
}

pub fn end(db: &Connection, SessionTag(tag): SessionTag) -> Result<()> {
    db.run("DELETE FROM sessions WHERE tag = ?", [tag])
}

pub fn end_all(db: &Connection, user: &UserId) -> Result<()> {
    db.run("DELETE FROM sessions WHERE user = ?", [user])
}

pub fn forget_expired(db: &Connection, now: Timestamp) -> Result<()> {
    db.run("DELETE FROM sessions WHERE expires_at <= ?", [now.as_second()])
}

#[cfg(test)]
mod tests {
    use rw_wire::auth::AccountRole;

    use super::*;

    /// Whether it works on each of these days, being used on each.
    fn works_on(kind: SessionKind, proof: fn(Secret) -> Proof, days: &[i64]) -> Vec<bool> {
        let start = Timestamp::UNIX_EPOCH;
        let outcome = crate::test_store().transact(|db| {
            let olive = users::create(db, &"olive@example.test".parse().unwrap(), AccountRole::Member, start)?;
            let proof = proof(begin(db, &olive.id, kind, "", None, start)?.0);
            let try_on = |day: &i64| {
                let now = start + SignedDuration::from_hours(day * 24);
                let used = find(db, &proof, now)?
                    .map(|(user, session)| note_use(db, &session, &user.id, [127, 0, 0, 1].into(), now));
                Ok(used.transpose()?.is_some())
            };
            days.iter().map(try_on).collect::<Result<_>>()
        });
        outcome.unwrap()
    }

    #[test]
    fn a_session_lasts_thirty_days_and_a_device_until_it_is_left_for_180() {
        assert_eq!(works_on(SessionKind::Browser, Proof::Cookie, &[29, 30]), [true, false]);
        assert_eq!(works_on(SessionKind::Studio, Proof::DeviceToken, &[179, 358, 538]), [true, true, false]);
        assert_eq!(works_on(SessionKind::Studio, Proof::Cookie, &[0]), [false]);
    }
}
