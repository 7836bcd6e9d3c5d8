//! Who takes the mail away.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use lettre::message::Mailbox;
use rw_wire::PublicAddress;
use rw_wire::unit::Unit;

use crate::outbox::Mail;
use crate::resend::Resend;
use crate::smtp::Smtp;

const PATIENCE: Duration = Duration::from_secs(20);

pub enum Carrier {
    Log,
    Resend(Resend),
    Smtp(Box<Smtp>),
}

pub struct Letterhead {
    pub from: Mailbox,
    pub reply_to: Mailbox,
}

pub enum Failure {
    Passing { why: String, retry_after: Option<Duration> },
    Permanent(String),
}

impl Failure {
    pub fn passing(error: impl Into<anyhow::Error>) -> Failure {
        Failure::Passing { why: format!("{:#}", error.into()), retry_after: None }
    }

    pub fn into_reason(self) -> String {
        let (Failure::Passing { why, .. } | Failure::Permanent(why)) = self;
        why
    }
}

impl Carrier {
    pub fn choose(unit: &Unit) -> Result<Carrier> {
        if unit.boot.site.mail_to_log {
            return Ok(Carrier::Log);
        }
        let host = PublicAddress::of(unit)?.host;
        let mailbox = |name: &str, default: String| {
            let text = unit.setting(name).map_or(default, Into::into);
            text.parse()
                .with_context(|| format!("{name} must be like `Reelwright <login@example.org>`, and is {text:?}"))
        };
        let letterhead = Letterhead {
            from: mailbox("RESEND_FROM", format!("Reelwright <login@{host}>"))?,
            reply_to: mailbox("RESEND_REPLY_TO", format!("support@{host}"))?,
        };
        rw_tls::choose_provider();
        match (unit.secret("SMTP_URL"), unit.secret("RESEND_API_KEY")) {
            (Some(url), _) => Ok(Carrier::Smtp(Box::new(Smtp::new(url, letterhead)?))),
            (None, Some(key)) => {
                Ok(Carrier::Resend(Resend::new(key, unit.setting("REELWRIGHT_RESEND_URL"), letterhead)?))
            }
            (None, None) => bail!("there is no way to send mail: set RESEND_API_KEY or SMTP_URL, or pass --dev-mail"),
        }
    }

    pub async fn send(&self, mail: &Mail) -> Result<(), Failure> {
        match self {
            Carrier::Log => {
                tracing::info!("mail to {}: {}\n{}", mail.to, mail.subject.expose(), mail.text.expose());
                Ok(())
            }
            Carrier::Resend(resend) => patiently(resend.send(mail)).await,
            Carrier::Smtp(smtp) => patiently(smtp.send(mail)).await,
        }
    }

    pub async fn check(&self) -> Result<(), Failure> {
        match self {
            Carrier::Log => Ok(()),
            Carrier::Resend(resend) => patiently(resend.check()).await,
            Carrier::Smtp(smtp) => patiently(smtp.check()).await,
        }
    }
}

async fn patiently(attempt: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    let silence = |_| Failure::passing(anyhow::anyhow!("no answer in {PATIENCE:?}"));
    tokio::time::timeout(PATIENCE, attempt).await.map_err(silence)?
}

impl fmt::Display for Carrier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Carrier::Log => f.write_str("the log"),
            Carrier::Resend(_) => f.write_str("Resend"),
            Carrier::Smtp(smtp) => write!(f, "the SMTP server {}", smtp.host),
        }
    }
}
