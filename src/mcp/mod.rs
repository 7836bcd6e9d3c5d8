//! `reelwright mcp`: MCP over standard input and output. It signs in by itself, and passes the other calls to the service.

mod directory;
mod relay;
mod setup;
mod sign_in;

use std::sync::{Arc, Mutex};

use anyhow::Result;
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use rw_tools::mcp;
use rw_wire::{Outcome, Refusal, RefusalKind, Secret};

use self::sign_in::SignInTool;
use crate::service::{Address, Refused, Service};

#[derive(clap::Args)]
#[command(
    after_help = "It signs in with REELWRIGHT_TOKEN, else with the token that it kept, else by a code that its tools have mailed."
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    address: Address,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add Reelwright to the configuration of Claude Desktop or Cursor
    Setup(setup::Arguments),
}

struct Server {
    service: Arc<Service>,
    client: reqwest::Client,
    token: Mutex<Option<Secret>>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        // Made and dropped outside the runtime, as its client has one of its own.
        let service = Arc::new(Service::at(&self.address)?);
        if let Some(Command::Setup(arguments)) = self.command {
            return arguments.run(&service.url);
        }
        let token = service.personal_token().unwrap_or_else(|error| {
            eprintln!("reelwright: {error:#}");
            None
        });
        let server = Server { client: service.streaming_client()?, token: Mutex::new(token), service: service.clone() };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { Ok(server.serve(rmcp::transport::stdio()).await?.waiting().await.map(drop)?) })
    }
}

impl Server {
    fn token(&self) -> std::sync::MutexGuard<'_, Option<Secret>> {
        self.token.lock().expect("no panic holds this lock")
    }

    /// Uses the service's ordinary routes.
    async fn visit<T: Send + 'static>(&self, work: impl FnOnce(&Service) -> Result<T> + Send + 'static) -> Outcome<T> {
        let service = self.service.clone();
        tokio::task::spawn_blocking(move || work(&service)).await?.map_err(|error| match error.downcast() {
            Ok(Refused { error, message }) => RefusalKind::Upstream.because(&error, message),
            Err(error) => Refusal::unavailable(format!("{error:#}")),
        })
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        mcp::introduction(ServerCapabilities::builder().enable_tools().enable_tool_list_changed().build())
    }

    /// Signed out it lists the tools all the same, since many clients read the list only once.
    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let theirs = match self.relay_list().await {
            Ok(tools) => tools,
            Err(_) => mcp::cartoon_tools().chain(self.desk_tools().await).map(Into::into).collect(),
        };
        Ok(mcp::listing(SignInTool::ALL.iter().map(|tool| Tool::from(tool.card())).chain(theirs)))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let outcome = match SignInTool::named(&call.name) {
            Some(tool) => self.sign_in(tool, call.arguments.unwrap_or_default(), &context).await,
            None if directory::TOOLS.contains(&&*call.name) => self.read_directory(call).await,
            None => self.relay_call(call, &context).await,
        };
        Ok(outcome.unwrap_or_else(mcp::refused).into())
    }
}
