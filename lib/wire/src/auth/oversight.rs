//! The service as those who run it see it: what shows take and who is in them, never what is in them.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{AuditEntry, Banner, Named, User, Window};
use crate::keys::Ledger;
use crate::mail::{MailHealth, StuckMail};
use crate::render::Render;
use crate::settings::{Daemons, Settings, Signups};
use crate::show::Role;
use crate::supervisor::Status;
use crate::{Email, RenderId, ShowKey, Usd, UserId};

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadAlerts;

/// What is switched off, or about to bite.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Alerts {
    pub you: Option<User>,
    pub maintenance: bool,
    pub signups: Signups,
    pub held: bool,
    pub kept_free_gb: Option<u32>,
    pub volume: Volume,
    pub sharing: bool,
    pub announcement: Option<Banner>,
    pub claude_is_on: bool,
    pub ceiling: Option<Usd>,
    pub ceiling_reached: bool,
    /// `None` while `rwd-keys` does not answer.
    pub ledger: Option<Ledger>,
}

/// The data folder's, in bytes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Volume {
    pub free: u64,
    pub used: u64,
    pub size: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadOverview;

#[derive(Debug, Serialize, Deserialize)]
pub struct Overview {
    pub census: Census,
    /// The last 30, ending with today.
    pub days: Vec<DayInFigures>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Census {
    pub active: u32,
    pub disabled: u32,
    pub invited: u32,
    pub waiting: u32,
    pub seen_in_a_day: u32,
    pub shows: u32,
    pub bytes: u64,
    pub open_daemons: u32,
    pub warm_daemons: u32,
    pub renders_running: u32,
    pub renders_queued: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct DayInFigures {
    pub start: Timestamp,
    pub signups: u32,
    pub renders: u32,
    pub bytes: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ListAllShows {
    /// Part of a title, an id, or the owner's name or address.
    pub search: String,
    pub order: ShowOrder,
    pub descending: bool,
    pub window: Window,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ShowOrder {
    Title,
    Owner,
    Size,
    Changed,
    People,
    Daemon,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptShow {
    pub key: ShowKey,
    pub title: String,
    pub owner_email: Email,
    pub bytes: u64,
    pub render_bytes: u64,
    pub created_at: Timestamp,
    pub changed_at: Timestamp,
    /// Besides its owner.
    pub people: u32,
    pub daemon: DaemonState,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DaemonState {
    Open,
    /// Running, but nobody's open show.
    Warm,
    Stopped,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct InspectShow(pub ShowKey);

#[derive(Debug, Serialize, Deserialize)]
pub struct InspectedShow {
    pub show: KeptShow,
    pub folder: std::path::PathBuf,
    pub people: Vec<ShowMember>,
    pub daemon: Option<RunningDaemon>,
    pub renders: Vec<RenderUnderWay>,
    pub activity: Vec<AuditEntry>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShowMember {
    pub id: UserId,
    pub name: String,
    pub email: Email,
    pub role: Role,
    pub added_at: Timestamp,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListDaemons;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunningDaemon {
    pub show: KeptShow,
    pub pid: Option<i32>,
    pub uid: Option<u32>,
    /// In bytes, with the programs it started.
    pub memory: u64,
    pub since: Timestamp,
    /// Unknown if it did not answer.
    pub last_traffic: Option<Timestamp>,
    pub idle_minutes: u64,
    pub connected: Vec<Connected>,
    pub open_for: Vec<Named>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Connected {
    pub person: Named,
    pub tabs: u32,
}

/// Everyone in it is disconnected, and it starts again when someone opens the show.
#[derive(Debug, Serialize, Deserialize)]
pub struct StopDaemon(pub ShowKey);

#[derive(Debug, Serialize, Deserialize)]
pub struct ListRendersUnderWay;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RenderUnderWay {
    pub render: Render,
    /// How far it has got, in words.
    pub progress: String,
    pub show: ShowKey,
    pub title: String,
    pub by: Named,
    pub started_at: Option<Timestamp>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StopRender(pub RenderId);

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadOperations;

#[derive(Debug, Serialize, Deserialize)]
pub struct Operations {
    pub status: Status,
    pub limits: Daemons,
    /// `None` while the mail service does not answer.
    pub mail: Option<MailHealth>,
    pub stuck: Vec<StuckMail>,
}

/// Says where it went. From the console that is always the owner's own address.
#[derive(Debug, Serialize, Deserialize)]
pub struct TestMail(pub Option<Email>);

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadSettings;

#[derive(Debug, Serialize, Deserialize)]
pub struct SettingsInForce {
    pub settings: Settings,
    /// The latest of each section that has been changed.
    pub changes: Vec<SectionChange>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SectionChange {
    pub section: String,
    pub at: Timestamp,
    pub by: String,
}

/// Changes all these fields or none. Says what changed, as the audit log has it.
#[derive(Debug, Serialize, Deserialize)]
pub struct ChangeSettings {
    pub section: String,
    pub values: Vec<(String, String)>,
}

/// Answered in Prometheus's text format. It holds totals, and names nobody.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadMetrics;
