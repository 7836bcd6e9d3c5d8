//! JSON in, and refusals out.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use rw_wire::{Email, Outcome, Refusal, RefusalKind};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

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
        RefusalKind::Gone => StatusCode::GONE,
        RefusalKind::WrongKindOfBody => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        RefusalKind::Unusable => StatusCode::UNPROCESSABLE_ENTITY,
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
        let Refusal { kind, code, message } = self.0.clone();
        let retry = match kind {
            RefusalKind::TooMany { retry_in_seconds } => Some([(header::RETRY_AFTER, retry_in_seconds)]),
            _ => None,
        };
        // A layer that answers people, not programs, finds the refusal in the extension.
        (status_of(kind), retry, axum::Extension(self.0), axum::Json(Problem { error: code, message })).into_response()
    }
}

pub fn bad_request(message: impl Into<String>) -> Refused {
    Refused(RefusalKind::Invalid.because("bad_request", message))
}

/// A JSON answer. Below its top level, a field that has no value is left out.
pub struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        rw_tools::mcp::without_nulls(&self.0).map(axum::Json).map_err(Refused::from).into_response()
    }
}

#[derive(Serialize)]
pub struct Done {
    ok: bool,
}

pub const DONE: Done = Done { ok: true };

async fn small_body(request: Request) -> Reply<Bytes> {
    whole_body(request.into_body(), MAX_BODY_BYTES).await
}

pub async fn whole_body(body: axum::body::Body, limit: usize) -> Reply<Bytes> {
    let read = tokio::time::timeout(TIME_FOR_BODY, axum::body::to_bytes(body, limit)).await;
    let too_large = |_| RefusalKind::TooLarge.because("too_large", format!("A request is at most {} kB.", limit >> 10));
    Ok(read.map_err(|_| bad_request("The request took too long to arrive."))?.map_err(too_large)?)
}

/// A small JSON body. None at all is read as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        let bytes = small_body(request).await?;
        let read = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
        // The parser would quote a lone string, and that may be a key.
        let is_text = bytes.trim_ascii_start().starts_with(b"\"");
        let why = |error: serde_json::Error| if is_text { "it must be an object".into() } else { error.to_string() };
        read.map(Body).map_err(|error| bad_request(format!("The request's JSON is wrong: {}.", why(error))))
    }
}

/// Reads a field of the wrong type as one left out, so that it is refused by its own code, and only to those who may ask.
pub fn lenient<'de, T: DeserializeOwned + Default, D: serde::Deserializer<'de>>(field: D) -> Result<T, D::Error> {
    Ok(T::deserialize(<Value as serde::Deserialize>::deserialize(field)?).unwrap_or_default())
}

/// The fields of a form, in order.
#[derive(Clone)]
pub struct Form(pub Vec<(String, String)>);

impl Form {
    pub fn of(encoded: &[u8]) -> Form {
        Form(form_urlencoded::parse(encoded).into_owned().collect())
    }

    /// The last of this name, or nothing.
    pub fn get(&self, name: &str) -> &str {
        self.0.iter().rfind(|(field, _)| field == name).map_or("", |(_, value)| value)
    }

    pub fn email(&self) -> Outcome<Email> {
        Email::typed(self.get("email"))
    }
}

impl<S: Sync> FromRequest<S> for Form {
    type Rejection = Refused;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        Ok(Form::of(&small_body(request).await?))
    }
}

/// The named parts of a route's path. One that cannot be what it should names nothing.
pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Reply<Self> {
        let read = axum::extract::Path::from_request_parts(parts, state).await;
        Ok(Path(read.map_err(|_| nothing_here())?.0))
    }
}

pub fn nothing_here() -> Refusal {
    Refusal::not_found("There is nothing at this address.")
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
