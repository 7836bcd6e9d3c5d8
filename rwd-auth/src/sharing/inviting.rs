//! Inviting people to a show, and their answers.

use std::net::IpAddr;
use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::Connection;
use rw_store::Word;
use rw_wire::auth::*;
use rw_wire::mail::{Delivery, SendMail};
use rw_wire::show::Role;
use rw_wire::{Email, Handle, Outcome, Refusal, RefusalKind, Secret, ShowName};

use super::invitations::{self, StoredInvitation};
use super::{members, rights};
use crate::accounts::users::{self, Status};
use crate::audit::Entry;
use crate::gate::{Asker, Line};
use crate::limits::{self, Limit};
use crate::notifications::{News, prefs};
use crate::shows::{Seat, Show, table};
use crate::{Auth, text};

const MAX_ADDRESSES: usize = 20;
const INVITATIONS: &[Limit] = &[Limit::daily(50)];

fn no_such_invitation() -> Refusal {
    Refusal::not_found("There is no such invitation.")
}

fn still_open(invitation: StoredInvitation) -> Outcome<StoredInvitation> {
    invitation.card.state.refusal().map_or(Ok(invitation), Err)
}

impl Auth {
    /// For someone who has opened no show yet, it becomes the one that Studio opens.
    pub fn accept_invitation(
        &self,
        db: &Connection,
        invitation: StoredInvitation,
        user: &User,
        ip: IpAddr,
        now: Timestamp,
    ) -> rusqlite::Result<Show> {
        let StoredInvitation { show, card } = invitation;
        members::add(db, show.number, &user.id, card.role, now)?;
        let by = Some(Named { id: user.id.clone(), name: user.name.clone() });
        self.notify(
            db,
            &card.by.id,
            &News { by, role: Some(card.role), ..News::of(Kind::InvitationAccepted, &show) },
            now,
        )?;
        let detail = &Word(card.role).text();
        Entry {
            actor: Some(&user.id),
            action: "invitation.accepted",
            target: &show.key.to_string(),
            detail,
            ip: Some(ip),
        }
        .record(db, now)?;
        if table::last_opened(db, &user.id)?.is_none() {
            table::note_opened(db, show.number, &user.id)?;
        }
        Ok(show)
    }

    async fn mail_invitation(self: Arc<Self>, mail: Option<SendMail>) -> Outcome<()> {
        let Some(mail) = mail else { return Ok(()) };
        let message = match self.mail.call(mail).await {
            Ok(Delivery::Sent) => return Ok(()),
            Ok(Delivery::Delayed(_)) => {
                "The invitation is kept, but its mail has not gone yet. We keep trying, and you can resend it."
            }
            Ok(Delivery::Refused(_)) | Err(_) => {
                "The invitation is kept, but its mail could not be sent. Check the address, or resend it."
            }
        };
        Err(RefusalKind::Upstream.because("mail_failed", message))
    }
}

impl Asker {
    /// The invitation, and its mail unless the address has stopped them.
    fn invite(
        &self,
        db: &Connection,
        show: &Show,
        email: &Email,
        role: Role,
        note: &str,
    ) -> Outcome<(Invitation, Option<SendMail>)> {
        let account = users::by_email(db, email)?;
        match &account {
            Some(user) if user.id == show.key.owner => {
                return Err(RefusalKind::Invalid.because("owner", format!("{email} owns this show.")));
            }
            Some(user) if members::role(db, show.number, &user.id)?.is_some() => {
                return Err(
                    RefusalKind::Conflict.because("already_shared", format!("{email} is in this show already."))
                );
            }
            Some(user) if user.status != Status::Active => {
                return Err(RefusalKind::Forbidden.because("disabled", format!("The account of {email} is disabled.")));
            }
            None if !self.settings().invitations_bring_new_people() => {
                return Err(RefusalKind::Forbidden.because(
                    "no_account",
                    format!("{email} has no account here, and an invitation cannot make one."),
                ));
            }
            _ => self.ensure_place_for(db, show, email, self.now)?,
        }
        // Inviting again replaces the invitation, and an editor may touch only their own.
        let is_anothers = |open: &StoredInvitation| open.show.number == show.number && open.card.by.id != *self.id();
        if invitations::open_to(db, email, self.now)?.iter().any(is_anothers)
            && !self.seat_in(db, show.clone(), self.id())?.is_some_and(|seat| rights(&seat, self.user.role).manage)
        {
            return Err(RefusalKind::Conflict.because("already_invited", format!("Someone else has invited {email}.")));
        }
        if let Some(wait) = limits::spend(db, &[(&format!("invitations {}", self.id()), INVITATIONS)], self.now)? {
            return Err(limits::too_many("You have sent as many invitations as one day allows.", wait));
        }
        let (invitation, token) = invitations::send(db, show.number, email, role, note, self.id(), self.now)?;
        self.audit(db, "invitation.sent", &show.key, &format!("{email} {}", Word(role).text()))?;
        if let Some(user) = account {
            let (note, subject) = (Some(note.into()), Some(invitation.id.clone()));
            self.notify(
                db,
                &user.id,
                &News { by: Some(self.named()), role: Some(role), note, subject, ..News::of(Kind::Invitation, show) },
                self.now,
            )?;
        }
        let reader = users::reader(db, email, self.language)?;
        let mail = (prefs::mode(db, email, Kind::Invitation)? != Mode::Off)
            .then(|| self.mails.invitation(&reader, &invitation, &token));
        Ok((invitation, mail.transpose()?))
    }

