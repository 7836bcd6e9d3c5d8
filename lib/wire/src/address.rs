//! Where people find the service: `PUBLIC_URL` and `BASE_PATH`, read one way by every process.

use anyhow::{Context, Result, ensure};
use http::Uri;

use crate::unit::Unit;

#[derive(Debug, Clone, PartialEq)]
pub struct PublicAddress {
    /// Empty, or like `/app`.
    pub base: String,
    /// As a browser writes it in an `Origin` header. `None` without `PUBLIC_URL`.
    pub origin: Option<String>,
    pub host: String,
    /// What links start with. It has no slash at its end.
    pub url: String,
}

impl PublicAddress {
    pub fn of(unit: &Unit) -> Result<PublicAddress> {
        let listening = match unit.boot.site.address {
            anywhere if anywhere.ip().is_unspecified() => format!("localhost:{}", anywhere.port()),
            address => address.to_string(),
        };
        PublicAddress::parse(unit.setting("PUBLIC_URL"), unit.setting("BASE_PATH"), &listening)
    }

    fn parse(public_url: Option<&str>, base_path: Option<&str>, listening: &str) -> Result<PublicAddress> {
        let parts: Vec<_> = base_path.unwrap_or_default().split('/').filter(|part| !part.is_empty()).collect();
        let plain = |part: &&str| {
            !part.starts_with('.') && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
        };
        ensure!(parts.iter().all(plain), "BASE_PATH must be a plain path, such as /app");
        let base: String = parts.iter().map(|part| format!("/{part}")).collect();

        let Some(public_url) = public_url else {
            return Ok(PublicAddress {
                url: format!("http://{listening}{base}"),
                base,
                origin: None,
                host: "localhost".into(),
            });
        };
        let advice = "PUBLIC_URL must be a whole address, such as https://cartoons.example.org";
        let uri: Uri = public_url.parse().context(advice)?;
        let host = uri.host().context(advice)?.to_lowercase();
        let origin = match (uri.scheme_str(), uri.port_u16()) {
            (Some(scheme @ "http"), None | Some(80)) | (Some(scheme @ "https"), None | Some(443)) => {
                format!("{scheme}://{host}")
            }
            (Some(scheme @ ("http" | "https")), Some(port)) => format!("{scheme}://{host}:{port}"),
            _ => anyhow::bail!(advice),
        };
        let path = Some(uri.path().trim_end_matches('/')).filter(|path| !path.is_empty()).unwrap_or(&base);
        Ok(PublicAddress { url: format!("{origin}{path}"), base, origin: Some(origin), host })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        let parse = |url, base| PublicAddress::parse(url, base, "127.0.0.1:8080");
        let tidy = parse(Some("https://toons.example.test/app"), Some("/app")).unwrap();
        assert_eq!((tidy.base.as_str(), tidy.origin.as_deref()), ("/app", Some("https://toons.example.test")));
        assert_eq!(parse(Some("https://Toons.Example.test:443/app/"), Some("app/")).unwrap(), tidy);
        assert_eq!(parse(Some("https://toons.example.test"), Some("/app")).unwrap(), tidy);
        assert_eq!(parse(None, Some("/")).unwrap().url, "http://127.0.0.1:8080");
        assert!(parse(Some("toons.example.test"), None).unwrap_err().to_string().contains("PUBLIC_URL"));
        assert!(parse(None, Some("/{app}")).unwrap_err().to_string().contains("BASE_PATH"));
    }
}
