//! The `calls` table: what is held for calls under way, and what has been spent.

use jiff::Timestamp;
use rusqlite::{Connection, Params, Result, params};
use rw_store::Queries;
use rw_wire::keys::{Holder, Spender};
use rw_wire::model::Budget;
use rw_wire::quota::{Day, first_of_next_month};
use rw_wire::{Outcome, RefusalKind, Usd, UserId};

pub struct Claim<'a> {
    pub holder: &'a Holder,
    pub episode: Option<&'a str>,
    pub model: &'a str,
    pub worst: Usd,
    pub budget: Budget,
    pub cap: Option<Usd>,
    pub ceiling: Option<Usd>,
}

fn month(now: Timestamp) -> i64 {
    Day::first_of_month(now).start().as_second()
}

fn total(db: &Connection, amount: &str, condition: &str, values: impl Params) -> Result<Usd> {
    db.value(&format!("SELECT coalesce(sum({amount}), 0) FROM calls WHERE {condition}"), values).map(Usd)
}

/// Holds the worst case if it fits every limit, and returns the call's id. Run it in a transaction.
pub fn hold(db: &Connection, claim: &Claim, now: Timestamp) -> Outcome<i64> {
    let Claim { holder: Holder { person, show }, episode, model, worst, budget, cap, ceiling } = *claim;
    let again = format!("It starts again on {}.", first_of_next_month(now));
    let (month, settings) = (month(now), "It can be changed in the show's settings.");
    let fit = |limit: Option<Usd>, code, (whose, advice): (&str, &str), condition, values: &[&dyn rusqlite::ToSql]| {
        let Some(limit) = limit else { return Ok(()) };
        let left = Usd((limit.0 - total(db, "max(held, spent)", condition, values)?.0).max(0));
        let why =
            format!("This could cost up to {worst}, and only {left} is left of the {limit} that {whose}. {advice}");
        if worst <= left { Ok(()) } else { Outcome::Err(RefusalKind::Forbidden.because(code, why)) }
    };
    fit(budget.max_usd_per_request, "budget.request", ("this show allows a request", settings), "0", &[])?;
    let of_episode = episode.and(budget.max_usd_per_episode);
    let words = ("this show allows an episode", settings);
    fit(of_episode, "budget.episode", words, "show = ? AND episode = ?", params![show, episode])?;
    let words = ("this show allows a month", &*again);
    fit(budget.max_usd_per_month, "budget.month", words, "show = ? AND at >= ?", params![show, month])?;
    let words = ("you may spend a month on this service, as its owner has set", &*again);
    fit(cap, "budget.cap", words, "person = ? AND at >= ?", params![person, month])?;
    let words = ("everyone on this service may spend together a month, as its owner has set", &*again);
    fit(ceiling, "budget.ceiling", words, "at >= ?", params![month])?;

    let sql = "INSERT INTO calls (person, show, episode, model, at, held) VALUES (?, ?, ?, ?, ?, ?) RETURNING id";
    Ok(db.value(sql, params![person, show, episode, model, now.as_second(), worst.0])?)
}

/// What is known so far, which stands if we crash.
pub fn note(db: &Connection, call: i64, spent: Usd) -> Result<()> {
    db.run("UPDATE calls SET spent = ? WHERE id = ?", [spent.0, call])
}

pub fn settle(db: &Connection, call: i64, spent: Usd) -> Result<()> {
    db.run("UPDATE calls SET held = 0, spent = ? WHERE id = ?", [spent.0, call])?;
    db.run("DELETE FROM calls WHERE id = ? AND spent = 0", [call])
}

/// At the start, no call is under way.
pub fn release_all(db: &Connection) -> Result<()> {
    db.run("UPDATE calls SET held = 0 WHERE held > 0", [])
}

pub fn spent_by(db: &Connection, person: &UserId, now: Timestamp) -> Result<Usd> {
    total(db, "spent", "person = ? AND at >= ?", params![person, month(now)])
}

pub fn spent_by_all(db: &Connection, now: Timestamp) -> Result<Usd> {
    total(db, "spent", "at >= ?", [month(now)])
}

pub fn spenders(db: &Connection, now: Timestamp) -> Result<Vec<Spender>> {
    let sql = "SELECT person, max(connected), sum(spent) FROM (
                   SELECT person, 1 AS connected, 0 AS spent FROM keys WHERE vendor = 'anthropic'
                   UNION ALL SELECT person, 0, spent FROM calls WHERE at >= ?)
               GROUP BY person ORDER BY 3, 2";
    db.all(sql, [month(now)], |row| {
        Ok(Spender { person: row.get(0)?, connected: row.get(1)?, spent: Usd(row.get(2)?) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_count_until_they_are_settled_and_only_an_episodes_limit_outlasts_the_month() {
        let (store, holder) = (crate::test_store(), Holder { person: "ada".parse().unwrap(), show: 1 });
        let budget = Budget { max_usd_per_episode: Some(Usd::dollars(7)), ..Budget::default() };
        let (worst, cap) = (Usd::dollars(3), Some(Usd::dollars(5)));
        let claim = Claim { holder: &holder, episode: Some("tea"), model: "m", worst, budget, cap, ceiling: None };
        let try_on = |time: &str| store.transact(|db| hold(db, &claim, time.parse().unwrap()));
        let pay = |call, dollars| store.transact(|db| settle(db, call, Usd::dollars(dollars))).unwrap();
        let (december, january) = ("2030-12-31T23:59:59Z", "2031-01-01T00:00:00Z");

        let first = try_on(december).unwrap();
        let refusal = try_on(december).unwrap_err();
        assert!(refusal.message.contains("only $2.00 is left of the $5.00") && refusal.message.ends_with("1 January."));
        pay(first, 2);
        pay(try_on(december).unwrap(), 1);
        assert_eq!(try_on(december).unwrap_err().code, "budget.cap");
        pay(try_on(january).unwrap(), 2);
        assert_eq!(try_on(january).unwrap_err().code, "budget.episode");
    }
}
