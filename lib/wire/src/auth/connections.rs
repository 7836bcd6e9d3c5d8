//! The programs that a person has connected over MCP, and what those may ask.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::SessionKind;
use crate::job::Recipe;
use crate::{Secret, ShowName};

pub const LINK_MINUTES: i64 = 15;

#[derive(Debug, Serialize, Deserialize)]
pub struct ListConnections;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Connections {
    pub connections: Vec<ListedConnection>,
    pub plan_chat: bool,
    pub bridge: BridgeState,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedConnection {
    pub id: String,
    pub kind: SessionKind,
    pub label: String,
    pub read_only: bool,
    pub created_at: Timestamp,
    pub last_used_at: Option<Timestamp>,
    pub expires_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BridgeState {
    pub online: bool,
    pub since: Option<Timestamp>,
    /// Its version.
    pub claude_code: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MakeToken {
    pub name: String,
    /// With none, it works until it is ended.
    pub expires_in_days: Option<u32>,
    pub read_only: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct NewToken {
    pub token: Secret,
    pub connection: ListedConnection,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct EndConnection(pub String);

#[derive(Debug, Serialize, Deserialize)]
pub struct SwitchPlanChat {
    pub on: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CheckConnection;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Access {
    pub kind: SessionKind,
    pub read_only: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListShowsForAgent;

#[derive(Debug, Serialize, Deserialize)]
pub struct MakeShowForAgent(pub Recipe);

/// Asks for a link to the show's daemon, for one [`crate::show::Visit::Use`]. The show that Studio has open stays as it is.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReachShow(pub ShowName);

/// Asks for a token that fetches one file for [`LINK_MINUTES`], while the connection and the person's place in the show last.
#[derive(Debug, Serialize, Deserialize)]
pub struct MakeLink {
    pub show: ShowName,
    pub within_show: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FollowLink(pub Secret);

/// Answered with a link that carries [`crate::bridge::BridgeOrder`]s. The bridge is online until that closes.
#[derive(Debug, Serialize, Deserialize)]
pub struct OpenBridge {
    pub claude_code: String,
}
