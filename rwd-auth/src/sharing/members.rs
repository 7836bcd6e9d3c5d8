//! The `members` table: everyone in a show but its owner.

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::UserId;
use rw_wire::auth::Member;
use rw_wire::show::Role;

use crate::shows::ShowNumber;

pub fn role(db: &Connection, show: ShowNumber, user: &UserId) -> Result<Option<Role>> {
    db.first("SELECT role FROM members WHERE show = ? AND user = ?", params![show, user], |row| row.word("role"))
}

/// In the order they joined.
pub fn of(db: &Connection, show: ShowNumber) -> Result<Vec<Member>> {
    let sql = "SELECT id, name, email, role FROM members JOIN users ON id = user WHERE show = ? ORDER BY members.rowid";
    db.all(sql, [show], |row| {
        Ok(Member { id: row.get(0)?, name: row.get(1)?, email: row.get(2)?, role: row.word("role")? })
    })
}

/// However they came in, their request and their invitation are answered by it.
pub fn add(db: &Connection, show: ShowNumber, user: &UserId, role: Role, now: Timestamp) -> Result<()> {
    db.run(
        "INSERT OR IGNORE INTO members (show, user, role, added_at) VALUES (?, ?, ?, ?)",
        params![show, user, Word(role), now.as_second()],
    )?;
    db.run("DELETE FROM access_requests WHERE show = ? AND user = ?", params![show, user])?;
    let sql = "UPDATE invitations SET state = 'accepted' WHERE show = ? AND state = 'pending' AND email = (SELECT email FROM users WHERE id = ?)";
    db.run(sql, params![show, user])
}

/// What they were offered, and whom they invited, as an editor goes with the role.
pub fn change_role(db: &Connection, show: ShowNumber, user: &UserId, role: Role) -> Result<()> {
    db.run("UPDATE members SET role = ? WHERE show = ? AND user = ?", params![Word(role), show, user])?;
    if role < Role::Editor {
        db.run("DELETE FROM offers WHERE show = ? AND user = ?", params![show, user])?;
        revoke_invitations_by(db, show, user)?;
    }
    Ok(())
}

/// Their open invitations go too, or they could come back under another address.
pub fn remove(db: &Connection, show: ShowNumber, user: &UserId) -> Result<()> {
    db.run("DELETE FROM members WHERE show = ? AND user = ?", params![show, user])?;
    db.run("DELETE FROM archived WHERE show = ? AND user = ?", params![show, user])?;
    revoke_invitations_by(db, show, user)
}

fn revoke_invitations_by(db: &Connection, show: ShowNumber, user: &UserId) -> Result<()> {
    db.run(
        "UPDATE invitations SET state = 'revoked' WHERE show = ? AND inviter = ? AND state = 'pending'",
        params![show, user],
    )
}
