//! Being the service's MCP client.

use reqwest::Method;
use rmcp::model::*;
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, NotificationContext, RequestContext, RunningService};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{ClientHandler, Peer, RoleClient, RoleServer, ServiceError};
use rw_wire::{Outcome, Refusal, RefusalKind};
use serde::de::IgnoredAny;

use super::Server;

/// Passes one call's progress on to our own client, if that asked for it.
struct Progress(Option<(Peer<RoleServer>, ProgressToken)>);

impl ClientHandler for Progress {
    async fn on_progress(&self, mut progress: ProgressNotificationParam, _: NotificationContext<RoleClient>) {
        if let Some((peer, token)) = &self.0 {
            progress.progress_token = token.clone();
            let _ = peer.notify_progress(progress).await;
        }
    }
}

fn sign_in_first(why: &str) -> Refusal {
    let advice = "Ask the person for their email address, then use auth_send_code and auth_verify_code.";
    RefusalKind::SignedOut.because("signed_out", format!("{why} {advice}"))
}

impl Server {
    async fn connect(&self, progress: Progress) -> Outcome<RunningService<RoleClient, Progress>> {
        let token = self.token().clone().ok_or_else(|| sign_in_first("Nobody is signed in."))?;
        let settings = StreamableHttpClientTransportConfig::with_uri(format!("{}/mcp", self.service.url));
        let transport =
            StreamableHttpClientTransport::with_client(self.client.clone(), settings.auth_header(token.expose()));
        let lifecycle = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::V_2026_07_28] };
        match progress.serve_with_lifecycle(transport, lifecycle).await {
            Ok(connection) => Ok(connection),
            Err(_) => {
                // The transport drops the service's own words for why not.
                let ask = move |service: &crate::service::Service| {
                    service.send::<IgnoredAny>(service.request(Method::GET, "/mcp").bearer_auth(token.expose()))
                };
                let why =
                    self.visit(ask).await.err().unwrap_or_else(|| Refusal::unavailable("The service did not answer."));
                Err(if why.code == "invalid_token" { sign_in_first(&why.message) } else { why })
            }
        }
    }

    pub async fn relay_list(&self) -> Outcome<Vec<Tool>> {
        self.connect(Progress(None)).await?.list_all_tools().await.map_err(failed)
    }

    pub async fn relay_call(
        &self,
        mut call: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Outcome<CallToolResult> {
        let connection = self
            .connect(Progress(context.meta.get_progress_token().map(|token| (context.peer.clone(), token))))
            .await?;
        call.meta = None;
        let mut result = tokio::select! {
            result = connection.call_tool(call) => result.map_err(failed)?,
            () = context.ct.cancelled() => return Err(RefusalKind::Conflict.because("stopped", "The call was cancelled.")),
        };
        result.meta = None;
        Ok(result)
    }
}

fn failed(error: ServiceError) -> Refusal {
    match error {
        ServiceError::McpError(error) => RefusalKind::Invalid.because("bad_request", error.message),
        error => Refusal::unavailable(format!("The service did not take that call: {error}.")),
    }
}
