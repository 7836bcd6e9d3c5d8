//! Signing in and out, and the cookie that goes with it.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, header};
use axum::response::IntoResponse;
use rw_wire::auth::{
    CodeMail, RequestCode, SESSION_COOKIE, SESSION_SECONDS, SignOut, SignedIn, VerifyCode,
};
use rw_wire::{Email, Outcome, RefusalKind, Secret};
use serde::{Deserialize, Serialize};

use crate::Web;
use crate::api::UserJson;
use crate::reply::{Body, Reply};
use crate::visitor::{Visitor, text};

#[derive(Deserialize)]
pub struct Form {
    #[serde(default)]
    email: String,
    #[serde(default)]
    code: String,
}

impl Form {
    fn email(&self) -> Outcome<Email> {
        self.email.parse().map_err(|_| {
            RefusalKind::Invalid
                .because("invalid_email", "That does not look like an email address.")
        })
    }
}

#[derive(Serialize)]
struct Done {
    ok: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    delayed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    user: Option<UserJson>,
}

const DONE: Done = Done { ok: true, delayed: false, user: None };

pub async fn request(
    State(web): crate::State,
    visitor: Visitor,
    Body(form): Body<Form>,
) -> Reply<impl IntoResponse> {
    let mail = web.auth.call(RequestCode { email: form.email()?, ip: visitor.ip }).await?;
    Ok(Json(Done { delayed: mail == CodeMail::Delayed, ..DONE }))
}

pub async fn verify(
    State(web): crate::State,
    visitor: Visitor,
    headers: HeaderMap,
    Body(form): Body<Form>,
) -> Reply<impl IntoResponse> {
    let browser = text(&headers, "user-agent").unwrap_or_default().into();
    let call =
        VerifyCode { email: form.email()?, code: Secret::new(form.code), ip: visitor.ip, browser };
    let SignedIn { user, session } = web.auth.call(call).await?;
    Ok((
        web.cookie(session.expose(), SESSION_SECONDS),
        Json(Done { user: Some(user.into()), ..DONE }),
    ))
}

/// Signing out twice is no error.
pub async fn logout(State(web): crate::State, visitor: Visitor) -> Reply<impl IntoResponse> {
    match async { web.auth.call(SignOut(visitor.credential()?)).await }.await {
        Err(refusal) if refusal.kind != RefusalKind::SignedOut => Err(refusal.into()),
        _ => Ok((web.cookie("", 0), Json(DONE))),
    }
}

impl Web {
    fn cookie(&self, value: &str, seconds: i64) -> [(HeaderName, String); 1] {
        let path = if self.address.base.is_empty() { "/" } else { &self.address.base };
        let secure = if self.secure_cookies { "; Secure" } else { "" };
        [(
            header::SET_COOKIE,
            format!(
                "{SESSION_COOKIE}={value}; Path={path}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"
            ),
        )]
    }
}
