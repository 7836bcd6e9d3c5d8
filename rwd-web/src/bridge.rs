//! `/bridge`: the socket of a person's plan bridge, which takes their chat's turns one at a time.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use rw_wire::auth::{OpenBridge, SessionKind};
use rw_wire::bridge::{BridgeOrder, FromBridge, REPLACED, TURN_LIMIT, ToBridge};
use rw_wire::{Fd, Link, RefusalKind};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::api::shows::own_socket_origin;
use crate::intake::{Meter, Share};
use crate::mcp::Client;
use crate::reply::Reply;
use crate::socket::{PING_EVERY, TIME_FOR_HELLO, TIME_TO_SEND};

const TURNS_WAITING: usize = 4;
const ORDER_LIMIT: usize = 64;

#[derive(Serialize)]
struct Address {
    ws: String,
}

/// Without an upgrade, it says where the socket is.
pub async fn open(
    client: Client,
    headers: HeaderMap,
    Extension(meter): Extension<Meter>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Reply {
    if client.access.kind != SessionKind::Token || client.access.read_only {
        return Err(RefusalKind::Forbidden
            .because("token_only", "The bridge needs a personal token that may write.")
            .into());
    }
    let Ok(upgrade) = upgrade else {
        let origin = client.web.socket_origin.clone().map_or_else(|| own_socket_origin(&client.web, &headers), Ok)?;
        return Ok(Json(Address { ws: origin + &client.web.at("/bridge") }).into_response());
    };
    let upgrade = upgrade.read_buffer_size(8 * 1024).max_message_size(TURN_LIMIT).max_frame_size(TURN_LIMIT);
    Ok(upgrade.on_upgrade(async move |socket| {
        let share = meter.start();
        let mut bridge = Bridge { socket, share: share.clone(), last_heard: Instant::now() };
        let code = tokio::select! {
            code = bridge.serve(&client) => code.unwrap_or(close_code::RESTART),
            () = share.evicted() => close_code::AGAIN,
        };
        let goodbye = bridge.socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() })));
        let _ = timeout(TIME_FOR_HELLO, goodbye).await;
    }))
}

/// Its methods give `None` once it has gone, or has said something that cannot be read.
struct Bridge {
    socket: WebSocket,
    share: Arc<Share>,
    last_heard: Instant,
}

impl Bridge {
    /// Returns the code to close with.
    async fn serve(&mut self, client: &Client) -> Option<u16> {
        let FromBridge::Hello(claude_code) = timeout(TIME_FOR_HELLO, self.hear()).await.ok()?? else { return None };
        let link = client.ask(OpenBridge { claude_code }).await.ok()?;
        let mut orders = Link::<(), BridgeOrder>::new(link, ORDER_LIMIT).ok()?;
        self.say(&ToBridge::Welcome {}).await?;
        let (queue, mut turns) = mpsc::channel(TURNS_WAITING);
        let obey = async {
            while let BridgeOrder::Serve(turn) = orders.receive().await.ok()? {
                // With no room, the turn's link closes, and its chat says so.
                let _ = queue.try_send(turn);
            }
            Some(REPLACED)
        };
        let work = async {
            loop {
                tokio::select! {
                    turn = turns.recv() => self.take_turn(turn?).await?,
                    heard = self.hear() => drop(heard?),
                }
            }
        };
        tokio::select! {
            code = obey => code,
            gone = work => gone,
        }
    }

    /// Returns once the bridge has ended the turn, so that nothing of it reaches the next.
    async fn take_turn(&mut self, link: Fd) -> Option<()> {
        let mut daemon = Link::<FromBridge, ToBridge>::new(link, TURN_LIMIT).ok()?;
        let Ok(Ok(turn @ ToBridge::Turn { .. })) = timeout(TIME_FOR_HELLO, daemon.receive()).await else {
            return Some(());
        };
        self.say(&turn).await?;
        let mut is_wanted = true;
        loop {
            tokio::select! {
                order = daemon.receiver.receive(), if is_wanted => {
                    is_wanted = matches!(order, Ok(ToBridge::Used(_)));
                    self.say(&order.ok().filter(|_| is_wanted).unwrap_or(ToBridge::Stop {})).await?;
                }
                heard = self.hear() => {
                    let heard = heard?;
                    // If the daemon has gone, the other direction finds out.
                    let _ = timeout(TIME_TO_SEND, daemon.sender.send(&heard)).await.ok()?;
                    if matches!(heard, FromBridge::Ended { .. }) {
                        return Some(());
                    }
                }
            }
        }
    }

    async fn say(&mut self, message: &ToBridge) -> Option<()> {
        let text = serde_json::to_string(message).ok()?;
        self.share.hold(text.len());
        self.send(Message::text(text)).await
    }

    async fn send(&mut self, message: Message) -> Option<()> {
        timeout(TIME_TO_SEND, self.socket.send(message)).await.ok()?.ok()
    }

    /// A laptop that is shut closes no socket, so one that answers no ping has gone.
    async fn hear(&mut self) -> Option<FromBridge> {
        while self.last_heard.elapsed() < 2 * PING_EVERY {
            let Ok(message) = timeout(PING_EVERY, self.socket.recv()).await else {
                self.send(Message::Ping(Default::default())).await?;
                continue;
            };
            self.last_heard = Instant::now();
            if let Message::Text(text) = message?.ok()? {
                self.share.note_whole_message();
                return serde_json::from_str(&text).ok();
            }
        }
        None
    }
}
