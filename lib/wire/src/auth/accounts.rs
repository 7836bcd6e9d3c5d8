//! Signing in, and one's own account.

use std::net::IpAddr;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Credential;
use crate::settings::{Level, Signups};
use crate::{Email, Language, Secret, ShowName, UserId};

pub const SESSION_COOKIE: &str = "rw_session";
pub const SESSION_SECONDS: i64 = 30 * 24 * 60 * 60;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct User {
    pub id: UserId,
    pub email: Email,
    pub name: String,
    pub role: AccountRole,
    /// Listed in `ADMIN_EMAILS`.
    pub owner: bool,
    /// Their own choice, if they have made one.
    pub language: Option<Language>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AccountRole {
    Member,
    /// An owner, or a helper: someone who may manage the people of the shows they are in.
    Admin,
}

/// Someone at the sign-in page.
#[derive(Debug, Serialize, Deserialize)]
pub struct Applicant {
    pub email: Email,
    pub ip: IpAddr,
    pub language: Option<Language>,
    /// The token of an invitation to a show.
    pub invitation: Option<Secret>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RequestCode(pub Applicant);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum CodeMail {
    Sent,
    /// The first attempt failed and the outbox is still trying.
    Delayed,
    /// No code: sign-ups are held for want of room, and the address has joined the waitlist.
    Held(Place),
}

/// Asks what the sign-in page should say.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadNotices;

#[derive(Debug, Serialize, Deserialize)]
pub struct Notices {
    pub signups: Signups,
    /// Open sign-ups go to the waitlist for now.
    pub held: bool,
    pub maintenance: Option<String>,
    pub announcement: Option<Banner>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Banner {
    /// Changes with the level and the text.
    pub id: String,
    pub level: Level,
    pub text: String,
}

/// Adds an address that is new, and says where it stands.
#[derive(Debug, Serialize, Deserialize)]
pub struct JoinWaitlist {
    pub email: Email,
    pub ip: IpAddr,
    pub language: Option<Language>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    Waiting(Place),
    Invited,
    Account,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub position: u32,
    pub waiting: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct VerifyCode {
    pub applicant: Applicant,
    pub code: Secret,
    pub kind: SessionKind,
    /// A browser's `User-Agent`, or a device's name.
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SessionKind {
    Browser,
    /// An installed program, which holds a device token.
    Studio,
    /// A personal token, which opens the MCP endpoint and the bridge and nothing else.
    Token,
    /// An MCP client that was let in on the consent page.
    Oauth,
}

impl SessionKind {
    pub fn is_connection(self) -> bool {
        matches!(self, SessionKind::Token | SessionKind::Oauth)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SignedIn {
    pub user: User,
    /// The cookie's value, or the device token.
    pub secret: Secret,
    pub session: NamedSession,
    /// The show whose invitation they accepted by signing in.
    pub joined: Option<ShowName>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct NamedSession {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WhoAmI;

#[derive(Debug, Serialize, Deserialize)]
pub struct Me {
    pub user: User,
    pub session_ends: Timestamp,
    pub announcement: Option<Banner>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Rename {
    pub name: String,
}

/// `None` follows the browser.
#[derive(Debug, Serialize, Deserialize)]
pub struct ChooseLanguage(pub Option<Language>);

#[derive(Debug, Serialize, Deserialize)]
pub struct SignOut(pub Credential);

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadUsage;

#[derive(Debug, Serialize, Deserialize)]
pub struct ListSessions;

#[derive(Debug, Serialize, Deserialize)]
pub struct Sessions {
    pub sessions: Vec<ListedSession>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedSession {
    pub id: String,
    pub kind: SessionKind,
    pub name: String,
    pub ip: Option<String>,
    pub created_at: Timestamp,
    pub last_used_at: Option<Timestamp>,
    pub expires_at: Option<Timestamp>,
    pub current: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct EndSession(pub String);
