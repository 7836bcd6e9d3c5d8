//! People's keys, which we never see: who may connect one, and which daemon may use it for how long.

use std::sync::Arc;
use std::time::Duration;

use rusqlite::{Connection, params};
use rw_store::Queries;
use rw_wire::auth::{ConnectKey, DisconnectKey, MaySpend, OwnKeys, ReadKeys};
use rw_wire::keys::*;
use rw_wire::show::{Dismiss, Goodbye, Guest, Role, Whom};
use rw_wire::{Fd, Handle, Link, Outcome, Refusal, RefusalKind, Usd, UserId};

use crate::Auth;
use crate::gate::{Asker, Line};
use crate::pool::Daemon;

/// A show opens without Claude, rather than wait for `rwd-keys`.
const TIME_FOR_GRANT: Duration = Duration::from_secs(5);

pub fn cap_of(db: &Connection, user: &UserId) -> rusqlite::Result<Option<Usd>> {
    Ok(db.first("SELECT claude_cap FROM users WHERE id = ?", [user], |row| row.get(0))?.flatten().map(Usd))
}

pub fn set_cap(db: &Connection, user: &UserId, cap: Option<Usd>) -> rusqlite::Result<()> {
    db.run("UPDATE users SET claude_cap = ? WHERE id = ?", params![cap.map(|cap| cap.0), user])
}

/// As the audit log has it.
pub fn action(vendor: Vendor, what: &str) -> String {
    format!("{}.{what}", if vendor == Vendor::Anthropic { "claude" } else { "voices" })
}

impl Auth {
    /// For an editor who has a key: the grant, and what the web front must hold for it to last.
    pub async fn grant(self: &Arc<Self>, daemon: &Daemon, guest: &Guest) -> Outcome<Option<(Grant, Fd)>> {
        if guest.role < Role::Editor {
            return Ok(None);
        }
        let ((presence, departure), (near, leash)) = (daemon.watch(guest)?, Fd::pair()?);
        let holder = Holder { person: guest.person.id.clone(), show: daemon.show };
        let wanted = OpenGrant { holder, claude_is_on: self.settings().claude.on, leash };
        let Ok(Some(grant)) = self.keys.call_within(TIME_FOR_GRANT, wanted).await else { return Ok(None) };

        let mut keys = Link::<(), ()>::new(near, 0)?;
        let (auth, guest, show) = (self.clone(), guest.clone(), daemon.show);
        tokio::spawn(async move {
            tokio::select! {
                () = departure => {}
                // It has restarted, and they get a new grant by coming back.
                _ = keys.receive() => auth.pool.dismiss(show, Dismiss(Whom::Session(guest.session), Goodbye::Restarting)).await,
            }
        });
        Ok(Some((grant, presence)))
    }

    /// Ends their grants, and has them say hello again.
    pub async fn greet_again(&self, person: &UserId) -> Outcome<()> {
        self.dismiss_everywhere(person, Dismiss(Whom::Person(person.clone()), Goodbye::Restarting)).await
    }

    /// Whether there was one.
    pub async fn forget_key(&self, person: &UserId, vendor: Vendor) -> Outcome<bool> {
        let had_one = self.keys.call(ForgetKey(person.clone(), vendor)).await?;
        if had_one {
            self.greet_again(person).await?;
        }
        Ok(had_one)
    }
}

impl Handle<ReadKeys> for Asker {
    async fn handle(self: Arc<Self>, _: ReadKeys) -> Outcome<OwnKeys> {
        Ok(OwnKeys {
            keyring: self.keys.call(ReadKeyring(self.id().clone())).await?,
            claude_is_on: self.settings().claude.on,
            cap: self.store.read(|db| cap_of(db, self.id()))?,
        })
    }
}

impl Handle<ConnectKey> for Asker {
    async fn handle(self: Arc<Self>, ConnectKey(vendor, paste): ConnectKey) -> Outcome<()> {
        if vendor == Vendor::Anthropic && !self.settings().claude.on {
            return Err(RefusalKind::Forbidden.because("claude_off", "Claude is switched off on this service."));
        }
        self.keys.call(TakeKey { person: self.id().clone(), vendor, paste }).await?;
        self.store.transact(|db| self.audit(db, &action(vendor, "connected"), &self.user.email, ""))?;
        self.greet_again(self.id()).await
    }
}

impl Handle<DisconnectKey> for Asker {
    async fn handle(self: Arc<Self>, DisconnectKey(vendor): DisconnectKey) -> Outcome<()> {
        if self.forget_key(self.id(), vendor).await? {
            self.store.transact(|db| self.audit(db, &action(vendor, "disconnected"), &self.user.email, ""))?;
        }
        Ok(())
    }
}

impl Handle<MaySpend> for Line {
    async fn handle(self: Arc<Self>, MaySpend(Holder { person, show }): MaySpend) -> Outcome<Terms> {
        self.store.read(|db| {
            let refusal = || Refusal::forbidden("You may no longer edit this show.");
            let (user, _) = self.editor_of(db, show, &person)?.ok_or_else(refusal)?;
            self.ensure_open_to(self.owners.include(&user.email))?;
            Ok(Terms { settings: self.settings().claude.clone(), cap: cap_of(db, &person)? })
        })
    }
}
