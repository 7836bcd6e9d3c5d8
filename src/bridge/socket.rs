//! The bridge's WebSocket to the service.

use std::time::Duration;

use anyhow::{Context, anyhow};
use futures_util::{SinkExt, StreamExt};
use reqwest::{StatusCode, Upgraded};
use rw_wire::Secret;
use rw_wire::bridge::{FromBridge, REPLACED, ToBridge};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::protocol::Role;

/// The service pings more often than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(70);

pub enum Lost {
    Replaced,
    Connection(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Lost {
    fn from(error: E) -> Lost {
        Lost::Connection(error.into())
    }
}

pub struct Socket(WebSocketStream<Upgraded>);

impl Socket {
    /// Through the HTTP client, which knows this computer's proxy and certificates.
    pub async fn open(client: &reqwest::Client, address: &str, token: &Secret, version: &str) -> Result<Socket, Lost> {
        let request = client.get(address.replacen("ws", "http", 1)).bearer_auth(token.expose());
        let request = request.header("connection", "upgrade").header("upgrade", "websocket");
        let request = request.header("sec-websocket-version", "13").header("sec-websocket-key", generate_key());
        let response = timeout(LONGEST_SILENCE, request.send()).await??;
        if response.status() != StatusCode::SWITCHING_PROTOCOLS {
            return Err(anyhow!("{address} answered {}", response.status()).into());
        }
        let mut socket = Socket(WebSocketStream::from_raw_socket(response.upgrade().await?, Role::Client, None).await);
        socket.say(&FromBridge::Hello(version.into())).await?;
        socket.hear().await.map(|_welcome| socket)
    }

    pub async fn say(&mut self, message: &FromBridge) -> Result<(), Lost> {
        Ok(timeout(LONGEST_SILENCE, self.0.send(Message::text(serde_json::to_string(message)?))).await??)
    }

    pub async fn hear(&mut self) -> Result<ToBridge, Lost> {
        loop {
            match timeout(LONGEST_SILENCE, self.0.next()).await.context("the service has gone quiet")?.transpose()? {
                Some(Message::Text(text)) => return Ok(serde_json::from_str(&text)?),
                Some(Message::Close(Some(frame))) if u16::from(frame.code) == REPLACED => return Err(Lost::Replaced),
                Some(Message::Close(_)) | None => return Err(anyhow!("the service closed the connection").into()),
                Some(_) => {}
            }
        }
    }
}
