//! Anthropic's API.

mod request;
mod stream;

use eventsource_stream::Eventsource;
use futures_util::{Stream, StreamExt, stream::try_unfold};
use reqwest::{Method, RequestBuilder, Response, StatusCode};
use rw_wire::{Refusal, RefusalKind};
use serde::Deserialize;

pub use self::request::{body, most_tokens};
pub use self::stream::{Assembly, Event};
use crate::vault::Key;
use crate::vendor::{self, Api, Fault, Retry, secret_header};

const VERSION: &str = "2026-10-21";
/// Far more than the longest reply takes, with its events' own words.
const MAX_STREAM_BYTES: usize = 32 << 20;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Problem {
    r#type: String,
    message: String,
}

fn request(api: &Api, key: &Key, method: Method, path: &str) -> RequestBuilder {
    let bearer = secret_header(&format!("Bearer {}", key.secret.expose()));
    let request = api.request(method, path).header("authorization", bearer).header("anthropic-version", VERSION);
    if key.workspace.is_empty() { request } else { request.header("anthropic-workspace-id", &key.workspace) }
}

async fn send(request: RequestBuilder) -> Result<Response, Fault> {
    #[derive(Default, Deserialize)]
    struct Body {
        error: Problem,
    }
    let response = request.send().await.map_err(Fault::unanswered)?;
    let (status, asked) = (response.status(), vendor::retry_after(&response));
    let retry = match status.as_u16() {
        200 => return Ok(response),
        // Without the header it is the account's own spending limit, which does not pass.
        429 => asked.unwrap_or(Retry::Never),
        408 | 409 | 500.. => asked.unwrap_or(Retry::Soon),
        _ => Retry::Never,
    };
    let Body { error } = vendor::json(response).await.unwrap_or_default();
    Err(Fault { status: Some(status), kind: error.r#type, message: error.message, retry })
}

/// Listing a model costs nothing.
pub async fn check(api: &Api, key: &Key) -> Result<(), Fault> {
    match vendor::persist(|| send(request(api, key, Method::GET, "/v1/models?limit=1"))).await {
        // A key that may not list models is still a key.
        Err(fault) if fault.status == Some(StatusCode::FORBIDDEN) && fault.kind == "permission_error" => Ok(()),
        answer => answer.map(drop),
    }
}

/// One attempt at a message.
pub async fn events(api: &Api, key: &Key, body: Vec<u8>) -> Result<impl Stream<Item = Result<Event, Fault>>, Fault> {
    let asking = request(api, key, Method::POST, "/v1/messages").header("content-type", "application/json");
    let bytes = try_unfold((send(asking.body(body)).await?, 0), |(mut response, count)| async move {
        match response.chunk().await.map_err(|error| Fault::unanswered(error).message)? {
            Some(_) if count > MAX_STREAM_BYTES => Err("its answer was too long".to_owned()),
            Some(chunk) => {
                let count = count + chunk.len();
                Ok(Some((chunk, (response, count))))
            }
            None => Ok(None),
        }
    });
    Ok(bytes.eventsource().map(|event| {
        let event = event.map_err(|error| Fault::broken(format!("its answer broke off ({error})")))?;
        serde_json::from_str(&event.data).map_err(|_| Fault::broken("its answer could not be read"))
    }))
}

pub fn refusal(fault: &Fault, key: &Key) -> Refusal {
    let words = fault.words(&key.secret);
    let (code, message) = match (fault.status.map(|status| status.as_u16()), fault.kind.as_str()) {
        (Some(401), _) => {
            ("key_refused", format!("Anthropic no longer takes your key: {words}. Connect Claude again."))
        }
        (Some(429 | 529), _) | (_, "overloaded_error" | "rate_limit_error") => {
            ("claude_busy", format!("Anthropic cannot take this now: {words}."))
        }
        _ => ("claude_failed", format!("The call to Claude failed: {words}.")),
    };
    RefusalKind::Upstream.because(code, message)
}
