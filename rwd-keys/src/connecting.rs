//! Taking a pasted key: is it one, and does its vendor know it?

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use reqwest::StatusCode;
use rusqlite::{Connection, params};
use rw_store::Queries;
use rw_wire::keys::{PASTE_LIMIT, Paste, TakeKey, Vendor};
use rw_wire::{Handle, Link, Outcome, RefusalKind, Secret, UserId};
use tokio::time::timeout;

use crate::vault::{Key, cannot_keep};
use crate::vendor::Fault;
use crate::{Keys, anthropic, eleven_labs};

/// The service is no way to try other people's keys.
const CHECKS_AN_HOUR: u32 = 10;
const HOUR_SECONDS: i64 = 60 * 60;
const TIME_TO_CHECK: Duration = Duration::from_secs(20);

/// No refusal quotes what it was given.
fn read(vendor: Vendor, Paste { key, workspace }: &Paste) -> Outcome<Key> {
    let refuse = |code, why| Err(RefusalKind::Invalid.because(code, why));
    let is_wrapping = |letter: char| letter.is_whitespace() || "\"'`“”‘’\u{200b}\u{feff}".contains(letter);
    let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let (key, workspace) = (key.expose().trim_matches(is_wrapping), workspace.trim_matches(is_wrapping));
    let is_shaped = is_plain(key) && (16..=512).contains(&key.len());
    match vendor {
        _ if key.is_empty() => refuse("no_key", "Paste your API key first."),
        Vendor::Anthropic if key.starts_with("sk-ant-oat") || key.starts_with("sk-ant-ort") => refuse(
            "subscription_token",
            "That is a Claude subscription's sign-in token, which a hosted service may not use. Paste an API key.",
        ),
        Vendor::Anthropic if key.starts_with("sk-ant-admin") => {
            refuse("not_a_key", "That is an admin key, which cannot call a model. Paste an ordinary API key.")
        }
        Vendor::Anthropic if !is_shaped || !key.starts_with("sk-ant-") => {
            refuse("not_a_key", "That is not an Anthropic API key. One begins with sk-ant- and has no spaces.")
        }
        Vendor::ElevenLabs if !is_shaped || key.starts_with("sk-ant-") => {
            refuse("not_a_key", "That is not an ElevenLabs API key. One usually begins with sk_ and has no spaces.")
        }
        _ if !is_plain(workspace) || workspace.len() > 100 || workspace.starts_with("sk-") => {
            refuse("bad_workspace", "That is not a workspace's id. Most keys need none.")
        }
        _ => Ok(Key { secret: Secret::new(key), workspace: workspace.into() }),
    }
}

fn count_check(db: &Connection, person: &UserId, now: Timestamp) -> Outcome<()> {
    let now = now.as_second();
    db.run("DELETE FROM checks WHERE at <= ?", [now - HOUR_SECONDS])?;
    let sql = "SELECT at FROM checks WHERE person = ? ORDER BY at DESC LIMIT 1 OFFSET ?";
    if let Some(oldest) = db.first(sql, params![person, CHECKS_AN_HOUR - 1], |row| row.get::<_, i64>(0))? {
        let seconds = (oldest + HOUR_SECONDS - now).unsigned_abs();
        let why =
            format!("You have tried {CHECKS_AN_HOUR} keys in an hour. Try again in {} min.", seconds.div_ceil(60));
        return Err(RefusalKind::TooMany { retry_in_seconds: seconds }.because("rate_limited", why));
    }
    Ok(db.run("INSERT INTO checks VALUES (?, ?)", params![person, now])?)
}

impl Handle<TakeKey> for Keys {
    async fn handle(self: Arc<Self>, TakeKey { person, vendor, paste }: TakeKey) -> Outcome<()> {
        if !self.vault.can_keep() {
            return Err(cannot_keep());
        }
        let key = read(vendor, &timeout(TIME_TO_CHECK, Link::<(), Paste>::new(paste, PASTE_LIMIT)?.receive()).await??)?;
        self.store.transact(|db| count_check(db, &person, Timestamp::now()))?;
        let (name, checked) = match vendor {
            Vendor::Anthropic => ("Anthropic", timeout(TIME_TO_CHECK, anthropic::check(&self.anthropic, &key)).await),
            Vendor::ElevenLabs => {
                ("ElevenLabs", timeout(TIME_TO_CHECK, eleven_labs::check(&self.eleven_labs, &key)).await)
            }
        };
        checked.unwrap_or_else(|_| Err(Fault::broken("it timed out"))).map_err(|fault| {
            let words = fault.words(&key.secret);
            match fault.status.filter(|status| status.is_client_error() && *status != StatusCode::TOO_MANY_REQUESTS) {
                Some(_) => RefusalKind::Unusable.because("key_refused", format!("{name} refused that key: {words}.")),
                None => RefusalKind::Upstream.because(
                    "check_failed",
                    format!("{name} could not check the key: {words}. Try again in a moment."),
                ),
            }
        })?;
        self.store.transact(|db| self.vault.keep(db, &person, vendor, &key, Timestamp::now()))?;
        Ok(self.store.scrub()?)
    }
}
