//! What the operator does with other people's accounts.

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::Connection;
use rw_wire::auth::*;
use rw_wire::mail::Delivery;
use rw_wire::render::ForgetShows;
use rw_wire::supervisor::DiscardShows;
use rw_wire::{Email, Handle, Outcome, Refusal, RefusalKind, Secret};

use crate::audit::{self, Entry};
use crate::{Auth, invites, sessions, users};

fn record(db: &Connection, action: &str, target: &Email) -> Outcome<()> {
    let entry = Entry {
        action,
        target: target.as_str(),
        detail: "from the command line",
        ..Entry::default()
    };
    Ok(entry.record(db, Timestamp::now())?)
}

fn ensure_no_account(db: &Connection, email: &Email) -> Outcome<()> {
    match users::by_email(db, email)? {
        Some(_) => Err(RefusalKind::Conflict
            .because("account_exists", format!("{email} already has an account."))),
        None => Ok(()),
    }
}

fn no_account(email: &Email) -> Refusal {
    RefusalKind::Missing.because("no_account", format!("{email} has no account."))
}

impl Handle<ListUsers> for Auth {
    async fn handle(self: Arc<Self>, _: ListUsers) -> Outcome<Vec<Account>> {
        Ok(self.store.transact(|db| users::list(db, &self.owners))?)
    }
}

impl Handle<AddUser> for Auth {
    async fn handle(self: Arc<Self>, AddUser { email, role }: AddUser) -> Outcome<User> {
        self.store.transact(|db| {
            ensure_no_account(db, &email)?;
            invites::close(db, &email)?;
            record(db, "user.added", &email)?;
            Ok(self.owners.describe(users::create(db, &email, role, Timestamp::now())?))
        })
    }
}

impl Handle<InviteUser> for Auth {
    async fn handle(self: Arc<Self>, InviteUser { email, role }: InviteUser) -> Outcome<()> {
        let now = Timestamp::now();
        self.store.transact(|db| {
            ensure_no_account(db, &email)?;
            invites::open(db, &email, role, now)?;
            record(db, "invite.created", &email)
        })?;
        let problem = match self.mail.call(self.mails.invite(&email, now)?).await {
            Ok(Delivery::Sent) => return Ok(()),
            Ok(Delivery::Delayed(why)) => {
                format!("has not gone yet, and will be tried again: {why}")
            }
            Ok(Delivery::Refused(why)) => format!("was refused: {why}"),
            Err(refusal) => format!("was not sent: {refusal}"),
        };
        Err(RefusalKind::Upstream.because(
            "mail_failed",
            format!("{email} may now sign in, but the mail that says so {problem}"),
        ))
    }
}

impl Handle<RemoveUser> for Auth {
    async fn handle(self: Arc<Self>, RemoveUser(email): RemoveUser) -> Outcome<()> {
        self.store.transact(|db| match users::by_email(db, &email)? {
            Some(user) => {
                users::begin_deleting(db, &user.id)?;
                record(db, "user.removed", &email)
            }
            None if invites::close(db, &email)? => record(db, "invite.revoked", &email),
            None => Err(no_account(&email)),
        })?;
        self.finish_deletions().await
    }
}

impl Auth {
    /// Each step can be repeated, and the account's row goes last.
    pub async fn finish_deletions(&self) -> Outcome<()> {
        for user in self.store.transact(|db| users::being_deleted(db))? {
            let _turn = self.turns.take(&user).await;
            self.render.call(ForgetShows(user.clone())).await?;
            self.supervisor.call(DiscardShows(user.clone())).await?;
            self.store.transact(|db| users::delete(db, &user))?;
        }
        Ok(())
    }
}

impl Handle<MintSession> for Auth {
    async fn handle(self: Arc<Self>, MintSession(email): MintSession) -> Outcome<Secret> {
        let now = Timestamp::now();
        self.store.transact(|db| {
            let user = match users::by_email(db, &email)? {
                Some(user) if user.active => user,
                // An owner is always let in, so this also rescues one whose first code cannot be mailed.
                None if self.owners.include(&email) => {
                    users::create(db, &email, AccountRole::Admin, now)?
                }
                _ => return Err(no_account(&email)),
            };
            record(db, "session.minted", &email)?;
            Ok(sessions::begin(db, &user.id, "rwctl", None, now)?)
        })
    }
}

impl Handle<ReadAudit> for Auth {
    async fn handle(self: Arc<Self>, ReadAudit { count }: ReadAudit) -> Outcome<Vec<AuditEntry>> {
        Ok(self.store.transact(|db| audit::newest(db, count))?)
    }
}
