//! Shows: who is in which, and their lives from making to deleting.

pub mod table;

mod chores;
mod keeping;
mod making;
mod opening;
mod settling;

use rusqlite::Connection;
use rw_wire::auth::ListedShow;
use rw_wire::show::Role;
use rw_wire::{Outcome, Refusal, ShowName, UserId};

pub use self::chores::Chores;
pub use self::table::{Show, ShowNumber};
use crate::Auth;
use crate::accounts::users::{self, Status, StoredUser};
use crate::gate::Asker;
use crate::sharing::members;

/// A person's place in a show.
pub struct Seat {
    pub show: Show,
    pub role: Role,
}

/// The same words whether the show does not exist, or they are not in it.
pub fn no_such_show() -> Refusal {
    Refusal::not_found("You have no such show.")
}

impl Auth {
    /// The one gate to a show.
    pub fn seat_in(&self, db: &Connection, show: Show, user: &UserId) -> rusqlite::Result<Option<Seat>> {
        let role = match show.key.owner == *user {
            true => Some(Role::Owner),
            false if self.settings().sharing.on => members::role(db, show.number, user)?,
            false => None,
        };
        Ok(role.map(|role| Seat { show, role }))
    }

    pub fn seat_by_number(&self, db: &Connection, show: ShowNumber, user: &UserId) -> rusqlite::Result<Option<Seat>> {
        table::by_number(db, show)?.map_or(Ok(None), |show| self.seat_in(db, show, user))
    }

    /// The person and their role, if their account is active and they may edit the show.
    pub fn editor_of(
        &self,
        db: &Connection,
        show: ShowNumber,
        person: &UserId,
    ) -> rusqlite::Result<Option<(StoredUser, Role)>> {
        let user = users::by_id(db, person)?.filter(|user| user.status == Status::Active);
        let role = self.seat_by_number(db, show, person)?.map(|seat| seat.role);
        Ok(user.zip(role.filter(|role| *role >= Role::Editor)))
    }
}

impl Asker {
    pub fn seat(&self, db: &Connection, name: &ShowName) -> Outcome<Seat> {
        let show = table::by_key(db, &name.as_meant_by(self.id()))?.ok_or_else(no_such_show)?;
        self.seat_in(db, show, self.id())?.ok_or_else(no_such_show)
    }

    pub fn listed(&self, db: &Connection, Seat { show, role }: Seat) -> Outcome<ListedShow> {
        Ok(ListedShow {
            id: show.key.as_named_by(self.id()),
            open: table::last_opened(db, self.id())? == Some(show.number),
            archived: table::is_archived(db, show.number, self.id())?,
            owner: show.owner(),
            title: show.title,
            role,
        })
    }

    pub fn listed_by_number(&self, show: ShowNumber) -> Outcome<ListedShow> {
        self.store.read(|db| self.listed(db, self.seat_by_number(db, show, self.id())?.ok_or_else(no_such_show)?))
    }
}
