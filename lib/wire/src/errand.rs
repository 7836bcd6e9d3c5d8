//! A line or a chunk that is made on another machine: by a worker, over NATS, or by a person's runner, over HTTP.

use serde::{Deserialize, Serialize};

use crate::protocol::protocol;
use crate::{ErrandId, Fd, RenderId};

/// The longest parcel, and the longest result.
pub const MAX_BYTES: u64 = 128 << 20;
/// How many errands one machine may take at once.
pub const MAX_SLOTS: u32 = 64;
/// How often a machine says that it is still there, and still working.
pub const PULSE: std::time::Duration = std::time::Duration::from_millis(500);

protocol! {
    /// What the web front may ask for a runner, at a door that is that runner's alone.
    RunnerRequest at Render {
        Offer -> Option<Errand>, from Web;
        OpenParcel -> Fd, from Web;
        OpenResult -> Fd, from Web;
        TellOfErrand -> (), from Web;
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Errand {
    pub id: ErrandId,
    /// Errands of one render may share a sandbox.
    pub render: RenderId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Working,
    /// The result has been delivered.
    Done,
    Failed(String),
}

/// Waits a few seconds for an errand. With no slots, it says that the runner is leaving.
#[derive(Debug, Serialize, Deserialize)]
pub struct Offer {
    pub edition: String,
    pub slots: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OpenParcel(pub ErrandId);

#[derive(Debug, Serialize, Deserialize)]
pub struct OpenResult(pub ErrandId);

/// Refused, with `withdrawn`, once the errand is no longer wanted.
#[derive(Debug, Serialize, Deserialize)]
pub struct TellOfErrand(pub ErrandId, pub Report);
