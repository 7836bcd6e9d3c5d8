//! The `shows` table, and the small ones about it. Only shows that are ready are found.

use jiff::Timestamp;
use rusqlite::{Connection, Params, Result, Row, params};
use rw_store::Queries;
use rw_wire::auth::{Named, ShowCard};
use rw_wire::{ShowId, ShowKey, UserId};

/// A show keeps its number for life, whoever owns it.
pub type ShowNumber = i64;

#[derive(Clone)]
pub struct Show {
    pub number: ShowNumber,
    pub key: ShowKey,
    pub title: String,
    pub owner_name: String,
    pub editors_can_invite: bool,
}

impl Show {
    pub fn owner(&self) -> Named {
        Named { id: self.key.owner.clone(), name: self.owner_name.clone() }
    }

    /// For someone who is not its owner.
    pub fn card(&self) -> ShowCard {
        ShowCard { key: self.key.clone().into(), title: self.title.clone(), owner: self.owner() }
    }
}

fn select(db: &Connection, condition: &str, values: impl Params) -> Result<Vec<Show>> {
    let read = |row: &Row| {
        let key = ShowKey { owner: row.get(1)?, show: row.get(2)? };
        Ok(Show {
            number: row.get(0)?,
            key,
            title: row.get(3)?,
            owner_name: row.get(4)?,
            editors_can_invite: row.get(5)?,
        })
    };
    let columns = "number, owner, shows.id, title, users.name, editors_can_invite";
    db.all(
        &format!("SELECT {columns} FROM shows JOIN users ON users.id = owner WHERE state = 'ready' AND {condition}"),
        values,
        read,
    )
}

pub fn by_number(db: &Connection, number: ShowNumber) -> Result<Option<Show>> {
    Ok(select(db, "number = ?", [number])?.pop())
}

/// By its key, or by one that it has had.
pub fn by_key(db: &Connection, key: &ShowKey) -> Result<Option<Show>> {
    holder_of(db, key)?.map_or(Ok(None), |number| by_number(db, number))
}

fn holder_of(db: &Connection, key: &ShowKey) -> Result<Option<ShowNumber>> {
    let sql = "SELECT number FROM shows WHERE owner = ?1 AND id = ?2 UNION ALL SELECT show FROM former_keys WHERE owner = ?1 AND id = ?2";
    db.first(sql, params![key.owner, key.show], |row| row.get(0))
}

/// Newest first.
pub fn owned_by(db: &Connection, user: &UserId) -> Result<Vec<Show>> {
    select(db, "owner = ? ORDER BY number DESC", [user])
}

pub fn shared_with(db: &Connection, user: &UserId) -> Result<Vec<Show>> {
    select(db, "number IN (SELECT show FROM members WHERE user = ?) ORDER BY number DESC", [user])
}

/// Counts those being made too.
pub fn count_owned(db: &Connection, user: &UserId) -> Result<u32> {
    db.value("SELECT count(*) FROM shows WHERE owner = ? AND state != 'deleting'", [user])
}

/// A key of this owner's that names no other show, and never did.
fn free_key(db: &Connection, owner: &UserId, name: &str, for_show: Option<ShowNumber>) -> Result<ShowKey> {
    let mut attempt = 1;
    loop {
        let key = ShowKey { owner: owner.clone(), show: ShowId::of_title(name, attempt) };
        if holder_of(db, &key)?.is_none_or(|holder| Some(holder) == for_show) {
            return Ok(key);
        }
        attempt += 1;
    }
}

/// Records the intent to make a show, with an id taken from `name`.
pub fn begin(db: &Connection, owner: &UserId, name: &str, now: Timestamp) -> Result<(ShowNumber, ShowKey)> {
    let key = free_key(db, owner, name, None)?;
    let sql =
        "INSERT INTO shows (owner, id, title, created_at, changed_at) VALUES (?1, ?2, '', ?3, ?3) RETURNING number";
    Ok((db.value(sql, params![key.owner, key.show, now.as_second()])?, key))
}

/// Whether it was still wanted.
pub fn finish(db: &Connection, show: ShowNumber, title: &str) -> Result<bool> {
    Ok(db.execute(
        "UPDATE shows SET state = 'ready', title = ? WHERE number = ? AND state = 'making'",
        params![title, show],
    )? > 0)
}

/// Gives the show a new key, and records the intent to move its folder there from where it is now.
pub fn rekey(db: &Connection, show: ShowNumber, owner: &UserId, name: &str) -> Result<ShowKey> {
    let key = free_key(db, owner, name, Some(show))?;
    let sql = "UPDATE shows SET leaving_owner = coalesce(leaving_owner, owner), leaving_id = coalesce(leaving_id, id), owner = ?, id = ? WHERE number = ?";
    db.run(sql, params![key.owner, key.show, show])?;
    Ok(key)
}

pub fn remember_key(db: &Connection, show: &Show) -> Result<()> {
    db.run(
        "REPLACE INTO former_keys (owner, id, show) VALUES (?, ?, ?)",
        params![show.key.owner, show.key.show, show.number],
    )
}

/// Records the intent to delete a show. From now on nobody is in it.
pub fn condemn(db: &Connection, show: ShowNumber) -> Result<()> {
    db.run("UPDATE shows SET state = 'deleting' WHERE number = ?", [show])?;
    ["members", "invitations", "access_requests", "archived"]
        .iter()
        .try_for_each(|table| db.run(&format!("DELETE FROM {table} WHERE show = ?"), [show]))
}

/// At the start, nothing is being made.
pub fn abandon_unfinished(db: &Connection) -> Result<()> {
    db.run("UPDATE shows SET state = 'deleting' WHERE state = 'making'", [])
}

pub fn note_change(db: &Connection, show: ShowNumber, title: Option<&str>, now: Timestamp) -> Result<()> {
    db.run(
        "UPDATE shows SET title = coalesce(?, title), changed_at = ?, measured_at = NULL WHERE number = ?",
        params![title, now.as_second(), show],
    )
}

pub fn last_opened(db: &Connection, user: &UserId) -> Result<Option<ShowNumber>> {
    Ok(db.first("SELECT open_show FROM users WHERE id = ?", [user], |row| row.get(0))?.flatten())
}

pub fn note_opened(db: &Connection, show: ShowNumber, user: &UserId) -> Result<()> {
    db.run("UPDATE users SET open_show = ?1 WHERE id = ?2 AND open_show IS NOT ?1", params![show, user])
}

pub fn is_archived(db: &Connection, show: ShowNumber, user: &UserId) -> Result<bool> {
    db.any("SELECT 1 FROM archived WHERE show = ? AND user = ?", params![show, user])
}

pub fn set_archived(db: &Connection, show: ShowNumber, user: &UserId, archived: bool) -> Result<()> {
    let sql = if archived {
        "REPLACE INTO archived (show, user) VALUES (?, ?)"
    } else {
        "DELETE FROM archived WHERE show = ? AND user = ?"
    };
    db.run(sql, params![show, user])
}
