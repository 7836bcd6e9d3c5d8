//! SMTP, over TLS or STARTTLS.

use anyhow::{Context, Result, anyhow, bail};
use lettre::message::MessageBuilder;
use lettre::message::header::{HeaderName, HeaderValue};
use lettre::message::{Attachment, Mailbox, MultiPart};
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use rw_wire::Secret;
use url::Url;

use crate::carrier::{Failure, Letterhead};
use crate::outbox::{Mail, extra_headers};

pub struct Smtp {
    pub host: String,
    transport: AsyncSmtpTransport<Tokio1Executor>,
    letterhead: Letterhead,
}

impl Smtp {
    pub fn new(url: &Secret, letterhead: Letterhead) -> Result<Smtp> {
        let url = with_encryption(url.expose())?;
        let transport =
            AsyncSmtpTransport::<Tokio1Executor>::from_url(url.as_str()).context("SMTP_URL cannot be used")?;
        Ok(Smtp { host: url.host_str().unwrap_or_default().into(), transport: transport.build(), letterhead })
    }

    pub async fn send(&self, mail: &Mail) -> Result<(), Failure> {
        let message = self.compose(mail).map_err(|error| Failure::Permanent(format!("{error:#}")))?;
        self.transport.send(message).await.map(drop).map_err(failure)
    }

    pub async fn check(&self) -> Result<(), Failure> {
        let answers = self.transport.test_connection().await.map_err(failure)?;
        answers.then_some(()).ok_or_else(|| Failure::passing(anyhow!("the server hung up")))
    }

    fn compose(&self, mail: &Mail) -> Result<Message> {
        let Letterhead { from, reply_to } = &self.letterhead;
        let with_header = |message: MessageBuilder, (name, value)| {
            message.raw_header(HeaderValue::new(HeaderName::new_from_ascii_str(name), value))
        };
        let mut body = MultiPart::alternative_plain_html(mail.text.expose().to_owned(), mail.html.expose().to_owned());
        if !mail.attachments.is_empty() {
            body = MultiPart::mixed().multipart(body);
        }
        for file in &mail.attachments {
            body = body.singlepart(Attachment::new(file.name.clone()).body(file.bytes.clone(), file.kind.parse()?));
        }
        Ok(extra_headers(mail)
            .fold(Message::builder(), with_header)
            .message_id(Some(format!("<{}@{}>", mail.id, from.email.domain())))
            .from(from.clone())
            .reply_to(reply_to.clone())
            .to(Mailbox::new(None, mail.to.as_str().parse()?))
            .subject(mail.subject.expose())
            .multipart(body)?)
    }
}

fn failure(error: lettre::transport::smtp::Error) -> Failure {
    let why = error.to_string();
    if error.is_permanent() { Failure::Permanent(why) } else { Failure::Passing { why, retry_after: None } }
}

/// lettre reads a bare `smtp://` as no encryption. We demand STARTTLS there, unless the server is on this machine.
fn with_encryption(text: &str) -> Result<Url> {
    let advice = "SMTP_URL must be like smtp://user:password@host:587 or smtps://user:password@host:465";
    let mut url: Url = text.parse().context(advice)?;
    let host = url.host_str().context(advice)?.trim_matches(['[', ']']);
    let local = host == "localhost" || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback());
    let query = match (url.scheme(), url.query()) {
        ("smtps", None) | ("smtp", Some("tls=none")) => None,
        ("smtp", None) if local => Some("tls=opportunistic"),
        ("smtp", None | Some("tls=required")) => Some("tls=required"),
        _ => bail!("{advice}, and may end in ?tls=required or ?tls=none"),
    };
    url.set_query(query);
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_leaves_this_machine_in_the_clear_only_when_asked() {
        let query = |text| with_encryption(text).map(|url| url.query().map(str::to_owned)).ok();
        assert_eq!(query("smtp://a:b@mail.example.test:587"), Some(Some("tls=required".into())));
        assert_eq!(query("smtp://[::1]:25"), Some(Some("tls=opportunistic".into())));
        assert_eq!(query("smtp://mail.example.test?tls=none"), Some(None));
        assert_eq!(query("smtp://mail.example.test?tls=yes"), None);
        assert_eq!(query("mail.example.test:587"), None);
    }
}
