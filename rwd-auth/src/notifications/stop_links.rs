//! The signed link at the foot of a mail, which stops mails of its kind with no signing in.

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::Connection;
use rw_store::Word;
use rw_wire::auth::{Kind, Mode, ReadStopLink, Stop, StopMails};
use rw_wire::{Email, Handle, Outcome, Refusal};

use super::prefs;
use crate::accounts::users;
use crate::audit::Entry;
use crate::gate::Line;
use crate::signing::Signer;

const DIGEST: &str = "digest";

fn name(kind: Option<Kind>) -> String {
    kind.map_or(DIGEST.into(), |kind| Word(kind).text())
}

pub fn stop_token(signer: &Signer, email: &Email, kind: Option<Kind>) -> String {
    signer.sign(&format!("{} {email}", name(kind)))
}

fn open(signer: &Signer, token: &str) -> Option<(Email, Option<Kind>)> {
    let claim = signer.open(token)?;
    let (kind, email) = claim.split_once(' ')?;
    Some((email.parse().ok()?, Kind::ALL.into_iter().map(Some).chain([None]).find(|known| name(*known) == kind)?))
}

impl Line {
    fn stop_of(&self, db: &Connection, token: &str) -> Outcome<Stop> {
        let (email, kind) = open(&self.signer, token)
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
