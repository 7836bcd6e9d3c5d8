//! Where NATS is, and what it is shown.

use anyhow::{Context, Result};
use async_nats::{ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;
use rw_wire::Secret;
use url::Url;

pub const URL_VARIABLE: &str = "REELWRIGHT_NATS_URL";
pub const CREDS_VARIABLE: &str = "REELWRIGHT_NATS_CREDS";

#[derive(Clone)]
pub struct Address {
    /// It may hold a user and a password, or a token.
    pub url: Secret,
    /// The text of a `.creds` file.
    pub creds: Option<Secret>,
}

impl Address {
    pub fn new(url: Secret, creds: Option<Secret>) -> Result<Address> {
        let address = Address { url, creds };
        address.open().map(|_| address)
    }

    /// No error quotes the address.
    pub(crate) fn open(&self) -> Result<(ServerAddr, ConnectOptions)> {
        let advice = || format!("{URL_VARIABLE} must be like nats://user:password@host:4222, or tls://…");
        let url =
            Url::parse(self.url.expose()).ok().filter(|url| matches!(url.scheme(), "nats" | "tls") && url.has_host());
        let mut url = url.with_context(advice)?;
        let plain = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let options = match (&self.creds, url.username(), url.password()) {
            (Some(creds), ..) => ConnectOptions::with_credentials(creds.expose())
                .ok()
                .with_context(|| format!("{CREDS_VARIABLE} is not the text of a NATS .creds file"))?,
            (None, user, Some(password)) => ConnectOptions::with_user_and_password(plain(user), plain(password)),
            (None, "", None) => ConnectOptions::new(),
            (None, token, None) => ConnectOptions::with_token(plain(token)),
        };
        url.set_password(None).and(url.set_username("")).ok().with_context(advice)?;
        Ok((ServerAddr::from_url(url).ok().with_context(advice)?, options))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_address_is_refused_without_being_quoted() {
        let complaint = |url, creds: Option<&str>| {
            Address::new(Secret::new(url), creds.map(Secret::new)).err().map(|error| format!("{error:#}"))
        };
        assert_eq!(complaint("tls://me:hunter%402@nats.example.test", None), None);
        for url in ["http://me:hunter2@nats.example.test", "hunter2", "nats:hunter2"] {
            assert!(complaint(url, None).is_some_and(|said| said.contains(URL_VARIABLE) && !said.contains("hunter")));
        }
        assert!(complaint("nats://nats.example.test", Some("hunter2")).unwrap().contains(CREDS_VARIABLE));
    }
}
