//! The small JSON routes: health, who I am, and my session.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use rw_wire::auth::{AccountRole, OpenSession, Rename, Session, ShowSummary, User, WhoIs};
use rw_wire::{Email, UserId};
use serde::{Deserialize, Serialize};

use crate::reply::{Body, Reply};
use crate::visitor::Visitor;

pub async fn health(State(web): crate::State, headers: HeaderMap) -> impl IntoResponse {
    #[derive(Serialize)]
    struct Answer {
        ok: bool,
        version: &'static str,
        daemons: usize,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        edge: bool,
    }
    let health = *web.health.borrow();
    let (version, edge) = (env!("CARGO_PKG_VERSION"), web.proxies.came_through_edge(&headers));
    let status = if health.ok { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, Json(Answer { ok: health.ok, version, daemons: health.daemons, edge }))
}

#[derive(Serialize)]
pub struct UserJson {
    id: UserId,
    email: Email,
    name: String,
    role: AccountRole,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    owner: bool,
}

impl From<User> for UserJson {
    fn from(User { id, email, name, role, owner }: User) -> UserJson {
        UserJson { id, email, name, role, owner }
    }
}

#[derive(Serialize)]
pub struct Me {
    user: UserJson,
}

pub async fn me(State(web): crate::State, visitor: Visitor) -> Reply<Json<Me>> {
    Ok(Json(Me { user: web.auth.call(WhoIs(visitor.credential()?)).await?.into() }))
}

#[derive(Deserialize)]
pub struct NewName {
    name: String,
}

pub async fn rename(
    State(web): crate::State,
    visitor: Visitor,
    Body(NewName { name }): Body<NewName>,
) -> Reply<Json<Me>> {
    Ok(Json(Me {
        user: web.auth.call(Rename { credential: visitor.credential()?, name }).await?.into(),
    }))
}

pub async fn session(State(web): crate::State, visitor: Visitor) -> Reply<impl IntoResponse> {
    #[derive(Serialize)]
    struct Answer {
        user: UserJson,
        show: ShowSummary,
        ws: String,
        /// Clients repeat this in their hello. It proves nothing: the cookie does.
        token: &'static str,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        first: bool,
    }
    let Session { user, show, first } = web.auth.call(OpenSession(visitor.credential()?)).await?;
    Ok(Json(Answer { user: user.into(), show, ws: web.at("/ws"), token: "service", first }))
}
