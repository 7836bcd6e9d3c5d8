//! Handing a show over to one of its editors.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, params};
use rw_store::{Columns, Queries};
use rw_wire::auth::*;
use rw_wire::show::Role;
use rw_wire::{Handle, Outcome, Refusal, RefusalKind, ShowName};

use super::members;
use crate::gate::Asker;
use crate::notifications::News;
use crate::shows::{Seat, Show, table};

const LIFETIME: SignedDuration = SignedDuration::from_hours(14 * 24);

fn open_offer(db: &Connection, show: &Show, now: Timestamp) -> rusqlite::Result<Option<Offer>> {
    let sql = "SELECT id, name, offers.created_at FROM offers JOIN users ON id = user WHERE show = ?";
    let found = db.first(sql, [show.number], |row| {
        let created_at = row.time("created_at")?;
        Ok(Offer { to: Named { id: row.get(0)?, name: row.get(1)? }, created_at, expires_at: created_at + LIFETIME })
    });
    Ok(found?.filter(|offer| now < offer.expires_at))
}

fn close_offer(db: &Connection, show: &Show) -> rusqlite::Result<()> {
    db.run("DELETE FROM offers WHERE show = ?", [show.number])
}

impl Asker {
    fn own_show(&self, db: &Connection, name: &ShowName) -> Outcome<Show> {
        match self.seat(db, name)? {
            Seat { show, role: Role::Owner } => Ok(show),
            _ => Err(Refusal::forbidden("Only a show's owner may hand it over.")),
        }
    }

    fn show_on_offer(&self, db: &Connection, name: &ShowName) -> Outcome<Show> {
        let Seat { show, .. } = self.seat(db, name)?;
        match open_offer(db, &show, self.now)? {
            Some(offer) if offer.to.id == *self.id() => Ok(show),
            _ => Err(RefusalKind::Missing.because("no_offer", "That show is not on offer to you.")),
        }
    }
}

impl Handle<ReadOffer> for Asker {
    async fn handle(self: Arc<Self>, ReadOffer(show): ReadOffer) -> Outcome<OneOffer> {
        self.store.read(|db| {
            let Seat { show, role } = self.seat(db, &show)?;
            Ok(OneOffer {
                offer: open_offer(db, &show, self.now)?
                    .filter(|offer| role == Role::Owner || offer.to.id == *self.id()),
            })
        })
    }
}

impl Handle<OfferShow> for Asker {
    async fn handle(self: Arc<Self>, OfferShow { show, to }: OfferShow) -> Outcome<OneOffer> {
        self.store.transact(|db| {
            let show = self.own_show(db, &show)?;
            let editor = self
                .people_of(db, &show)?
                .into_iter()
                .find(|member| member.id.as_str() == to && member.role == Role::Editor);
            let editor = editor.ok_or_else(|| {
                RefusalKind::Invalid.because("not_editor", "A show can be handed only to one of its editors.")
            })?;
            if open_offer(db, &show, self.now)?.is_none_or(|offer| offer.to.id != editor.id) {
                db.run(
                    "REPLACE INTO offers (show, user, created_at) VALUES (?, ?, ?)",
                    params![show.number, editor.id, self.now.as_second()],
                )?;
                self.notify(
                    db,
                    &editor.id,
                    &News { by: Some(self.named()), ..News::of(Kind::OwnershipOffer, &show) },
                    self.now,
                )?;
                self.audit(db, "transfer.offered", &show.key, editor.id.as_str())?;
            }
            Ok(OneOffer { offer: open_offer(db, &show, self.now)? })
        })
    }
}

impl Handle<WithdrawOffer> for Asker {
    async fn handle(self: Arc<Self>, WithdrawOffer(show): WithdrawOffer) -> Outcome<()> {
        self.store.transact(|db| {
            let show = self.own_show(db, &show)?;
            close_offer(db, &show)?;
            self.audit(db, "transfer.withdrawn", &show.key, "")
        })
    }
}

impl Handle<DeclineOffer> for Asker {
    async fn handle(self: Arc<Self>, DeclineOffer(show): DeclineOffer) -> Outcome<()> {
        self.store.transact(|db| {
            let show = self.show_on_offer(db, &show)?;
            close_offer(db, &show)?;
            self.audit(db, "transfer.declined", &show.key, "")
        })
    }
}

impl Handle<AcceptOffer> for Asker {
    async fn handle(self: Arc<Self>, AcceptOffer(name): AcceptOffer) -> Outcome<OneShow> {
        let offered = self.store.read(|db| self.show_on_offer(db, &name))?;
        self.room_of(self.id(), self.measure(&offered).await?, "quota_storage").await?;
        let turn = self.show_turns.take(&offered.number).await;
        self.store.transact(|db| {
            let show = self.show_on_offer(db, &name)?;
            self.quotas_of(db, self.id())?.allow_another_show(table::count_owned(db, self.id())?)?;
            db.run("DELETE FROM members WHERE show = ? AND user = ?", params![show.number, self.id()])?;
            members::add(db, show.number, &show.key.owner, Role::Editor, self.now)?;
            table::remember_key(db, &show)?;
            let moved = Show { key: table::rekey(db, show.number, self.id(), show.key.show.as_str())?, ..show.clone() };
            self.notify(
                db,
                &show.key.owner,
                &News { by: Some(self.named()), ..News::of(Kind::OwnershipAccepted, &moved) },
                self.now,
            )?;
            self.audit(db, "transfer.accepted", &moved.key, &format!("from {}", show.key))
        })?;
        self.settle_during(&turn, offered.number).await?;
        Ok(OneShow { show: self.listed_by_number(offered.number)? })
    }
}
