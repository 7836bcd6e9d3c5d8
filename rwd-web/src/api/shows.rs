//! One's shows, and the session on one of them.

use axum::Extension;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use rw_wire::ShowName;
use rw_wire::auth::*;
use rw_wire::job::{Recipe, Start};
use serde::{Deserialize, Serialize};

use super::account::MeJson;
use super::{Answer, is_false};
use crate::Web;
use crate::cookies::SessionEnds;
use crate::reply::{Body, DONE, Done, Json, Path, Reply, bad_request, lenient};
use crate::visitor::{Visitor, text};

#[derive(Serialize)]
pub struct SessionJson {
    #[serde(flatten)]
    me: MeJson,
    show: Option<ListedShow>,
    ws: String,
    /// Clients repeat this in their hello. It proves nothing: the cookie or the ticket does.
    token: &'static str,
    /// The show is a copy of the demo, made just now.
    #[serde(skip_serializing_if = "is_false")]
    first: bool,
}

pub async fn session(visitor: Visitor, headers: HeaderMap) -> Reply<(Extension<SessionEnds>, Json<SessionJson>)> {
    open_session(visitor, &headers, None).await
}

pub async fn open(
    visitor: Visitor,
    headers: HeaderMap,
    Path(show): Path<ShowName>,
) -> Reply<(Extension<SessionEnds>, Json<SessionJson>)> {
    open_session(visitor, &headers, Some(show)).await
}

async fn open_session(
    visitor: Visitor,
    headers: &HeaderMap,
    show: Option<ShowName>,
) -> Reply<(Extension<SessionEnds>, Json<SessionJson>)> {
    let web = &visitor.web;
    let origin = match (&web.socket_origin, &visitor.proof) {
        (Some(origin), _) => Some(origin.clone()),
        (None, Some(Proof::DeviceToken(_))) => Some(own_socket_origin(web, headers)?),
        (None, _) => None,
    };
    let Session { me, show, first, ticket } = visitor.ask(OpenSession { show, wants_ticket: origin.is_some() }).await?;
    let ticket = ticket.map(|ticket| format!("?ticket={}", ticket.expose())).unwrap_or_default();
    let (ends, me) = MeJson::of(me);
    let ws = format!("{}{}{ticket}", origin.unwrap_or_default(), web.at("/ws"));
    Ok((ends, Json(SessionJson { me, show, ws, token: "service", first })))
}

/// Only whoever sent these headers is given the address, so they need not be trusted.
pub fn own_socket_origin(web: &Web, headers: &HeaderMap) -> Reply<String> {
    let host: Authority = text(headers, "host")
        .and_then(|host| host.parse().ok())
        .ok_or_else(|| bad_request("The request names no host."))?;
    let is_secure =
        text(headers, "x-forwarded-proto") == Some("https") || web.address.origin == Some(format!("https://{host}"));
    Ok(format!("{}://{host}", if is_secure { "wss" } else { "ws" }))
}

pub async fn list(visitor: Visitor) -> Answer<Shows> {
    Ok(Json(visitor.ask(ListShows).await?))
}

#[derive(Deserialize)]
pub struct NewShow {
    #[serde(flatten)]
    recipe: Recipe,
    #[serde(default)]
    demo: bool,
}

pub async fn make(
    visitor: Visitor,
    Body(NewShow { recipe, demo }): Body<NewShow>,
) -> Reply<(StatusCode, Json<OneShow>)> {
    let start = if demo { Start::Demo } else { recipe.start };
    Ok((StatusCode::CREATED, Json(visitor.ask(MakeShow(Recipe { start, ..recipe })).await?)))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    title: Option<String>,
    #[serde(deserialize_with = "lenient")]
    archived: Option<bool>,
    #[serde(deserialize_with = "lenient")]
    confirm: String,
}

pub async fn duplicate(
    visitor: Visitor,
    Path(show): Path<ShowName>,
    Body(Fields { title, .. }): Body<Fields>,
) -> Reply<(StatusCode, Json<OneShow>)> {
    Ok((StatusCode::CREATED, Json(visitor.ask_patiently(DuplicateShow { show, title }).await?)))
}

pub async fn archive(
    visitor: Visitor,
    Path(show): Path<ShowName>,
    Body(Fields { archived, .. }): Body<Fields>,
) -> Answer<OneShow> {
    Ok(Json(visitor.ask(ArchiveShow { show, archived }).await?))
}

#[derive(Serialize)]
pub struct Deleted {
    #[serde(flatten)]
    done: Done,
    deleted: ShowName,
}

pub async fn delete(
    visitor: Visitor,
    Path(show): Path<ShowName>,
    Body(Fields { confirm, .. }): Body<Fields>,
) -> Answer<Deleted> {
    visitor.ask(DeleteShow { show: show.clone(), confirm }).await?;
    Ok(Json(Deleted { done: DONE, deleted: show }))
}
