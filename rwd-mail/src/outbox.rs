//! The `outbox` table.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Result, params};
use rw_wire::mail::SendMail;
use rw_wire::{Email, Secret};

const HISTORY: SignedDuration = SignedDuration::from_hours(7 * 24);

pub struct Mail {
    /// The same on every attempt, so that a carrier can tell a repeat.
    pub id: String,
    pub to: Email,
    pub subject: Secret,
    pub text: Secret,
    pub html: Secret,
    pub expires: Timestamp,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Waiting,
    Sent,
    Refused,
    Expired,
}

pub fn add(
    db: &Connection,
    SendMail { to, subject, text, html, expires }: SendMail,
    now: Timestamp,
) -> Result<Mail> {
    let id = rw_wire::random_hex::<12>();
    db.execute(
        "INSERT INTO outbox (id, recipient, subject, text, html, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![id, to, subject.expose(), text.expose(), html.expose(), now.as_second(), expires.as_second()],
    )?;
    Ok(Mail { id, to, subject, text, html, expires })
}

pub fn waiting(db: &Connection) -> Result<Vec<Mail>> {
    let sql = "SELECT id, recipient, subject, text, html, expires_at FROM outbox WHERE state = 'waiting' ORDER BY rowid";
    let mail = |row: &rusqlite::Row| {
        let secret = |column| row.get::<_, String>(column).map(Secret::new);
        let expires = rw_store::time(row.get(5)?);
        Ok(Mail {
            id: row.get(0)?,
            to: row.get(1)?,
            subject: secret(2)?,
            text: secret(3)?,
            html: secret(4)?,
            expires,
        })
    };
    db.prepare(sql)?.query_map([], mail)?.collect()
}

pub fn record(
    db: &Connection,
    mail: &Mail,
    state: State,
    problem: Option<&str>,
    now: Timestamp,
) -> Result<()> {
    let name = match state {
        State::Waiting => "waiting",
        State::Sent => "sent",
        State::Refused => "refused",
        State::Expired => "expired",
    };
    db.execute(
        "UPDATE outbox SET state = ?, problem = coalesce(?, problem), attempts = attempts + ? WHERE id = ?",
        params![name, problem, state != State::Expired, mail.id],
    )?;
    if state != State::Waiting {
        db.execute(
            "UPDATE outbox SET subject = '', text = '', html = '' WHERE id = ?",
            [&mail.id],
        )?;
        let sql =
            "DELETE FROM outbox WHERE state IN ('sent', 'refused', 'expired') AND created_at < ?";
        db.execute(sql, [(now - HISTORY).as_second()])?;
    }
    Ok(())
}
