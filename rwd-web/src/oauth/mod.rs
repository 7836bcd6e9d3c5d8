//! The OAuth server that lets MCP clients in. Every client is public: PKCE proves it, and it has no secret.

pub mod consent;
pub mod discovery;

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use headers::authorization::Basic;
use headers::{Authorization, HeaderMapExt};
use rw_wire::auth::*;
use rw_wire::{Refusal, RefusalKind, Secret};
use serde::Serialize;

use crate::reply::{Body, Form, Refused, Reply};
use crate::visitor::Visitor;

const GRANT_TYPES: [&str; 2] = ["authorization_code", "refresh_token"];
const SCOPES: [&str; 2] = ["read", "write"];

/// A refusal as OAuth writes one.
pub struct Denied(Refusal);

impl<E: Into<Refused>> From<E> for Denied {
    fn from(error: E) -> Denied {
        Denied(error.into().0)
    }
}

impl IntoResponse for Denied {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Problem {
            error: String,
            error_description: String,
        }
        let error = match self.0.kind {
            RefusalKind::Invalid => self.0.code.clone(),
            RefusalKind::TooLarge => "invalid_request".into(),
            RefusalKind::Internal => "server_error".into(),
            _ => "temporarily_unavailable".into(),
        };
        let problem = Json(Problem { error, error_description: self.0.message.clone() }).into_response();
        Refused(self.0).into_response().map(|_| problem.into_body())
    }
}

fn invalid(code: &str, message: impl Into<String>) -> Denied {
    Denied(RefusalKind::Invalid.because(code, message))
}

fn needed<'a>(form: &'a Form, field: &str) -> Result<&'a str, Denied> {
    let missing = || invalid("invalid_request", format!("{field} is missing. The body is a form, not JSON."));
    Some(form.get(field)).filter(|value| !value.is_empty()).ok_or_else(missing)
}

pub async fn register(visitor: Visitor, card: Reply<Body<ClientCard>>) -> Result<impl IntoResponse, Denied> {
    #[derive(Serialize)]
    struct Registered {
        client_id: String,
        client_id_issued_at: i64,
        #[serde(skip_serializing_if = "Option::is_none")]
        client_name: Option<String>,
        redirect_uris: Vec<String>,
        token_endpoint_auth_method: &'static str,
        grant_types: [&'static str; 2],
        response_types: [&'static str; 1],
    }
    let Body(card) = card.map_err(|Refused(refusal)| invalid("invalid_client_metadata", refusal.message))?;
    let registered = Registered {
        client_id: visitor.web.auth.call(RegisterClient { card: card.clone(), ip: visitor.ip }).await?,
        client_id_issued_at: jiff::Timestamp::now().as_second(),
        client_name: card.client_name,
        redirect_uris: card.redirect_uris,
        token_endpoint_auth_method: "none",
        grant_types: GRANT_TYPES,
        response_types: ["code"],
    };
    Ok((StatusCode::CREATED, Json(registered)))
}

pub async fn token(visitor: Visitor, headers: HeaderMap, form: Reply<Form>) -> Result<impl IntoResponse, Denied> {
    #[derive(Serialize)]
    struct Granted {
        access_token: Secret,
        token_type: &'static str,
        expires_in: i64,
        refresh_token: Secret,
        scope: &'static str,
    }
    let form = &form?;
    let grant = match needed(form, "grant_type")? {
        "authorization_code" => OauthGrant::Code {
            code: Secret::new(needed(form, "code")?),
            verifier: Secret::new(needed(form, "code_verifier")?),
            redirect_uri: form.get("redirect_uri").into(),
        },
        "refresh_token" => OauthGrant::Refresh(Secret::new(needed(form, "refresh_token")?)),
        _ => return Err(invalid("unsupported_grant_type", "grant_type must be authorization_code or refresh_token.")),
    };
    let client_id = match headers.typed_get::<Authorization<Basic>>() {
        Some(basic) => percent_encoding::percent_decode_str(basic.username()).decode_utf8_lossy().into(),
        None => needed(form, "client_id")?.into(),
    };
    let asked = ExchangeGrant { client_id, resource: form.get("resource").into(), grant, ip: visitor.ip };
    let IssuedTokens { access, refresh, read_only } = visitor.web.auth.call(asked).await?;
    Ok(Json(Granted {
        access_token: access,
        token_type: "Bearer",
        expires_in: ACCESS_TOKEN_SECONDS,
        refresh_token: refresh,
        scope: if read_only { "read" } else { "read write" },
    }))
}

pub async fn revoke(visitor: Visitor, form: Reply<Form>) -> Result<StatusCode, Denied> {
    visitor.web.auth.call(RevokeToken { token: Secret::new(needed(&form?, "token")?), ip: visitor.ip }).await?;
    Ok(StatusCode::OK)
}
