//! Notifications: each is kept for its person's list, and mailed now, daily or not at all, as they prefer.

pub mod prefs;

mod mailing;
mod stop_links;

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::{Connection, Params, Result, Row, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::auth::*;
use rw_wire::show::Role;
use rw_wire::{Handle, Outcome, ShowKey, UserId};

pub use self::stop_links::stop_token;
use crate::Auth;
use crate::accounts::users;
use crate::gate::Asker;
use crate::shows::Show;

const KEPT_EACH: u32 = 1000;
const USUAL_PAGE: u32 = 50;
const LONGEST_PAGE: u32 = 200;
/// Past this many in an hour, a person's mails wait for the digest.
const MAILED_AN_HOUR: u32 = 30;

pub struct News<'a> {
    pub kind: Kind,
    pub show: &'a Show,
    pub by: Option<Named>,
    pub role: Option<Role>,
    pub previous: Option<Role>,
    pub note: Option<String>,
    pub text: Option<String>,
    pub episode: Option<String>,
    pub subject: Option<String>,
}

impl News<'_> {
    pub fn of(kind: Kind, show: &Show) -> News<'_> {
        News { kind, show, by: None, role: None, previous: None, note: None, text: None, episode: None, subject: None }
    }
}

impl Auth {
    /// Nobody is told of their own doing. The mail goes once the transaction has ended.
    pub fn notify(&self, db: &Connection, to: &UserId, news: &News, now: Timestamp) -> Result<()> {
        let News { kind, show, by, role, previous, note, text, episode, subject } = news;
        let Some(user) = users::by_id(db, to)?.filter(|_| by.as_ref().is_none_or(|by| by.id != *to)) else {
            return Ok(());
        };
        let recent: u32 = db.value(
            "SELECT count(*) FROM notifications WHERE user = ? AND created_at > ?",
            params![to, now.as_second() - 3600],
        )?;
        let mail = match prefs::mode(db, &user.email, *kind)? {
            // An invitation's mail holds its link, so it is sent with the invitation.
            _ if *kind == Kind::Invitation => None,
            Mode::Off => None,
            Mode::Immediate if recent >= MAILED_AN_HOUR => Some(Mode::Daily),
            mode => Some(mode),
        };
        let (by_id, by_name) = by.as_ref().map(|by| (&by.id, &by.name)).unzip();
        let (role, previous, note) =
            (role.map(Word), previous.map(Word), note.as_ref().filter(|note| !note.is_empty()));
        let ShowKey { owner, show: id } = &show.key;
        db.run(
            "INSERT INTO notifications (user, kind, created_at, mail, show_owner, show_id, show_title, by_id, by_name, role, previous, note, text, episode, subject)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![to, Word(kind), now.as_second(), mail.map(Word), owner, id, show.title, by_id, by_name, role, previous, note, text, episode, subject],
        )?;
        let sql = "DELETE FROM notifications WHERE user = ?1 AND id <= (SELECT id FROM notifications WHERE user = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)";
        db.run(sql, params![to, KEPT_EACH])?;
        self.mail_owed.notify_one();
        Ok(())
    }
}

fn select(db: &Connection, condition: &str, values: impl Params) -> Result<Vec<Notification>> {
    let read = |row: &Row| {
        let key = ShowKey { owner: row.get("show_owner")?, show: row.get("show_id")? }.as_named_by(&row.get("user")?);
        Ok(Notification {
            id: row.get("id")?,
            kind: row.word("kind")?,
            created_at: row.time("created_at")?,
            read: row.get("read")?,
            show: NotifiedShow { key, title: row.get("show_title")? },
            by: Option::zip(row.get("by_id")?, row.get("by_name")?).map(|(id, name)| Named { id, name }),
            role: row.optional_word("role")?,
            previous: row.optional_word("previous")?,
            note: row.get("note")?,
            text: row.get("text")?,
            episode: row.get("episode")?,
            subject: row.get("subject")?,
        })
    };
    db.all(&format!("SELECT * FROM notifications WHERE {condition}"), values, read)
}

fn count_unread(db: &Connection, user: &UserId) -> Result<u32> {
    db.value("SELECT count(*) FROM notifications WHERE user = ? AND NOT read", [user])
}

pub fn was_told(db: &Connection, user: &UserId, subject: &str) -> Result<bool> {
    db.any("SELECT 1 FROM notifications WHERE user = ? AND subject = ?", params![user, subject])
}

impl Handle<ListNotifications> for Asker {
    async fn handle(
        self: Arc<Self>,
        ListNotifications { only_unread, limit, before }: ListNotifications,
    ) -> Outcome<Notifications> {
        let (limit, before) = (limit.unwrap_or(USUAL_PAGE).clamp(1, LONGEST_PAGE), before.unwrap_or(i64::MAX));
        self.store.read(|db| {
            let notifications = select(
                db,
                "user = ? AND id < ? AND NOT (? AND read) ORDER BY id DESC LIMIT ?",
                params![self.id(), before, only_unread, limit],
            )?;
            Ok(Notifications { notifications, unread: count_unread(db, self.id())? })
        })
    }
}

impl Handle<MarkRead> for Asker {
    async fn handle(self: Arc<Self>, MarkRead(ids): MarkRead) -> Outcome<Unread> {
        self.store.transact(|db| {
            match ids {
                None => db.run("UPDATE notifications SET read = 1 WHERE user = ?", [self.id()])?,
                Some(ids) => ids.iter().try_for_each(|id| {
                    db.run("UPDATE notifications SET read = 1 WHERE user = ? AND id = ?", params![self.id(), id])
                })?,
            }
            Ok(Unread { unread: count_unread(db, self.id())? })
        })
    }
}
