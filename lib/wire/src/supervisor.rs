//! Requests to the supervisor. It runs as root, so they hold checked names and numbers, never users' content.

use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::keep::*;
use crate::protocol::protocol;
use crate::{Fd, Link, Peer, RenderId, ShowKey};

protocol! {
    SupervisorRequest at Supervisor {
        GetStatus -> Status, from Operator | Auth;
        Restart -> (), from Operator;
        ReadLog -> Vec<LogLine>, from Operator;
        CheckFolders -> Vec<String>, from Operator;
        StartDaemon -> Started, from Auth;
        StartJob -> Started, from Auth;
        StartRender -> Started, from Render;
        DiscardShow -> (), from Auth;
        MoveShow -> (), from Auth;
        MeasureShow -> Size, from Auth;
        StartVoicing -> Started, from Render;
        ReadMachine -> Machine, from Render;
        BeginBackup -> Hold, from Operator;
        StartSnapshot -> Started, from Operator;
        ListShowFolders -> Vec<ShowKey>, from Operator;
        StartArchive -> Started, from Operator;
    }
}

/// Gives `open` the path of the one socket that has a name. Whoever connects is sent [`OperatorDoors`].
pub fn operator_socket<T>(data: &Path, open: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    // A socket's path holds about 100 bytes, and the data folder's may be longer.
    let folder = std::fs::File::open(data.join("run"))?;
    open(format!("/proc/self/fd/{}/operator.sock", folder.as_raw_fd()).as_ref())
}

pub type OperatorDoors = std::collections::BTreeMap<Peer, Fd>;

#[derive(Debug, Serialize, Deserialize)]
pub struct GetStatus;

#[derive(Debug, Serialize, Deserialize)]
pub struct Status {
    pub isolation: String,
    /// What this machine cannot do at the next stronger level, if there is one.
    pub held_back_by: Option<String>,
    pub address: std::net::SocketAddr,
    pub metrics: Option<std::net::SocketAddr>,
    pub since: jiff::Timestamp,
    pub machine: Machine,
    pub units: Vec<UnitStatus>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadMachine;

#[derive(Debug, Serialize, Deserialize)]
pub struct Machine {
    pub since: jiff::Timestamp,
    pub cpus: usize,
    /// Over one, five and fifteen minutes.
    pub load: [f32; 3],
    /// In bytes.
    pub memory: u64,
    pub available: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct UnitStatus {
    pub name: String,
    pub pid: Option<i32>,
    pub uid: u32,
    pub state: UnitState,
    pub restarts: u32,
    /// In bytes, with the programs it started.
    pub memory: u64,
    /// Why it last stopped by itself.
    pub error: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnitState {
    Starting,
    Running,
    /// Until its next restart.
    Waiting,
    Stopped,
}

/// Answered once a service is ready again, or a show's daemon has stopped.
#[derive(Debug, Serialize, Deserialize)]
pub struct Restart {
    pub unit: String,
}

/// The last `count` lines that are numbered above `after`.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadLog {
    pub unit: Option<String>,
    pub after: u64,
    pub count: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LogLine {
    pub number: u64,
    pub time: jiff::Timestamp,
    pub unit: String,
    pub text: String,
}

impl std::fmt::Display for LogLine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.0} [{}] {}", self.time, self.unit, self.text)
    }
}

/// Asks where the folders' owners and modes differ from what the unit files say.
#[derive(Debug, Serialize, Deserialize)]
pub struct CheckFolders;

#[derive(Debug, Serialize, Deserialize)]
pub struct StartDaemon(pub ShowKey);

#[derive(Debug, Serialize, Deserialize)]
pub struct StartJob(pub ShowKey, pub Task);

/// The tasks that fill a show are given a new, empty folder.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Init,
    Unpack,
    Pack,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StartRender(pub ShowKey, pub RenderId);

#[derive(Debug, Serialize, Deserialize)]
pub struct StartVoicing(pub ShowKey);

/// Ends the show's processes and deletes its folder, if it has one.
#[derive(Debug, Serialize, Deserialize)]
pub struct DiscardShow(pub ShowKey);

/// Ends the show's processes and renames its folder, unless that has been done.
#[derive(Debug, Serialize, Deserialize)]
pub struct MoveShow {
    pub from: ShowKey,
    pub to: ShowKey,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct MeasureShow(pub ShowKey);

/// In bytes.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Size {
    pub all: u64,
    pub renders: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Started {
    /// To the new process.
    pub link: Fd,
    pub leash: Fd,
}

/// Held by whoever asked for a process, which is stopped when this is dropped.
pub struct Leash(Link<(), String>);

impl Leash {
    pub fn new(fd: Fd) -> io::Result<Leash> {
        Link::new(fd, crate::unit::CONTROL_LIMIT).map(Leash)
    }

    /// Waits for the process to end, and says how it did.
    pub async fn ended(&mut self) -> String {
        self.0.receive().await.unwrap_or_else(|_| "was stopped".into())
    }
}
