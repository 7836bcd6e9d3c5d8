//! Every mail is one kind of letter, written as plain text and as HTML in the reader's language.

use anyhow::Result;
use handlebars::Handlebars;
use jiff::{SignedDuration, Timestamp};
use rw_language::say;
use rw_store::Word;
use rw_wire::auth::{Invitation, Kind, Notification};
use rw_wire::mail::SendMail;
use rw_wire::{Email, Language, PublicAddress, Secret};
use serde::Serialize;

use crate::accounts::{codes, invites};
use crate::notifications::stop_token;
use crate::signing::Signer;

const WORTH_SENDING: SignedDuration = SignedDuration::from_hours(3 * 24);
const MAX_DIGEST_ITEMS: usize = 50;

pub struct Mails {
    templates: Handlebars<'static>,
    address: PublicAddress,
    signer: Signer,
}

#[derive(Clone)]
pub struct Reader {
    pub email: Email,
    pub language: Language,
}

#[derive(Default, Serialize)]
struct Letter {
    language: Language,
    subject: String,
    lead: String,
    code: Option<Secret>,
    quote: Option<String>,
    items: Vec<Link>,
    button: Option<Link>,
    closing: Option<String>,
    stop: Option<Link>,
}

#[derive(Serialize)]
struct Link {
    words: String,
    address: String,
}

impl Letter {
    /// Takes its words from the messages `mail-<name>` and their attributes.
    fn named(name: &str, to: &Reader, facts: &[(&str, &str)]) -> Letter {
        let part = |part| rw_language::find(to.language, &format!("mail-{name}.{part}"), facts);
        let (subject, lead) = (part("subject").unwrap_or_default(), part("lead").unwrap_or_default());
        Letter { language: to.language, subject, lead, closing: part("closing"), ..Letter::default() }
    }
}

impl Mails {
    pub fn new(address: PublicAddress, signer: Signer) -> Result<Mails> {
        let mut templates = Handlebars::new();
        templates.set_strict_mode(true);
        templates.register_template_string("text", include_str!("../mails/letter.txt.hbs"))?;
        templates.register_template_string("html", include_str!("../mails/letter.html.hbs"))?;
        Ok(Mails { templates, address, signer })
    }

    pub fn code(&self, to: &Reader, code: &Secret, now: Timestamp) -> Result<SendMail> {
        let facts = [("code", code.expose()), ("minutes", &codes::LIFETIME.as_mins().to_string())];
        self.write(to, Letter { code: Some(code.clone()), ..Letter::named("code", to, &facts) }, now + codes::LIFETIME)
    }

    /// A mail whose button leads to the sign-in page: `invite`, `admitted` or `sign-in-link`.
    pub fn welcome(&self, name: &str, to: &Reader, now: Timestamp) -> Result<SendMail> {
        let address: String = form_urlencoded::byte_serialize(to.email.as_str().as_bytes()).collect();
        let button = Some(self.link(to, "mail-button-sign-in", &format!("/login?email={address}")));
        let days = (invites::LIFETIME.as_hours() / 24).to_string();
        self.write(to, Letter { button, ..Letter::named(name, to, &[("days", &days)]) }, now + WORTH_SENDING)
    }

    /// A mail whose button leads to the console: `held` or `test`.
    pub fn to_owner(&self, name: &str, to: &Reader, facts: &[(&str, &str)], now: Timestamp) -> Result<SendMail> {
        let button = Some(self.link(to, "mail-button-console", "/admin"));
        self.write(to, Letter { button, ..Letter::named(name, to, facts) }, now + WORTH_SENDING)
    }

    pub fn invitation(&self, to: &Reader, invitation: &Invitation, token: &Secret) -> Result<SendMail> {
        let role = Word(invitation.role).text();
        let facts = [("by", invitation.by.name.as_str()), ("show", &invitation.show.title), ("role", &role)];
        let letter = Letter {
            quote: Some(invitation.note.clone()),
            button: Some(self.link(to, "mail-button-invitation", &format!("/invitations/{}", token.expose()))),
            stop: Some(self.stop(to, Some(Kind::Invitation))),
            ..Letter::named("invitation", to, &facts)
        };
        self.write(to, letter, invitation.expires_at)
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
        Ok(SendMail { id: self.signer.mail_id(news.id), ..self.write(to, letter, now + WORTH_SENDING)? })
    }

    pub fn digest(&self, to: &Reader, news: &[Notification], now: Timestamp) -> Result<SendMail> {
        let letter = Letter {
            items: news.iter().take(MAX_DIGEST_ITEMS).map(|news| self.item(to, news)).collect(),
            stop: Some(self.stop(to, None)),
            ..Letter::named("digest", to, &[("count", &news.len().to_string())])
        };
        Ok(SendMail {
            id: self.signer.mail_id(news.first().map_or(0, |first| first.id)),
            ..self.write(to, letter, now + WORTH_SENDING)?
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
            address: format!("{}/studio/{place}", self.address.url),
        }
    }

    fn stop(&self, to: &Reader, kind: Option<Kind>) -> Link {
        self.link(to, "mail-stop", &format!("/unsubscribe?t={}", stop_token(&self.signer, &to.email, kind)))
    }

    fn link(&self, to: &Reader, words: &str, path: &str) -> Link {
        Link { words: say(to.language, words, &[]), address: format!("{}{path}", self.address.url) }
    }

    fn write(&self, to: &Reader, letter: Letter, expires: Timestamp) -> Result<SendMail> {
        let part = |template| self.templates.render(template, &letter).map(Secret::new);
        Ok(SendMail {
            id: rw_wire::random_hex::<12>(),
            to: to.email.clone(),
            text: part("text")?,
            html: part("html")?,
            subject: Secret::new(letter.subject),
            unsubscribe: letter.stop.map(|stop| stop.address),
            expires,
        })
    }
}