    /// Those who manage the show may touch any of its invitations, and an inviting editor their own.
    fn sent_invitation(&self, db: &Connection, name: &ShowName, id: &str) -> Outcome<StoredInvitation> {
        let seat = self.as_inviter(db, name)?;
        let found = invitations::by_id(db, id, self.now)?
            .filter(|found| found.show.number == seat.show.number)
            .ok_or_else(no_such_invitation)?;
        if found.card.by.id != *self.id() && !rights(&seat, self.user.role).manage {
            return Err(Refusal::forbidden("That invitation is someone else's."));
        }
        match found.card.state {
            InvitationState::Accepted | InvitationState::Revoked => still_open(found),
            InvitationState::Pending | InvitationState::Expired | InvitationState::Declined => Ok(found),
        }
    }

    fn received_invitation(&self, db: &Connection, id: &str) -> Outcome<StoredInvitation> {
        still_open(
            invitations::by_id(db, id, self.now)?
                .filter(|found| found.card.email == self.user.email)
                .ok_or_else(no_such_invitation)?,
        )
    }
}

impl Handle<ListInvitations> for Asker {
    async fn handle(self: Arc<Self>, ListInvitations(show): ListInvitations) -> Outcome<Invitations> {
        let found = self
            .store
            .read(|db| Outcome::Ok(invitations::of_show(db, self.as_inviter(db, &show)?.show.number, self.now)?))?;
        Ok(Invitations { invitations: found.into_iter().map(|found| found.card).collect() })
    }
}

impl Handle<Invite> for Asker {
    async fn handle(self: Arc<Self>, Invite { show, mut emails, role, note }: Invite) -> Outcome<Invited> {
        let outcomes: Vec<_> = self.store.transact(|db| {
            let Seat { show, .. } = self.as_inviter(db, &show)?;
            self.ensure_sharing_on()?;
            let (role, note, mut seen) = (text::role(&role)?, text::note(&note)?, std::collections::HashSet::new());
            emails.retain(|email| seen.insert(email.trim().to_lowercase()));
            match emails.len() {
                0 => {
                    return Err(RefusalKind::Invalid.because("invalid_email", "Give an email address to invite."));
                }
                1..=MAX_ADDRESSES => {}
                _ => {
                    return Err(RefusalKind::Invalid.because(
                        "too_many_addresses",
                        format!("Invite at most {MAX_ADDRESSES} addresses at a time."),
                    ));
                }
            }
            let invite = |typed: String| match Email::typed(&typed) {
                Ok(email) => (email.to_string(), self.invite(db, &show, &email, role, &note)),
                Err(refusal) => (text::clipped(&typed, 254), Err(refusal)),
            };
            Ok(emails.into_iter().map(invite).collect())
        })?;
        let start = |(invitation, mail)| (invitation, tokio::spawn(Arc::clone(&**self).mail_invitation(mail)));
        let sending: Vec<_> = outcomes.into_iter().map(|(email, outcome)| (email, outcome.map(start))).collect();
        let mut invited = Invited { invitations: Vec::new(), refused: Vec::new() };
        for (email, outcome) in sending {
            let mailed = match outcome {
                Ok((invitation, mailing)) => mailing.await?.map(|()| invitation),
                Err(refusal) => Err(refusal),
            };
            match mailed {
                Ok(invitation) => invited.invitations.push(invitation),
                Err(refusal) => invited.refused.push((email, refusal)),
            }
        }
        if invited.invitations.is_empty() { Err(invited.refused.remove(0).1) } else { Ok(invited) }
    }
}

