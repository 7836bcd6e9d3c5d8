//! The JSON routes. Each reads its request, asks `rwd-auth`, and passes the answer on.

pub mod account;
pub mod booking;
pub mod connections;
pub mod keys;
pub mod notifications;
pub mod renders;
pub mod sharing;
pub mod shows;
pub mod sign_in;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use serde::Serialize;

use crate::reply::Reply;

type Answer<T> = Reply<crate::reply::Json<T>>;

fn is_false(value: &bool) -> bool {
    !value
}

pub async fn health(State(web): crate::State, headers: HeaderMap) -> impl IntoResponse {
    #[derive(Serialize)]
    struct Health {
        ok: bool,
        version: &'static str,
        daemons: usize,
        #[serde(skip_serializing_if = "is_false")]
        edge: bool,
    }
    let health = *web.health.borrow();
    let (version, edge) = (env!("CARGO_PKG_VERSION"), web.proxies.came_through_edge(&headers));
    let status = if health.ok { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, axum::Json(Health { ok: health.ok, version, daemons: health.daemons, edge }))
}
