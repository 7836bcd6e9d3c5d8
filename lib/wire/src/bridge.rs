//! A turn of Studio's chat, run by Claude Code on the person's own computer.
//!
//! The same messages cross the daemon's link as frames, and the bridge's WebSocket as JSON. The tools come back to the daemon
//! that asked, so a turn reaches no other show.

use serde::{Deserialize, Serialize};

use crate::Fd;
use crate::model::Tool;
use crate::protocol::protocol;
use crate::show::{ToolCall, Used};

protocol! {
    /// At a door that a daemon holds while one editor's socket is open.
    PlanRequest at Auth {
        BeginTurn -> Fd, from Show;
    }
}

pub const TURN_LIMIT: usize = 6 * 1024 * 1024;
/// The WebSocket's close code for a bridge whose place another has taken.
pub const REPLACED: u16 = 4409;

/// Answered with a link for one turn. Closing it stops the turn.
#[derive(Debug, Serialize, Deserialize)]
pub struct BeginTurn;

/// From `rwd-auth`, to the web front's end of a bridge.
#[derive(Debug, Serialize, Deserialize)]
pub enum BridgeOrder {
    Serve(Fd),
    MakeWay,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToBridge {
    /// The service has taken the bridge on.
    Welcome {},
    Turn {
        system: String,
        tools: Vec<Tool>,
        text: String,
    },
    /// Answers the last `UseTool`.
    Used(Result<Used, String>),
    Stop {},
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromBridge {
    /// The first message, with Claude Code's version.
    Hello(String),
    Text(String),
    /// One at a time.
    UseTool(ToolCall),
    /// Every turn has one, a stopped turn too.
    Ended {
        failure: Option<String>,
    },
}
