//! What there is to render with, and how long a render would take on it.

use serde::{Deserialize, Serialize};

use crate::render::Quality;
use crate::{RunnerId, ShowKey, UserId};

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadCapacity;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Capacity {
    /// Of this machine's: as many as its memory allows, and how many are at work.
    pub cores: u32,
    pub busy: u32,
    /// The render minutes that a minute of video takes to draw, as measured here.
    pub preview_minutes: f64,
    pub full_minutes: f64,
    pub edition: String,
    pub nats: Outside,
    pub workers: Vec<Worker>,
    pub fly: Outside,
    pub machines: Vec<FlyMachine>,
    pub runners_online: u32,
}

/// How it stands with a service that the appliance can do without.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outside {
    pub configured: bool,
    pub problem: Option<String>,
}

/// As it describes itself. Workers of every version must be able to say this much.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Worker {
    pub name: String,
    pub edition: String,
    /// None are left when it is leaving.
    pub slots: u32,
    /// Whether it has the natural voices, and so one more slot for them.
    pub natural: bool,
    pub busy: u32,
    pub made: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FlyMachine {
    pub id: String,
    /// Its worker's too.
    pub name: String,
    pub state: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Forecast {
    pub person: UserId,
    pub show: ShowKey,
    pub episode: String,
    pub quality: Quality,
    pub frames: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Forecasted {
    /// With the service to itself.
    pub seconds: u32,
    /// What the renders that are `ahead` add to that.
    pub wait_seconds: u32,
    pub ahead: u32,
    /// On each of the person's runners that is online.
    pub runners: Vec<(RunnerId, u32)>,
}

/// Those of a person's that are online.
#[derive(Debug, Serialize, Deserialize)]
pub struct FindRunners(pub UserId);

/// Makes a door for one request of a runner's: see [`crate::errand::RunnerRequest`].
#[derive(Debug, Serialize, Deserialize)]
pub struct OpenRunnerDoor {
    pub runner: RunnerId,
    pub person: UserId,
}

/// They have changed.
#[derive(Debug, Serialize, Deserialize)]
pub struct NoteSettings(pub crate::settings::Workers);
