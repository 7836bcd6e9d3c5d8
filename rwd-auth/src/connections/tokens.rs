//! OAuth's second half: a code becomes a connection, whose tokens are renewed and revoked.

use std::net::IpAddr;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use jiff::Timestamp;
use rusqlite::{Connection, params};
use rw_store::Queries;
use rw_wire::auth::*;
use rw_wire::show::{Dismiss, Goodbye, SessionTag, Whom};
use rw_wire::{Handle, Outcome, Refusal, Secret, UserId};

use super::consent::{invalid, is_same_resource, keep_client};
use super::redirects;
use crate::accounts::sessions::{self, Held};
use crate::audit::Entry;
use crate::gate::Line;
use crate::text::hash;

/// Calls that are under way while a client renews still have the older ones.
const ACCESS_TOKENS_KEPT: u32 = 4;

enum Exchange {
    Granted(IssuedTokens),
    /// A code or a refresh token came a second time, so someone else has it too.
    Replayed(SessionTag),
}

fn bad_grant(what: &str) -> Refusal {
    invalid("invalid_grant", format!("{what} Sign in again."))
}

/// The secret that all of a connection's refresh tokens begin with.
fn stem(refresh: &Secret) -> Secret {
    Secret::new(refresh.expose().split('-').next().unwrap_or_default())
}

/// Whom something was given to, and for what.
struct Binding {
    client: String,
    resource: String,
}

impl Binding {
    fn from_row(row: &rusqlite::Row) -> rusqlite::Result<Binding> {
        Ok(Binding { client: row.get("client")?, resource: row.get("resource")? })
    }

    fn ensure_fits(&self, asked: &ExchangeGrant) -> Outcome<()> {
        if asked.client_id != self.client {
            Err(bad_grant("That was given to another client_id."))
        } else if !is_same_resource(&asked.resource, &self.resource) {
            Err(invalid("invalid_target", format!("That was given for {} alone.", self.resource)))
        } else {
            Ok(())
        }
    }
}

struct IssuedCode {
    binding: Binding,
    user: UserId,
    label: String,
    redirect_uri: String,
    challenge: String,
    read_only: bool,
    spent_on: Option<i64>,
}

fn issued_code(db: &Connection, code: &Secret, now: Timestamp) -> rusqlite::Result<Option<IssuedCode>> {
    let sql = "SELECT * FROM oauth_codes JOIN users ON users.id = user WHERE hash = ? AND expires_at > ? AND status = 'active'";
    db.first(sql, params![hash(code), now.as_second()], |row| {
        Ok(IssuedCode {
            binding: Binding::from_row(row)?,
            user: row.get("user")?,
            label: row.get("label")?,
            redirect_uri: row.get("redirect_uri")?,
            challenge: row.get("challenge")?,
            read_only: row.get("read_only")?,
            spent_on: row.get("session")?,
        })
    })
}

