//! Who is asking: their network address, their language, and what they present.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use rw_wire::auth::{AuthRequest, Credential, Proof, SESSION_COOKIE, Signed};
use rw_wire::unit::Unit;
use rw_wire::{Call, Language, Outcome, Refusal, Request, Secret};
use subtle::ConstantTimeEq;

use crate::Web;
use crate::reply::{Refused, Reply};

const LONG_PATIENCE: Duration = Duration::from_secs(60 * 60);

/// Whose word we take for a visitor's address.
#[derive(Default)]
pub struct Proxies {
    edge_secrets: Vec<Secret>,
    on_fly: bool,
    trust_nearest: bool,
}

impl Proxies {
    pub fn of(unit: &Unit) -> Result<Proxies> {
        let values = unit.secret("EDGE_SECRET").into_iter().flat_map(|values| values.expose().split(','));
        let edge_secrets: Vec<_> = values.map(str::trim).filter(|value| !value.is_empty()).map(Secret::new).collect();
        ensure!(
            edge_secrets.iter().all(|secret| secret.expose().len() >= 32),
            "each value of EDGE_SECRET needs 32 characters or more: make one with `openssl rand -hex 32`"
        );
        Ok(Proxies {
            edge_secrets,
            on_fly: unit.setting("FLY_APP_NAME").is_some(),
            trust_nearest: unit.switch("HOST_TRUST_PROXY")?,
        })
    }

    pub fn came_through_edge(&self, headers: &HeaderMap) -> bool {
        let presented = text(headers, "x-reelwright-edge").unwrap_or_default().as_bytes();
        self.edge_secrets.iter().any(|secret| secret.expose().as_bytes().ct_eq(presented).into())
    }

    fn visitor_ip(&self, headers: &HeaderMap, peer: IpAddr) -> IpAddr {
        // Each proxy appends the address it saw, so only the last entry is not the visitor's own word.
        let last =
            |name| headers.get_all(name).iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok();
        let sources = [
            (self.came_through_edge(headers), "x-real-ip"),
            (self.on_fly, "fly-client-ip"),
            (self.trust_nearest, "x-forwarded-for"),
            (self.trust_nearest, "x-real-ip"),
            (self.trust_nearest, "fly-client-ip"),
        ];
        let told = sources.into_iter().filter(|(trusted, _)| *trusted).find_map(|(_, name)| last(name));
        told.unwrap_or(peer).to_canonical()
    }
}

pub fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    // Read as bytes: another program's cookie on this host need not be ASCII.
    let cookies = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    cookies
        .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
        .find(|(found, _)| *found == name)
        .map(|(_, value)| value)
}

pub fn proof(headers: &HeaderMap) -> Option<Proof> {
    let bearer = text(headers, "authorization")
        .and_then(|line| line.split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let token = bearer.map(|(_, token)| Proof::DeviceToken(Secret::new(token.trim())));
    token.or_else(|| cookie(headers, SESSION_COOKIE).map(|session| Proof::Cookie(Secret::new(session))))
}

/// Anyone at all.
pub struct Visitor {
    pub web: Arc<Web>,
    pub ip: IpAddr,
    /// The one that their browser likes best, of ours.
    pub language: Option<Language>,
    pub proof: Option<Proof>,
}

impl Visitor {
    /// What they present. Only `rwd-auth` knows whether it is any good.
    pub fn credential(&self) -> Outcome<Credential> {
        Ok(Credential {
            proof: self.proof.clone().ok_or_else(Refusal::signed_out)?,
            ip: self.ip,
            language: self.language,
        })
    }

    /// Asks `rwd-auth` in their name.
    pub async fn ask<R: Request>(&self, request: R) -> Outcome<R::Reply>
    where
        Signed<R>: Call<Protocol = AuthRequest, Reply = R::Reply>,
    {
        self.web.auth.call(Signed { credential: self.credential()?, request }).await
    }

    /// For what takes as long as a show is large. `rwd-auth` has limits of its own on these.
    pub async fn ask_patiently<R: Request>(&self, request: R) -> Outcome<R::Reply>
    where
        Signed<R>: Call<Protocol = AuthRequest, Reply = R::Reply>,
    {
        self.web.auth.call_within(LONG_PATIENCE, Signed { credential: self.credential()?, request }).await
    }
}

impl FromRequestParts<Arc<Web>> for Visitor {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, web: &Arc<Web>) -> Reply<Visitor> {
        let peer = parts.extensions.get::<SocketAddr>().ok_or_else(|| anyhow::anyhow!("a request has no peer"))?;
        let wanted = text(&parts.headers, "accept-language").map(accept_language::parse).unwrap_or_default();
        Ok(Visitor {
            web: web.clone(),
            ip: web.proxies.visitor_ip(&parts.headers, peer.ip()),
            language: wanted.iter().find_map(|tag| Language::of_tag(tag)),
            proof: proof(&parts.headers),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_counts_only_from_a_proxy_we_trust() {
        let ip = |proxies: Proxies, edge: &str| {
            let sent = [
                ("x-forwarded-for", "192.0.2.66, 192.0.2.2"),
                ("x-real-ip", "192.0.2.3"),
                ("fly-client-ip", "192.0.2.4"),
                ("x-reelwright-edge", edge),
            ];
            let headers = sent.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
            proxies.visitor_ip(&headers, [192, 0, 2, 1].into()).to_string()
        };
        let edge = || Proxies {
            edge_secrets: vec![Secret::new("old"), Secret::new("new")],
            on_fly: true,
            trust_nearest: true,
        };
        assert_eq!(ip(Proxies::default(), ""), "192.0.2.1");
        assert_eq!(ip(Proxies { trust_nearest: true, ..Proxies::default() }, ""), "192.0.2.2");
        assert_eq!(ip(edge(), "new"), "192.0.2.3");
        assert_eq!(ip(edge(), "guess"), "192.0.2.4");
    }
}
