//! Processes that run as a show: its daemon and its jobs.

use std::sync::Arc;

use anyhow::{Context, Result};
use rw_wire::supervisor::Started;
use rw_wire::unit::CONTROL_LIMIT;
use rw_wire::{Fd, Link, ShowKey};

use crate::Supervisor;
use crate::process::Instance;
use crate::units::Unit;

impl Supervisor {
    /// Starts the show's daemon or, given a task, a job.
    pub async fn start_for_show(self: &Arc<Self>, show: ShowKey, task: Option<&'static str>) -> Result<Started> {
        let name = match task {
            // Several people may be packing one show.
            Some("pack") => format!("job@{show}/pack-{}", rw_wire::random_hex::<4>()),
            Some(task) => format!("job@{show}/{task}"),
            None => format!("show@{show}"),
        };
        self.start_named(name, show, task).await
    }

    /// It takes the place of a process of that name that is still stopping.
    pub async fn start_named(
        self: &Arc<Self>,
        name: String,
        show: ShowKey,
        task: Option<&'static str>,
    ) -> Result<Started> {
        let unit = if task.is_some() { &self.units.job } else { &self.units.show };
        self.processes.stop_all(|process| process.name == name).await;

        let folder = show.folder(&self.data.root);
        let uid = self.data.show_uid(&folder)?;
        self.start_on_leash(unit, Instance { name, uid, folder: Some(folder), show: Some(show), task, socket: None })
    }

    /// Gives it a link to whoever asked, and stops it when they drop the leash.
    pub fn start_on_leash(self: &Arc<Self>, unit: &Unit, instance: Instance) -> Result<Started> {
        let ((link, socket), (leash, collar)) = (Fd::pair()?, Fd::pair()?);
        let mut collar = Link::<String, ()>::new(collar, CONTROL_LIMIT)?;
        let process = self.launch(unit, Instance { socket: Some(socket), ..instance })?;
        tokio::spawn(async move {
            tokio::select! {
                how = process.ended() => drop(collar.send(&how).await),
                _ = collar.receive() => process.stop().await,
            }
        });
        Ok(Started { link, leash })
    }

    /// Each discarded show is emptied by its own user, so root never walks what a show made.
    pub async fn empty_trash(self: &Arc<Self>) {
        for folder in self.data.trash() {
            let name = format!("job@{}/wipe", folder.file_name().unwrap_or_default().display());
            if !folder.exists() || !self.processes.matching(|process| process.name == name).is_empty() {
                continue;
            }
            let wipe = async {
                let uid = self.data.show_uid(&folder)?;
                let instance =
                    Instance { name, uid, folder: Some(folder.clone()), show: None, task: Some("wipe"), socket: None };
                let how = self.launch(&self.units.job, instance)?.ended().await;
                std::fs::remove_dir(&folder).with_context(|| format!("the job {how}"))
            };
            if let Err(error) = wipe.await {
                self.log.say(&format!("cannot wipe {}: {error:#}", folder.display()));
            }
        }
    }
}
