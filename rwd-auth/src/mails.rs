//! The mails that accounts need, each as plain text and as HTML.

use anyhow::Result;
use handlebars::Handlebars;
use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use rw_wire::mail::SendMail;
use rw_wire::{Email, PublicAddress, Secret};
use serde::Serialize;

use crate::{codes, invites};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/mails");

pub struct Mails {
    templates: Handlebars<'static>,
    address: PublicAddress,
}

impl Mails {
    pub fn new(address: PublicAddress) -> Result<Mails> {
        let mut templates = Handlebars::new();
        templates.set_strict_mode(true);
        for file in TEMPLATES.files() {
            let name = file.path().with_extension("");
            templates.register_template_string(
                &name.to_string_lossy(),
                str::from_utf8(file.contents())?,
            )?;
        }
        Ok(Mails { templates, address })
    }

    pub fn code(&self, to: &Email, code: &Secret, now: Timestamp) -> Result<SendMail> {
        #[derive(Serialize)]
        struct Facts<'a> {
            code: &'a Secret,
            minutes: i64,
        }
        let subject = format!("{} is your Reelwright sign-in code", code.expose());
        self.write(
            to,
            &subject,
            "code",
            Facts { code, minutes: codes::LIFETIME.as_mins() },
            now + codes::LIFETIME,
        )
    }

    pub fn invite(&self, to: &Email, now: Timestamp) -> Result<SendMail> {
        #[derive(Serialize)]
        struct Facts {
            link: String,
            days: i64,
        }
        let address: String = form_urlencoded::byte_serialize(to.as_str().as_bytes()).collect();
        let facts = Facts {
            link: format!("{}/login?email={address}", self.address.url),
            days: invites::LIFETIME.as_hours() / 24,
        };
        self.write(to, "You are invited to Reelwright", "invite", facts, now + invites::LIFETIME)
    }

    fn write(
        &self,
        to: &Email,
        subject: &str,
        name: &str,
        facts: impl Serialize,
        expires: Timestamp,
    ) -> Result<SendMail> {
        let part = |kind| self.templates.render(&format!("{name}.{kind}"), &facts).map(Secret::new);
        Ok(SendMail {
            to: to.clone(),
            subject: Secret::new(subject),
            text: part("txt")?,
            html: part("html")?,
            expires,
        })
    }
}
