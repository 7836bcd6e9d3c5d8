//! How a client finds its way in: the addresses that we go by, and the documents under `/.well-known`.

use std::net::IpAddr;

use axum::Json;
use axum::http::HeaderMap;
use axum::http::uri::Authority;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::{GRANT_TYPES, SCOPES};
use crate::reply::{Reply, nothing_here};
use crate::visitor::text;
use crate::{State, Web};

type Under = Option<axum::extract::Path<String>>;

fn host_of(headers: &HeaderMap) -> Option<Authority> {
    text(headers, "host")?.to_lowercase().parse().ok().filter(|host: &Authority| !host.as_str().contains('@'))
}

fn is_loopback(host: &Authority) -> bool {
    let name = host.host().trim_matches(['[', ']']);
    name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

impl Web {
    /// Without `PUBLIC_URL`, it is whichever name of this machine the client used, since clients compare the two.
    pub fn issuer(&self, headers: &HeaderMap) -> String {
        match host_of(headers).filter(|host| self.address.origin.is_none() && is_loopback(host)) {
            Some(host) => format!("http://{host}{}", self.address.base),
            None => self.address.url.clone(),
        }
    }

    pub fn endpoint(&self, headers: &HeaderMap) -> String {
        self.issuer(headers) + "/mcp"
    }

    /// A page on any other name that leads here has had its name rebound.
    pub fn is_own_host(&self, headers: &HeaderMap) -> bool {
        let named_in = |url: &String| Some(url.parse::<axum::http::Uri>().ok()?.host()?.to_owned());
        let ours = [named_in(&self.address.url), self.socket_origin.as_ref().and_then(named_in), self.fly_host.clone()];
        host_of(headers).is_some_and(|host| is_loopback(&host) || ours.contains(&Some(host.host().into())))
    }

    /// Clients put the path of the issuer, or of the endpoint, after a document's name.
    fn ensure_ours(&self, under: Under, headers: &HeaderMap) -> Reply<String> {
        let (issuer, under) = (self.issuer(headers), under.map(|under| format!("/{}", under.0)).unwrap_or_default());
        let under = under.trim_end_matches('/');
        let under = under.strip_suffix("/mcp").unwrap_or(under);
        let is_ours = under.is_empty() || issuer.parse::<axum::http::Uri>()?.path() == under;
        if is_ours { Ok(issuer) } else { Err(nothing_here().into()) }
    }
}

fn for_any_site(document: Value) -> Reply {
    Ok(([("access-control-allow-origin", "*")], Json(document)).into_response())
}

pub async fn resource(web: State, under: Under, headers: HeaderMap) -> Reply {
    for_any_site(json!({
        "resource": web.endpoint(&headers),
        "resource_name": "Reelwright",
        "authorization_servers": [web.ensure_ours(under, &headers)?],
        "scopes_supported": SCOPES,
        "bearer_methods_supported": ["header"],
    }))
}

fn describe(issuer: &str) -> Value {
    json!({
        "issuer": issuer,
        "authorization_endpoint": format!("{issuer}/oauth/authorize"),
        "token_endpoint": format!("{issuer}/oauth/token"),
        "registration_endpoint": format!("{issuer}/oauth/register"),
        "revocation_endpoint": format!("{issuer}/oauth/revoke"),
        "scopes_supported": SCOPES,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": true,
        "client_id_metadata_document_supported": true,
    })
}

pub async fn server(web: State, under: Under, headers: HeaderMap) -> Reply {
    for_any_site(describe(&web.ensure_ours(under, &headers)?))
}

/// The only place that clients look under the base path. We issue no ID tokens, but they refuse it without these fields.
pub async fn as_openid(web: State, under: Under, headers: HeaderMap) -> Reply {
    let issuer = web.ensure_ours(under, &headers)?;
    let mut document = describe(&issuer);
    document["jwks_uri"] = format!("{issuer}/oauth/keys").into();
    document["subject_types_supported"] = json!(["public"]);
    document["id_token_signing_alg_values_supported"] = json!(["RS256"]);
    for_any_site(document)
}

pub async fn keys() -> Reply {
    for_any_site(json!({ "keys": [] }))
}
