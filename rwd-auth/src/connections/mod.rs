//! The programs that people connect: MCP clients, by a personal token or OAuth, and the plan bridge.

mod agent;
mod bridge;
mod consent;
mod redirects;
mod tokens;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, params};
use rw_store::Queries;
use rw_wire::auth::*;
use rw_wire::show::SessionTag;
use rw_wire::{Handle, Outcome, Refusal, RefusalKind, UserId};

pub use self::bridge::Bridges;
use crate::accounts::sessions::{self, Held};
use crate::gate::Asker;
use crate::text::{self, hash};

const MAX_CONNECTIONS: usize = 50;
const MAX_TOKEN_DAYS: u32 = 3650;

pub fn find(
    db: &Connection,
    Bearer { token, resource, .. }: &Bearer,
    now: Timestamp,
) -> rusqlite::Result<Option<Held>> {
    let sql = "SELECT session FROM access_tokens JOIN oauth_connections USING (session)
               WHERE hash = ? AND resource = ? AND expires_at > ?";
    match db.first(sql, params![hash(token), resource, now.as_second()], |row| row.get(0))? {
        Some(tag) => sessions::by_tag(db, SessionTag(tag), now),
        None => sessions::by_secret(db, token, SessionKind::Token, now),
    }
}

pub fn forget_expired(db: &Connection, now: Timestamp) -> rusqlite::Result<()> {
    ["oauth_clients", "oauth_codes", "access_tokens"]
        .iter()
        .try_for_each(|table| db.run(&format!("DELETE FROM {table} WHERE expires_at <= ?"), [now.as_second()]))
}

/// Newest first.
fn of_user(db: &Connection, user: &UserId, now: Timestamp) -> rusqlite::Result<Vec<(SessionTag, ListedConnection)>> {
    let connections = sessions::of_user(db, user, now)?.into_iter().filter(|(_, session)| session.kind.is_connection());
    let listed = |(tag, session): (SessionTag, ListedSession)| {
        let ListedSession { id, kind, name: label, created_at, last_used_at, expires_at, .. } = session;
        let read_only = db.value("SELECT read_only FROM sessions WHERE tag = ?", [tag.0])?;
        Ok((tag, ListedConnection { id, kind, label, read_only, created_at, last_used_at, expires_at }))
    };
    connections.map(listed).collect()
}

fn ensure_room(db: &Connection, user: &UserId, now: Timestamp) -> Outcome<()> {
    if of_user(db, user, now)?.len() < MAX_CONNECTIONS {
        return Ok(());
    }
    let why = format!("An account has at most {MAX_CONNECTIONS} connections. End one in Studio, under Account.");
    Err(RefusalKind::Conflict.because("too_many_connections", why))
}

impl Handle<ListConnections> for Asker {
    async fn handle(self: Arc<Self>, _: ListConnections) -> Outcome<Connections> {
        self.store.read(|db| {
            Ok(Connections {
                connections: of_user(db, self.id(), self.now)?.into_iter().map(|(_, listed)| listed).collect(),
                plan_chat: bridge::is_chosen(db, self.id())?,
                bridge: self.bridges.state_of(self.id()),
            })
        })
    }
}

impl Handle<MakeToken> for Asker {
    async fn handle(self: Arc<Self>, MakeToken { name, expires_in_days, read_only }: MakeToken) -> Outcome<NewToken> {
        let name = if name.trim().is_empty() { String::new() } else { text::name(&name)? };
        if expires_in_days.is_some_and(|days| !(1..=MAX_TOKEN_DAYS).contains(&days)) {
            let why = format!("expiresInDays must be 1 to {MAX_TOKEN_DAYS}, or left out for a token that lasts.");
            return Err(RefusalKind::Invalid.because("bad_request", why));
        }
        let ends = expires_in_days.map(|days| self.now + SignedDuration::from_hours(i64::from(days) * 24));
        self.store.transact(|db| {
            ensure_room(db, self.id(), self.now)?;
            let (token, named) = sessions::begin(db, self.id(), SessionKind::Token, &name, Some(self.ip), self.now)?;
            sessions::confine(db, &token, read_only, ends)?;
            self.audit(db, "mcp.token_created", &self.user.email, &named.name)?;
            Ok(NewToken { token, connection: of_user(db, self.id(), self.now)?.remove(0).1 })
        })
    }
}

impl Handle<EndConnection> for Asker {
    async fn handle(self: Arc<Self>, EndConnection(id): EndConnection) -> Outcome<()> {
        let mut all = self.store.read(|db| of_user(db, self.id(), self.now))?.into_iter();
        let (tag, listed) = all
            .find(|(_, listed)| listed.id == id)
            .ok_or_else(|| Refusal::not_found("You have no such connection."))?;
        self.end_session(tag, sessions::action_of_ending(listed.kind), &listed.label).await
    }
}
