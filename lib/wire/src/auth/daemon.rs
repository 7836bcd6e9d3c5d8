//! What a show's daemon and the render queue ask of `rwd-auth`.

use serde::{Deserialize, Serialize};

use super::Member;
use crate::protocol::protocol;
use crate::quota::Quotas;
use crate::{Fd, RenderId, ShowKey, UserId};

protocol! {
    /// What a show's daemon may ask, at a door that is that show's alone.
    DaemonRequest at Auth {
        ReachQueue -> Fd, from Show;
        NoteChange -> (), from Show;
        ListMembers -> Vec<Member>, from Show;
        TellOfComment -> (), from Show;
        CheckRoom -> (), from Show;
    }
}

/// Asks for a door to the render queue: see [`crate::render::QueueRequest`].
#[derive(Debug, Serialize, Deserialize)]
pub struct ReachQueue;

/// Says that the show's files have changed.
#[derive(Debug, Serialize, Deserialize)]
pub struct NoteChange {
    /// Its title, if that may be among the changes.
    pub title: Option<String>,
}

/// The show's people, owner first, without their addresses.
#[derive(Debug, Serialize, Deserialize)]
pub struct ListMembers;

/// Refused unless `by` may comment. Of the rest, only those in the show are told, and the show's owner always is.
#[derive(Debug, Serialize, Deserialize)]
pub struct TellOfComment {
    pub by: UserId,
    pub mentioned: Vec<UserId>,
    /// Who else has written in the thread.
    pub following: Vec<UserId>,
    pub comment: String,
    pub episode: String,
    pub text: String,
}

/// Refused, with `quota.storage`, unless the show's owner has room for this many more bytes.
#[derive(Debug, Serialize, Deserialize)]
pub struct CheckRoom(pub u64);

/// Refused unless the person is in the show with a role that renders, and its owner has storage left.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MayRender {
    pub person: UserId,
    pub show: ShowKey,
    /// One that is under way may finish, though it has filled the storage itself.
    pub has_begun: bool,
}

/// What the queue is to hold a render to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Allowance {
    /// The person's.
    pub quotas: Quotas,
    /// What the storage quota of the show's owner leaves, in bytes.
    pub room: Option<u64>,
}

/// May come more than once for a render.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RenderEnded {
    pub render: RenderId,
    pub person: UserId,
    pub show: ShowKey,
    pub episode: String,
    pub done: bool,
}
