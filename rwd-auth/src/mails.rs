//! The mails about accounts and shows.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use rw_language::say;
pub use rw_letter::Reader;
use rw_letter::{Letter, Link, Stationery};
use rw_store::Word;
use rw_wire::auth::{Invitation, Kind, Notification};
use rw_wire::mail::SendMail;
use rw_wire::{PublicAddress, Secret};

use crate::accounts::{codes, invites};
use crate::notifications::stop_token;
use crate::signing::Signer;

const WORTH_SENDING: SignedDuration = SignedDuration::from_hours(3 * 24);
const MAX_DIGEST_ITEMS: usize = 50;

pub struct Mails {
    paper: Stationery,
    signer: Signer,
}

impl Mails {
    pub fn new(address: PublicAddress, signer: Signer) -> Result<Mails> {
        Ok(Mails { paper: Stationery::new(address)?, signer })
    }

    pub fn code(&self, to: &Reader, code: &Secret, now: Timestamp) -> Result<SendMail> {
        let facts = [("code", code.expose()), ("minutes", &codes::LIFETIME.as_mins().to_string())];
        self.paper.write(
            to,
            Letter { code: Some(code.clone()), ..Letter::named("code", to, &facts) },
            now + codes::LIFETIME,
        )
    }

    /// A mail whose button leads to the sign-in page: `invite`, `admitted` or `sign-in-link`.
    pub fn welcome(&self, name: &str, to: &Reader, now: Timestamp) -> Result<SendMail> {
        let address: String = form_urlencoded::byte_serialize(to.email.as_str().as_bytes()).collect();
        let button = Some(self.paper.link(to, "mail-button-sign-in", &format!("/login?email={address}")));
        let days = (invites::LIFETIME.as_hours() / 24).to_string();
        self.paper.write(to, Letter { button, ..Letter::named(name, to, &[("days", &days)]) }, now + WORTH_SENDING)
    }

    /// A mail whose button leads to the console: `held` or `test`.
    pub fn to_owner(&self, name: &str, to: &Reader, facts: &[(&str, &str)], now: Timestamp) -> Result<SendMail> {
        let button = Some(self.paper.link(to, "mail-button-console", "/admin"));
        self.paper.write(to, Letter { button, ..Letter::named(name, to, facts) }, now + WORTH_SENDING)
    }

    pub fn invitation(&self, to: &Reader, invitation: &Invitation, token: &Secret) -> Result<SendMail> {
        let role = Word(invitation.role).text();
        let facts = [("by", invitation.by.name.as_str()), ("show", &invitation.show.title), ("role", &role)];
        let letter = Letter {
            quote: Some(invitation.note.clone()),
            button: Some(self.paper.link(to, "mail-button-invitation", &format!("/invitations/{}", token.expose()))),
            stop: Some(self.stop(to, Some(Kind::Invitation))),
            ..Letter::named("invitation", to, &facts)
        };
        self.paper.write(to, letter, invitation.expires_at)
    }

    pub fn notification(&self, to: &Reader, news: &Notification, now: Timestamp) -> Result<SendMail> {
        let Link { words, address } = self.item(to, news);
        let letter = Letter {
            language: to.language,
            lead: format!("{words}."),
            subject: words,
            quote: news.text.clone().or(news.note.clone()),
            button: Some(Link { words: say(to.language, "mail-button-studio", &[]), address }),
            stop: Some(self.stop(to, Some(news.kind))),
            ..Letter::default()
        };
        Ok(SendMail { id: self.signer.mail_id(news.id), ..self.paper.write(to, letter, now + WORTH_SENDING)? })
    }

    pub fn digest(&self, to: &Reader, news: &[Notification], now: Timestamp) -> Result<SendMail> {
        let letter = Letter {
            items: news.iter().take(MAX_DIGEST_ITEMS).map(|news| self.item(to, news)).collect(),
            stop: Some(self.stop(to, None)),
            ..Letter::named("digest", to, &[("count", &news.len().to_string())])
        };
        Ok(SendMail {
            id: self.signer.mail_id(news.first().map_or(0, |first| first.id)),
            ..self.paper.write(to, letter, now + WORTH_SENDING)?
        })
    }

    fn item(&self, to: &Reader, news: &Notification) -> Link {
        let role = news.role.map(|role| Word(role).text()).unwrap_or_default();
        let by = news.by.as_ref().map_or("", |by| &by.name);
        let facts = [
            ("by", by),
            ("show", &news.show.title),
            ("role", &role),
            ("episode", news.episode.as_deref().unwrap_or_default()),
        ];
        let place = match news.kind {
            Kind::Removed | Kind::ShowDeleted | Kind::Invitation => String::new(),
            _ => format!("#/{}", String::from(news.show.key.clone())),
        };
        Link {
            words: say(to.language, &format!("news-{}", Word(news.kind).text()), &facts),
            address: format!("{}/studio/{place}", self.paper.address.url),
        }
    }

    fn stop(&self, to: &Reader, kind: Option<Kind>) -> Link {
        self.paper.link(to, "mail-stop", &format!("/unsubscribe?t={}", stop_token(&self.signer, &to.email, kind)))
    }
}
