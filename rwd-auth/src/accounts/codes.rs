//! Sign-in codes: six digits, kept as a hash, good once, for ten minutes and five guesses.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OptionalExtension, Result, params};
use rw_wire::{Email, Secret};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

pub const LIFETIME: SignedDuration = SignedDuration::from_mins(10);
const MAX_WRONG_GUESSES: u32 = 5;

struct Issued {
    hash: [u8; 32],
    at: Timestamp,
    wrong_guesses: u32,
    spent: bool,
}

#[must_use]
#[derive(Debug, PartialEq)]
pub enum Verdict {
    Right,
    Wrong { guesses_left: u32 },
    Expired,
    UsedUp,
    NeverSent,
}

fn judge(code: &Issued, guess: &[u8; 32], now: Timestamp) -> Verdict {
    if code.spent || code.wrong_guesses >= MAX_WRONG_GUESSES {
        Verdict::UsedUp
    } else if now >= code.at + LIFETIME {
        Verdict::Expired
    } else if code.hash.ct_eq(guess).into() {
        Verdict::Right
    } else {
        Verdict::Wrong { guesses_left: MAX_WRONG_GUESSES - code.wrong_guesses - 1 }
    }
}

fn hash(email: &Email, code: &str) -> [u8; 32] {
    Sha256::digest(format!("{email}:{code}")).into()
}

/// Replaces any earlier code for the address.
pub fn issue(db: &Connection, email: &Email, now: Timestamp) -> Result<Secret> {
    let code = format!("{:06}", u64::from_le_bytes(rw_wire::random_bytes()) % 1_000_000);
    let values = params![email, hash(email, &code), now.as_second()];
    db.execute("REPLACE INTO codes (email, hash, issued_at) VALUES (?, ?, ?)", values)?;
    Ok(Secret::new(code))
}

/// Judges a guess, and counts it.
pub fn guess(db: &Connection, email: &Email, code: &str, now: Timestamp) -> Result<Verdict> {
    let issued =
        db.query_row("SELECT hash, issued_at, wrong_guesses, spent FROM codes WHERE email = ?", [email], |row| {
            Ok(Issued {
                hash: row.get(0)?,
                at: rw_store::time(row.get(1)?),
                wrong_guesses: row.get(2)?,
                spent: row.get(3)?,
            })
        });
    let verdict = issued.optional()?.map_or(Verdict::NeverSent, |issued| judge(&issued, &hash(email, code), now));
    match verdict {
        Verdict::Right => db.execute("UPDATE codes SET spent = 1 WHERE email = ?", [email])?,
        Verdict::Wrong { .. } => {
            db.execute("UPDATE codes SET wrong_guesses = wrong_guesses + 1 WHERE email = ?", [email])?
        }
        Verdict::Expired | Verdict::UsedUp | Verdict::NeverSent => 0,
    };
    Ok(verdict)
}

/// An expired code is kept for a day, so that someone who types it late is told so.
pub fn forget_expired(db: &Connection, now: Timestamp) -> Result<()> {
    let cutoff = now - SignedDuration::from_hours(24);
    db.execute("DELETE FROM codes WHERE issued_at < ?", [cutoff.as_second()]).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOON: Timestamp = Timestamp::UNIX_EPOCH;

    #[test]
    fn a_code_works_until_its_tenth_minute_ends_and_only_for_its_address() {
        let (olive, ben) = ("olive@example.test".parse().unwrap(), "ben@example.test".parse().unwrap());
        let code = Issued { hash: hash(&olive, "123456"), at: NOON, wrong_guesses: 0, spent: false };
        let last_second = NOON + LIFETIME - SignedDuration::from_secs(1);

        assert_eq!(judge(&code, &hash(&olive, "123456"), last_second), Verdict::Right);
        assert_eq!(judge(&code, &hash(&olive, "123456"), NOON + LIFETIME), Verdict::Expired);
        assert_eq!(judge(&code, &hash(&ben, "123456"), NOON), Verdict::Wrong { guesses_left: 4 });
    }

    #[test]
    fn the_fifth_guess_may_be_right_and_the_sixth_may_not() {
        let email = "olive@example.test".parse().unwrap();
        let after_wrong_guesses = |count| {
            crate::test_store().transact(|db| {
                let code = issue(db, &email, NOON)?;
                (0..count).try_for_each(|_| guess(db, &email, "wrong", NOON).map(drop))?;
                guess(db, &email, code.expose(), NOON)
            })
        };
        assert_eq!(after_wrong_guesses(4), Ok(Verdict::Right));
        assert_eq!(after_wrong_guesses(5), Ok(Verdict::UsedUp));
    }
}
