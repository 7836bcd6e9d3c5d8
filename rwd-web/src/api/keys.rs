//! One's own Anthropic and ElevenLabs keys.

use jiff::Timestamp;
use rw_wire::auth::{ConnectKey, DisconnectKey, OwnKeys, ReadKeys};
use rw_wire::keys::{KeptKey, PASTE_LIMIT, Paste, Vendor};
use rw_wire::{Fd, Link, Secret, Usd};
use serde::{Deserialize, Serialize};

use super::Answer;
use crate::reply::{Body, Json, Reply, lenient};
use crate::visitor::Visitor;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Connection {
    available: bool,
    connected: bool,
    key: Option<String>,
    connected_at: Option<Timestamp>,
    problem: Option<&'static str>,
}

impl Connection {
    fn new(key: Option<KeptKey>, prefix: &str, can_keep: bool, is_on: bool) -> Connection {
        let problem = match &key {
            _ if !can_keep => Some("This service cannot keep keys: whoever runs it has not set KEY_ENCRYPTION_KEY."),
            _ if !is_on => Some("Claude is switched off on this service."),
            Some(key) if !key.opens => {
                Some("This service's secret has changed since you connected. Connect your key again.")
            }
            _ => None,
        };
        let key = key.filter(|key| key.opens);
        Connection {
            available: can_keep && is_on,
            connected: key.is_some(),
            connected_at: key.as_ref().map(|key| key.since),
            key: key.map(|key| format!("{prefix}…{}", key.last_four)),
            problem,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Spending {
    #[serde(flatten)]
    connection: Connection,
    spent_this_month: Usd,
    monthly_cap: Option<Usd>,
}

#[derive(Serialize)]
pub struct Claude {
    claude: Spending,
}

#[derive(Serialize)]
pub struct Voices {
    voices: Connection,
}

/// A field of the wrong type is read as empty, as the parser's complaint would quote it.
#[derive(Deserialize)]
pub struct Pasted {
    #[serde(default, deserialize_with = "lenient")]
    key: String,
    #[serde(default, deserialize_with = "lenient")]
    workspace: String,
}

async fn connect(visitor: &Visitor, vendor: Vendor, Pasted { key, workspace }: Pasted) -> Reply<()> {
    let (near, far) = Fd::pair()?;
    Link::<Paste, ()>::new(near, PASTE_LIMIT)?.send(&Paste { key: Secret::new(key), workspace }).await?;
    Ok(visitor.ask(ConnectKey(vendor, far)).await?)
}

pub async fn claude(visitor: Visitor) -> Answer<Claude> {
    let OwnKeys { keyring, claude_is_on, cap } = visitor.ask(ReadKeys).await?;
    let connection = Connection::new(keyring.anthropic, "sk-ant-", keyring.can_keep, claude_is_on);
    Ok(Json(Claude { claude: Spending { connection, spent_this_month: keyring.spent, monthly_cap: cap } }))
}

pub async fn connect_claude(visitor: Visitor, Body(pasted): Body<Pasted>) -> Answer<Claude> {
    connect(&visitor, Vendor::Anthropic, pasted).await?;
    claude(visitor).await
}

pub async fn disconnect_claude(visitor: Visitor) -> Answer<Claude> {
    visitor.ask(DisconnectKey(Vendor::Anthropic)).await?;
    claude(visitor).await
}

pub async fn voices(visitor: Visitor) -> Answer<Voices> {
    let keyring = visitor.ask(ReadKeys).await?.keyring;
    Ok(Json(Voices { voices: Connection::new(keyring.eleven_labs, "", keyring.can_keep, true) }))
}

pub async fn connect_voices(visitor: Visitor, Body(pasted): Body<Pasted>) -> Answer<Voices> {
    connect(&visitor, Vendor::ElevenLabs, pasted).await?;
    voices(visitor).await
}

pub async fn disconnect_voices(visitor: Visitor) -> Answer<Voices> {
    visitor.ask(DisconnectKey(Vendor::ElevenLabs)).await?;
    voices(visitor).await
}
