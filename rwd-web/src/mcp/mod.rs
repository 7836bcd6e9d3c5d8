//! `/mcp`: the tools, for a person's own MCP client. Each request stands alone, so a restart loses nothing.

mod client;
mod desk;
mod shows;

use std::sync::Arc;

use axum::Extension;
use axum::extract::Request;
use axum::response::IntoResponse;
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use rw_tools::service::ServiceTool;
use rw_tools::show::ShowTool;
use rw_tools::{Effect, mcp, private_list};
use rw_wire::{Refusal, RefusalKind};
use serde::Deserialize;

pub use self::client::Client;
use crate::intake::Meter;
use crate::reply::{Reply, whole_body};

/// Room for the largest script.
const MAX_BODY_BYTES: usize = 4 * 1024 * 1024;

type Page = Option<PaginatedRequestParams>;

#[derive(Deserialize)]
struct Call {
    params: Named,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

fn effect_of(tool: &str) -> Option<Effect> {
    mcp::cartoon_tools().find(|card| card.name == tool).map(|card| card.effect).or(rw_tools::desk::effect(tool))
}

pub async fn serve(client: Client, Extension(meter): Extension<Meter>, request: Request) -> Reply {
    let share = meter.start();
    tokio::select! {
        reply = answer(client, request) => reply,
        () = share.evicted() => Err(Refusal::unavailable("The service is short of memory. Try again.").into()),
    }
}

async fn answer(client: Client, request: Request) -> Reply {
    let (head, body) = request.into_parts();
    let body = whole_body(body, MAX_BODY_BYTES).await?;
    // The tool would be refused anyway. Said in HTTP, it lets the client ask its person for more.
    let writes = |call: Call| effect_of(&call.params.name).is_some_and(|effect| effect != Effect::Reads);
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
        mcp::introduction(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
    }

    async fn list_tools(&self, _: Page, _: RequestContext<RoleServer>) -> Result<ListToolsResult, ErrorData> {
        let tools = self.desk_tools().await.into_iter();
        Ok(mcp::listing(
            mcp::cartoon_tools().chain(tools).filter(|tool| !self.access.read_only || tool.effect == Effect::Reads),
        ))
    }

    // There are none of these, but some clients take a missing list for a broken server.
    async fn list_prompts(&self, _: Page, _: RequestContext<RoleServer>) -> Result<ListPromptsResult, ErrorData> {
        Ok(private_list!(ListPromptsResult, Vec::new()))
    }

    async fn list_resources(&self, _: Page, _: RequestContext<RoleServer>) -> Result<ListResourcesResult, ErrorData> {
        Ok(private_list!(ListResourcesResult, Vec::new()))
    }

    async fn list_resource_templates(
        &self,
        _: Page,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(private_list!(ListResourceTemplatesResult, Vec::new()))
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
            _ if rw_tools::desk::effect(&name).is_some() => self.use_desk(&name, arguments).await,
            (None, None) => {
                return Err(ErrorData::invalid_params(format!("There is no tool called {name:.64}."), None));
            }
        };
        Ok(outcome.unwrap_or_else(mcp::refused).into())
    }
}
