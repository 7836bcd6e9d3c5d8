//! Rate limits over sliding windows. They are kept in the database, so a restart lifts none.

use std::net::{IpAddr, Ipv6Addr};

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OptionalExtension, Result, params};

#[derive(Clone, Copy)]
pub struct Limit {
    count: u32,
    window: SignedDuration,
}

pub const CODES_PER_ADDRESS: Limit = Limit { count: 5, window: SignedDuration::from_mins(15) };
pub const CODES_PER_VISITOR: Limit = Limit { count: 30, window: SignedDuration::from_hours(1) };

/// One household has a whole IPv6 /64, so that counts as one visitor.
pub fn visitor(ip: IpAddr) -> String {
    match ip.to_canonical() {
        IpAddr::V4(address) => address.to_string(),
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).to_string(),
    }
}

/// Counts an attempt against every limit or, if one is full, against none, and says how long to wait.
pub fn spend(
    db: &Connection,
    limits: &[(&str, Limit)],
    now: Timestamp,
) -> Result<Option<SignedDuration>> {
    let mut wait = None;
    for (subject, limit) in limits {
        let sql = "SELECT at FROM attempts WHERE subject = ? AND at > ? ORDER BY at DESC LIMIT 1 OFFSET ?";
        let values = params![subject, (now - limit.window).as_second(), limit.count - 1];
        let blocking =
            db.query_row(sql, values, |row| row.get(0).map(rw_store::time)).optional()?;
        wait = wait.max(blocking.map(|at| now.duration_until(at + limit.window)));
    }
    for (subject, _) in limits.iter().filter(|_| wait.is_none()) {
        db.execute(
            "INSERT INTO attempts (subject, at) VALUES (?, ?)",
            params![subject, now.as_second()],
        )?;
    }
    Ok(wait)
}

pub fn forget_expired(db: &Connection, now: Timestamp) -> Result<()> {
    db.execute("DELETE FROM attempts WHERE at < ?", [(now - CODES_PER_VISITOR.window).as_second()])
        .map(drop)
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
                .transact(|db| spend(db, &[("olive", CODES_PER_ADDRESS)], now))
                .unwrap()
                .map(|wait| wait.as_mins())
        };
        assert_eq!([0, 1, 2, 3, 4].map(at_minute), [None; 5]);
        assert_eq!([5, 14, 15, 15].map(at_minute), [Some(10), Some(1), None, Some(1)]);
    }

    #[test]
    fn a_visitor_cannot_hide_in_their_own_network() {
        let of = |ip: &str| visitor(ip.parse().unwrap());
        assert_eq!(of("2001:db8::1"), of("2001:db8::ffff:2"));
        assert_ne!(of("2001:db8::1"), of("2001:db8:0:1::1"));
        assert_eq!(of("::ffff:192.0.2.1"), of("192.0.2.1"));
    }
}
