//! What those who run the service do with other people's accounts.

use std::sync::Arc;

use rusqlite::Connection;
use rw_store::{Columns, Queries};
use rw_wire::auth::*;
use rw_wire::mail::Delivery;
use rw_wire::{Email, Handle, Outcome, Refusal, RefusalKind, Secret};

use crate::accounts::users::{self, Status, StoredUser};
use crate::accounts::{invites, sessions};
use crate::audit;
use crate::gate::Warden;

fn ensure_no_account(db: &Connection, email: &Email) -> Outcome<()> {
    match users::by_email(db, email)? {
        Some(_) => Err(RefusalKind::Conflict.because("account_exists", format!("{email} already has an account."))),
        None => Ok(()),
    }
}

fn no_account(email: &Email) -> Refusal {
    RefusalKind::Missing.because("no_account", format!("{email} has no account."))
}

impl Handle<ListUsers> for Warden {
    async fn handle(self: Arc<Self>, _: ListUsers) -> Outcome<Vec<Account>> {
        let sql = format!(
            "SELECT {}, created_at, last_sign_in_at FROM users WHERE status != 'deleting' ORDER BY rowid",
            users::COLUMNS
        );
        let account = |row: &rusqlite::Row| {
            let User { id, email, name, role, owner, .. } = self.owners.describe(StoredUser::from_row(row)?);
            Ok(Account {
                id,
                email,
                name,
                role,
                owner,
                created_at: row.time("created_at")?,
                last_sign_in_at: row.optional_time("last_sign_in_at")?,
            })
        };
        Ok(self.store.read(|db| db.all(&sql, [], account))?)
    }
}

impl Handle<AddUser> for Warden {
    async fn handle(self: Arc<Self>, AddUser { email, role }: AddUser) -> Outcome<User> {
        self.store.transact(|db| {
            ensure_no_account(db, &email)?;
            self.audit(db, "user.added", &email, "")?;
            Ok(self.owners.describe(users::create(db, &email, role, self.now)?))
        })
    }
}

impl Handle<InviteUser> for Warden {
    async fn handle(self: Arc<Self>, InviteUser { email, role }: InviteUser) -> Outcome<()> {
        let reader = self.store.transact(|db| {
            ensure_no_account(db, &email)?;
            invites::open(db, &email, role, self.now)?;
            self.audit(db, "invite.created", &email, "")?;
            Outcome::Ok(users::reader(db, &email, Default::default())?)
        })?;
        let problem = match self.mail.call(self.mails.welcome("invite", &reader, self.now)?).await {
            Ok(Delivery::Sent) => return Ok(()),
            Ok(Delivery::Delayed(why)) => {
                format!("has not gone yet, and will be tried again: {why}")
            }
            Ok(Delivery::Refused(why)) => format!("was refused: {why}"),
            Err(refusal) => format!("was not sent: {refusal}"),
        };
        Err(RefusalKind::Upstream
            .because("mail_failed", format!("{email} may now sign in, but the mail that says so {problem}")))
    }
}

impl Handle<RemoveUser> for Warden {
    async fn handle(self: Arc<Self>, RemoveUser(email): RemoveUser) -> Outcome<()> {
        self.store.transact(|db| match users::by_email(db, &email)? {
            Some(user) => {
                users::set_status(db, &user.id, Status::Deleting)?;
                sessions::end_all(db, &user.id)?;
                self.audit(db, "user.removed", &email, "")
            }
            None if invites::close(db, &email)? => self.audit(db, "invite.revoked", &email, ""),
            None => Err(no_account(&email)),
        })?;
        self.finish_deletions().await
    }
}

impl Handle<MintSession> for Warden {
    async fn handle(self: Arc<Self>, MintSession(email): MintSession) -> Outcome<Secret> {
        self.store.transact(|db| {
            let user = match users::by_email(db, &email)? {
                Some(user) if user.status == Status::Active => user,
                // An owner is always let in, so this also rescues one whose first code cannot be mailed.
                None if self.owners.include(&email) => users::create(db, &email, AccountRole::Admin, self.now)?,
                _ => return Err(no_account(&email)),
            };
            self.audit(db, "session.minted", &email, "")?;
            Ok(sessions::begin(db, &user.id, SessionKind::Browser, "rwctl", None, self.now)?.0)
        })
    }
}

impl Handle<ReadAudit> for Warden {
    async fn handle(self: Arc<Self>, ReadAudit { count }: ReadAudit) -> Outcome<Vec<AuditEntry>> {
        Ok(self.store.read(|db| audit::newest(db, count))?)
    }
}
