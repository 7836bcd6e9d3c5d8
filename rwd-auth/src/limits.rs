//! Rate limits over sliding windows. They are kept in the database, so a restart lifts none.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Result, params};
use rw_store::Queries;
use rw_wire::quota::count;
use rw_wire::{Refusal, RefusalKind};
use sha2::{Digest, Sha256};

const LONGEST_WINDOW: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy)]
pub struct Limit {
    pub count: u32,
    pub minutes: u32,
}

impl Limit {
    pub const fn hourly(count: u32) -> Limit {
        Limit { count, minutes: 60 }
    }

    pub const fn daily(count: u32) -> Limit {
        Limit { count, minutes: 24 * 60 }
    }
}

/// Counts an attempt by every subject or, if a limit of one is full, by none, and says how long to wait.
pub fn spend(db: &Connection, counted: &[(&str, &[Limit])], now: Timestamp) -> Result<Option<SignedDuration>> {
    let hash = |subject: &str| <[u8; 32]>::from(Sha256::digest(subject));
    let mut wait = None;
    for (subject, limits) in counted {
        for Limit { count, minutes } in *limits {
            let window = SignedDuration::from_mins((*minutes).into());
            let sql = "SELECT at FROM attempts WHERE subject = ? AND at > ? ORDER BY at DESC LIMIT 1 OFFSET ?";
            let blocking = db.first(sql, params![hash(subject), (now - window).as_second(), count - 1], |row| {
                row.get(0).map(rw_store::time)
            })?;
            wait = wait.max(blocking.map(|at| now.duration_until(at + window)));
        }
    }
    for (subject, _) in counted.iter().filter(|_| wait.is_none()) {
        db.run("INSERT INTO attempts (subject, at) VALUES (?, ?)", params![hash(subject), now.as_second()])?;
    }
    Ok(wait)
}

pub fn too_many(why: &str, wait: SignedDuration) -> Refusal {
    let seconds = wait.as_secs().unsigned_abs() + 1;
    let minutes = seconds.div_ceil(60) as u32;
    let when = if minutes <= 90 { count(minutes, "minute") } else { count(minutes.div_ceil(60), "hour") };
    RefusalKind::TooMany { retry_in_seconds: seconds }.because("rate_limited", format!("{why} Try again in {when}."))
}

pub fn forget_expired(db: &Connection, now: Timestamp) -> Result<()> {
    db.run("DELETE FROM attempts WHERE at < ?", [(now - LONGEST_WINDOW).as_second()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_slides_and_refusals_do_not_extend_it() {
        let store = crate::test_store();
        let at_minute = |minute| {
            let now = Timestamp::UNIX_EPOCH + SignedDuration::from_mins(minute);
            store
                .transact(|db| spend(db, &[("olive", &[Limit { count: 5, minutes: 15 }])], now))
                .unwrap()
                .map(|wait| wait.as_mins())
        };
        assert_eq!([0, 1, 2, 3, 4].map(at_minute), [None; 5]);
        assert_eq!([5, 14, 15, 15].map(at_minute), [Some(10), Some(1), None, Some(1)]);
    }
}
