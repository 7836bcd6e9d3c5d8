//! The MCP server that Claude Code is given for one turn. It has that show's tools, and no token of the person's.

use std::sync::Arc;

use anyhow::Result;
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use rw_tools::mcp;
use rw_wire::bridge::FromBridge;
use rw_wire::show::{ToolCall, Used};
use tokio::net::TcpListener;
use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinSet;

type Answers = mpsc::Receiver<Result<Used, String>>;

/// It serves until it is dropped.
pub struct Server {
    /// Its path is a secret, since other users of this computer can reach the port.
    pub url: String,
    _serving: JoinSet<std::io::Result<()>>,
}

struct Relay {
    tools: Vec<Tool>,
    calls: mpsc::UnboundedSender<FromBridge>,
    /// Held for the whole of a call, so that each answer finds its own.
    answers: Mutex<Answers>,
}

impl Server {
    pub async fn start(
        tools: Vec<rw_wire::model::Tool>,
        calls: mpsc::UnboundedSender<FromBridge>,
        answers: Answers,
    ) -> Result<Server> {
        let offered = |tool: rw_wire::model::Tool| {
            Ok(Tool::new(tool.name, tool.description, serde_json::from_str::<JsonObject>(&tool.input)?))
        };
        let tools = tools.into_iter().map(offered).collect::<Result<_>>()?;
        let relay = Arc::new(Relay { tools, calls, answers: Mutex::new(answers) });
        let settings = StreamableHttpServerConfig::default().with_legacy_session_mode(false).with_json_response(true);
        let service =
            StreamableHttpService::new(move || Ok(relay.clone()), Arc::new(NeverSessionManager::default()), settings);

        let (listener, path) = (TcpListener::bind("127.0.0.1:0").await?, format!("/{}", rw_wire::random_hex::<32>()));
        let (url, mut serving) = (format!("http://{}{path}", listener.local_addr()?), JoinSet::new());
        serving.spawn(axum::serve(listener, axum::Router::new().route_service(&path, service)).into_future());
        Ok(Server { url, _serving: serving })
    }
}

impl ServerHandler for Relay {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(mcp::listing(self.tools.clone()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (mut answers, input) =
            (self.answers.lock().await, serde_json::Value::from(call.arguments.unwrap_or_default()));
        let ended = || ErrorData::internal_error("The turn has ended.", None);
        self.calls
            .send(FromBridge::UseTool(ToolCall { tool: call.name.into(), input: input.to_string() }))
            .map_err(|_| ended())?;
        let used = answers.recv().await.ok_or_else(ended)?;
        Ok(used.map_or_else(|why| CallToolResult::error(vec![ContentBlock::text(why)]), mcp::shown).into())
    }
}
