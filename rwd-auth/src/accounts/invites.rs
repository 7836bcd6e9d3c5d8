//! Invites: addresses that may make an account by signing in.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Result, params};
use rw_store::{Columns, Queries};
use rw_wire::auth::AccountRole;
use rw_wire::mail::{Delivery, SendMail};
use rw_wire::{Email, Outcome};

use crate::Auth;
use crate::mails::Reader;

pub const LIFETIME: SignedDuration = SignedDuration::from_hours(14 * 24);

/// Takes the address off the waitlist, and owes it the mail named by `letter`.
pub fn open(db: &Connection, email: &Email, role: AccountRole, letter: &str, now: Timestamp) -> Result<()> {
    let sql = "REPLACE INTO invites (email, admin, letter, mail_id, expires_at, language) VALUES (?1, ?2, ?3, ?4, ?5,
               (SELECT language FROM waitlist WHERE email = ?1 UNION ALL SELECT language FROM invites WHERE email = ?1))";
    let (mail_id, expires) = (rw_wire::random_hex::<12>(), now + LIFETIME);
    db.run(sql, params![email, role == AccountRole::Admin, letter, mail_id, expires.as_second()])?;
    db.run("DELETE FROM waitlist WHERE email = ?", [email])
}

pub fn role_offered(db: &Connection, email: &Email, now: Timestamp) -> Result<Option<AccountRole>> {
    let sql = "SELECT admin FROM invites WHERE email = ? AND expires_at > ?";
    db.first(sql, params![email, now.as_second()], |row| row.get(0).map(super::users::role))
}

/// Whether there was one.
pub fn close(db: &Connection, email: &Email) -> Result<bool> {
    Ok(db.execute("DELETE FROM invites WHERE email = ?", [email])? > 0)
}

pub fn forget_expired(db: &Connection, now: Timestamp) -> Result<()> {
    db.run("DELETE FROM invites WHERE expires_at <= ?", [now.as_second()])
}

impl Auth {
    /// Hands an invite's mail to the outbox, if it is still owed.
    pub async fn mail_invite(&self, email: &Email) -> Outcome<Delivery> {
        let sql = "SELECT letter, mail_id, language FROM invites WHERE email = ? AND letter IS NOT NULL";
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(1)?, row.optional_word("language")?));
        let owed: Option<(String, String, _)> = self.store.read(|db| db.first(sql, [email], read))?;
        let Some((letter, id, language)) = owed else { return Ok(Delivery::Sent) };
        let reader = Reader { email: email.clone(), language: language.unwrap_or_default() };
        let mail = SendMail { id: id.clone(), ..self.mails.welcome(&letter, &reader, Timestamp::now())? };
        let delivery = self.mail.call(mail).await?;
        let sql = "UPDATE invites SET letter = NULL WHERE email = ? AND mail_id = ?";
        self.store.transact(|db| db.run(sql, params![email, id]))?;
        Ok(delivery)
    }

    pub async fn mail_owed_invites(&self) -> Outcome<()> {
        let sql = "SELECT email FROM invites WHERE letter IS NOT NULL ORDER BY rowid";
        for email in self.store.read(|db| db.all(sql, [], |row| row.get(0)))? {
            self.mail_invite(&email).await?;
        }
        Ok(())
    }
}
