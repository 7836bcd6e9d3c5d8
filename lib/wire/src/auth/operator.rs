//! What those who run the service do with other people's accounts, and with those who would like one.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{AccountRole, AuditEntry, KeptShow, ListedSession, RunningDaemon, ShowMember};
use crate::keys::Vendor;
use crate::quota::Quota;
use crate::show::Role;
use crate::{Email, Usd, UserId};

/// A stretch of a long list.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Window {
    pub skip: u32,
    pub take: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Listed<T> {
    pub rows: Vec<T>,
    /// In the whole list.
    pub total: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ListUsers {
    /// Part of an address or a name.
    pub search: String,
    pub status: Option<AccountStatus>,
    pub order: UserOrder,
    pub descending: bool,
    pub window: Window,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AccountStatus {
    Active,
    Disabled,
    Deleting,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UserOrder {
    Email,
    Role,
    Status,
    Created,
    SignedIn,
    Active,
    Shows,
    Storage,
    Sharing,
    Claude,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub id: UserId,
    pub email: Email,
    pub name: String,
    pub role: AccountRole,
    pub owner: bool,
    pub status: AccountStatus,
    /// On the free tier.
    pub free: bool,
    pub created_at: Timestamp,
    pub last_sign_in_at: Option<Timestamp>,
    pub last_active_at: Option<Timestamp>,
    pub shows: u32,
    pub bytes: u64,
    /// How many people their shows are shared with.
    pub guests: u32,
    /// How many shows are shared with them.
    pub guest_in: u32,
    pub claude_connected: bool,
    /// This month.
    pub claude_spent: Usd,
    pub claude_cap: Option<Usd>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Who {
    Id(UserId),
    Address(Email),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadUser(pub Who);

#[derive(Debug, Serialize, Deserialize)]
pub struct Dossier {
    pub account: Account,
    /// Since when each has been connected, and nothing else of it.
    pub keys: Vec<(Vendor, Timestamp)>,
    pub quotas: Vec<QuotaInForce>,
    pub shows: Vec<(KeptShow, Vec<ShowMember>)>,
    pub shared: Vec<(KeptShow, Role)>,
    pub daemons: Vec<RunningDaemon>,
    pub sessions: Vec<ListedSession>,
    pub activity: Vec<AuditEntry>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct QuotaInForce {
    pub id: Quota,
    pub label: String,
    /// The account's own, as [`UserChange::Quotas`] takes it.
    pub own: String,
    /// What holds without one.
    pub usual: Option<u32>,
    pub limit: Option<u32>,
    /// Unknown while the render queue is down.
    pub used: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ChangeUser(pub Who, pub UserChange);

#[derive(Debug, Serialize, Deserialize)]
pub enum UserChange {
    Rename(String),
    Role(AccountRole),
    /// Disabling signs them out and stops their shows.
    Enabled(bool),
    FreeTier(bool),
    /// Each is a number, `none` for no limit, or empty for the usual one.
    Quotas(Vec<(Quota, String)>),
    ClaudeCap(Option<Usd>),
    DisconnectKey(Vendor),
    EndSession(String),
    SignOutEverywhere,
    MailSignInLink,
    /// With their address, typed out.
    Delete(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AddUser {
    pub email: Email,
    pub role: AccountRole,
}

/// Deletes the account with its shows, or withdraws the address's invite.
#[derive(Debug, Serialize, Deserialize)]
pub struct RemoveUser(pub Email);

#[derive(Debug, Serialize, Deserialize)]
pub struct MintSession(pub Email);

#[derive(Debug, Serialize, Deserialize)]
pub struct InviteUser {
    pub email: Email,
    pub role: AccountRole,
}

/// The newest first.
#[derive(Debug, Serialize, Deserialize)]
pub struct ListInvites(pub Window);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PendingInvite {
    pub email: Email,
    pub role: AccountRole,
    pub expires_at: Timestamp,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ResendInvite(pub Email);

#[derive(Debug, Serialize, Deserialize)]
pub struct RevokeInvite(pub Email);

/// The longest waiting first.
#[derive(Debug, Serialize, Deserialize)]
pub struct ListWaiting(pub Window);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Waiting {
    pub position: u32,
    pub email: Email,
    pub joined_at: Timestamp,
}

/// Invites people off the waitlist, all of them or none, and says whom.
#[derive(Debug, Serialize, Deserialize)]
pub enum LetIn {
    These(Vec<Email>),
    First(u32),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TakeOffWaitlist(pub Email);
