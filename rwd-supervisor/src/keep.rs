//! Our part in backups and restores: starting the jobs, so that no database and no show is read as root.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rw_wire::keep::*;
use rw_wire::supervisor::Started;
use rw_wire::unit::CONTROL_LIMIT;
use rw_wire::{Fd, Handle, Link, Outcome, Refusal, ShowKey};
use tokio::sync::OwnedMutexGuard;
use tokio::time::timeout;

use crate::Supervisor;
use crate::process::Instance;

/// Less than a caller's patience.
const WAIT_FOR_BACKUP: Duration = Duration::from_secs(20);

/// Reads the folder's marks, and changes nothing.
pub fn ensure_usable(data: &Path) -> Result<()> {
    let folder = data.display();
    ensure!(
        !data.join(RESTORING).exists(),
        "a restore into {folder} did not finish: empty the folder, and restore again"
    );
    match fs::read_to_string(data.join(VERSION_FILE)) {
        Ok(last) if !can_read(&last) => {
            bail!(
                "Reelwright {:.40} last ran on {folder}, and this is {VERSION}: run that version or a later one",
                last.trim()
            )
        }
        _ => Ok(()),
    }
}

impl Supervisor {
    /// Held by a backup, and by whatever moves a show's folder.
    pub async fn hold_folders(&self) -> Outcome<OwnedMutexGuard<()>> {
        let busy = |_| Refusal::unavailable("A backup is being made. This can be done once it has ended.");
        timeout(WAIT_FOR_BACKUP, self.folders_in_place.clone().lock_owned()).await.map_err(busy)
    }

    /// Gives each restored show a folder and a UID. An archive goes only when it is unpacked, so a crash costs nothing.
    pub async fn unpack_arrivals(self: &Arc<Self>) -> Result<()> {
        let arrivals = self.data.root.join(ARRIVALS);
        let archives = match arrivals.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            archives => archives?,
        };
        self.log.say("unpacking the restored shows");
        for archive in archives {
            let archive = archive?.path();
            let unpack = async {
                let name = archive.file_name().unwrap_or_default().to_string_lossy();
                let show = show_of_archive(&name).context("it is named after no show")?;
                self.data.make_show(&show)?;
                let (name, folder) = (format!("job@{show}/restore"), show.folder(&self.data.root));
                let (uid, socket) = (self.data.show_uid(&folder)?, Some(Fd(File::open(&archive)?.into())));
                let instance =
                    Instance { name, uid, folder: Some(folder), show: Some(show), task: Some("restore"), socket };
                let how = self.launch(&self.units.job, instance)?.ended().await;
                ensure!(how == "stopped", "its job {how}");
                Ok(fs::remove_file(&archive)?)
            };
            let advice = || format!("cannot unpack {} (move it away to start without that show)", archive.display());
            unpack.await.with_context(advice)?;
        }
        Ok(fs::remove_dir(arrivals)?)
    }
}

impl Handle<BeginBackup> for Supervisor {
    async fn handle(self: Arc<Self>, _: BeginBackup) -> Outcome<Hold> {
        if self.data.root.join(ARRIVALS).exists() {
            return Err(Refusal::unavailable("The restored shows are still being unpacked."));
        }
        let (hold, (leash, collar)) = (self.hold_folders().await?, Fd::pair()?);
        let mut collar = Link::<(), ()>::new(collar, CONTROL_LIMIT)?;
        tokio::spawn(async move { drop((collar.receive().await, hold)) });
        let private = self.units.services.iter().filter(|unit| !unit.file.shared);
        let services = private.filter_map(|unit| Some((unit.name, unit.file.folder.as_ref()?.display().to_string())));
        Ok(Hold { leash, services: services.collect() })
    }
}

impl Handle<StartSnapshot> for Supervisor {
    async fn handle(self: Arc<Self>, StartSnapshot(service): StartSnapshot) -> Outcome<Started> {
        let folder = self.units.service(service).and_then(|unit| unit.file.folder.as_ref());
        let folder =
            self.data.root.join(folder.ok_or_else(|| Refusal::not_found(format!("{service} has no folder.")))?);
        let (name, uid) = (format!("job@{service}/snapshot"), self.uid_of(service));
        let instance = Instance { name, uid, folder: Some(folder), show: None, task: Some("snapshot"), socket: None };
        Ok(self.start_on_leash(&self.units.job, instance)?)
    }
}

impl Handle<ListShowFolders> for Supervisor {
    async fn handle(self: Arc<Self>, _: ListShowFolders) -> Outcome<Vec<ShowKey>> {
        let key = |folder: &Path| {
            let name = |up| folder.ancestors().nth(up)?.file_name()?.to_str();
            Some(ShowKey { owner: name(2)?.parse().ok()?, show: name(0)?.parse().ok()? })
        };
        Ok(self.data.show_folders().filter_map(|folder| key(&folder)).collect())
    }
}

impl Handle<StartArchive> for Supervisor {
    async fn handle(self: Arc<Self>, StartArchive(show): StartArchive) -> Outcome<Started> {
        Ok(self.start_for_show(show, Some("archive")).await?)
    }
}
