//! Handing the mails that notifications and invites are owed to the outbox.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use rw_store::{Queries, Word};
use rw_wire::auth::Mode;
use rw_wire::quota::Day;
use rw_wire::{Outcome, UserId};

use crate::Auth;
use crate::accounts::users::{self, Status};

/// After midnight UTC.
const DIGEST_HOUR: SignedDuration = SignedDuration::from_hours(8);

/// The digest takes what came before this, so there is at most one a day.
fn last_digest_time(now: Timestamp) -> Timestamp {
    Day::of(now - DIGEST_HOUR).start() + DIGEST_HOUR
}

impl Auth {
    pub async fn mail_notifications(self: Arc<Self>) {
        loop {
            let now = Timestamp::now();
            for (mode, before) in [(Mode::Immediate, Timestamp::MAX), (Mode::Daily, last_digest_time(now))] {
                if let Err(refusal) = self.mail_owed(mode, before, now).await {
                    tracing::warn!("cannot mail notifications for now: {refusal}");
                }
            }
            if let Err(refusal) = self.mail_owed_invites().await {
                tracing::warn!("cannot mail invites for now: {refusal}");
            }
            self.mail_owed.notified().await;
        }
    }

    /// A mail that is handed over twice, after a crash, has the same id and goes once.
    async fn mail_owed(&self, mode: Mode, before: Timestamp, now: Timestamp) -> Outcome<()> {
        let sql = "SELECT DISTINCT user FROM notifications WHERE mail = ? AND created_at < ?";
        for id in
            self.store.read(|db| db.all(sql, params![Word(mode), before.as_second()], |row| row.get::<_, UserId>(0)))?
        {
            let condition = "mail = ? AND user = ? AND created_at < ? ORDER BY id";
            let mut owed =
                self.store.read(|db| super::select(db, condition, params![Word(mode), id, before.as_second()]))?;
            let settled: Vec<_> = owed.iter().map(|news| news.id).collect();
            if let Some(user) =
                self.store.read(|db| users::by_id(db, &id))?.filter(|user| user.status == Status::Active)
            {
                owed.retain(|news| mode == Mode::Immediate || !news.read);
                let mails = match mode {
                    Mode::Daily if !owed.is_empty() => {
                        vec![self.mails.digest(&user.reader(), &owed, now)?]
                    }
                    _ => owed
                        .iter()
                        .map(|news| self.mails.notification(&user.reader(), news, now))
                        .collect::<Result<_, _>>()?,
                };
                for mail in mails {
                    self.mail.call(mail).await?;
                }
            }
            self.store.transact(|db| {
                settled.iter().try_for_each(|id| db.run("UPDATE notifications SET mail = NULL WHERE id = ?", [id]))
            })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digest_is_due_at_eight() {
        let due = |now: &str| last_digest_time(now.parse().unwrap()).to_string();
        assert_eq!(due("2030-03-02T07:59:59Z"), "2030-03-01T08:00:00Z");
        assert_eq!(due("2030-03-02T08:00:00Z"), "2030-03-02T08:00:00Z");
    }
}
