//! OAuth clients' metadata documents. Anyone with an account chooses the address, so it must never be a private one.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ipnet::IpNet;
use reqwest::redirect::Policy;
use rw_wire::auth::ClientCard;
use rw_wire::fetch::FetchClient;
use rw_wire::{Handle, Outcome, RefusalKind};
use serde::Deserialize;
use url::Url;

use crate::{Fetch, body_within};

pub const AT_ONCE: usize = 8;
const PATIENCE: Duration = Duration::from_secs(8);
const MAX_BYTES: usize = 16 * 1024;

/// Beyond these, IPv6 has no public addresses.
const IN_USE: [&str; 2] = ["0.0.0.0/0", "2000::/3"];
#[rustfmt::skip]
const NOT_PUBLIC: [&str; 18] = [
    "0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",
    "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3",
    "2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20",
];

fn is_public(address: IpAddr) -> bool {
    let holds = |range: &str| range.parse::<IpNet>().expect("it is a range").contains(&address);
    IN_USE.into_iter().any(holds) && !NOT_PUBLIC.into_iter().any(holds)
}

#[derive(Deserialize)]
struct Document {
    client_id: String,
    #[serde(flatten)]
    card: ClientCard,
}

impl Fetch {
    async fn read_client(&self, id: &str) -> Result<ClientCard> {
        let url = Url::parse(id)?;
        let is_plain = url.as_str() == id && url.fragment().is_none() && !url.authority().contains('@');
        ensure!(
            is_plain && url.scheme() == "https" && url.path() != "/",
            "it must be a plain https address with a path"
        );
        let host = url.host_str().context("it has no host")?;
        let addresses: Vec<SocketAddr> = {
            let url = url.clone();
            tokio::task::spawn_blocking(move || url.socket_addrs(|| None)).await?.context("its host is unknown")?
        };
        let is_trusted = self.private_hosts.iter().any(|trusted| trusted == host);
        ensure!(is_trusted || addresses.iter().all(|at| is_public(at.ip())), "its address is a private one");

        // Only the addresses that were judged: a second look-up, a redirect or a proxy could lead anywhere.
        let client = reqwest::Client::builder().resolve_to_addrs(host, &addresses).redirect(Policy::none()).no_proxy();
        let client = client.user_agent(concat!("reelwright/", env!("CARGO_PKG_VERSION"))).build()?;
        let response = client.get(url.clone()).header("accept", "application/json").send().await?;
        ensure!(response.status() == 200, "it answered {}", response.status());
        let body = body_within(response, MAX_BYTES).await?;
        let document: Document = serde_json::from_slice(&body).ok().context("it is not a client's description")?;
        ensure!(document.client_id == id, "it describes another client_id");
        Ok(document.card)
    }
}

impl Handle<FetchClient> for Fetch {
    async fn handle(self: Arc<Self>, FetchClient(id): FetchClient) -> Outcome<ClientCard> {
        let read = async {
            let _turn = self.client_turns.acquire().await?;
            self.read_client(&id).await
        };
        let outcome = tokio::time::timeout(PATIENCE, read).await.unwrap_or_else(|_| anyhow::bail!("it took too long"));
        outcome.map_err(|error| {
            let why = if error.is::<reqwest::Error>() { error.root_cause().to_string() } else { error.to_string() };
            RefusalKind::Invalid
                .because("invalid_client", format!("The app's description at {id:.200} cannot be used: {why}."))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_on_the_open_internet_are_public() {
        let judge = |address: &str| is_public(address.parse().unwrap());
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.0.1 172.31.255.255 192.168.1.1 255.255.255.255 \
                       :: ::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fdaa::3 fe80::1 ff02::1";
        assert_eq!(private.split(' ').filter(|address| judge(address)).collect::<Vec<_>>(), [""; 0]);
        assert!(["11.0.0.1", "172.32.0.1", "2600::1"].into_iter().all(judge));
    }
}
