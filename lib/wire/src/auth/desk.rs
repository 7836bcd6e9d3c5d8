//! What the booking desk asks of `rwd-auth`: who is calling, and a little of the show that a booking is for.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::{Bearer, Credential};
use crate::show::{Errand, Parts};
use crate::{Email, Language, Secret, ShowName, UserId};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Caller {
    Person(Credential),
    Program(Bearer),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Identify(pub Caller);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Identity {
    pub id: UserId,
    pub email: Email,
    pub name: String,
    pub language: Language,
    pub ip: IpAddr,
    /// The connection may only read.
    pub read_only: bool,
    /// One of the service's owners, in a browser.
    pub may_use_console: bool,
}

/// Answered with a number that stays the show's when it changes hands, if the caller is in it.
#[derive(Debug, Serialize, Deserialize)]
pub struct FindShow(pub Caller, pub ShowName);

/// Refused unless the caller edits the show, and the episode has those parts.
#[derive(Debug, Serialize, Deserialize)]
pub struct IssuePass {
    pub caller: Caller,
    pub show: ShowName,
    pub parts: Parts,
}

/// Opens those parts and nothing else, for as long as whoever asked for it edits the show.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pass {
    pub token: Secret,
    pub show: i64,
    pub episode_title: String,
    /// With the names as the script has them.
    pub parts: Parts,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct UsePass(pub Secret, pub Errand);

/// An entry for the audit log, whose action will begin with `booking.`.
#[derive(Debug, Serialize, Deserialize)]
pub struct NoteAtDesk {
    pub actor: Option<UserId>,
    pub action: String,
    pub target: String,
    pub detail: String,
    pub ip: Option<IpAddr>,
}
