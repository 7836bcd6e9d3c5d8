//! Notifications, and which of them are also mailed.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Named;
use crate::show::Role;
use crate::{Email, Language, ShowName};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Invitation,
    InvitationAccepted,
    AccessRequest,
    AccessGranted,
    RoleChanged,
    Removed,
    ShowDeleted,
    OwnershipOffer,
    OwnershipAccepted,
    Comment,
    Mention,
    RenderFinished,
}

impl Kind {
    pub const ALL: [Kind; 12] = [
        Kind::Invitation,
        Kind::InvitationAccepted,
        Kind::AccessRequest,
        Kind::AccessGranted,
        Kind::RoleChanged,
        Kind::Removed,
        Kind::ShowDeleted,
        Kind::OwnershipOffer,
        Kind::OwnershipAccepted,
        Kind::Comment,
        Kind::Mention,
        Kind::RenderFinished,
    ];
}

/// When a kind of notification is mailed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Immediate,
    Daily,
    Off,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListNotifications {
    pub only_unread: bool,
    pub limit: Option<u32>,
    /// A notification's id.
    pub before: Option<i64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Notifications {
    pub notifications: Vec<Notification>,
    pub unread: u32,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Notification {
    pub id: i64,
    pub kind: Kind,
    pub created_at: Timestamp,
    pub read: bool,
    pub show: NotifiedShow,
    pub by: Option<Named>,
    pub role: Option<Role>,
    pub previous: Option<Role>,
    pub note: Option<String>,
    pub text: Option<String>,
    pub episode: Option<String>,
    /// The id of the invitation, request, comment or render that it is about.
    pub subject: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct NotifiedShow {
    pub key: ShowName,
    pub title: String,
}

/// `None` for all.
#[derive(Debug, Serialize, Deserialize)]
pub struct MarkRead(pub Option<Vec<i64>>);

#[derive(Debug, Serialize, Deserialize)]
pub struct Unread {
    pub unread: u32,
}

/// With no change, it only reads them.
#[derive(Debug, Serialize, Deserialize)]
pub struct ChangePrefs(pub BTreeMap<Kind, Mode>);

#[derive(Debug, Serialize, Deserialize)]
pub struct Prefs {
    pub prefs: BTreeMap<Kind, Mode>,
}

/// By the token at the foot of a mail.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadStopLink(pub String);

#[derive(Debug, Serialize, Deserialize)]
pub struct StopMails {
    pub token: String,
    pub ip: std::net::IpAddr,
}

/// What a link at the foot of a mail stops.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stop {
    pub email: Email,
    /// `None` for the daily digest.
    pub kind: Option<Kind>,
    /// That of the address's account, if it has one and has chosen.
    pub language: Option<Language>,
}
