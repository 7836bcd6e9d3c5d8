//! The `users` table.

use std::collections::BTreeSet;

use anyhow::Context;
use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};
use rw_store::{Columns, Queries, Store, Word};
pub use rw_wire::auth::AccountStatus as Status;
use rw_wire::auth::{AccountRole, User};
use rw_wire::unit::{Site, Unit};
use rw_wire::{Email, Language, UserId};

use crate::mails::Reader;

pub const COLUMNS: &str =
    "users.id, users.email, users.name, users.admin, users.status, users.free, users.language, users.usual_language";

pub struct StoredUser {
    pub id: UserId,
    pub email: Email,
    pub name: String,
    pub role: AccountRole,
    pub status: Status,
    pub free: bool,
    pub language: Option<Language>,
    pub usual_language: Option<Language>,
}

impl StoredUser {
    pub fn from_row(row: &Row) -> Result<StoredUser> {
        Ok(StoredUser {
            id: row.get(0)?,
            email: row.get(1)?,
            name: row.get(2)?,
            role: role(row.get(3)?),
            status: row.word("status")?,
            free: row.get(5)?,
            language: row.optional_word("language")?,
            usual_language: row.optional_word("usual_language")?,
        })
    }

    pub fn reader(&self) -> Reader {
        Reader { email: self.email.clone(), language: self.language.or(self.usual_language).unwrap_or_default() }
    }
}

pub fn role(admin: bool) -> AccountRole {
    if admin { AccountRole::Admin } else { AccountRole::Member }
}

/// The addresses in `ADMIN_EMAILS`: always let in, and always admins.
pub struct Owners(pub BTreeSet<Email>);

impl Owners {
    /// With `--dev` there is one more, whose account is made now.
    pub fn of(unit: &Unit, store: &Store) -> anyhow::Result<Owners> {
        let listed =
            unit.setting("ADMIN_EMAILS").unwrap_or_default().split(',').filter(|entry| !entry.trim().is_empty());
        let listed =
            listed.map(|entry| entry.parse().with_context(|| format!("ADMIN_EMAILS lists {:?}", entry.trim())));
        let mut owners = Owners(listed.collect::<anyhow::Result<_>>()?);
        if unit.boot.site.dev {
            let owner: Email = Site::DEV_OWNER.parse()?;
            store.transact(|db| {
                by_email(db, &owner)?.map_or_else(|| create(db, &owner, AccountRole::Admin, Timestamp::now()), Ok)
            })?;
            owners.0.insert(owner);
        } else if owners.0.is_empty() {
            tracing::warn!("ADMIN_EMAILS is not set, so this service has no owner");
        }
        Ok(owners)
    }

    pub fn include(&self, email: &Email) -> bool {
        self.0.contains(email)
    }

    /// Those that have signed in.
    pub fn accounts(&self, db: &Connection) -> Result<BTreeSet<UserId>> {
        self.0.iter().filter_map(|email| by_email(db, email).transpose()).map(|user| Ok(user?.id)).collect()
    }

    pub fn describe(&self, user: StoredUser) -> User {
        let owner = self.include(&user.email);
        let role = if owner { AccountRole::Admin } else { user.role };
        User { id: user.id, email: user.email, name: user.name, role, owner, language: user.language }
    }
}

pub fn by_email(db: &Connection, email: &Email) -> Result<Option<StoredUser>> {
    db.first(&format!("SELECT {COLUMNS} FROM users WHERE email = ?"), [email], StoredUser::from_row)
}

pub fn by_id(db: &Connection, id: &UserId) -> Result<Option<StoredUser>> {
    db.first(&format!("SELECT {COLUMNS} FROM users WHERE id = ?"), [id], StoredUser::from_row)
}

/// How to write to an address: in its account's language, if it has one.
pub fn reader(db: &Connection, email: &Email, otherwise: Language) -> Result<Reader> {
    let known = by_email(db, email)?.and_then(|user| user.language.or(user.usual_language));
    Ok(Reader { email: email.clone(), language: known.unwrap_or(otherwise) })
}

/// The address no longer waits, and its invite is spent.
pub fn create(db: &Connection, email: &Email, role: AccountRole, now: Timestamp) -> Result<StoredUser> {
    db.run("DELETE FROM waitlist WHERE email = ?", [email])?;
    super::invites::close(db, email)?;
    let sql = format!(
        "INSERT INTO users (id, email, name, admin, created_at) VALUES (?, ?, ?, ?, ?) RETURNING {}",
        COLUMNS.replace("users.", "")
    );
    db.query_row(
        &sql,
        params![UserId::random(), email, email.local_part(), role == AccountRole::Admin, now.as_second()],
        StoredUser::from_row,
    )
}

pub fn set_free_tier(db: &Connection, id: &UserId, free: bool) -> Result<()> {
    db.run("UPDATE users SET free = ? WHERE id = ?", params![free, id])
}

pub fn set_role(db: &Connection, id: &UserId, role: AccountRole) -> Result<()> {
    db.run("UPDATE users SET admin = ? WHERE id = ?", params![role == AccountRole::Admin, id])
}

pub fn note_sign_in(db: &Connection, user: &User, language: Option<Language>, now: Timestamp) -> Result<()> {
    let sql = "UPDATE users SET last_sign_in_at = ?, admin = ?, status = 'active', usual_language = coalesce(?, usual_language) WHERE id = ?";
    db.run(sql, params![now.as_second(), user.role == AccountRole::Admin, language.map(Word), user.id])
}

pub fn rename(db: &Connection, id: &UserId, name: &str) -> Result<()> {
    db.run("UPDATE users SET name = ? WHERE id = ?", params![name, id])
}

pub fn set_language(db: &Connection, id: &UserId, language: Option<Language>) -> Result<()> {
    db.run("UPDATE users SET language = ? WHERE id = ?", params![language.map(Word), id])
}

pub fn set_status(db: &Connection, id: &UserId, status: Status) -> Result<()> {
    db.run("UPDATE users SET status = ? WHERE id = ?", params![Word(status), id])
}
