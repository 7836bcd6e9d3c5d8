//! Deleting an account. The intent is written first, each step can be repeated, and the account's row goes last.

use rw_store::Queries;
use rw_wire::keys::Vendor;
use rw_wire::show::{Dismiss, Goodbye, Whom};
use rw_wire::{Outcome, UserId};

use crate::Auth;
use crate::shows::table;

impl Auth {
    /// One that is stuck holds up no other.
    pub async fn finish_deletions(&self) -> Outcome<()> {
        let sql = "SELECT id FROM users WHERE status = 'deleting'";
        let mut outcome = Ok(());
        for user in self.store.read(|db| db.all(sql, [], |row| row.get(0)))? {
            outcome = outcome.and(self.finish_deletion(&user).await);
        }
        outcome
    }

    pub async fn finish_deletion(&self, user: &UserId) -> Outcome<()> {
        self.dismiss_everywhere(user, Dismiss(Whom::Person(user.clone()), Goodbye::SignedOut)).await?;
        for vendor in Vendor::ALL {
            self.forget_key(user, vendor).await?;
        }
        for show in self.store.read(|db| table::owned_by(db, user))? {
            self.store.transact(|db| self.begin_deleting(db, &show, jiff::Timestamp::now()))?;
            self.finish_deleting(&show).await?;
        }
        self.store.transact(|db| db.run("UPDATE shows SET state = 'deleting' WHERE owner = ?", [user]))?;
        self.settle_all().await?;
        Ok(self.store.transact(|db| {
            db.run("DELETE FROM mail_prefs WHERE email = (SELECT email FROM users WHERE id = ?)", [user])?;
            db.run("DELETE FROM users WHERE id = ?", [user])
        })?)
    }
}