fn issue(
    db: &Connection,
    tag: i64,
    stem: &Secret,
    binding: &Binding,
    read_only: bool,
    now: Timestamp,
) -> Outcome<Exchange> {
    let access = Secret::new(format!("rwa_{}", rw_wire::random_hex::<32>()));
    let refresh = Secret::new(format!("{}-{}", stem.expose(), rw_wire::random_hex::<16>()));
    db.run(
        "INSERT INTO oauth_connections VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET refresh_hash = excluded.refresh_hash",
        params![tag, binding.client, binding.resource, hash(&refresh)],
    )?;
    let ends = now.as_second() + ACCESS_TOKEN_SECONDS;
    db.run("INSERT INTO access_tokens VALUES (?, ?, ?)", params![hash(&access), tag, ends])?;
    db.run(
        "DELETE FROM access_tokens WHERE rowid IN
             (SELECT rowid FROM access_tokens WHERE session = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        params![tag, ACCESS_TOKENS_KEPT],
    )?;
    keep_client(db, &binding.client, now)?;
    Ok(Exchange::Granted(IssuedTokens { access, refresh, read_only }))
}

fn exchange(db: &Connection, asked: &ExchangeGrant, now: Timestamp) -> Outcome<Exchange> {
    match &asked.grant {
        OauthGrant::Code { code, verifier, redirect_uri } => {
            let issued =
                issued_code(db, code, now)?.ok_or_else(|| bad_grant("That code is unknown or has expired."))?;
            issued.binding.ensure_fits(asked)?;
            if BASE64.encode(hash(verifier)) != issued.challenge {
                return Err(bad_grant("The code_verifier is not the one that the code was asked for with."));
            }
            let is_same_return = redirects::parse(redirect_uri).is_some_and(|uri| uri.as_str() == issued.redirect_uri);
            if !redirect_uri.is_empty() && !is_same_return {
                return Err(bad_grant("The redirect_uri is not the one that the code was sent to."));
            }
            if let Some(tag) = issued.spent_on {
                return Ok(Exchange::Replayed(SessionTag(tag)));
            }
            let (stem, _) = sessions::begin(db, &issued.user, SessionKind::Oauth, &issued.label, Some(asked.ip), now)?;
            let SessionTag(tag) = sessions::confine(db, &stem, issued.read_only, None)?;
            db.run("UPDATE oauth_codes SET session = ? WHERE hash = ?", params![tag, hash(code)])?;
            let (actor, detail) = (Some(&issued.user), if issued.read_only { "read-only" } else { "" });
            Entry { actor, action: "mcp.connected", target: &issued.label, detail, ip: Some(asked.ip) }
                .record(db, now)?;
            issue(db, tag, &stem, &issued.binding, issued.read_only, now)
        }
        OauthGrant::Refresh(token) => {
            let (user, session) = sessions::by_secret(db, &stem(token), SessionKind::Oauth, now)?
                .ok_or_else(|| bad_grant("That connection is unknown or has ended."))?;
            let sql = "SELECT *, refresh_hash = ? AS is_latest FROM oauth_connections WHERE session = ?";
            let read = |row: &rusqlite::Row| Ok((Binding::from_row(row)?, row.get("is_latest")?));
            let Some((binding, true)) = db.first(sql, params![hash(token), session.tag.0], read)? else {
                return Ok(Exchange::Replayed(session.tag));
            };
            binding.ensure_fits(asked)?;
            sessions::note_use(db, &session, &user.id, asked.ip, now)?;
            issue(db, session.tag.0, &stem(token), &binding, session.read_only, now)
        }
    }
}

impl Line {
    async fn disconnect(&self, held: Option<Held>, why: &str, ip: IpAddr) -> Outcome<()> {
        let Some((user, session)) = held else { return Ok(()) };
        self.store.transact(|db| {
            sessions::end(db, session.tag)?;
            let action = sessions::action_of_ending(session.kind);
            Entry { actor: None, action, target: user.email.as_str(), detail: why, ip: Some(ip) }
                .record(db, Timestamp::now())
        })?;
        self.dismiss_everywhere(&user.id, Dismiss(Whom::Session(session.tag), Goodbye::SignedOut)).await
    }
}

impl Handle<ExchangeGrant> for Line {
    async fn handle(self: Arc<Self>, asked: ExchangeGrant) -> Outcome<IssuedTokens> {
        let now = Timestamp::now();
        match self.store.transact(|db| exchange(db, &asked, now))? {
            Exchange::Granted(tokens) => Ok(tokens),
            Exchange::Replayed(tag) => {
                let held = self.store.read(|db| sessions::by_tag(db, tag, now))?;
                self.disconnect(held, "a code or a refresh token was used twice", asked.ip).await?;
                Err(bad_grant("That has been used before, so its connection is ended."))
            }
        }
    }
}

impl Handle<RevokeToken> for Line {
    async fn handle(self: Arc<Self>, RevokeToken { token, ip }: RevokeToken) -> Outcome<()> {
        let now = Timestamp::now();
        let held = self.store.read(|db| {
            let kind = if token.expose().starts_with("rwp_") { SessionKind::Token } else { SessionKind::Oauth };
            match db.first("SELECT session FROM access_tokens WHERE hash = ?", [hash(&token)], |row| row.get(0))? {
                Some(tag) => sessions::by_tag(db, SessionTag(tag), now),
                None => sessions::by_secret(db, &stem(&token), kind, now),
            }
        })?;
        self.disconnect(held, "revoked by its client", ip).await
    }
}
