//! Which quotas hold for a person, and what they have used of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::Connection;
use rw_store::{Columns, Queries};
use rw_wire::auth::{Allowance, Kind, MayRender, ReadUsage, RenderEnded};
use rw_wire::keys::ReadKeyring;
use rw_wire::quota::{Cap, Quota, Quotas, Usage, megabytes};
use rw_wire::render::ReadRenderUse;
use rw_wire::{Handle, Outcome, Refusal, UserId};

use crate::Auth;
use crate::accounts::users;
use crate::gate::{Asker, Line};
use crate::keys::cap_of;
use crate::notifications::{self, News};
use crate::shows::{no_such_show, table};

/// An account's own quotas. `None` is no limit.
pub fn own_quotas(db: &Connection, user: &UserId) -> rusqlite::Result<BTreeMap<Quota, Option<u32>>> {
    Ok(db
        .all("SELECT quota, amount FROM user_quotas WHERE user = ?", [user], |row| {
            Ok((row.word("quota")?, row.get(1)?))
        })?
        .into_iter()
        .collect())
}

impl Auth {
    /// What holds for the account where it has no quota of its own.
    pub fn usual_quotas(&self, free: bool) -> Quotas {
        let settings = self.settings();
        let mut quotas = settings.quotas;
        for quota in Quota::ALL.into_iter().filter(|_| free) {
            *quotas.slot(quota) = settings.free_tier.limit(quota).or(quotas.limit(quota));
        }
        quotas
    }

    pub fn quotas_of(&self, db: &Connection, user: &UserId) -> rusqlite::Result<Quotas> {
        let mut quotas = self.usual_quotas(users::by_id(db, user)?.is_some_and(|user| user.free));
        own_quotas(db, user)?.into_iter().for_each(|(quota, limit)| *quotas.slot(quota) = limit);
        Ok(quotas)
    }

    /// The one gate to more storage: what is left of the owner's, in bytes, or a refusal with this code.
    pub async fn room_of(&self, owner: &UserId, wanted: u64, code: &str) -> Outcome<Option<u64>> {
        let quotas = self.store.read(|db| self.quotas_of(db, owner))?;
        let used = if quotas.storage_mb.is_some() { self.storage_of(owner).await? } else { 0 };
        if let Ok(room) = quotas.room(used, wanted, code) {
            return Ok(room);
        }
        // Nobody is refused on an old figure: a running show may just have dropped its caches.
        let shows = self.store.read(|db| table::owned_by(db, owner))?;
        for show in shows.iter().filter(|show| self.pool.running(show.number).is_some()) {
            self.measure(show).await?;
        }
        quotas.room(self.storage_of(owner).await?, wanted, code)
    }

    pub async fn use_of(&self, user: &UserId) -> Outcome<[(Quota, f64); 6]> {
        let (renders, storage) = (self.render.call(ReadRenderUse(user.clone())).await?, self.storage_of(user).await?);
        Ok([
            (Quota::Shows, self.store.read(|db| table::count_owned(db, user))?.into()),
            (Quota::StorageMb, megabytes(storage)),
            (Quota::RendersAtOnce, renders.active),
            (Quota::RendersPerDay, renders.started_today),
            (Quota::RenderMinutesPerDay, renders.minutes_today),
            (Quota::RenderMinutesPerMonth, renders.minutes_this_month),
        ])
    }
}

impl Handle<ReadUsage> for Asker {
    async fn handle(self: Arc<Self>, _: ReadUsage) -> Outcome<Usage> {
        let quotas = self.store.read(|db| self.quotas_of(db, self.id()))?;
        let caps = self
            .use_of(self.id())
            .await?
            .into_iter()
            .filter_map(|(quota, used)| Some(Cap::new(quota, used, quotas.limit(quota)?)));
        let claude = match self.store.read(|db| cap_of(db, self.id()))? {
            Some(cap) => Some(Cap::of_claude(self.keys.call(ReadKeyring(self.id().clone())).await?.spent, cap)),
            None => None,
        };
        Ok(Usage {
            free: self.store.read(|db| users::by_id(db, self.id()))?.is_some_and(|user| user.free),
            caps: caps.chain(claude).collect(),
        })
    }
}

impl Handle<MayRender> for Line {
    async fn handle(self: Arc<Self>, MayRender { person, show, has_begun }: MayRender) -> Outcome<Allowance> {
        let number = self.store.read(|db| table::by_key(db, &show))?.ok_or_else(no_such_show)?.number;
        // Waits for its folder, if that is on the move.
        let show = self.settle(number).await?.ok_or_else(no_such_show)?;
        let quotas = self.store.read(|db| {
            let refusal = || Refusal::forbidden("Only a show's owner and editors may render it.");
            let (user, _) = self.editor_of(db, number, &person)?.ok_or_else(refusal)?;
            self.ensure_open_to(self.owners.include(&user.email))?;
            Outcome::Ok(self.quotas_of(db, &person)?)
        })?;
        let room = match self.room_of(&show.key.owner, 0, "quota.storage").await {
            Err(refusal) if has_begun && refusal.code == "quota.storage" => Some(0),
            room => room?,
        };
        Ok(Allowance { quotas, room })
    }
}

impl Handle<RenderEnded> for Line {
    async fn handle(self: Arc<Self>, RenderEnded { render, person, show, episode, done }: RenderEnded) -> Outcome<()> {
        let Some(show) = self.store.read(|db| table::by_key(db, &show))? else { return Ok(()) };
        self.note_grown(show.number)?;
        self.store.transact(|db| {
            if done
                && self.seat_in(db, show.clone(), &person)?.is_some()
                && !notifications::was_told(db, &person, render.as_str())?
            {
                let (episode, subject) = (Some(crate::text::one_line(&episode)), Some(render.to_string()));
                self.notify(
                    db,
                    &person,
                    &News { episode, subject, ..News::of(Kind::RenderFinished, &show) },
                    Timestamp::now(),
                )?;
            }
            Ok(())
        })
    }
}
