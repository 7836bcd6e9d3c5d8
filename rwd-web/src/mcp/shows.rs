//! The tools that make cartoons: two of our own, and the showrunner's, which a show's daemon runs.

use std::path::PathBuf;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::{CallToolResult, ProgressNotificationParam};
use rmcp::service::RequestContext;
use rw_tools::{Fields, mcp};
use rw_wire::auth::*;
use rw_wire::show::{Goodbye, ToVisitor, ToolCall, ToolNews, Used, VISIT_LIMIT, Visit};
use rw_wire::{Link, Outcome, Refusal, RefusalKind, ShowName};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Client;

const SHOWS_TO_A_PAGE: usize = 50;
/// Claude's apps wait no longer.
const PATIENCE: Duration = Duration::from_secs(280);

#[derive(Deserialize)]
struct Paging {
    cursor: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageOfShows {
    shows: Vec<ListedShow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
}

#[derive(Deserialize)]
struct ForShow {
    show: ShowName,
    #[serde(flatten)]
    input: Fields,
}

impl Client {
    pub async fn list_shows(&self, arguments: Fields) -> Outcome<CallToolResult> {
        let Paging { cursor } = mcp::read(arguments)?;
        let (mut shows, id) =
            (self.ask(ListShowsForAgent).await?.shows, |show: &ListedShow| String::from(show.id.clone()));
        shows.retain(|show| Some(id(show)) >= cursor);
        shows.sort_by_cached_key(id);
        let next_cursor = shows.get(SHOWS_TO_A_PAGE).map(id);
        shows.truncate(SHOWS_TO_A_PAGE);
        mcp::structured(&PageOfShows { shows, next_cursor })
    }

    pub async fn create_show(&self, arguments: Fields) -> Outcome<CallToolResult> {
        mcp::structured(&self.ask(MakeShowForAgent(mcp::read(arguments)?)).await?)
    }

    pub async fn work_on_show(
        &self,
        tool: &str,
        arguments: Fields,
        context: &RequestContext<RoleServer>,
    ) -> Outcome<CallToolResult> {
        let ForShow { show, input } = mcp::read(arguments)?;
        let mut daemon = Link::<Visit, ToVisitor>::new(self.ask(ReachShow(show.clone())).await?, VISIT_LIMIT)?;
        let stopped = || Refusal::unavailable("The show stopped before it had answered. Read it before you try again.");
        let work = async {
            let call = ToolCall { tool: tool.into(), input: Value::from(input).to_string() };
            daemon.send(&Visit::Use(call)).await.map_err(|_| stopped())?;
            loop {
                return match daemon.receive().await {
                    Ok(ToVisitor::Tool(ToolNews::Progress { percent, words })) => {
                        report(context, percent, words).await;
                        continue;
                    }
                    Ok(ToVisitor::Tool(ToolNews::Used(used))) => Ok(used),
                    Ok(ToVisitor::Tool(ToolNews::Rendered { text, video })) => self.hand_over(show, text, video).await,
                    Ok(ToVisitor::Tool(ToolNews::Refused(refusal))) => Err(refusal),
                    Ok(ToVisitor::Close(Goodbye::SignedOut)) => Err(Refusal::signed_out()),
                    Ok(ToVisitor::Close(Goodbye::Removed(why))) => Err(Refusal::forbidden(why)),
                    _ => Err(stopped()),
                };
            }
        };
        tokio::select! {
            used = tokio::time::timeout(PATIENCE, work) => used.map_err(|_| stopped())?.map(mcp::shown),
            () = context.ct.cancelled() => Err(RefusalKind::Conflict.because("stopped", "The call was cancelled.")),
        }
    }

    async fn hand_over(&self, show: ShowName, text: String, video: PathBuf) -> Outcome<Used> {
        let token = self.ask(MakeLink { show, within_show: video }).await?;
        let link = format!("{}/links/{}/episode.mp4", self.issuer, token.expose());
        Ok(Used::text(format!(
            "{text} Anyone with this link can watch it for {LINK_MINUTES} minutes, and get_render makes another:\n{link}"
        )))
    }
}

async fn report(context: &RequestContext<RoleServer>, percent: f64, words: String) {
    let Some(token) = context.meta.get_progress_token() else { return };
    let mut progress = ProgressNotificationParam::new(token, percent);
    (progress.total, progress.message) = (Some(100.0), Some(words));
    // A client that has gone cancels the call.
    let _ = context.peer.notify_progress(progress).await;
}
