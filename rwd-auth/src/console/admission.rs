//! Letting people in: adding accounts, inviting, and the waitlist.

use std::sync::Arc;

use rusqlite::{Connection, Row};
use rw_store::{Columns, Queries, Word};
use rw_wire::auth::*;
use rw_wire::settings::Signups;
use rw_wire::{Email, Handle, Outcome, Refusal, RefusalKind};

use super::limit;
use super::operations::ensure_sent;
use crate::accounts::{invites, users};
use crate::gate::Warden;
use crate::keys;
use crate::service::waitlist;

fn ensure_no_account(db: &Connection, email: &Email) -> Outcome<()> {
    match users::by_email(db, email)? {
        Some(_) => Err(RefusalKind::Conflict.because("account_exists", format!("{email} already has an account."))),
        None => Ok(()),
    }
}

fn not_invited(email: &Email) -> Refusal {
    Refusal::not_found(format!("{email} has no invite."))
}

fn not_waiting(email: &Email) -> Refusal {
    Refusal::not_found(format!("{email} is not on the waitlist."))
}

impl Warden {
    fn ensure_invites_work(&self) -> Outcome<()> {
        let closed = "Sign-ups are closed, so an invite would let nobody in. Open them, or add the account yourself.";
        match self.settings().access.signups {
            Signups::Closed => Err(RefusalKind::Forbidden.because("signups_closed", closed)),
            Signups::Invite | Signups::Waitlist | Signups::Open => Ok(()),
        }
    }

    async fn invite(&self, email: &Email, role: AccountRole, action: &str) -> Outcome<()> {
        self.ensure_invites_work()?;
        self.store.transact(|db| {
            ensure_no_account(db, email)?;
            invites::open(db, email, role, "invite", self.now)?;
            self.audit(db, action, email, &Word(role).text())
        })?;
        ensure_sent(self.mail_invite(email).await)
            .map_err(|failure| Refusal { message: format!("{email} may now sign in. {failure}"), ..failure })
    }
}

impl Handle<AddUser> for Warden {
    async fn handle(self: Arc<Self>, AddUser { email, role }: AddUser) -> Outcome<User> {
        self.store.transact(|db| {
            ensure_no_account(db, &email)?;
            self.audit(db, "user.added", &email, &Word(role).text())?;
            let user = users::create(db, &email, role, self.now)?;
            keys::set_cap(db, &user.id, self.settings().claude.new_account_cap)?;
            Ok(self.owners.describe(user))
        })
    }
}

impl Handle<InviteUser> for Warden {
    async fn handle(self: Arc<Self>, InviteUser { email, role }: InviteUser) -> Outcome<()> {
        self.invite(&email, role, "invite.created").await
    }
}

impl Handle<ResendInvite> for Warden {
    async fn handle(self: Arc<Self>, ResendInvite(email): ResendInvite) -> Outcome<()> {
        let role = self.store.read(|db| invites::role_offered(db, &email, self.now))?;
        self.invite(&email, role.ok_or_else(|| not_invited(&email))?, "invite.resent").await
    }
}

impl Handle<RevokeInvite> for Warden {
    async fn handle(self: Arc<Self>, RevokeInvite(email): RevokeInvite) -> Outcome<()> {
        self.store.transact(|db| match invites::close(db, &email)? {
            true => self.audit(db, "invite.revoked", &email, ""),
            false => Err(not_invited(&email)),
        })
    }
}

impl Handle<ListInvites> for Warden {
    async fn handle(self: Arc<Self>, ListInvites(window): ListInvites) -> Outcome<Listed<PendingInvite>> {
        let sql = format!("SELECT email, admin, expires_at FROM invites ORDER BY rowid DESC {}", limit(window));
        let read = |row: &Row| {
            Ok(PendingInvite {
                email: row.get(0)?,
                role: users::role(row.get(1)?),
                expires_at: row.time("expires_at")?,
            })
        };
        let query = move |db: &Connection| {
            Ok(Listed { rows: db.all(&sql, [], read)?, total: db.value("SELECT count(*) FROM invites", [])? })
        };
        self.survey.ask(query).await
    }
}

impl Handle<ListWaiting> for Warden {
    async fn handle(self: Arc<Self>, ListWaiting(window): ListWaiting) -> Outcome<Listed<Waiting>> {
        let columns = "row_number() OVER (ORDER BY turn), email, joined_at";
        let sql = format!("SELECT {columns} FROM waitlist ORDER BY turn {}", limit(window));
        let read =
            |row: &Row| Ok(Waiting { position: row.get(0)?, email: row.get(1)?, joined_at: row.time("joined_at")? });
        self.survey.ask(move |db| Ok(Listed { rows: db.all(&sql, [], read)?, total: waitlist::count(db)? })).await
    }
}

impl Handle<LetIn> for Warden {
    async fn handle(self: Arc<Self>, whom: LetIn) -> Outcome<Vec<Email>> {
        self.ensure_invites_work()?;
        let admitted = self.store.transact(|db| {
            let emails = match whom {
                LetIn::These(emails) => emails,
                LetIn::First(count) => {
                    db.all("SELECT email FROM waitlist ORDER BY turn LIMIT ?", [count], |row| row.get(0))?
                }
            };
            for email in &emails {
                waitlist::place(db, email)?.ok_or_else(|| not_waiting(email))?;
                invites::open(db, email, AccountRole::Member, "admitted", self.now)?;
                self.audit(db, "waitlist.admitted", email, "")?;
            }
            Outcome::Ok(emails)
        })?;
        self.mail_owed.notify_one();
        Ok(admitted)
    }
}

impl Handle<TakeOffWaitlist> for Warden {
    async fn handle(self: Arc<Self>, TakeOffWaitlist(email): TakeOffWaitlist) -> Outcome<()> {
        self.store.transact(|db| match db.execute("DELETE FROM waitlist WHERE email = ?", [&email])? {
            0 => Err(not_waiting(&email)),
            // They were never let in, so the promise to keep their address out of the log still holds.
            _ => self.audit(db, "waitlist.removed", "", ""),
        })
    }
}
