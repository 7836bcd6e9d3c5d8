//! JSON in, and refusals out.

use std::time::Duration;

use axum::Json;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use rw_wire::{Refusal, RefusalKind};
use serde::Serialize;
use serde::de::DeserializeOwned;

const MAX_BODY_BYTES: usize = 64 * 1024;
const TIME_FOR_BODY: Duration = Duration::from_secs(30);

pub type Reply<T = Response> = Result<T, Refused>;

pub struct Refused(pub Refusal);

impl<E: Into<Refusal>> From<E> for Refused {
    fn from(error: E) -> Refused {
        Refused(error.into())
    }
}

pub fn status_of(kind: RefusalKind) -> StatusCode {
    match kind {
        RefusalKind::Invalid => StatusCode::BAD_REQUEST,
        RefusalKind::SignedOut => StatusCode::UNAUTHORIZED,
        RefusalKind::Forbidden => StatusCode::FORBIDDEN,
        RefusalKind::Missing => StatusCode::NOT_FOUND,
        RefusalKind::Conflict => StatusCode::CONFLICT,
        RefusalKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        RefusalKind::TooMany { .. } => StatusCode::TOO_MANY_REQUESTS,
        RefusalKind::Upstream => StatusCode::BAD_GATEWAY,
        RefusalKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        RefusalKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Problem {
            error: String,
            message: String,
        }
        let Refusal { kind, code, message } = self.0;
        let retry = match kind {
            RefusalKind::TooMany { retry_in_seconds } => {
                Some([(header::RETRY_AFTER, retry_in_seconds)])
            }
            _ => None,
        };
        (status_of(kind), retry, Json(Problem { error: code, message })).into_response()
    }
}

pub fn bad_request(message: impl Into<String>) -> Refused {
    Refused(RefusalKind::Invalid.because("bad_request", message))
}

/// A small JSON body.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        let read = tokio::time::timeout(
            TIME_FOR_BODY,
            axum::body::to_bytes(request.into_body(), MAX_BODY_BYTES),
        )
        .await;
        let too_large = |_| {
            RefusalKind::TooLarge
                .because("too_large", format!("A request is at most {} kB.", MAX_BODY_BYTES >> 10))
        };
        let bytes = read
            .map_err(|_| bad_request("The request took too long to arrive."))?
            .map_err(too_large)?;
        serde_json::from_slice(&bytes)
            .map(Body)
            .map_err(|error| bad_request(format!("The request's JSON is wrong: {error}.")))
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        axum::extract::Query::try_from_uri(&parts.uri)
            .map(|query| Query(query.0))
            .map_err(|error| bad_request(error.body_text()))
    }
}
