//! `/ws`: a pipe between a browser and its show's daemon.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use rw_wire::auth::{JoinShow, Joined};
use rw_wire::show::{Goodbye, MESSAGE_LIMIT, ToVisitor, VISIT_LIMIT, Visit};
use rw_wire::unit::Health;
use rw_wire::{Link, Receiver, Secret, Sender, ShowName};
use serde::Deserialize;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::intake::{Meter, Share};
use crate::reply::{Query, Reply, bad_request};
use crate::visitor::Visitor;

pub const TIME_FOR_HELLO: Duration = Duration::from_secs(10);
/// A browser that takes nothing for this long has gone.
pub const TIME_TO_SEND: Duration = Duration::from_secs(60);
/// Keeps proxies from closing a quiet socket.
pub const PING_EVERY: Duration = Duration::from_secs(25);

const REMOVED: u16 = 4403;
/// What a close frame has room for.
const MAX_REASON_BYTES: usize = 123;

type Ending = (u16, Cow<'static, str>);
const NO_HELLO: Ending = (4001, Cow::Borrowed("The first message must be session.hello."));
const RESTARTING: Ending = (close_code::RESTART, Cow::Borrowed("The show has stopped. Ask for the session again."));
const SIGNED_OUT: Ending = (close_code::POLICY, Cow::Borrowed("You have signed out."));
const NOT_TEXT: Ending = (close_code::UNSUPPORTED, Cow::Borrowed("Messages are JSON-RPC, as text."));
const UNREADABLE: Ending = (close_code::SIZE, Cow::Borrowed("A message was broken, or over 8 MB."));
const CROWDED: Ending = (close_code::AGAIN, Cow::Borrowed("The service is short of memory. Connect again."));
const GONE: Ending = (close_code::NORMAL, Cow::Borrowed(""));

/// `WS_ORIGIN`, as a page's policy and a socket's address write it.
pub fn origin(setting: &str) -> anyhow::Result<String> {
    let advice = "WS_ORIGIN must be an origin, such as wss://sockets.example.org";
    let uri: axum::http::Uri = setting.to_lowercase().parse().context(advice)?;
    let scheme = match uri.scheme_str().filter(|_| uri.path() == "/") {
        Some("wss" | "https") => "wss",
        Some("ws" | "http") => "ws",
        _ => anyhow::bail!(advice),
    };
    Ok(format!("{scheme}://{}", uri.authority().context(advice)?))
}

#[derive(Deserialize)]
pub struct Wanted {
    ticket: Option<Secret>,
    show: Option<ShowName>,
}

pub async fn open(
    visitor: Visitor,
    Query(Wanted { ticket, show }): Query<Wanted>,
    Extension(meter): Extension<Meter>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Reply {
    let Joined { link, presence } =
        visitor.web.auth.call(JoinShow { credential: visitor.credential().ok(), ticket, show }).await?;
    let daemon = Link::new(link, VISIT_LIMIT)?;
    let upgrade = upgrade.map_err(|rejection| bad_request(rejection.body_text()))?;
    let upgrade = upgrade.read_buffer_size(8 * 1024).max_message_size(MESSAGE_LIMIT).max_frame_size(MESSAGE_LIMIT);
    let running = visitor.web.health.clone();
    Ok(upgrade.on_upgrade(async move |browser| {
        pipe(browser, daemon, meter.start(), running).await;
        drop(presence);
    }))
}

async fn pipe(
    browser: WebSocket,
    daemon: Link<Visit, ToVisitor>,
    share: Arc<Share>,
    mut running: watch::Receiver<Health>,
) {
    let (mut to_browser, mut from_browser) = browser.split();
    let (code, reason) = tokio::select! {
        ending = inward(&mut from_browser, daemon.sender, &share) => ending,
        ending = outward(daemon.receiver, &mut to_browser, &share) => ending,
        () = share.evicted() => CROWDED,
        _ = running.wait_for(|_| false) => RESTARTING,
    };
    let goodbye = async {
        let _ = to_browser
            .send(Message::Close(Some(CloseFrame {
                code,
                reason: reason[..reason.floor_char_boundary(MAX_REASON_BYTES)].into(),
            })))
            .await;
        // Closing with unread input would reset the connection, and the code could be lost.
        while code != close_code::AGAIN && matches!(from_browser.next().await, Some(Ok(_))) {}
    };
    let _ = timeout(Duration::from_secs(2), goodbye).await;
}

async fn inward(browser: &mut SplitStream<WebSocket>, mut daemon: Sender<Visit>, share: &Share) -> Ending {
    let mut next = match timeout(TIME_FOR_HELLO, next_text(browser)).await {
        Ok(Ok(text)) if is_hello(&text) => text,
        _ => return NO_HELLO,
    };
    loop {
        share.note_whole_message();
        // If the daemon has gone, the other direction finds out why.
        let _ = daemon.send(&Visit::Text(next)).await;
        next = match next_text(browser).await {
            Ok(text) => text,
            Err(ending) => return ending,
        };
    }
}

async fn next_text(browser: &mut SplitStream<WebSocket>) -> Result<String, Ending> {
    loop {
        match browser.next().await {
            Some(Ok(Message::Text(text))) => return Ok(text.as_str().into()),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
            Some(Ok(Message::Binary(_))) => return Err(NOT_TEXT),
            Some(Err(_)) => return Err(UNREADABLE),
            Some(Ok(Message::Close(_))) | None => return Err(GONE),
        }
    }
}

fn is_hello(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Request {
        method: String,
    }
    text.trim_start().starts_with('{')
        && serde_json::from_str(text).is_ok_and(|request: Request| request.method == "session.hello")
}

async fn outward(
    mut daemon: Receiver<ToVisitor>,
    browser: &mut SplitSink<WebSocket, Message>,
    share: &Arc<Share>,
) -> Ending {
    loop {
        let message = match timeout(PING_EVERY, daemon.receive()).await {
            Ok(Ok(ToVisitor::Text(text))) => {
                share.hold(text.len());
                Message::text(text)
            }
            Ok(Ok(ToVisitor::Close(Goodbye::SignedOut))) => return SIGNED_OUT,
            Ok(Ok(ToVisitor::Close(Goodbye::Removed(why)))) => return (REMOVED, why.into()),
            Ok(Ok(ToVisitor::Close(Goodbye::Restarting) | ToVisitor::Opened(_) | ToVisitor::Tool(_)) | Err(_)) => {
                return RESTARTING;
            }
            Err(_) => Message::Ping(Default::default()),
        };
        if !matches!(timeout(TIME_TO_SEND, browser.send(message)).await, Ok(Ok(()))) {
            return GONE;
        }
    }
}
