//! Estimates, and people's own computers.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::render::Quality;
use crate::{RunnerId, Secret, ShowName};

#[derive(Debug, Serialize, Deserialize)]
pub struct EstimateRender {
    pub show: ShowName,
    pub episode: String,
    pub quality: Quality,
    pub frames: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OneEstimate {
    pub estimate: Estimate,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Estimate {
    pub frames: u32,
    pub width: u16,
    pub height: u16,
    pub quality: Quality,
    pub here: OnService,
    /// The quickest of theirs that is online, or else the newest.
    pub runner: Option<OnRunner>,
    pub runners: RunnerStanding,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OnService {
    pub seconds: u32,
    pub wait_sec: u32,
    pub ahead: u32,
    pub text: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OnRunner {
    pub id: RunnerId,
    pub name: String,
    pub online: bool,
    pub seconds: Option<u32>,
    pub text: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunnerStanding {
    pub enabled: bool,
    pub paired: bool,
    /// Where they are listed and paired.
    pub route: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListRunners;

#[derive(Debug, Serialize, Deserialize)]
pub struct Runners {
    pub enabled: bool,
    pub runners: Vec<ListedRunner>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedRunner {
    pub id: RunnerId,
    pub name: String,
    pub paired_at: Timestamp,
    pub online: bool,
}

/// Makes a code that pairs one computer, in place of any earlier code.
#[derive(Debug, Serialize, Deserialize)]
pub struct BeginPairing;

#[derive(Debug, Serialize, Deserialize)]
pub struct PairingCode {
    pub code: String,
    pub minutes: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PairRunner {
    pub code: Secret,
    pub name: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Paired {
    /// It opens the runners' routes, and nothing else.
    pub token: Secret,
    /// Whose renders it will draw.
    pub email: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct UnpairRunner(pub RunnerId);

/// Given a runner's token, asks for a door to the queue: see [`crate::errand::RunnerRequest`].
#[derive(Debug, Serialize, Deserialize)]
pub struct ReachErrands(pub Secret);

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadWorkerSettings;

#[derive(Debug, Serialize, Deserialize)]
pub struct ListWorkers;
