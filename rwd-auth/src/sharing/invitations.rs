//! The `invitations` table.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Params, Result, Row, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::auth::{Invitation, InvitationState, Named};
use rw_wire::show::Role;
use rw_wire::{Email, Secret, UserId};

use crate::shows::{Show, ShowNumber, table};
use crate::text::hash;

const LIFETIME: SignedDuration = SignedDuration::from_hours(14 * 24);
const LISTED_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);
/// After it has expired, so that an old link is told what became of it.
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(180 * 24);

pub struct StoredInvitation {
    pub show: Show,
    pub card: Invitation,
}

fn select(db: &Connection, condition: &str, values: impl Params, now: Timestamp) -> Result<Vec<StoredInvitation>> {
    let read = |row: &Row| {
        let Some(show) = table::by_number(db, row.get("show")?)? else { return Ok(None) };
        let (state, expires_at) = (row.word("state")?, row.time("expires_at")?);
        let card = Invitation {
            id: row.get("id")?,
            show: show.card(),
            email: row.get("email")?,
            role: row.word("role")?,
            note: row.get("note")?,
            by: Named { id: row.get("inviter")?, name: row.get("inviter_name")? },
            created_at: row.time("created_at")?,
            expires_at,
            state: if state == InvitationState::Pending && now >= expires_at {
                InvitationState::Expired
            } else {
                state
            },
        };
        Ok(Some(StoredInvitation { show, card }))
    };
    let sql = format!(
        "SELECT *, (SELECT name FROM users WHERE id = inviter) AS inviter_name FROM invitations WHERE {condition} ORDER BY rowid DESC"
    );
    Ok(db.all(&sql, values, read)?.into_iter().flatten().collect())
}

pub fn by_id(db: &Connection, id: &str, now: Timestamp) -> Result<Option<StoredInvitation>> {
    Ok(select(db, "id = ?", [id], now)?.pop())
}

pub fn by_token(db: &Connection, token: &Secret, now: Timestamp) -> Result<Option<StoredInvitation>> {
    Ok(select(db, "hash = ?", [hash(token)], now)?.pop())
}

/// Those sent in the last 30 days that were neither accepted nor revoked.
pub fn of_show(db: &Connection, show: ShowNumber, now: Timestamp) -> Result<Vec<StoredInvitation>> {
    select(
        db,
        "show = ? AND state IN ('pending', 'declined') AND expires_at > ?",
        params![show, (now - LISTED_FOR + LIFETIME).as_second()],
        now,
    )
}

pub fn open_to(db: &Connection, email: &Email, now: Timestamp) -> Result<Vec<StoredInvitation>> {
    select(db, "email = ? AND state = 'pending' AND expires_at > ?", params![email, now.as_second()], now)
}

pub fn count_open_to_others(db: &Connection, show: ShowNumber, email: &Email, now: Timestamp) -> Result<u32> {
    db.value(
        "SELECT count(*) FROM invitations WHERE show = ? AND email != ? AND state = 'pending' AND expires_at > ?",
        params![show, email, now.as_second()],
    )
}

/// An unanswered or declined invitation to the same address is renewed: it keeps its id, and its old link stops working.
pub fn send(
    db: &Connection,
    show: ShowNumber,
    email: &Email,
    role: Role,
    note: &str,
    inviter: &UserId,
    now: Timestamp,
) -> Result<(Invitation, Secret)> {
    let sql = "SELECT id FROM invitations WHERE show = ? AND email = ? AND state IN ('pending', 'declined')";
    let id = db
        .first(sql, params![show, email], |row| row.get(0))?
        .unwrap_or_else(|| format!("i_{}", rw_wire::random_hex::<8>()));
    let token = Secret::new(rw_wire::random_hex::<32>());
    db.run(
        "REPLACE INTO invitations (id, hash, show, email, role, note, inviter, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, hash(&token), show, email, Word(role), note, inviter, now.as_second(), (now + LIFETIME).as_second()],
    )?;
    Ok((by_id(db, &id, now)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?.card, token))
}

pub fn set_state(db: &Connection, id: &str, state: InvitationState) -> Result<()> {
    db.run("UPDATE invitations SET state = ? WHERE id = ?", params![Word(state), id])
}

pub fn forget_expired(db: &Connection, now: Timestamp) -> Result<()> {
    db.run("DELETE FROM invitations WHERE expires_at < ?", [(now - KEPT_FOR).as_second()])
}
