//! `/mcp`: the tools, for a person's own MCP client. Each request stands alone, so a restart loses nothing.

mod client;
mod shows;

use std::sync::Arc;

use axum::extract::Request;
use axum::response::IntoResponse;
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use rw_tools::service::ServiceTool;
use rw_tools::show::ShowTool;
use rw_tools::{Card, Effect, mcp};
use rw_wire::RefusalKind;
use serde::Deserialize;

pub use self::client::Client;
use crate::reply::{Reply, whole_body};

/// Room for the largest script.
const MAX_BODY_BYTES: usize = 4 * 1024 * 1024;

#[derive(Deserialize)]
struct Call {
    params: Named,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

fn every_tool() -> impl Iterator<Item = Card> {
    mcp::cartoon_tools()
}

pub async fn serve(client: Client, request: Request) -> Reply {
    let (head, body) = request.into_parts();
    let body = whole_body(body, MAX_BODY_BYTES).await?;
    // The tool would be refused anyway. Said in HTTP, it lets the client ask its person for more.
    let writes = |call: Call| every_tool().any(|tool| tool.name == call.params.name && tool.effect != Effect::Reads);
    if client.access.read_only && serde_json::from_slice(&body).is_ok_and(writes) {
        let refusal = RefusalKind::Forbidden.because("insufficient_scope", "This connection may only read.");
        return Ok(client::challenge(&client.issuer, refusal));
    }
    let settings = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(MAX_BODY_BYTES)
        // Host and Origin have been judged already, by the rules of the whole site.
        .disable_allowed_hosts();
    let service =
        StreamableHttpService::new(move || Ok(client.clone()), Arc::new(NeverSessionManager::default()), settings);
    Ok(service.handle(Request::from_parts(head, axum::body::Body::from(body))).await.into_response())
}

impl ServerHandler for Client {
    fn get_info(&self) -> ServerConfig {
        mcp::introduction(ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(mcp::listing(every_tool().filter(|tool| !self.access.read_only || tool.effect == Effect::Reads)))
    }

    async fn call_tool(
        &self,
        CallToolRequestParams { name, arguments, .. }: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = arguments.unwrap_or_default();
        let outcome = match (ServiceTool::named(&name), ShowTool::named(&name)) {
            (Some(ServiceTool::ListShows), _) => self.list_shows(arguments).await,
            (Some(ServiceTool::CreateShow), _) => self.create_show(arguments).await,
            (_, Some(_)) => self.work_on_show(&name, arguments, &context).await,
            (None, None) => {
                return Err(ErrorData::invalid_params(format!("There is no tool called {name:.64}."), None));
            }
        };
        Ok(outcome.unwrap_or_else(mcp::refused).into())
    }
}
