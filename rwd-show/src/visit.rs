//! One guest's link: a WebSocket's messages, a request for a file, or an MCP client's call.

use std::sync::Arc;

use rw_wire::show::{Goodbye, ToVisitor, ToolCall, ToolNews, Visit};
use rw_wire::{Link, LinkError};
use tokio::sync::{broadcast, mpsc, oneshot};
use tokio::task::{JoinHandle, JoinSet};

use crate::house::Present;
use crate::jsonrpc::{Request, notification};
use crate::methods::people::People;
use crate::methods::{self, Context};
use crate::news::News;
use crate::tools;

const MAX_SLOW_REQUESTS: usize = 64;

/// Requests are answered in turn, but for the slow ones, which would keep the rest waiting. News of a change comes
/// after the answer to the request that made it.
pub async fn host(
    context: Arc<Context>,
    mut link: Link<ToVisitor, Visit>,
    mut news: broadcast::Receiver<Arc<str>>,
    mut goodbye: oneshot::Receiver<Goodbye>,
) -> Result<(), LinkError> {
    let daemon = &context.daemon;
    // If the link ends, this one runs on, so that no save stops half way. The slow ones are dropped.
    let mut in_turn: Option<JoinHandle<Option<String>>> = None;
    let mut slow = JoinSet::new();
    let (mut people, mut company) = (daemon.house.people.subscribe(), Vec::new());
    let mut private = context.corner.news.subscribe();
    let mut has_been_answered = false;
    loop {
        let is_free = in_turn.is_none();
        let text = tokio::select! {
            // The goodbye first, so that nothing more is begun for someone who has been dismissed.
            biased;
            why = &mut goodbye => return link.send(&ToVisitor::Close(why.unwrap_or(Goodbye::Restarting))).await,
            Some(answer) = async { Some(in_turn.as_mut()?.await) } => {
                (in_turn, has_been_answered) = (None, true);
                daemon.queue.begin_following();
                answer.unwrap_or_default()
            }
            Some(answer) = slow.join_next() => answer.unwrap_or_default(),
            heard = either(&mut news, &mut private), if is_free => match heard {
                Ok(text) => has_been_answered.then(|| text.to_string()),
                // They have missed some, and will read everything afresh when they come back.
                Err(_) => return link.send(&ToVisitor::Close(Goodbye::Restarting)).await,
            },
            visit = link.receiver.receive(), if is_free && slow.len() < MAX_SLOW_REQUESTS => {
                daemon.house.note_traffic();
                match visit? {
                    Visit::Open(path) => return link.send(&ToVisitor::Opened(daemon.folder.hand_out(&path))).await,
                    Visit::Use(call) => return serve_tool(&context, call, link, goodbye).await,
                    Visit::Text(text) => match Request::parse(&text) {
                        Err(complaint) => Some(complaint),
                        Ok(request) if methods::SLOW.contains(&request.method.as_str()) => {
                            slow.spawn(methods::answer(context.clone(), request));
                            None
                        }
                        Ok(request) => {
                            in_turn = Some(tokio::spawn(methods::answer(context.clone(), request)));
                            None
                        }
                    },
                }
            }
            Ok(()) = people.changed(), if is_free && has_been_answered => {
                news_of_company(&context, &mut company, people.borrow_and_update().clone())
            }
        };
        if let Some(text) = text {
            daemon.house.note_traffic();
            link.send(&ToVisitor::Text(text)).await?;
        }
    }
}

async fn serve_tool(
    context: &Context,
    call: ToolCall,
    mut link: Link<ToVisitor, Visit>,
    mut goodbye: oneshot::Receiver<Goodbye>,
) -> Result<(), LinkError> {
    let (progress, mut steps) = mpsc::channel(4);
    let mut work = std::pin::pin!(tools::run_for_client(context, call, &progress));
    loop {
        tokio::select! {
            biased;
            why = &mut goodbye => return link.send(&ToVisitor::Close(why.unwrap_or(Goodbye::Restarting))).await,
            Some(step) = steps.recv() => link.send(&ToVisitor::Tool(step)).await?,
            outcome = &mut work => {
                let last = outcome.unwrap_or_else(|failure| ToolNews::Refused(failure.refusal));
                return link.send(&ToVisitor::Tool(last)).await;
            }
            // The client has given up. A render goes on, and so does a save that has begun.
            _ = link.receiver.receive() => return Ok(()),
        }
    }
}

async fn either(
    everyones: &mut broadcast::Receiver<Arc<str>>,
    own: &mut broadcast::Receiver<Arc<str>>,
) -> Result<Arc<str>, broadcast::error::RecvError> {
    tokio::select! {
        biased;
        heard = everyones.recv() => heard,
        heard = own.recv() => heard,
    }
}

/// Nobody is told of their own comings and goings. `company` is who else they last heard was here.
fn news_of_company(context: &Context, company: &mut Vec<Present>, people: Vec<Present>) -> Option<String> {
    let others = people.iter().filter(|person| person.id != context.guest.person.id);
    let before = std::mem::replace(company, others.cloned().collect());
    (before != *company).then(|| notification(News::PresenceChanged(People { people })))
}
