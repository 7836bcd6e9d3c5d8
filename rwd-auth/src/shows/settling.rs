//! Making the disk and the render queue match what the database intends for a show. Each step can be repeated.

use rusqlite::Connection;
use rw_store::Queries;
use rw_wire::auth::Kind;
use rw_wire::render::{ForgetRenders, MoveRenders};
use rw_wire::show::{Dismiss, Goodbye, Whom};
use rw_wire::supervisor::{DiscardShow, MoveShow};
use rw_wire::{Outcome, ShowKey};
use tokio::sync::OwnedMutexGuard;

use super::{Show, ShowNumber, table};
use crate::Auth;
use crate::notifications::News;
use crate::sharing::members;

impl Auth {
    /// The show, with its folder where its key says, or `None` if it is not ready or no more.
    pub async fn settle(&self, show: ShowNumber) -> Outcome<Option<Show>> {
        self.settle_during(&self.show_turns.take(&show).await, show).await
    }

    pub async fn settle_during(&self, _turn: &OwnedMutexGuard<()>, show: ShowNumber) -> Outcome<Option<Show>> {
        // A show may be handed on again, or deleted, while its folder is moving.
        loop {
            let sql = "SELECT owner, id, leaving_owner, leaving_id, state = 'deleting' FROM shows WHERE number = ?";
            let read = |row: &rusqlite::Row| {
                let leaving = Option::zip(row.get(2)?, row.get(3)?).map(|(owner, show)| ShowKey { owner, show });
                Ok((ShowKey { owner: row.get(0)?, show: row.get(1)? }, leaving, row.get(4)?))
            };
            match self.store.read(|db| db.first(sql, [show], read))? {
                Some((to, Some(from), _)) => self.relocate(show, from, to).await?,
                Some((key, None, true)) => self.erase(show, key).await?,
                Some((_, None, false)) | None => {
                    return Ok(self.store.read(|db| table::by_number(db, show))?);
                }
            }
        }
    }

    async fn relocate(&self, show: ShowNumber, from: ShowKey, to: ShowKey) -> Outcome<()> {
        if from != to {
            self.pool.stop(show);
            self.render.call(MoveRenders { from: from.clone(), to: to.clone() }).await?;
            self.supervisor.call(MoveShow { from, to: to.clone() }).await?;
        }
        let sql = "UPDATE shows SET (leaving_owner, leaving_id) = (SELECT ?1, ?2 WHERE (shows.owner, shows.id) != (?1, ?2)) WHERE number = ?3";
        Ok(self.store.transact(|db| db.run(sql, rusqlite::params![to.owner, to.show, show]))?)
    }

    async fn erase(&self, show: ShowNumber, key: ShowKey) -> Outcome<()> {
        self.pool.stop(show);
        self.render.call(ForgetRenders(key.clone())).await?;
        self.supervisor.call(DiscardShow(key)).await?;
        Ok(self.store.transact(|db| db.run("DELETE FROM shows WHERE number = ?", [show]))?)
    }

    pub async fn settle_all(&self) -> Outcome<()> {
        let sql = "SELECT number FROM shows WHERE state != 'ready' OR leaving_id IS NOT NULL";
        let mut outcome = Ok(());
        for show in self.store.read(|db| db.all(sql, [], |row| row.get(0)))? {
            outcome = outcome.and(self.settle(show).await.map(drop));
        }
        outcome
    }

    /// Tells the show's people, and records the intent. [`Auth::finish_deleting`] does the rest.
    pub fn begin_deleting(&self, db: &Connection, show: &Show, now: jiff::Timestamp) -> Outcome<()> {
        for member in members::of(db, show.number)? {
            self.notify(db, &member.id, &News { by: Some(show.owner()), ..News::of(Kind::ShowDeleted, show) }, now)?;
        }
        Ok(table::condemn(db, show.number)?)
    }

    pub async fn finish_deleting(&self, show: &Show) -> Outcome<()> {
        let why = Goodbye::Removed(format!("{} deleted {}", show.owner_name, show.title));
        self.pool.dismiss(show.number, Dismiss(Whom::Everyone, why)).await;
        self.settle(show.number).await.map(drop)
    }
}
