//! A stand-in SMTP server that takes mail only after the right password.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use mail_parser::{Address, MessageParser, MimeHeaders};
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::resend::Attachment;
use super::{Inbox, Mail};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Security {
    Plain,
    StartTls,
    Tls,
}

pub struct Smtp {
    /// With the user and password, as `SMTP_URL` takes it.
    pub url: String,
    pub certificate: String,
    pub inbox: Inbox,
}

/// For 127.0.0.1, with the certificate that a client must trust.
pub fn tls_settings() -> (Arc<ServerConfig>, String) {
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
    #[expect(deprecated, reason = "ring is the provider that the appliance is built with")]
    let config = ServerConfig::builder().with_no_client_auth().with_single_cert(vec![identity.cert.der().clone()], key);
    (Arc::new(config.unwrap()), identity.cert.pem())
}

impl Smtp {
    pub fn start(security: Security) -> Smtp {
        let (config, certificate) = tls_settings();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if security == Security::Tls { "smtps" } else { "smtp" };
        let url = format!("{scheme}://olive:tea%40four@{}", listener.local_addr().unwrap());
        let smtp = Smtp { url, certificate, inbox: Inbox::default() };
        let inbox = smtp.inbox.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                // A client that distrusts the certificate hangs up, which is no fault of ours.
                let _ = serve(stream, security, &config, &inbox);
            }
        });
        smtp
    }
}

fn serve(mut stream: TcpStream, security: Security, config: &Arc<ServerConfig>, inbox: &Inbox) -> io::Result<()> {
    const GREETING: &[u8] = b"220 stand-in\r\n";
    if security != Security::Tls {
        stream.write_all(GREETING)?;
        converse(&mut stream, security == Security::StartTls, inbox)?;
    }
    if security != Security::Plain {
        let mut encrypted = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
        if security == Security::Tls {
            encrypted.write_all(GREETING)?;
        }
        converse(encrypted, false, inbox)?;
    }
    Ok(())
}

/// Returns at QUIT, or when it is time to start TLS.
fn converse(stream: impl Read + Write, demand_tls: bool, inbox: &Inbox) -> io::Result<()> {
    let (mut stream, mut signed_in) = (BufReader::new(stream), false);
    let password = format!("AUTH PLAIN {}", STANDARD.encode("\0olive\0tea@four"));
    loop {
        let mut line = String::new();
        stream.read_line(&mut line)?;
        let verb = line.split([' ', '\r']).next().unwrap();
        let reply = match verb {
            "" => return Ok(()),
            "QUIT" => return stream.get_mut().write_all(b"221 bye\r\n"),
            "STARTTLS" if demand_tls => return stream.get_mut().write_all(b"220 go on\r\n"),
            "EHLO" if demand_tls => "250-stand-in\r\n250 STARTTLS",
            "EHLO" => "250-stand-in\r\n250-8BITMIME\r\n250 AUTH PLAIN",
            "AUTH" if !demand_tls && line.trim_end() == password => {
                signed_in = true;
                "235 welcome"
            }
            "MAIL" | "RCPT" | "NOOP" if signed_in => "250 ok",
            "DATA" if signed_in => {
                stream.get_mut().write_all(b"354 go on\r\n")?;
                let mut message = String::new();
                while !message.ends_with("\r\n.\r\n") && stream.read_line(&mut message)? > 0 {}
                inbox.deliver(parse(&message.replace("\r\n..", "\r\n.")));
                "250 taken"
            }
            _ => "530 not allowed",
        };
        stream.get_mut().write_all(format!("{reply}\r\n").as_bytes())?;
    }
}

fn parse(raw: &str) -> Mail {
    let message = MessageParser::default().parse(raw).unwrap();
    let address = |field: Option<&Address>| field.unwrap().first().unwrap().address().unwrap().to_owned();
    Mail {
        from: address(message.from()),
        to: vec![address(message.to())],
        reply_to: address(message.reply_to()),
        subject: message.subject().unwrap().into(),
        text: message.body_text(0).unwrap().into(),
        attachments: message
            .attachments()
            .map(|file| Attachment {
                filename: file.attachment_name().unwrap().into(),
                content_type: file.content_type().unwrap().ctype().into(),
                content: STANDARD.encode(file.contents()),
            })
            .collect(),
        headers: message
            .headers_raw()
            .filter(|(name, _)| name.starts_with("List-"))
            .map(|(name, value)| (name.into(), value.trim().into()))
            .collect(),
        html: message.body_html(0).unwrap().into(),
    }
}
