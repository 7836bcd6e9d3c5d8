//! Requests to `rwd-render`.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::capacity::*;
use crate::protocol::protocol;
use crate::quota::{Day, RenderUse};
use crate::{Fd, RenderId, RunnerId, ShowKey, UserId};

protocol! {
    RenderRequest at Render {
        OpenQueue -> Fd, from Auth;
        ForgetRenders -> (), from Auth;
        MoveRenders -> (), from Auth;
        ListActive -> Vec<Active>, from Auth | Operator;
        ReadRenderUse -> RenderUse, from Auth;
        CountRenders -> Vec<(Day, u32)>, from Auth;
        CancelRenders -> (), from Auth;
        ReadCapacity -> Capacity, from Auth;
        Forecast -> Forecasted, from Auth;
        FindRunners -> Vec<RunnerId>, from Auth;
        OpenRunnerDoor -> Fd, from Auth;
        NoteSettings -> (), from Auth;
    }
}

protocol! {
    /// What a show's daemon may ask, at a door that is that show's alone.
    QueueRequest at Render {
        Enqueue -> RenderId, from Show;
        ListRenders -> Vec<Render>, from Show;
        Cancel -> (), from Show;
        Watch -> Fd, from Show;
        Forget -> (), from Show;
        AskVoices -> Fd, from Show;
    }
}

/// The longest [`Render`] on a [`Watch`] link.
pub const EVENT_LIMIT: usize = 16 * 1024;

/// Makes a door for one show's daemon.
#[derive(Debug, Serialize, Deserialize)]
pub struct OpenQueue(pub ShowKey);

/// Cancels and forgets a show's renders.
#[derive(Debug, Serialize, Deserialize)]
pub struct ForgetRenders(pub ShowKey);

/// Follows a show whose folder is about to move. A render under way starts again from its finished chunks.
#[derive(Debug, Serialize, Deserialize)]
pub struct MoveRenders {
    pub from: ShowKey,
    pub to: ShowKey,
}

/// The renders under way, then those that wait, in their order.
#[derive(Debug, Serialize, Deserialize)]
pub struct ListActive;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Active {
    pub show: ShowKey,
    pub person: UserId,
    pub render: Render,
    pub runner: Option<RunnerId>,
    pub started_at: Option<Timestamp>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadRenderUse(pub UserId);

/// How many were started on each day, from this one on.
#[derive(Debug, Serialize, Deserialize)]
pub struct CountRenders(pub Day);

/// Passes over those that have ended.
#[derive(Debug, Serialize, Deserialize)]
pub struct CancelRenders(pub Vec<RenderId>);

#[derive(Debug, Serialize, Deserialize)]
pub struct Enqueue {
    pub person: UserId,
    pub episode: String,
    pub quality: Quality,
    /// One of the person's own, to draw it.
    pub runner: Option<RunnerId>,
}

/// The show's renders, newest first.
#[derive(Debug, Serialize, Deserialize)]
pub struct ListRenders;

#[derive(Debug, Serialize, Deserialize)]
pub struct Cancel(pub RenderId);

/// Takes a render that has ended off the list.
#[derive(Debug, Serialize, Deserialize)]
pub struct Forget(pub RenderId);

/// Asks for a link that carries a [`Render`] each time one of the show's changes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Watch;

/// Asks for a turn at voicing. The link carries [`crate::job::VoiceNews`], and closing it gives the turn up.
#[derive(Debug, Serialize, Deserialize)]
pub struct AskVoices {
    pub person: UserId,
    pub task: crate::job::VoiceTask,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Preview,
    #[default]
    Full,
}

impl Quality {
    pub fn size(self) -> (u16, u16) {
        match self {
            Quality::Preview => (960, 540),
            Quality::Full => (1920, 1080),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Render {
    pub id: RenderId,
    pub episode: String,
    pub quality: Quality,
    pub created_at: Timestamp,
    pub stage: Stage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// `place` 1 is next.
    Queued {
        place: u32,
    },
    Voicing {
        lines: u32,
        total: u32,
    },
    Drawing {
        frames: u32,
        total: u32,
    },
    Done(Finished),
    Failed {
        why: String,
    },
    Cancelled,
}

impl Stage {
    pub fn has_ended(&self) -> bool {
        matches!(self, Stage::Done(_) | Stage::Failed { .. } | Stage::Cancelled)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finished {
    pub frames: u32,
    pub chunks: Chunks,
    /// Something the person should know, such as why the draft voice spoke.
    pub notice: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Chunks {
    pub drawn: u32,
    pub reused: u32,
}
