//! One guest's link: a WebSocket's messages, or a request for a file.

use std::sync::Arc;

use rw_wire::show::{Dismiss, Goodbye, Guest, ToVisitor, Visit};
use rw_wire::{Link, LinkError};
use tokio::sync::broadcast;
use tokio::task::JoinSet;

use crate::daemon::{Daemon, News};
use crate::jsonrpc::Request;
use crate::methods;

const MAX_PICTURES_WAITING: usize = 64;

/// Requests are answered in order, but for pictures, which would keep the rest waiting.
pub async fn host(
    daemon: Arc<Daemon>,
    guest: Guest,
    mut link: Link<ToVisitor, Visit>,
    mut news: broadcast::Receiver<News>,
) -> Result<(), LinkError> {
    let mut pictures = JoinSet::new();
    let mut seat = None;
    loop {
        let text = tokio::select! {
            // News first, so that nothing more is done for someone who has been dismissed.
            biased;
            heard = news.recv() => match heard {
                Ok(News::Notification(text)) => seat.is_some().then(|| text.to_string()),
                Ok(News::Goodbye(Dismiss(whom, _))) if !whom.includes(&guest) => None,
                Ok(News::Goodbye(Dismiss(_, why))) => return link.send(&ToVisitor::Close(why)).await,
                // Having missed some news, they may have missed a dismissal.
                Err(_) => return link.send(&ToVisitor::Close(Goodbye::Restarting)).await,
            },
            Some(answer) = pictures.join_next() => answer.unwrap_or_default(),
            visit = link.receiver.receive(), if pictures.len() < MAX_PICTURES_WAITING => {
                daemon.house.note_traffic();
                match visit? {
                    Visit::Open(path) => return link.send(&ToVisitor::Opened(daemon.folder.hand_out(&path))).await,
                    Visit::Text(text) => match Request::parse(&text) {
                        Err(complaint) => Some(complaint),
                        Ok(request) if request.method == methods::PREVIEW => {
                            pictures.spawn(methods::answer(daemon.clone(), guest.clone(), request));
                            None
                        }
                        Ok(request) => {
                            seat.get_or_insert_with(|| daemon.house.seat(&guest));
                            methods::answer(daemon.clone(), guest.clone(), request).await
                        }
                    },
                }
            }
        };
        if let Some(text) = text {
            link.send(&ToVisitor::Text(text)).await?;
        }
    }
}
