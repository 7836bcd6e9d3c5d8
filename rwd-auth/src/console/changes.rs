//! Changing someone else's account.

use std::sync::Arc;

use rusqlite::{Connection, params};
use rw_store::{Queries, Word};
use rw_wire::auth::*;
use rw_wire::quota::Quota;
use rw_wire::settings::Slot;
use rw_wire::show::{Dismiss, Goodbye, Whom};
use rw_wire::{Handle, Outcome, Refusal, RefusalKind, Secret};

use super::accounts::{find, no_account};
use super::operations::ensure_sent;
use crate::accounts::users::{self, Status, StoredUser};
use crate::accounts::{invites, sessions};
use crate::gate::Warden;
use crate::service::quotas::own_quotas;
use crate::shows::table;
use crate::{keys, text};

impl Handle<ChangeUser> for Warden {
    async fn handle(self: Arc<Self>, ChangeUser(who, change): ChangeUser) -> Outcome<()> {
        let user = self.store.read(|db| find(db, &who))?;
        let id = &user.id;
        match change {
            UserChange::Role(_) | UserChange::Enabled(_) | UserChange::Delete(_)
                if self.owners.include(&user.email) =>
            {
                Err(Refusal::forbidden("An owner's access is set by ADMIN_EMAILS, and cannot be changed here."))
            }
            UserChange::Rename(name) => {
                let name = text::name(&name)?;
                self.change(&user, "user.renamed", &name, |db| users::rename(db, id, &name))
            }
            UserChange::Role(role) => {
                self.change(&user, "user.role", &Word(role).text(), |db| users::set_role(db, id, role))
            }
            UserChange::FreeTier(free) => {
                let detail = if free { "on" } else { "off" };
                self.change(&user, "user.free_tier", detail, |db| users::set_free_tier(db, id, free))
            }
            UserChange::Enabled(true) => {
                self.change(&user, "user.enabled", "", |db| users::set_status(db, id, Status::Active))
            }
            UserChange::Enabled(false) => self.disable(&user).await,
            UserChange::Quotas(quotas) => self.store.transact(|db| self.set_quotas(db, &user, &quotas)),
            UserChange::ClaudeCap(cap) => {
                let detail = cap.map_or("none".into(), |cap| cap.to_string());
                self.change(&user, "user.cap", &detail, |db| keys::set_cap(db, id, cap))
            }
            UserChange::DisconnectKey(vendor) => match self.forget_key(id, vendor).await? {
                true => self.change(&user, &keys::action(vendor, "disconnected"), "", |_| Ok(())),
                false => Err(Refusal::not_found("They have no such key connected.")),
            },
            UserChange::EndSession(session) => self.end_session(&user, &session).await,
            UserChange::SignOutEverywhere => {
                self.change(&user, "user.signed_out", "everywhere", |db| sessions::end_all(db, id))?;
                self.disconnect(&user, Goodbye::SignedOut).await
            }
            UserChange::MailSignInLink if user.status != Status::Active => {
                Err(RefusalKind::Conflict.because("disabled", "That account is disabled, so it cannot sign in."))
            }
            UserChange::MailSignInLink => {
                self.change(&user, "user.link_mailed", "", |_| Ok(()))?;
                ensure_sent(self.mail.call(self.mails.welcome("sign-in-link", &user.reader(), self.now)?).await)
            }
            UserChange::Delete(typed) if typed.parse().ok().as_ref() != Some(&user.email) => {
                let message = format!("Nothing was deleted. To delete the account, type its address: {}", user.email);
                Err(RefusalKind::Invalid.because("confirm", message))
            }
            UserChange::Delete(_) => self.delete(&user).await,
        }
    }
}

