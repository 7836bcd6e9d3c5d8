//! What those who run the service do with other people's accounts.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::AccountRole;
use crate::{Email, UserId};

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
