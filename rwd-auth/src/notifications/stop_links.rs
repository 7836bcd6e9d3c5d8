//! The signed link at the foot of a mail, which stops mails of its kind with no signing in.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use rusqlite::Connection;
use rw_store::{Queries, Word};
use rw_wire::auth::{Kind, Mode, ReadStopLink, Stop, StopMails};
use rw_wire::{Email, Handle, Outcome, Refusal};
use sha2::Sha256;

use super::prefs;
use crate::accounts::users;
use crate::audit::Entry;
use crate::gate::Line;

const DIGEST: &str = "digest";

/// Made at the first start.
pub fn signing_key(db: &Connection) -> rusqlite::Result<[u8; 32]> {
    db.run(
        "INSERT INTO signing_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM signing_key)",
        [rw_wire::random_bytes::<32>()],
    )?;
    db.value("SELECT bytes FROM signing_key", [])
}

pub struct StopLinks(pub [u8; 32]);

fn name(kind: Option<Kind>) -> String {
    kind.map_or(DIGEST.into(), |kind| Word(kind).text())
}

impl StopLinks {
    fn mac(&self, text: &[u8]) -> Hmac<Sha256> {
        Hmac::new_from_slice(&self.0).expect("any length of key will do").chain_update(text)
    }

    pub fn sign(&self, email: &Email, kind: Option<Kind>) -> String {
        let claim = format!("{} {email}", name(kind));
        format!("{}.{}", BASE64.encode(&claim), BASE64.encode(self.mac(claim.as_bytes()).finalize().into_bytes()))
    }

    fn open(&self, token: &str) -> Option<(Email, Option<Kind>)> {
        let (claim, signature) = token.split_once('.')?;
        let claim = BASE64.decode(claim).ok()?;
        self.mac(&claim).verify_slice(&BASE64.decode(signature).ok()?).ok()?;
        let (kind, email) = str::from_utf8(&claim).ok()?.split_once(' ')?;
        Some((email.parse().ok()?, Kind::ALL.into_iter().map(Some).chain([None]).find(|known| name(*known) == kind)?))
    }

    /// The same each time for one notification, and not the same as another service's at the same carrier.
    pub fn mail_id(&self, notification: i64) -> String {
        hex::encode(&self.mac(&notification.to_le_bytes()).finalize().into_bytes()[..12])
    }
}

impl Line {
    fn stop_of(&self, db: &Connection, token: &str) -> Outcome<Stop> {
        let (email, kind) = self
            .mails
            .stop_links
            .open(token)
            .ok_or_else(|| Refusal::not_found("That link is not one of ours, or is not whole."))?;
        Ok(Stop { language: users::by_email(db, &email)?.and_then(|user| user.language), email, kind })
    }
}

impl Handle<ReadStopLink> for Line {
    async fn handle(self: Arc<Self>, ReadStopLink(token): ReadStopLink) -> Outcome<Stop> {
        self.store.read(|db| self.stop_of(db, &token))
    }
}

impl Handle<StopMails> for Line {
    async fn handle(self: Arc<Self>, StopMails { token, ip }: StopMails) -> Outcome<Stop> {
        self.store.transact(|db| {
            let stop = self.stop_of(db, &token)?;
            for kind in Kind::ALL {
                let mode = prefs::mode(db, &stop.email, kind)?;
                if mode != Mode::Off && stop.kind.map_or(mode == Mode::Daily, |stopped| stopped == kind) {
                    prefs::set(db, &stop.email, kind, Mode::Off)?;
                    let entry = Entry {
                        actor: None,
                        action: "notifications.unsubscribed",
                        target: stop.email.as_str(),
                        detail: &name(Some(kind)),
                        ip: Some(ip),
                    };
                    entry.record(db, Timestamp::now())?;
                }
            }
            Ok(stop)
        })
    }
}
