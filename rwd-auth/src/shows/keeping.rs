//! One's list of shows, and taking shows off it.

use std::sync::Arc;

use rusqlite::Connection;
use rw_wire::auth::{ArchiveShow, DeleteShow, ListShows, OneShow, Shows};
use rw_wire::show::Role;
use rw_wire::{Handle, Outcome, Refusal, RefusalKind, UserId};

use super::{Seat, table};
use crate::Auth;
use crate::gate::Asker;
use crate::text::one_line;

impl Auth {
    /// Their own, newest first, then those shared with them.
    pub fn seats_of(&self, db: &Connection, user: &UserId) -> rusqlite::Result<Vec<Seat>> {
        let shows = table::owned_by(db, user)?.into_iter().chain(table::shared_with(db, user)?);
        shows.filter_map(|show| self.seat_in(db, show, user).transpose()).collect()
    }
}

impl Handle<ListShows> for Asker {
    async fn handle(self: Arc<Self>, _: ListShows) -> Outcome<Shows> {
        self.store.read(|db| {
            Ok(Shows {
                shows: self
                    .seats_of(db, self.id())?
                    .into_iter()
                    .map(|seat| self.listed(db, seat))
                    .collect::<Outcome<_>>()?,
            })
        })
    }
}

impl Handle<ArchiveShow> for Asker {
    async fn handle(self: Arc<Self>, ArchiveShow { show, archived }: ArchiveShow) -> Outcome<OneShow> {
        self.store.transact(|db| {
            let seat = self.seat(db, &show)?;
            let archived = archived
                .ok_or_else(|| RefusalKind::Invalid.because("bad_request", "archived must be true or false."))?;
            table::set_archived(db, seat.show.number, self.id(), archived)?;
            self.audit(db, if archived { "show.archived" } else { "show.unarchived" }, &seat.show.key, "")?;
            Ok(OneShow { show: self.listed(db, seat)? })
        })
    }
}

impl Handle<DeleteShow> for Asker {
    async fn handle(self: Arc<Self>, DeleteShow { show, confirm }: DeleteShow) -> Outcome<()> {
        let show = self.store.transact(|db| {
            let Seat { show, role } = self.seat(db, &show)?;
            if role != Role::Owner {
                return Err(Refusal::forbidden("Only a show's owner may delete it."));
            }
            if one_line(&confirm) != show.title {
                return Err(RefusalKind::Invalid
                    .because("confirm", format!("To delete the show, type its title: {}", show.title)));
            }
            self.begin_deleting(db, &show, self.now)?;
            self.audit(db, "show.deleted", &show.key, &show.title)?;
            Ok(show)
        })?;
        self.finish_deleting(&show).await
    }
}
