//! A program that presents a token, and what it is told when that will not do.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use rw_wire::auth::{Access, AuthRequest, Bearer, CheckConnection, Delegated, Proof};
use rw_wire::{Call, Outcome, Refusal, RefusalKind, Request};

use crate::Web;
use crate::reply::Refused;
use crate::visitor::Visitor;

#[derive(Clone)]
pub struct Client {
    pub web: Arc<Web>,
    pub bearer: Bearer,
    pub access: Access,
    /// The service's address, as this client knows it.
    pub issuer: String,
}

impl Client {
    pub async fn ask<R: Request>(&self, request: R) -> Outcome<R::Reply>
    where
        Delegated<R>: Call<Protocol = AuthRequest, Reply = R::Reply>,
    {
        self.web.auth.call(Delegated { bearer: self.bearer.clone(), request }).await
    }
}

/// The refusal, with the way to sign in if that would help.
pub fn challenge(issuer: &str, refusal: Refusal) -> Response {
    let error = match refusal.code.as_str() {
        "signed_out" => String::new(),
        code @ ("invalid_token" | "insufficient_scope") => format!(", error=\"{code}\""),
        _ => return Refused(refusal).into_response(),
    };
    // Under the base path, which a proxy in front is sure to pass on.
    let metadata = format!("{issuer}/.well-known/oauth-protected-resource/mcp");
    let challenge = format!("Bearer resource_metadata=\"{metadata}\", scope=\"read write\"{error}");
    ([(header::WWW_AUTHENTICATE, challenge)], Refused(refusal)).into_response()
}

impl FromRequestParts<Arc<Web>> for Client {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, web: &Arc<Web>) -> Result<Client, Response> {
        let visitor = Visitor::from_request_parts(parts, web).await.map_err(IntoResponse::into_response)?;
        let issuer = web.issuer(&parts.headers);
        let admit = async {
            if !web.is_own_host(&parts.headers) {
                let why = "This service does not go by that name. Whoever runs it sets PUBLIC_URL to its address.";
                return Err(RefusalKind::Forbidden.because("unknown_host", why));
            }
            // A cookie counts for nothing here.
            let Some(Proof::DeviceToken(token)) = visitor.proof else { return Err(Refusal::signed_out()) };
            let bearer = Bearer { token, ip: visitor.ip, resource: web.endpoint(&parts.headers) };
            Ok((web.auth.call(Delegated { bearer: bearer.clone(), request: CheckConnection }).await?, bearer))
        };
        let (access, bearer) = admit.await.map_err(|refusal| challenge(&issuer, refusal))?;
        Ok(Client { web: web.clone(), bearer, access, issuer })
    }
}
