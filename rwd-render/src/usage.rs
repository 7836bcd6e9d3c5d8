//! The `usage` table: renders started, and time spent working on them, by person and day.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};
use rw_store::Queries;
use rw_wire::UserId;
use rw_wire::quota::{Day, RenderUse};

pub fn add(db: &Connection, person: &UserId, starts: u32, work: Duration, now: Timestamp) -> Result<()> {
    let sql = "INSERT INTO usage VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET starts = starts + ?3, milliseconds = milliseconds + ?4";
    db.run(sql, params![person, Day::of(now).0, starts, work.as_millis() as i64])
}

pub fn of(db: &Connection, person: &UserId, now: Timestamp) -> Result<RenderUse> {
    let sql = "SELECT (SELECT count(*) FROM renders WHERE state IN ('queued', 'running') AND person = ?1),
                      total(starts) FILTER (WHERE day = ?2), total(milliseconds) FILTER (WHERE day = ?2), total(milliseconds)
               FROM usage WHERE person = ?1 AND day >= ?3";
    db.query_row(sql, params![person, Day::of(now).0, Day::first_of_month(now).0], |row| {
        let minutes = |column| row.get(column).map(|milliseconds: f64| milliseconds / 60_000.0);
        Ok(RenderUse {
            active: row.get(0)?,
            started_today: row.get(1)?,
            minutes_today: minutes(2)?,
            minutes_this_month: minutes(3)?,
        })
    })
}

pub fn starts_by_day(db: &Connection, since: Day) -> Result<Vec<(Day, u32)>> {
    let sql = "SELECT day, sum(starts) FROM usage WHERE day >= ? GROUP BY day";
    db.all(sql, [since.0], |row| Ok((Day(row.get(0)?), row.get(1)?)))
}
