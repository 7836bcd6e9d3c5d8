//! Every mail is one kind of letter, written as plain text and as HTML in the reader's language.

use anyhow::Result;
use handlebars::Handlebars;
use jiff::Timestamp;
use rw_language::say;
use rw_wire::mail::SendMail;
use rw_wire::{Email, Language, PublicAddress, Secret};
use serde::Serialize;

#[derive(Clone)]
pub struct Reader {
    pub email: Email,
    pub language: Language,
}

#[derive(Default, Serialize)]
pub struct Letter {
    pub language: Language,
    pub subject: String,
    pub lead: String,
    /// Short lines, such as when and where.
    pub facts: Vec<String>,
    pub code: Option<Secret>,
    pub quote: Option<String>,
    pub items: Vec<Link>,
    pub button: Option<Link>,
    pub closing: Option<String>,
    pub stop: Option<Link>,
}

#[derive(Serialize)]
pub struct Link {
    pub words: String,
    pub address: String,
}

impl Letter {
    /// Takes its words from the messages `mail-<name>` and their attributes.
    pub fn named(name: &str, to: &Reader, facts: &[(&str, &str)]) -> Letter {
        let part = |part| rw_language::find(to.language, &format!("mail-{name}.{part}"), facts);
        let (subject, lead) = (part("subject").unwrap_or_default(), part("lead").unwrap_or_default());
        Letter { language: to.language, subject, lead, closing: part("closing"), ..Letter::default() }
    }
}

pub struct Stationery {
    templates: Handlebars<'static>,
    pub address: PublicAddress,
}

impl Stationery {
    pub fn new(address: PublicAddress) -> Result<Stationery> {
        let mut templates = Handlebars::new();
        templates.set_strict_mode(true);
        templates.register_template_string("text", include_str!("../templates/letter.txt.hbs"))?;
        templates.register_template_string("html", include_str!("../templates/letter.html.hbs"))?;
        Ok(Stationery { templates, address })
    }

    pub fn link(&self, to: &Reader, words: &str, path: &str) -> Link {
        Link { words: say(to.language, words, &[]), address: format!("{}{path}", self.address.url) }
    }

    pub fn write(&self, to: &Reader, letter: Letter, expires: Timestamp) -> Result<SendMail> {
        let part = |template| self.templates.render(template, &letter).map(Secret::new);
        Ok(SendMail {
            id: rw_wire::random_hex::<12>(),
            to: to.email.clone(),
            text: part("text")?,
            html: part("html")?,
            subject: Secret::new(letter.subject),
            unsubscribe: letter.stop.map(|stop| stop.address),
            attachments: Vec::new(),
            expires,
        })
    }
}
