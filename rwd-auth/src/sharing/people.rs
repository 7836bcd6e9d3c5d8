//! Listing a show's people, changing their roles, and their going.

use std::sync::Arc;

use rusqlite::{Connection, params};
use rw_store::{Queries, Word};
use rw_wire::auth::*;
use rw_wire::show::{Dismiss, Goodbye, Role, Whom};
use rw_wire::{Handle, Outcome, Refusal, RefusalKind, ShowName, UserId};

use super::{members, rights};
use crate::accounts::users;
use crate::gate::Asker;
use crate::notifications::News;
use crate::shows::{Seat, Show};
use crate::{Auth, text};

impl Auth {
    /// The owner first.
    pub fn people_of(&self, db: &Connection, show: &Show) -> rusqlite::Result<Vec<Member>> {
        let owner = users::by_id(db, &show.key.owner)?.map(|user| Member {
            id: user.id,
            name: user.name,
            email: Some(user.email),
            role: Role::Owner,
        });
        let others = if self.settings().sharing.on { members::of(db, show.number)? } else { Vec::new() };
        Ok(owner.into_iter().chain(others).collect())
    }

    /// Closes the sockets of someone who is no longer in the show.
    pub async fn show_out(&self, show: &Show, person: &UserId, why: String) {
        self.pool.release(person, show.number);
        self.pool.dismiss(show.number, Dismiss(Whom::Person(person.clone()), Goodbye::Removed(why))).await;
    }
}

impl Asker {
    fn people(&self, db: &Connection, seat: &Seat) -> Outcome<People> {
        let you = rights(seat, self.user.role);
        let people = self
            .people_of(db, &seat.show)?
            .into_iter()
            .map(|member| Member { email: member.email.filter(|_| you.manage), ..member });
        Ok(People { people: people.collect(), you, editors_can_invite: seat.show.editors_can_invite })
    }

    fn people_now(&self, db: &Connection, name: &ShowName) -> Outcome<People> {
        self.people(db, &self.seat(db, name)?)
    }

    fn member(&self, db: &Connection, show: &Show, id: &str) -> Outcome<Member> {
        match self.people_of(db, show)?.into_iter().find(|member| member.id.as_str() == id) {
            Some(Member { role: Role::Owner, .. }) => {
                Err(RefusalKind::Invalid.because("owner", "The owner stays the owner until they hand the show over."))
            }
            Some(member) => Ok(member),
            None => Err(Refusal::not_found("That person is not in this show.")),
        }
    }
}

fn address(member: &Member) -> &str {
    member.email.as_ref().map_or("", |email| email.as_str())
}

impl Handle<ListPeople> for Asker {
    async fn handle(self: Arc<Self>, ListPeople(show): ListPeople) -> Outcome<People> {
        self.store.read(|db| self.people_now(db, &show))
    }
}

impl Handle<ChangeRole> for Asker {
    async fn handle(self: Arc<Self>, ChangeRole { show: name, person, role }: ChangeRole) -> Outcome<People> {
        let (changed, people) = self.store.transact(|db| {
            let Seat { show, .. } = self.as_manager(db, &name)?;
            let (member, role) = (self.member(db, &show, &person)?, text::role(&role)?);
            if member.role != role {
                members::change_role(db, show.number, &member.id, role)?;
                let news = News {
                    by: Some(self.named()),
                    role: Some(role),
                    previous: Some(member.role),
                    ..News::of(Kind::RoleChanged, &show)
                };
                self.notify(db, &member.id, &news, self.now)?;
                self.audit(
                    db,
                    "share.role_changed",
                    &show.key,
                    &format!("{} {}→{}", address(&member), Word(member.role).text(), Word(role).text()),
                )?;
            }
            Outcome::Ok(((member.role != role).then_some((show.number, member.id)), self.people_now(db, &name)?))
        })?;
        if let Some((show, person)) = changed {
            self.pool.dismiss(show, Dismiss(Whom::Person(person), Goodbye::Restarting)).await;
        }
        Ok(people)
    }
}

impl Handle<RemovePerson> for Asker {
    async fn handle(self: Arc<Self>, RemovePerson { show, person }: RemovePerson) -> Outcome<People> {
        let (show, person, people) = self.store.transact(|db| {
            let seat = self.as_manager(db, &show)?;
            let member = self.member(db, &seat.show, &person)?;
            members::remove(db, seat.show.number, &member.id)?;
            self.notify(
                db,
                &member.id,
                &News { by: Some(self.named()), ..News::of(Kind::Removed, &seat.show) },
                self.now,
            )?;
            self.audit(db, "share.removed", &seat.show.key, address(&member))?;
            let people = self.people(db, &seat)?;
            Outcome::Ok((seat.show, member.id, people))
        })?;
        self.show_out(&show, &person, format!("{} stopped sharing {} with you", self.user.name, show.title)).await;
        Ok(people)
    }
}

impl Handle<ChangeSharing> for Asker {
    async fn handle(
        self: Arc<Self>,
        ChangeSharing { show: name, editors_can_invite }: ChangeSharing,
    ) -> Outcome<People> {
        self.store.transact(|db| {
            let Seat { show, .. } = self.as_manager(db, &name)?;
            let allowed = editors_can_invite.ok_or_else(|| {
                RefusalKind::Invalid.because("bad_request", "editorsCanInvite must be true or false.")
            })?;
            db.run("UPDATE shows SET editors_can_invite = ? WHERE number = ?", params![allowed, show.number])?;
            self.audit(db, "share.settings", &show.key, &format!("editorsCanInvite {allowed}"))?;
            self.people_now(db, &name)
        })
    }
}

impl Handle<LeaveShow> for Asker {
    async fn handle(self: Arc<Self>, LeaveShow(show): LeaveShow) -> Outcome<()> {
        let show = self.store.transact(|db| {
            let Seat { show, .. } = self.seat(db, &show)?;
            members::remove(db, show.number, &self.member(db, &show, self.id().as_str())?.id)?;
            self.audit(db, "share.left", &show.key, "")?;
            Outcome::Ok(show)
        })?;
        self.show_out(&show, self.id(), format!("You left {}", show.title)).await;
        Ok(())
    }
}
