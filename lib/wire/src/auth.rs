//! Requests to `rwd-auth`. The web front passes on a visitor's credential and never names a user.

use std::net::IpAddr;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::rpc::protocol;
use crate::show::Role;
use crate::{Email, Fd, Secret, ShowId, ShowKey, UserId};

protocol! {
    AuthRequest at Auth {
        RequestCode -> CodeMail, from Web;
        VerifyCode -> SignedIn, from Web;
        WhoIs -> User, from Web;
        Rename -> User, from Web;
        SignOut -> (), from Web;
        OpenSession -> Session, from Web;
        JoinShow -> Fd, from Web;
        FindFile -> FileAt, from Web;
        MayRender -> (), from Render;
        ListUsers -> Vec<Account>, from Operator;
        AddUser -> User, from Operator;
        InviteUser -> (), from Operator;
        RemoveUser -> (), from Operator;
        MintSession -> Secret, from Operator;
        ReadAudit -> Vec<AuditEntry>, from Operator;
    }
}

protocol! {
    /// What a show's daemon may ask, at a door that is that show's alone.
    DaemonRequest at Auth {
        ReachQueue -> Fd, from Show;
    }
}

pub const SESSION_COOKIE: &str = "rw_session";
pub const SESSION_SECONDS: i64 = 30 * 24 * 60 * 60;

/// What a visitor presents, and from where.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Credential {
    pub session: Secret,
    pub ip: IpAddr,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct User {
    pub id: UserId,
    pub email: Email,
    pub name: String,
    pub role: AccountRole,
    /// Listed in `ADMIN_EMAILS`.
    pub owner: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AccountRole {
    Member,
    Admin,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RequestCode {
    pub email: Email,
    pub ip: IpAddr,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum CodeMail {
    Sent,
    /// The first attempt failed and the outbox is still trying.
    Delayed,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct VerifyCode {
    pub email: Email,
    pub code: Secret,
    pub ip: IpAddr,
    pub browser: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SignedIn {
    pub user: User,
    pub session: Secret,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WhoIs(pub Credential);

#[derive(Debug, Serialize, Deserialize)]
pub struct Rename {
    pub credential: Credential,
    pub name: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SignOut(pub Credential);

/// Starts the daemon of the person's show, first making them a copy of the demo if they have none.
#[derive(Debug, Serialize, Deserialize)]
pub struct OpenSession(pub Credential);

#[derive(Debug, Serialize, Deserialize)]
pub struct Session {
    pub user: User,
    pub show: ShowSummary,
    /// The show was made just now.
    pub first: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ShowSummary {
    pub id: ShowId,
    pub title: String,
    pub role: Role,
    pub owner: ShowOwner,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ShowOwner {
    pub id: UserId,
    pub name: String,
}

/// Asks for a link to the running daemon of the person's show: see [`crate::show::Visit`].
#[derive(Debug, Serialize, Deserialize)]
pub struct JoinShow(pub Credential);

#[derive(Debug, Serialize, Deserialize)]
pub struct FindFile {
    pub credential: Credential,
    pub path: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FileAt {
    /// To the daemon of the show that the path lies in.
    pub link: Fd,
    pub within_show: PathBuf,
}

/// Refused unless the person is in the show, with a role that renders.
#[derive(Debug, Serialize, Deserialize)]
pub struct MayRender {
    pub person: UserId,
    pub show: ShowKey,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListUsers;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub id: UserId,
    pub email: Email,
    pub name: String,
    pub role: AccountRole,
    pub owner: bool,
    pub created_at: Timestamp,
    pub last_sign_in_at: Option<Timestamp>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AddUser {
    pub email: Email,
    pub role: AccountRole,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct InviteUser {
    pub email: Email,
    pub role: AccountRole,
}

/// Deletes the account with its shows, or withdraws the address's invite.
#[derive(Debug, Serialize, Deserialize)]
pub struct RemoveUser(pub Email);

#[derive(Debug, Serialize, Deserialize)]
pub struct MintSession(pub Email);

/// The newest entries first.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadAudit {
    pub count: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AuditEntry {
    pub time: Timestamp,
    pub actor: Option<UserId>,
    pub action: String,
    pub target: String,
    pub detail: String,
    pub ip: Option<String>,
}

/// Asks for a door to the render queue: see [`crate::render::QueueRequest`].
#[derive(Debug, Serialize, Deserialize)]
pub struct ReachQueue;
