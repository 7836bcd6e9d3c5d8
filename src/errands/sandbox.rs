//! The sandboxes that parcels are opened in. A parcel comes from someone's show, so it gets no network, no credential and
//! none of this machine's files.

use std::fs::{self, File, Permissions};
use std::io::Seek;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustix::process::{Signal, WaitOptions};
use rw_sandbox::{Level, Limits, Plan, Sandboxed};
use rw_wire::errand::MAX_BYTES;
use rw_wire::job::JOB_LIMIT;
use rw_wire::unit::PATH;
use rw_wire::{Fd, Link, RenderId};
use tempfile::TempDir;

use super::easel::{Order, Verdict};

const LIMITS: Limits =
    Limits { memory_mb: 1536, tasks: 256, open_files: 256, file_size_mb: MAX_BYTES >> 20, busy: None };
const WATCH_EVERY: Duration = Duration::from_secs(1);
/// Started by root, each slot is a user of its own. These are above an appliance's, and differ from process to process.
const FIRST_UID: u32 = 2_000_000_000;
const UIDS_A_PROCESS: u32 = 100;

pub struct Sandboxes {
    pub level: Level,
    pub model: Option<PathBuf>,
    first_uid: u32,
    folder: TempDir,
}

impl Sandboxes {
    /// With the strongest isolation that this machine can build, unless one is asked for.
    pub fn prepare(asked: Option<Level>, model: Option<PathBuf>) -> Result<Sandboxes> {
        for program in ["ffmpeg", "espeak-ng"] {
            let is_there = std::env::split_paths(PATH).any(|folder| folder.join(program).exists());
            ensure!(
                is_there,
                "{program} is not in {PATH}; install it (on Debian and Ubuntu: apt-get install {program})"
            );
        }
        let folder =
            tempfile::Builder::new().prefix("reelwright-").permissions(Permissions::from_mode(0o711)).tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        fs::create_dir(folder.path().join("root"))?;
        let first_uid = FIRST_UID + std::process::id() % 1_000_000 * UIDS_A_PROCESS;
        let mut failures = Vec::new();
        for level in
            Level::STRONGEST_FIRST.into_iter().filter(|level| asked.map_or(*level != Level::None, |it| it == *level))
        {
            match rw_sandbox::probe(level, first_uid, &folder.path().join("root")) {
                Ok(()) => return Ok(Sandboxes { level, model, first_uid, folder }),
                Err(error) => failures.push(format!("{level}: {error:#}")),
            }
        }
        bail!("this machine can build no sandbox ({}). To draw without one, pass --isolation none", failures.join("; "))
    }

    /// It has no name.
    pub fn file(&self) -> Result<File> {
        Ok(tempfile::tempfile_in(&self.folder)?)
    }

    pub fn start(&self, slot: u32, render: RenderId) -> Result<Sandbox> {
        let (folder, user) = (tempfile::tempdir_in(&self.folder)?, self.first_uid + slot);
        fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        if self.level.has_uids() {
            std::os::unix::fs::chown(&folder, Some(user), Some(user))?;
        }
        let plan = Plan {
            level: self.level,
            program: std::env::current_exe()?,
            arguments: ["easel".into()]
                .into_iter()
                .chain(self.model.iter().map(|it| it.display().to_string()))
                .collect(),
            user,
            folder: Some(folder.path().into()),
            reads: self.model.iter().cloned().collect(),
            network: false,
            limits: LIMITS,
            workbench: self.folder.path().join("root"),
        };
        let environment = [("PATH", PATH.as_ref()), ("HOME", folder.path()), ("TMPDIR", folder.path())];
        let environment = environment.map(|(name, value)| (name.to_owned(), value.into()));
        let ((ours, theirs), nowhere) = (Fd::pair()?, File::options().write(true).open("/dev/null")?);
        let running = rw_sandbox::spawn(&plan, &environment, theirs.0, nowhere.into())?;
        Ok(Sandbox { render, link: Link::new(ours, JOB_LIMIT)?, running, _folder: folder })
    }
}

/// Dropping it ends all that runs in it.
pub struct Sandbox {
    pub render: RenderId,
    link: Link<Order, Verdict>,
    running: Sandboxed,
    _folder: TempDir,
}

impl Sandbox {
    /// Returns `result`, filled and ready to read.
    pub async fn make(&mut self, mut parcel: File, mut result: File) -> Result<File> {
        parcel.rewind()?;
        self.link.send(&Order { parcel: Fd(parcel.into()), result: Fd(result.try_clone()?.into()) }).await?;
        let group = self.running.pid.as_raw_pid();
        loop {
            if let Ok(verdict) = tokio::time::timeout(WATCH_EVERY, self.link.receive()).await {
                verdict.ok().context("the engine crashed")?.map_err(|why| anyhow!(why))?;
                result.rewind()?;
                return Ok(result);
            }
            let usage = rw_sandbox::measure(|other| other == group).remove(&group).unwrap_or_default();
            if let Some(verdict) = rw_sandbox::judge(usage, LIMITS) {
                bail!("the engine {verdict}");
            }
        }
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = rustix::process::kill_process_group(self.running.pid, Signal::KILL);
        // Its folder is removed only once nothing can write to it.
        let _ = rustix::process::waitpid(Some(self.running.pid), WaitOptions::empty());
    }
}
