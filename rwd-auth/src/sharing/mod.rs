//! Sharing a show: its people, and the ways in and out.

pub mod invitations;
pub mod members;

mod inviting;
mod people;
mod requests;
mod transfer;

use rusqlite::Connection;
use rw_wire::auth::{AccountRole, Rights};
use rw_wire::show::Role;
use rw_wire::{Outcome, Refusal, RefusalKind, ShowName};

use crate::Auth;
use crate::gate::Asker;
use crate::shows::{Seat, Show};

/// A helper may manage the people of any show that they are in.
fn rights(seat: &Seat, account: AccountRole) -> Rights {
    let manage = seat.role == Role::Owner || account == AccountRole::Admin;
    Rights { role: seat.role, manage, invite: manage || (seat.role == Role::Editor && seat.show.editors_can_invite) }
}

impl Asker {
    fn as_manager(&self, db: &Connection, name: &ShowName) -> Outcome<Seat> {
        let seat = self.seat(db, name)?;
        if rights(&seat, self.user.role).manage {
            Ok(seat)
        } else {
            Err(Refusal::forbidden("Only the show's owner may manage its people."))
        }
    }

    fn as_inviter(&self, db: &Connection, name: &ShowName) -> Outcome<Seat> {
        let seat = self.seat(db, name)?;
        if rights(&seat, self.user.role).invite {
            Ok(seat)
        } else {
            Err(Refusal::forbidden("You may not invite people to this show. Ask its owner."))
        }
    }
}

impl Auth {
    fn ensure_sharing_on(&self) -> Outcome<()> {
        match self.settings().sharing.on {
            true => Ok(()),
            false => Err(RefusalKind::Forbidden.because("sharing_off", "Sharing is switched off on this service.")),
        }
    }

    /// An open invitation holds a place, but not against the address that it went to.
    fn ensure_place_for(
        &self,
        db: &Connection,
        show: &Show,
        email: &rw_wire::Email,
        now: jiff::Timestamp,
    ) -> Outcome<()> {
        let Some(limit) = self.settings().sharing.people_per_show else { return Ok(()) };
        if members::of(db, show.number)?.len() as u32 + invitations::count_open_to_others(db, show.number, email, now)?
            >= limit
        {
            let message = format!("A show on this service is shared with at most {limit}, counting open invitations.");
            return Err(RefusalKind::Conflict.because("too_many_people", message));
        }
        Ok(())
    }
}
