//! The session's cookie, and the hint beside it that tells a site's own pages that someone may be signed in.

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, IntoResponseParts};
use jiff::Timestamp;
use rw_wire::RefusalKind;
use rw_wire::auth::{Proof, SESSION_COOKIE, WhoAmI};

use crate::Web;
use crate::reply::Reply;
use crate::visitor::{Visitor, cookie};

const HINT: &str = "rw_signed_in";

/// Put on a response by a route that has learnt it anyway. `None` is signed out.
#[derive(Clone)]
pub struct SessionEnds(pub Option<Timestamp>);

impl Web {
    pub fn cookie(&self, name: &str, value: &str, path: &str, seconds: i64) -> String {
        let hidden = if name == HINT { "" } else { "; HttpOnly" };
        let secure = if self.secure_cookies { "; Secure" } else { "" };
        format!("{name}={value}; Path={path}; Max-Age={seconds}{hidden}; SameSite=Lax{secure}")
    }

    fn hint(&self, seconds: i64) -> String {
        self.cookie(HINT, if seconds > 0 { "1" } else { "" }, "/", seconds)
    }

    /// With no seconds, they are taken away.
    pub fn session_cookies(&self, session: &str, seconds: i64) -> impl IntoResponseParts + use<> {
        let path = if self.address.base.is_empty() { "/" } else { &self.address.base };
        AppendHeaders(
            [self.cookie(SESSION_COOKIE, session, path, seconds), self.hint(seconds)]
                .map(|cookie| (header::SET_COOKIE, cookie)),
        )
    }
}

/// Gives the hint to a session that comes without it, and takes it from someone who turns out to be signed out.
pub async fn keep_hint_true(visitor: Visitor, request: Request, next: Next) -> Reply {
    let (has_hint, has_session) =
        (cookie(request.headers(), HINT).is_some(), matches!(visitor.proof, Some(Proof::Cookie(_))));
    let mut response = next.run(request).await;
    let ends = match response.extensions_mut().remove() {
        _ if response.headers().contains_key(header::SET_COOKIE)
            || matches!(visitor.proof, Some(Proof::DeviceToken(_))) =>
        {
            return Ok(response);
        }
        Some(SessionEnds(ends)) => ends,
        None if (has_session && !has_hint) || (has_hint && response.status() == StatusCode::UNAUTHORIZED) => {
            match visitor.ask(WhoAmI).await {
                Ok(me) => Some(me.session_ends),
                Err(refusal) if refusal.kind == RefusalKind::SignedOut => None,
                Err(_) => return Ok(response),
            }
        }
        None => return Ok(response),
    };
    let seconds = ends.map_or(0, |ends| ends.as_second() - Timestamp::now().as_second());
    let change = (has_hint != ends.is_some()).then(|| AppendHeaders([(header::SET_COOKIE, visitor.web.hint(seconds))]));
    Ok((change, response).into_response())
}
