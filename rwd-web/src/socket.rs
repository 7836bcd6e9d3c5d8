//! `/ws`: a pipe between a browser and its show's daemon.

use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use rw_wire::auth::JoinShow;
use rw_wire::show::{Goodbye, MESSAGE_LIMIT, ToVisitor, VISIT_LIMIT, Visit};
use rw_wire::unit::Health;
use rw_wire::{Link, Receiver, Sender};
use serde::Deserialize;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::reply::{Reply, bad_request};
use crate::visitor::Visitor;

const TIME_FOR_HELLO: Duration = Duration::from_secs(10);
/// A browser that takes nothing for this long has gone.
const TIME_TO_SEND: Duration = Duration::from_secs(60);
/// Keeps proxies from closing a quiet socket.
const PING_EVERY: Duration = Duration::from_secs(25);

type Ending = (u16, &'static str);
const NO_HELLO: Ending = (4001, "The first message must be session.hello.");
const RESTARTING: Ending =
    (close_code::RESTART, "The show has stopped. Ask for the session again.");
const SIGNED_OUT: Ending = (close_code::POLICY, "You have signed out.");
const NOT_TEXT: Ending = (close_code::UNSUPPORTED, "Messages are JSON-RPC, as text.");
const UNREADABLE: Ending = (close_code::SIZE, "A message was broken, or over 8 MB.");
const GONE: Ending = (close_code::NORMAL, "");

pub async fn open(
    State(web): crate::State,
    visitor: Visitor,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Reply {
    let daemon = Link::new(web.auth.call(JoinShow(visitor.credential()?)).await?, VISIT_LIMIT)?;
    let upgrade = upgrade.map_err(|rejection| bad_request(rejection.body_text()))?;
    let upgrade = upgrade
        .read_buffer_size(8 * 1024)
        .max_message_size(MESSAGE_LIMIT)
        .max_frame_size(MESSAGE_LIMIT);
    let running = web.health.clone();
    Ok(upgrade.on_upgrade(move |browser| pipe(browser, daemon, running)))
}

async fn pipe(
    browser: WebSocket,
    daemon: Link<Visit, ToVisitor>,
    mut running: watch::Receiver<Health>,
) {
    let (mut to_browser, mut from_browser) = browser.split();
    let (code, reason) = tokio::select! {
        ending = inward(&mut from_browser, daemon.sender) => ending,
        ending = outward(daemon.receiver, &mut to_browser) => ending,
        _ = running.wait_for(|_| false) => RESTARTING,
    };
    let goodbye = async {
        let _ =
            to_browser.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
        // Closing with unread input would reset the connection, and the code could be lost.
        while let Some(Ok(_)) = from_browser.next().await {}
    };
    let _ = timeout(Duration::from_secs(2), goodbye).await;
}

async fn inward(browser: &mut SplitStream<WebSocket>, mut daemon: Sender<Visit>) -> Ending {
    let mut next = match timeout(TIME_FOR_HELLO, next_text(browser)).await {
        Ok(Ok(text)) if is_hello(&text) => text,
        _ => return NO_HELLO,
    };
    loop {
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
        && serde_json::from_str(text)
            .is_ok_and(|request: Request| request.method == "session.hello")
}

async fn outward(
    mut daemon: Receiver<ToVisitor>,
    browser: &mut SplitSink<WebSocket, Message>,
) -> Ending {
    loop {
        let message = match timeout(PING_EVERY, daemon.receive()).await {
            Ok(Ok(ToVisitor::Text(text))) => Message::text(text),
            Ok(Ok(ToVisitor::Close(Goodbye::SignedOut))) => return SIGNED_OUT,
            Ok(Ok(ToVisitor::Close(Goodbye::Restarting) | ToVisitor::Opened(_)) | Err(_)) => {
                return RESTARTING;
            }
            Err(_) => Message::Ping(Default::default()),
        };
        if !matches!(timeout(TIME_TO_SEND, browser.send(message)).await, Ok(Ok(()))) {
            return GONE;
        }
    }
}
