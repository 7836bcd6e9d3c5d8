//! Talking to a show's daemon. Nothing it says is believed: it runs users' content.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::protocol::protocol;
use crate::{Email, Fd, Refusal, ShowId, UserId};

protocol! {
    ShowRequest at Show {
        Admit -> (), from Auth;
        Dismiss -> (), from Auth;
        Report -> Activity, from Auth;
        RunErrand -> ErrandDone, from Auth;
    }
}

/// The longest WebSocket message: room for the largest script, escaped or in base64.
pub const MESSAGE_LIMIT: usize = 8 * 1024 * 1024;
pub const VISIT_LIMIT: usize = MESSAGE_LIMIT + 1024;

/// The first and only frame from `rwd-auth` on a new daemon's link.
#[derive(Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub show: ShowId,
    /// Where the daemon answers [`ShowRequest`]. It closes if `rwd-auth` is lost.
    pub entrance: Fd,
    /// For [`crate::auth::DaemonRequest`].
    pub auth: Fd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Viewer,
    Reviewer,
    Editor,
    Owner,
}

pub const MAX_TITLE_CHARS: usize = 120;
pub const MAX_LOGLINE_CHARS: usize = 1000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    pub name: String,
    pub email: Email,
}

/// Stands for one sign-in, and cannot be used to sign in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SessionTag(pub i64);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Guest {
    pub person: Person,
    pub role: Role,
    pub session: SessionTag,
}

/// Says who is at the other end of `link`, on which the web front sends a [`Visit`].
#[derive(Debug, Serialize, Deserialize)]
pub struct Admit {
    pub guest: Guest,
    pub link: Fd,
    pub grant: Option<crate::keys::Grant>,
    /// A door for [`crate::bridge::PlanRequest`], if their chat runs on their own plan.
    pub plan: Option<Fd>,
}

/// Closes sockets. Once it is answered, nothing more is begun for them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dismiss(pub Whom, pub Goodbye);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Whom {
    Session(SessionTag),
    Person(UserId),
    Everyone,
}

impl Whom {
    pub fn includes(&self, guest: &Guest) -> bool {
        match self {
            Whom::Session(session) => *session == guest.session,
            Whom::Person(person) => *person == guest.person.id,
            Whom::Everyone => true,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Report;

#[derive(Debug, Serialize, Deserialize)]
pub struct Activity {
    /// Since the last message in either direction, or request for a file.
    pub idle: Duration,
    /// Who has a socket open, and how many.
    pub guests: Vec<(UserId, u32)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Visit {
    /// A WebSocket message.
    Text(String),
    /// Asks for a file, by its path within the show.
    Open(PathBuf),
    /// A call from an MCP client.
    Use(ToolCall),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ToolCall {
    pub tool: String,
    /// A JSON object.
    pub input: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Used {
    pub text: String,
    /// In base64.
    pub png: Option<String>,
}

impl Used {
    pub fn text(text: impl Into<String>) -> Used {
        Used { text: text.into(), png: None }
    }
}

/// How a [`Visit::Use`] goes. Any but the first is the last.
#[derive(Debug, Serialize, Deserialize)]
pub enum ToolNews {
    Progress {
        percent: f64,
        words: String,
    },
    Used(Used),
    /// The video's path within the show.
    Rendered {
        text: String,
        video: PathBuf,
    },
    Refused(Refusal),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToVisitor {
    Text(String),
    Opened(Result<Fd, Refusal>),
    Close(Goodbye),
    Tool(ToolNews),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Goodbye {
    /// Ask for the session again, and reconnect.
    Restarting,
    SignedOut,
    /// They are in the show no longer, and this is why.
    Removed(String),
}

/// The characters of one episode that a studio is booked for.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Parts {
    pub episode: String,
    pub characters: Vec<String>,
}

/// Something that the booking desk wants of the show, in the name of the editor who booked.
#[derive(Debug, Serialize, Deserialize)]
pub struct RunErrand {
    pub guest: Guest,
    pub parts: Parts,
    pub errand: Errand,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Errand {
    Describe,
    /// Of these characters, so far as they are among the parts.
    PrintLines(Vec<String>),
    /// Says what a booking now is. With no session, it is off.
    Announce {
        booking: String,
        session: Option<BookedSession>,
    },
    ReadCredits {
        booking: String,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BookedSession {
    pub studio: String,
    /// In RFC 3339, with the studio's offset.
    pub start: String,
    pub end: String,
    pub cast: Vec<Casting>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Casting {
    pub character: String,
    pub participant: String,
    pub name: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ErrandDone {
    Described { title: String, characters: Vec<String> },
    Printed(Vec<u8>),
    Announced,
    Credits(Vec<Voicing>),
}

/// What one performer recorded for one character.
#[derive(Debug, Serialize, Deserialize)]
pub struct Voicing {
    pub character: String,
    pub participant: String,
    pub takes: u32,
    /// Those that are in the episode.
    pub heard: u32,
}
