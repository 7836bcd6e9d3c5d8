//! The `users` table.

use std::collections::BTreeSet;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use rw_wire::auth::{Account, AccountRole, User};
use rw_wire::show::Person;
use rw_wire::{Email, UserId};

pub const COLUMNS: &str = "users.id, users.email, users.name, users.admin, users.status = 'active'";

pub struct StoredUser {
    pub id: UserId,
    pub email: Email,
    pub name: String,
    pub role: AccountRole,
    pub active: bool,
}

impl StoredUser {
    pub fn from_row(row: &Row) -> Result<StoredUser> {
        Ok(StoredUser {
            id: row.get(0)?,
            email: row.get(1)?,
            name: row.get(2)?,
            role: role(row.get(3)?),
            active: row.get(4)?,
        })
    }
}

pub fn role(admin: bool) -> AccountRole {
    if admin { AccountRole::Admin } else { AccountRole::Member }
}

pub fn person(user: &User) -> Person {
    Person { id: user.id.clone(), name: user.name.clone(), email: user.email.clone() }
}

/// The addresses in `ADMIN_EMAILS`: always let in, and always admins.
pub struct Owners(pub BTreeSet<Email>);

impl Owners {
    pub fn include(&self, email: &Email) -> bool {
        self.0.contains(email)
    }

    pub fn describe(&self, user: StoredUser) -> User {
        let owner = self.include(&user.email);
        let role = if owner { AccountRole::Admin } else { user.role };
        User { id: user.id, email: user.email, name: user.name, role, owner }
    }
}

pub fn by_email(db: &Connection, email: &Email) -> Result<Option<StoredUser>> {
    db.query_row(
        &format!("SELECT {COLUMNS} FROM users WHERE email = ?"),
        [email],
        StoredUser::from_row,
    )
    .optional()
}

pub fn create(
    db: &Connection,
    email: &Email,
    role: AccountRole,
    now: Timestamp,
) -> Result<StoredUser> {
    let user = StoredUser {
        id: UserId::random(),
        email: email.clone(),
        name: email.local_part().into(),
        role,
        active: true,
    };
    db.execute(
        "INSERT INTO users (id, email, name, admin, created_at) VALUES (?, ?, ?, ?, ?)",
        params![user.id, user.email, user.name, role == AccountRole::Admin, now.as_second()],
    )?;
    Ok(user)
}

pub fn note_sign_in(db: &Connection, user: &User, now: Timestamp) -> Result<()> {
    let sql = "UPDATE users SET last_sign_in_at = ?, admin = ? WHERE id = ?";
    db.execute(sql, params![now.as_second(), user.role == AccountRole::Admin, user.id]).map(drop)
}

pub fn rename(db: &Connection, id: &UserId, name: &str) -> Result<()> {
    db.execute("UPDATE users SET name = ? WHERE id = ?", params![name, id]).map(drop)
}

pub fn list(db: &Connection, owners: &Owners) -> Result<Vec<Account>> {
    let sql = format!(
        "SELECT {COLUMNS}, created_at, last_sign_in_at FROM users WHERE status = 'active' ORDER BY rowid"
    );
    let account = |row: &Row| {
        let User { id, email, name, role, owner } = owners.describe(StoredUser::from_row(row)?);
        let last_sign_in_at = row.get::<_, Option<i64>>(6)?.map(rw_store::time);
        Ok(Account {
            id,
            email,
            name,
            role,
            owner,
            created_at: rw_store::time(row.get(5)?),
            last_sign_in_at,
        })
    };
    db.prepare(&sql)?.query_map([], account)?.collect()
}

pub fn begin_deleting(db: &Connection, id: &UserId) -> Result<()> {
    db.execute("UPDATE users SET status = 'deleting' WHERE id = ?", [id]).map(drop)
}

pub fn being_deleted(db: &Connection) -> Result<Vec<UserId>> {
    db.prepare("SELECT id FROM users WHERE status = 'deleting'")?
        .query_map([], |row| row.get(0))?
        .collect()
}

pub fn delete(db: &Connection, id: &UserId) -> Result<()> {
    db.execute("DELETE FROM users WHERE id = ?", [id]).map(drop)
}
