//! Starts a program in a sandbox. All of Reelwright's `unsafe` is in this crate's `sys` module.
//!
//! [`spawn`] runs our own binary again as a single-threaded helper, whose `main` must call
//! [`run_helper`] first. The helper forks a sibling, which takes these steps and becomes the program:
//! a session of its own, a new root, limits, its user, no capabilities, Landlock, seccomp.

mod files;
mod helper;
mod level;
mod spawn;
#[allow(unsafe_code)]
mod sys;
mod syscalls;
mod usage;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use files::SYSTEM;
pub use helper::run_helper;
pub use level::Level;
pub use spawn::{Sandboxed, probe, spawn};
pub use usage::{Strain, Usage, judge, measure};

/// Everything a sandboxed program may see and use.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plan {
    pub level: Level,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// Its UID and GID, at the levels that have them.
    pub user: u32,
    /// The one folder it may write to, and where it starts.
    pub folder: Option<PathBuf>,
    /// What it may read besides [`SYSTEM`]. Paths that do not exist are left out.
    pub reads: Vec<PathBuf>,
    pub network: bool,
    pub limits: Limits,
    /// An existing folder that holds none of the above: the new root is assembled over it.
    pub workbench: PathBuf,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// Not an rlimit, since `RLIMIT_AS` breaks x264: whoever spawned the program watches this.
    pub memory_mb: u64,
    /// Processes and threads together.
    pub tasks: u64,
    pub open_files: u64,
    pub file_size_mb: u64,
    /// For a program that should mostly be waiting.
    pub busy: Option<Busy>,
}

/// The most [`Strain`] allowed: so many seconds of the processor, beyond a share of one core.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Busy {
    pub seconds: u64,
    pub beyond_percent: u32,
}
