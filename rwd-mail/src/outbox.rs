//! The `outbox` table.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, Result, params};
use rw_store::{Columns, Queries};
use rw_wire::Secret;
use rw_wire::mail::{Attachment, SendMail, StuckMail};

const HISTORY: SignedDuration = SignedDuration::from_hours(7 * 24);

pub type Mail = SendMail;

/// The headers of RFC 8058, which put an unsubscribe button in a mail program.
pub fn extra_headers(mail: &Mail) -> impl Iterator<Item = (&'static str, String)> {
    let pair = |link| {
        [("List-Unsubscribe", format!("<{link}>")), ("List-Unsubscribe-Post", "List-Unsubscribe=One-Click".into())]
    };
    mail.unsubscribe.iter().flat_map(pair)
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Waiting,
    Sent,
    Refused,
    Expired,
}

/// Whether the mail is new.
pub fn add(db: &Connection, mail: &Mail, now: Timestamp) -> Result<bool> {
    let Mail { id, to, subject, text, html, unsubscribe, attachments, expires } = mail;
    let added = db.execute(
        "INSERT OR IGNORE INTO outbox (id, recipient, subject, text, html, stop_link, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, to, subject.expose(), text.expose(), html.expose(), unsubscribe, now.as_second(), expires.as_second()],
    )?;
    for Attachment { name, kind, bytes } in attachments.iter().filter(|_| added > 0) {
        db.run("INSERT INTO attachments VALUES (?, ?, ?, ?)", params![id, name, kind, bytes])?;
    }
    Ok(added > 0)
}

/// The newest mails that have failed at least once and have not gone since.
pub fn stuck(db: &Connection) -> Result<Vec<StuckMail>> {
    let sql = "SELECT recipient, created_at, attempts, problem, state = 'waiting' FROM outbox
               WHERE state IN ('waiting', 'refused', 'expired') AND problem IS NOT NULL ORDER BY rowid DESC LIMIT 50";
    let mail = |row: &rusqlite::Row| {
        Ok(StuckMail {
            to: row.get(0)?,
            since: row.time("created_at")?,
            attempts: row.get(2)?,
            why: row.get(3)?,
            still_trying: row.get(4)?,
        })
    };
    db.all(sql, [], mail)
}

pub fn count_waiting(db: &Connection) -> Result<u32> {
    db.value("SELECT count(*) FROM outbox WHERE state = 'waiting'", [])
}

pub fn waiting(db: &Connection) -> Result<Vec<Mail>> {
    let sql = "SELECT id, recipient, subject, text, html, expires_at, stop_link FROM outbox WHERE state = 'waiting' ORDER BY rowid";
    let mail = |row: &rusqlite::Row| {
        let secret = |column| row.get::<_, String>(column).map(Secret::new);
        let id: String = row.get(0)?;
        let attachments =
            db.all("SELECT name, kind, bytes FROM attachments WHERE mail = ? ORDER BY rowid", [&id], |row| {
                Ok(Attachment { name: row.get(0)?, kind: row.get(1)?, bytes: row.get(2)? })
            })?;
        Ok(Mail {
            id,
            attachments,
            to: row.get(1)?,
            subject: secret(2)?,
            text: secret(3)?,
            html: secret(4)?,
            unsubscribe: row.get(6)?,
            expires: row.time("expires_at")?,
        })
    };
    db.all(sql, [], mail)
}

pub fn record(db: &Connection, mail: &Mail, state: State, problem: Option<&str>, now: Timestamp) -> Result<()> {
    let name = match state {
        State::Waiting => "waiting",
        State::Sent => "sent",
        State::Refused => "refused",
        State::Expired => "expired",
    };
    db.run(
        "UPDATE outbox SET state = ?, problem = coalesce(?, problem), attempts = attempts + ? WHERE id = ?",
        params![name, problem, state != State::Expired, mail.id],
    )?;
    if state != State::Waiting {
        db.run("UPDATE outbox SET subject = '', text = '', html = '', stop_link = NULL WHERE id = ?", [&mail.id])?;
        db.run("DELETE FROM attachments WHERE mail = ?", [&mail.id])?;
        let sql = "DELETE FROM outbox WHERE state IN ('sent', 'refused', 'expired') AND created_at < ?";
        db.run(sql, [(now - HISTORY).as_second()])?;
    }
    Ok(())
}