impl Handle<ResendInvitation> for Asker {
    async fn handle(self: Arc<Self>, ResendInvitation { show, id }: ResendInvitation) -> Outcome<OneInvitation> {
        let (invitation, mail) = self.store.transact(|db| {
            let StoredInvitation { show, card } = self.sent_invitation(db, &show, &id)?;
            self.ensure_sharing_on()?;
            self.invite(db, &show, &card.email, card.role, &card.note)
        })?;
        Arc::clone(&**self).mail_invitation(mail).await?;
        Ok(OneInvitation { invitation })
    }
}

impl Handle<RevokeInvitation> for Asker {
    async fn handle(self: Arc<Self>, RevokeInvitation { show, id }: RevokeInvitation) -> Outcome<()> {
        self.store.transact(|db| {
            let StoredInvitation { show, card } = self.sent_invitation(db, &show, &id)?;
            invitations::set_state(db, &id, InvitationState::Revoked)?;
            self.audit(db, "invitation.revoked", &show.key, card.email.as_str())
        })
    }
}

impl Handle<ListMyInvitations> for Asker {
    async fn handle(self: Arc<Self>, _: ListMyInvitations) -> Outcome<Invitations> {
        let found = self.store.read(|db| invitations::open_to(db, &self.user.email, self.now))?.into_iter();
        Ok(Invitations { invitations: found.filter(|_| self.settings().sharing.on).map(|found| found.card).collect() })
    }
}

impl Handle<AcceptInvitation> for Asker {
    async fn handle(self: Arc<Self>, AcceptInvitation(id): AcceptInvitation) -> Outcome<OneShow> {
        let show = self.store.transact(|db| {
            let invitation = self.received_invitation(db, &id)?;
            self.ensure_sharing_on()?;
            Outcome::Ok(self.accept_invitation(db, invitation, &self.user, self.ip, self.now)?)
        })?;
        Ok(OneShow { show: self.listed_by_number(show.number)? })
    }
}

impl Handle<DeclineInvitation> for Asker {
    async fn handle(self: Arc<Self>, DeclineInvitation(id): DeclineInvitation) -> Outcome<()> {
        self.store.transact(|db| {
            let StoredInvitation { show, card } = self.received_invitation(db, &id)?;
            invitations::set_state(db, &id, InvitationState::Declined)?;
            self.audit(db, "invitation.declined", &show.key, card.email.as_str())
        })
    }
}

fn linked(db: &Connection, token: &Secret) -> Outcome<StoredInvitation> {
    invitations::by_token(db, token, Timestamp::now())?.ok_or_else(no_such_invitation)
}

impl Handle<ReadInvitationLink> for Line {
    async fn handle(self: Arc<Self>, ReadInvitationLink(token): ReadInvitationLink) -> Outcome<Invitation> {
        self.store.read(|db| {
            let card = linked(db, &token)?.card;
            let has_account = users::by_email(db, &card.email)?.is_some();
            if card.state == InvitationState::Pending && !has_account && !self.settings().invitations_bring_new_people()
            {
                return Err(RefusalKind::Gone.because(
                    "signups_closed",
                    "That invitation no longer works: nobody new is joining at the moment.",
                ));
            }
            Ok(card)
        })
    }
}

impl Handle<DeclineByLink> for Line {
    async fn handle(self: Arc<Self>, DeclineByLink { token, ip }: DeclineByLink) -> Outcome<Invitation> {
        self.store.transact(|db| {
            let StoredInvitation { show, card } = still_open(linked(db, &token)?)?;
            invitations::set_state(db, &card.id, InvitationState::Declined)?;
            let entry = Entry {
                actor: None,
                action: "invitation.declined",
                target: &show.key.to_string(),
                detail: card.email.as_str(),
                ip: Some(ip),
            };
            entry.record(db, Timestamp::now())?;
            Ok(card)
        })
    }
}
