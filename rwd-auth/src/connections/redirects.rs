//! Where an OAuth client may have a browser sent back to.

use url::{Host, Url};

const MAX_CHARS: usize = 1000;
/// Besides these, a scheme is taken to be an app's own, such as `cursor`.
const BROWSERS_OWN: [&str; 10] =
    ["about", "blob", "data", "file", "filesystem", "ftp", "javascript", "vbscript", "ws", "wss"];

pub fn is_loopback(url: &Url) -> bool {
    url.scheme() == "http"
        && match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
}

pub fn parse(uri: &str) -> Option<Url> {
    let url = Url::parse(uri).ok().filter(|_| uri.len() <= MAX_CHARS && uri.bytes().all(|c| c.is_ascii_graphic()))?;
    let is_safe = if url.scheme() == "http" { is_loopback(&url) } else { !BROWSERS_OWN.contains(&url.scheme()) };
    (is_safe && url.fragment().is_none() && !url.authority().contains('@')).then_some(url)
}

/// A program on one's own computer takes whichever port is free, so there the port does not count.
pub fn choose(registered: &[String], asked: &str) -> Option<Url> {
    let asked = match registered {
        [only] if asked.is_empty() => parse(only)?,
        _ => parse(asked)?,
    };
    let comparable = |mut url: Url| {
        if is_loopback(&url) {
            let _ = url.set_port(None);
        }
        url
    };
    let wanted = comparable(asked.clone());
    registered.iter().filter_map(|uri| parse(uri)).any(|known| comparable(known) == wanted).then_some(asked)
}

/// As the consent page names it.
pub fn place(url: &Url) -> String {
    match (url.scheme(), url.host_str().unwrap_or_default()) {
        ("http" | "https", host) => host.into(),
        (scheme, host) => format!("{scheme}://{host}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_port_on_ones_own_computer_may_differ() {
        let known = ["http://localhost/back", "http://[::1]:1/back", "https://app.test/back"].map(String::from);
        let is_allowed = |asked: &&str| choose(&known, asked).is_some();
        assert!(["http://localhost:5/back", "http://[::1]:5/back", "https://app.test/back"].iter().all(is_allowed));
        let others = [
            "",
            "http://localhost:5/other",
            "http://127.0.0.1/back",
            "http://localhost.evil.test/back",
            "http://localhost@evil.test/back",
            "https://app.test:8443/back",
            "https://app.test/back?more",
            "https://app.test/back#more",
        ];
        assert_eq!(others.into_iter().filter(is_allowed).collect::<Vec<_>>(), [""; 0]);
    }
}
