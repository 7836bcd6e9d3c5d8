//! `voices prepare`.

use std::os::unix::fs::{MetadataExt, lchown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rw_models::{Addresses, Source};
use rw_wire::fetch::{CheckVoices, PrepareVoices, Voices};

use crate::appliance::Appliance;
use crate::table::print;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fetch the natural voices now and wait for them; the appliance need not be running
    Prepare {
        /// Copy them from a folder that has them
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
}

pub async fn run(data: &Path, Command::Prepare { from }: Command) -> Result<()> {
    let bar =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("Voices {bar:36} {bytes}/{total_bytes}")?);
    let appliance = Appliance::reach(data).await.ok();
    if from.is_some() || appliance.is_none() {
        let (folder, bar) = (rw_wire::unit::models_folder(data), bar.clone());
        let source = from.map_or_else(|| Source::Internet(Addresses::from_env()), Source::Folder);
        tokio::task::spawn_blocking(move || put_there(&folder, &source, &bar)).await??;
    }
    if let Some(appliance) = appliance {
        follow_fetch(&appliance, &bar).await?;
    }
    bar.finish_and_clear();
    print("The natural voices are ready.")
}

fn show(bar: &ProgressBar, done: u64, total: u64) {
    bar.set_length(total);
    bar.set_position(done);
}

/// What we write is left to the folder's owner, who must be able to mend it. Only its direct entries are: any deeper,
/// and the owner could swap a folder for a link while root walks it.
fn put_there(folder: &Path, source: &Source, bar: &ProgressBar) -> Result<()> {
    let prepared = rw_models::prepare(folder, source, |progress| show(bar, progress.done, progress.total));
    if let Ok(owner) = folder.metadata() {
        for entry in walkdir::WalkDir::new(folder).max_depth(1) {
            lchown(entry?.path(), Some(owner.uid()), Some(owner.gid()))?;
        }
    }
    Ok(prepared.map(drop)?)
}

async fn follow_fetch(appliance: &Appliance, bar: &ProgressBar) -> Result<()> {
    appliance.call(PrepareVoices).await?;
    loop {
        match appliance.call(CheckVoices).await? {
            Voices::Fetching { done, total } => show(bar, done, total),
            Voices::Ready => return Ok(()),
            Voices::Failed(why) => bail!("{why}"),
            Voices::NotWanted => {
                bail!("this appliance keeps to the draft voices: start it without REELWRIGHT_VOICES=draft")
            }
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}