impl Warden {
    fn change(
        &self,
        user: &StoredUser,
        action: &str,
        detail: &str,
        write: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> Outcome<()> {
        self.store.transact(|db| {
            write(db)?;
            self.audit(db, action, &user.email, detail)
        })
    }

    async fn disconnect(&self, user: &StoredUser, why: Goodbye) -> Outcome<()> {
        self.dismiss_everywhere(&user.id, Dismiss(Whom::Person(user.id.clone()), why)).await
    }

    async fn disable(&self, user: &StoredUser) -> Outcome<()> {
        let id = &user.id;
        self.change(user, "user.disabled", "", |db| {
            users::set_status(db, id, Status::Disabled).and_then(|()| sessions::end_all(db, id))
        })?;
        self.disconnect(user, Goodbye::SignedOut).await?;
        self.store.read(|db| table::owned_by(db, id))?.iter().for_each(|show| self.pool.stop(show.number));
        self.cancel_renders(|render| render.person == *id).await.map(drop)
    }

    async fn delete(&self, user: &StoredUser) -> Outcome<()> {
        self.change(user, "user.removed", user.id.as_str(), |db| {
            users::set_status(db, &user.id, Status::Deleting).and_then(|()| sessions::end_all(db, &user.id))
        })?;
        self.finish_deletion(&user.id).await
    }

    /// All their sockets close, and those whose sign-ins still hold open again.
    async fn end_session(&self, user: &StoredUser, id: &str) -> Outcome<()> {
        let mut all = self.store.read(|db| sessions::of_user(db, &user.id, self.now))?.into_iter();
        let found = all.find(|(_, session)| session.id == id);
        let (tag, session) = found.ok_or_else(|| Refusal::not_found("That session has already ended."))?;
        self.change(user, sessions::action_of_ending(session.kind), &session.name, |db| sessions::end(db, tag))?;
        self.disconnect(user, Goodbye::Restarting).await
    }

    fn set_quotas(&self, db: &Connection, user: &StoredUser, quotas: &[(Quota, String)]) -> Outcome<()> {
        let (before, mut changes) = (own_quotas(db, &user.id)?, Vec::new());
        for (quota, typed) in quotas {
            let own = own_quota(*quota, typed)?;
            if before.get(quota).copied() == own {
                continue;
            }
            db.run("DELETE FROM user_quotas WHERE user = ? AND quota = ?", params![user.id, Word(quota)])?;
            if let Some(limit) = own {
                db.run("INSERT INTO user_quotas VALUES (?, ?, ?)", params![user.id, Word(quota), limit])?;
            }
            let now = own.map_or("default".into(), |limit| limit.map_or("none".into(), |limit| limit.to_string()));
            changes.push(format!("{} {now}", Word(quota).text()));
        }
        if changes.is_empty() { Ok(()) } else { self.audit(db, "user.quotas", &user.email, &changes.join(", ")) }
    }
}

/// `None` is the usual limit, and `Some(None)` no limit.
fn own_quota(quota: Quota, typed: &str) -> Outcome<Option<Option<u32>>> {
    if ["", "default"].contains(&typed.trim().to_lowercase().as_str()) {
        return Ok(None);
    }
    let mut limit = None;
    Slot::Limit(&mut limit, 0..=Quota::HIGHEST).write(typed).map_err(|wanted| {
        RefusalKind::Invalid.because("bad_quota", format!("{} must be {wanted}, or default.", quota.label()))
    })?;
    Ok(Some(limit))
}

impl Handle<RemoveUser> for Warden {
    async fn handle(self: Arc<Self>, RemoveUser(email): RemoveUser) -> Outcome<()> {
        match self.store.read(|db| users::by_email(db, &email))? {
            Some(user) => self.delete(&user).await,
            None => self.store.transact(|db| match invites::close(db, &email)? {
                true => self.audit(db, "invite.revoked", &email, ""),
                false => Err(no_account(&email)),
            }),
        }
    }
}

impl Handle<MintSession> for Warden {
    async fn handle(self: Arc<Self>, MintSession(email): MintSession) -> Outcome<Secret> {
        self.store.transact(|db| {
            let user = match users::by_email(db, &email)? {
                Some(user) if user.status == Status::Active => user,
                Some(_) => return Err(RefusalKind::Forbidden.because("disabled", format!("{email} is disabled."))),
                // An owner is always let in, so this also rescues one whose first code cannot be mailed.
                None if self.owners.include(&email) => users::create(db, &email, AccountRole::Admin, self.now)?,
                None => return Err(no_account(&email)),
            };
            self.audit(db, "session.minted", &email, "")?;
            Ok(sessions::begin(db, &user.id, SessionKind::Browser, "rwctl", None, self.now)?.0)
        })
    }
}
