//! Keeping other sites' pages from acting with a visitor's cookie.

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use rw_wire::{Refusal, RefusalKind};

use crate::reply::{Refused, Reply};
use crate::visitor::{proof, text};

/// Every request that changes something, and every socket, comes from our own pages or from no page.
pub async fn refuse_other_sites(State(web): crate::State, request: Request, next: Next) -> Reply {
    let acts = !request.method().is_safe() || request.headers().contains_key(header::UPGRADE);
    if acts && is_from_another_site(request.headers(), web.address.origin.as_deref()) {
        return Err(RefusalKind::Forbidden.because("cross_site", "That request came from another site's page.").into());
    }
    Ok(next.run(request).await)
}

fn is_from_another_site(headers: &HeaderMap, public_origin: Option<&str>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else {
        return matches!(text(headers, "sec-fetch-site"), Some("cross-site" | "same-site"));
    };
    let origin = origin.to_str().unwrap_or_default();
    // Behind a proxy we cannot tell which scheme the browser used.
    let host = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
    let is_own = host.zip(text(headers, "host")).is_some_and(|(named, asked)| named.eq_ignore_ascii_case(asked));
    !is_own && Some(origin) != public_origin
}

/// Answers someone who presents nothing before their request is read any further.
pub async fn only_signed_in(request: Request, next: Next) -> Reply {
    proof(request.headers()).ok_or_else(Refusal::signed_out)?;
    Ok(next.run(request).await)
}

/// No other site's page can send Studio's header without a preflight that we never answer.
pub async fn only_studio_writes(request: Request, next: Next) -> Reply {
    let headers = request.headers();
    let is_studios = text(headers, "x-reelwright-studio") == Some("1")
        && text(headers, "sec-fetch-site").is_none_or(|site| site == "same-origin");
    if is_studios { Ok(next.run(request).await) } else { Err(not_studio()) }
}

pub async fn only_json_writes(request: Request, next: Next) -> Reply {
    let is_json =
        body_kind(request.headers()).map_or(request.body().is_end_stream(), |kind| kind == "application/json");
    if is_json { Ok(next.run(request).await) } else { Err(not_studio()) }
}

pub fn body_kind(headers: &HeaderMap) -> Option<String> {
    Some(text(headers, "content-type")?.split(';').next()?.trim().to_lowercase())
}

fn not_studio() -> Refused {
    Refused(
        RefusalKind::Forbidden
            .because("not_studio", "A change must be sent as JSON, with the header X-Reelwright-Studio: 1."),
    )
}

/// What every response says unless its route has said otherwise.
pub async fn add_safe_headers(request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'; sandbox"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
