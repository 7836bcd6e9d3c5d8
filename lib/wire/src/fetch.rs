//! Requests to `rwd-fetch`.

use serde::{Deserialize, Serialize};

use crate::auth::ClientCard;
use crate::protocol::protocol;

protocol! {
    FetchRequest at Fetch {
        CheckVoices -> Voices, from Operator;
        PrepareVoices -> (), from Operator;
        CheckAddress -> AddressCheck, from Operator;
        FetchClient -> ClientCard, from Web;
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

/// Visits `PUBLIC_URL` as anyone would.
#[derive(Debug, Serialize, Deserialize)]
pub struct CheckAddress;

#[derive(Debug, Serialize, Deserialize)]
pub enum AddressCheck {
    NotSet,
    Answers(String),
    Unreachable {
        url: String,
        why: String,
    },
    /// Something answers there, and it is not Reelwright's health check.
    SomethingElse {
        url: String,
        status: u16,
    },
}

/// Reads what an OAuth client publishes at the address that is its id.
#[derive(Debug, Serialize, Deserialize)]
pub struct FetchClient(pub String);
