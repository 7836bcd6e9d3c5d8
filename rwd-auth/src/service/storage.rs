//! How much of the disk each show takes, as the supervisor last measured it.

use jiff::Timestamp;
use rusqlite::params;
use rw_store::{Columns, Queries};
use rw_wire::quota::Day;
use rw_wire::supervisor::MeasureShow;
use rw_wire::{Outcome, UserId};

use crate::Auth;
use crate::shows::{Show, ShowNumber, table};

/// A running daemon draws pictures without telling us.
const TRUSTED_FOR_SECONDS: i64 = 60;
const MEASURED_A_SWEEP: u32 = 200;

impl Auth {
    pub async fn measure(&self, show: &Show) -> Outcome<u64> {
        let size = self.supervisor.call(MeasureShow(show.key.clone())).await?;
        let sql =
            "UPDATE shows SET bytes = ?, render_bytes = ?, measured_at = ? WHERE number = ? AND leaving_id IS NULL";
        self.store.transact(|db| {
            db.run(sql, params![size.all as i64, size.renders as i64, Timestamp::now().as_second(), show.number])
        })?;
        Ok(size.all)
    }

    /// Says that the show's size is out of date.
    pub fn note_grown(&self, show: ShowNumber) -> Outcome<()> {
        Ok(self.store.transact(|db| {
            db.run("UPDATE shows SET measured_at = NULL WHERE number = ? AND measured_at IS NOT NULL", [show])
        })?)
    }

    /// In bytes.
    pub async fn size_of(&self, show: &Show) -> Outcome<u64> {
        let sql = "SELECT bytes, measured_at FROM shows WHERE number = ?";
        let known = self.store.read(|db| {
            db.first(sql, [show.number], |row| Ok((row.get::<_, i64>(0)?, row.optional_time("measured_at")?)))
        })?;
        let is_recent = |at: Timestamp| Timestamp::now().as_second() - at.as_second() < TRUSTED_FOR_SECONDS;
        match known {
            Some((bytes, Some(at))) if is_recent(at) || self.pool.running(show.number).is_none() => Ok(bytes as u64),
            _ => self.measure(show).await,
        }
    }

    pub async fn storage_of(&self, owner: &UserId) -> Outcome<u64> {
        let mut bytes = 0;
        for show in self.store.read(|db| table::owned_by(db, owner))? {
            bytes += self.size_of(&show).await?;
        }
        Ok(bytes)
    }

    pub async fn record_storage(&self, now: Timestamp) -> Outcome<()> {
        let bytes: i64 = self.survey.ask(|db| db.value("SELECT coalesce(sum(bytes), 0) FROM shows", [])).await?;
        let sql = "INSERT INTO storage_days VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = ?2 WHERE bytes != ?2";
        Ok(self.store.transact(|db| db.run(sql, params![Day::of(now).0, bytes]))?)
    }

    pub async fn measure_changed(&self) -> Outcome<()> {
        let sql = "SELECT number FROM shows WHERE measured_at IS NULL AND state = 'ready' LIMIT ?";
        for number in self.store.read(|db| db.all(sql, [MEASURED_A_SWEEP], |row| row.get(0)))? {
            if let Some(show) = self.store.read(|db| table::by_number(db, number))? {
                self.measure(&show).await?;
            }
        }
        Ok(())
    }
}
