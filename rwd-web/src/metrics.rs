//! `/metrics`, on a port of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rw_wire::Metrics;
use rw_wire::auth::ReadMetrics;

use crate::Web;
use crate::reply::Reply;

/// By the first digit of their status, from 1 to 5.
#[derive(Default)]
pub struct Responses([AtomicU64; 5]);

pub async fn count(State(web): crate::State, response: Response) -> Response {
    if let Some(count) = web.responses.0.get(usize::from(response.status().as_u16() / 100 - 1)) {
        count.fetch_add(1, Ordering::Relaxed);
    }
    response
}

pub fn router(web: Arc<Web>) -> Router {
    Router::new().route("/metrics", get(metrics)).with_state(web)
}

async fn metrics(State(web): crate::State) -> Reply {
    let mut metrics = Metrics(web.auth.call(ReadMetrics).await?);
    let counts =
        (1..).zip(&web.responses.0).map(|(digit, count)| (format!("{digit}xx"), count.load(Ordering::Relaxed)));
    metrics.by("status", "http_responses_total", "Responses on the public port since the web front started.", counts);
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], metrics.0).into_response())
}
