//! One's MCP connections, personal tokens and plan bridge.

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use rw_wire::Secret;
use rw_wire::auth::*;
use serde::Serialize;

use crate::reply::{Body, Path, Reply};
use crate::visitor::Visitor;

#[derive(Serialize)]
pub struct McpJson {
    mcp: Mcp,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mcp {
    url: String,
    command: String,
    bridge_command: String,
    #[serde(flatten)]
    state: Connections,
}

async fn state(visitor: &Visitor, headers: &HeaderMap) -> Reply<Mcp> {
    let (service, url) = (visitor.web.issuer(headers), visitor.web.endpoint(headers));
    Ok(Mcp {
        command: format!("claude mcp add --transport http reelwright {url}"),
        bridge_command: format!("reelwright bridge --to {service}"),
        url,
        state: visitor.ask(ListConnections).await?,
    })
}

pub async fn read(visitor: Visitor, headers: HeaderMap) -> Reply<Json<McpJson>> {
    Ok(Json(McpJson { mcp: state(&visitor, &headers).await? }))
}

#[derive(Serialize)]
pub struct Made {
    token: Secret,
    connection: ListedConnection,
    mcp: Mcp,
}

pub async fn make_token(
    visitor: Visitor,
    headers: HeaderMap,
    Body(wanted): Body<MakeToken>,
) -> Reply<(StatusCode, Json<Made>)> {
    let NewToken { token, connection } = visitor.ask(wanted).await?;
    Ok((StatusCode::CREATED, Json(Made { token, connection, mcp: state(&visitor, &headers).await? })))
}

pub async fn end(visitor: Visitor, headers: HeaderMap, Path(id): Path<String>) -> Reply<Json<McpJson>> {
    visitor.ask(EndConnection(id)).await?;
    read(visitor, headers).await
}

pub async fn switch_plan_chat(
    visitor: Visitor,
    headers: HeaderMap,
    Body(switch): Body<SwitchPlanChat>,
) -> Reply<Json<McpJson>> {
    visitor.ask(switch).await?;
    read(visitor, headers).await
}
