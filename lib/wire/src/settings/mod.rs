//! What the owners may change while the service runs. The defaults are how it behaves until they do.

mod fields;
mod sections;

use serde::{Deserialize, Serialize};

pub use self::fields::{Field, Section, Slot};
pub use self::sections::SECTIONS;
use crate::quota::Quotas;
use crate::{Prices, Usd};

const PRICES: &str = "claude-fable-5-2 8 40, claude-opus-5-6 4 20, claude-sonnet-5-6 2 10, claude-haiku-5-5 0.1 0.5 x5";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub access: Access,
    pub maintenance: Maintenance,
    pub announcement: Announcement,
    pub sharing: Sharing,
    pub accounts: Accounts,
    pub quotas: Quotas,
    /// Over `quotas`, for accounts made by signing up.
    pub free_tier: Quotas,
    pub workers: Workers,
    pub daemons: Daemons,
    pub sign_in: SignIn,
    pub claude: Claude,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            access: Access { signups: Signups::Invite, min_free_gb: Some(4) },
            maintenance: Maintenance { on: false, message: String::new() },
            announcement: Announcement { on: false, level: Level::Info, text: String::new() },
            sharing: Sharing { on: true, new_people: true, requests: true, people_per_show: None },
            accounts: Accounts { demo: true },
            quotas: Quotas::default(),
            free_tier: Quotas {
                storage_mb: Some(1024),
                renders_per_day: Some(5),
                render_minutes_per_month: Some(60),
                ..Quotas::default()
            },
            workers: Workers { max: 0, size: Size::Performance8x, idle_minutes: 5, cores: None, runners: true },
            daemons: Daemons { max_warm: 4, per_user: 2, idle_minutes: 30 },
            sign_in: SignIn { per_address: 5, address_minutes: 15, per_ip: 30, ip_minutes: 60 },
            claude: Claude {
                on: true,
                new_account_cap: None,
                free_tier_cap: Some(Usd::dollars(5)),
                ceiling: None,
                model: "claude-sonnet-5-6".into(),
                quick_model: "claude-haiku-5-5".into(),
                prices: PRICES.to_owned().try_into().expect("the built-in prices are well written"),
                voice_model: "eleven_multilingual_v2".into(),
            },
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Access {
    pub signups: Signups,
    pub min_free_gb: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Signups {
    Invite,
    Waitlist,
    Open,
    Closed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Maintenance {
    pub on: bool,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Announcement {
    pub on: bool,
    pub level: Level,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Info,
    Warning,
    Critical,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sharing {
    pub on: bool,
    pub new_people: bool,
    pub requests: bool,
    pub people_per_show: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Accounts {
    pub demo: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Workers {
    /// Fly Machines.
    pub max: u32,
    pub size: Size,
    pub idle_minutes: u32,
    /// How many of this machine's may voice and draw.
    pub cores: Option<u32>,
    pub runners: bool,
}

/// Of a Fly Machine.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Size {
    #[serde(rename = "performance-2x")]
    Performance2x,
    #[serde(rename = "performance-4x")]
    Performance4x,
    #[serde(rename = "performance-8x")]
    Performance8x,
    #[serde(rename = "performance-16x")]
    Performance16x,
}

impl Size {
    pub fn cpus(self) -> u32 {
        match self {
            Size::Performance2x => 2,
            Size::Performance4x => 4,
            Size::Performance8x => 8,
            Size::Performance16x => 16,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Daemons {
    pub max_warm: u32,
    pub per_user: u32,
    pub idle_minutes: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SignIn {
    pub per_address: u32,
    pub address_minutes: u32,
    pub per_ip: u32,
    pub ip_minutes: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Claude {
    pub on: bool,
    pub new_account_cap: Option<Usd>,
    pub free_tier_cap: Option<Usd>,
    pub ceiling: Option<Usd>,
    pub model: String,
    pub quick_model: String,
    pub prices: Prices,
    pub voice_model: String,
}

impl Settings {
    /// What to tell people, while the service is down for maintenance.
    pub fn maintenance_message(&self) -> Option<&str> {
        let Maintenance { on, message } = &self.maintenance;
        on.then_some(if message.is_empty() {
            "Reelwright is down for maintenance. Please come back soon."
        } else {
            message
        })
    }

    /// Whether an invitation to a show may make an account.
    pub fn invitations_bring_new_people(&self) -> bool {
        self.sharing.on && self.sharing.new_people && self.access.signups != Signups::Closed
    }
}
