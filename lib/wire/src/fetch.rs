//! Requests to `rwd-fetch`.

use serde::{Deserialize, Serialize};

use crate::protocol::protocol;

protocol! {
    FetchRequest at Fetch {
        CheckVoices -> Voices, from Operator;
        PrepareVoices -> (), from Operator;
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CheckVoices;

/// How far along the natural voices are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Voices {
    /// `REELWRIGHT_VOICES=draft`.
    NotWanted,
    /// In bytes.
    Fetching {
        done: u64,
        total: u64,
    },
    Ready,
    /// It will be tried again.
    Failed(String),
}

/// Starts an attempt now, unless one is under way. [`CheckVoices`] says how it goes.
#[derive(Debug, Serialize, Deserialize)]
pub struct PrepareVoices;
