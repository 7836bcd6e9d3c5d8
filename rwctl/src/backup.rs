//! `backup`. The jobs' files go into it unread.
//!
//! A backup is a gzipped tar: `VERSION`, then `<service>/<name>.db`, `arrivals/<owner>~<show>.tar` and `releases/`.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use rw_wire::figures::bytes;
use rw_wire::job::JOB_LIMIT;
use rw_wire::keep::*;
use rw_wire::supervisor::{Leash, Started};
use rw_wire::{Fd, Link, Outcome, Peer};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tar::{Builder, Header};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::appliance::Appliance;
use crate::table::print;

pub const VERSION_ENTRY: &str = "VERSION";
pub const RELEASES: &str = "releases";
const TIME_FOR_A_JOB: Duration = Duration::from_secs(30 * 60);

type Tar = Builder<GzEncoder<NamedTempFile>>;

pub fn is_database(name: &str) -> bool {
    let is_plain =
        |stem: &str| !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    name.strip_suffix(".db").is_some_and(is_plain)
}

pub async fn run(appliance: &Appliance, data: &Path, path: &Path) -> Result<()> {
    let path = std::path::absolute(path)?;
    ensure!(!path.exists() || path.is_file(), "{} is not a file: name the file to write", path.display());
    let beside = path.parent().unwrap_or(&path);
    // Only its owner can read it, and it has its name only when it is whole.
    let draft = tempfile::Builder::new().prefix(".backup-").tempfile_in(beside);
    let draft = draft.with_context(|| format!("cannot write in {}", beside.display()))?;
    let mut tar = Builder::new(GzEncoder::new(draft, Compression::fast()));
    append(&mut tar, VERSION_ENTRY, VERSION.len() as u64, VERSION.as_bytes())?;

    let Hold { leash, mut services } = appliance.call(BeginBackup).await?;
    // The accounts go last and the shows are listed at once, so that the two agree.
    services.sort_by_key(|(service, _)| *service == Peer::Auth);
    let mut databases = Vec::new();
    for (service, folder) in services {
        let snapshots: Result<Vec<Snapshot>> = attend(appliance.call(StartSnapshot(service)).await?, ()).await;
        for Snapshot { name, file } in snapshots.with_context(|| format!("cannot copy the databases of {service}"))? {
            ensure!(is_database(&name), "{service} has a database with the odd name {name:?}");
            databases.push((format!("{folder}/{name}"), File::from(file.0)));
        }
    }
    let (shows, mut missing) = (appliance.call(ListShowFolders).await?, Vec::new());
    let databases =
        databases.into_iter().map(|(name, file)| append_file(&mut tar, name, file)).collect::<Result<Vec<()>>>()?;

    for show in &shows {
        let file = tempfile::tempfile_in(beside)?;
        let archive =
            async { attend(appliance.call(StartArchive(show.clone())).await?, Fd(file.try_clone()?.into())).await };
        // One broken show must not cost everyone their backup.
        match archive.await {
            Ok(()) => append_file(&mut tar, format!("{ARRIVALS}/{show}.tar"), file)?,
            Err(error) => missing.push(format!("{show}: {error:#}").replace(char::is_control, " ")),
        }
    }
    drop(leash);
    for entry in WalkDir::new(data.join(RELEASES)).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            append_file(&mut tar, entry.path().strip_prefix(data)?, File::open(entry.path())?)?;
        }
    }

    let draft = tar.into_inner()?.finish()?;
    draft.as_file().sync_all()?;
    let size = draft.persist(&path)?.metadata()?.len();
    File::open(beside)?.sync_all()?;
    let (databases, shows) = (databases.len(), shows.len() - missing.len());
    print(format_args!("Wrote {} ({}). Databases: {databases}. Shows: {shows}.", path.display(), bytes(size)))?;
    ensure!(missing.is_empty(), "these shows could not be read, and are not in it:\n{}", missing.join("\n"));
    Ok(())
}

async fn attend<Task: Serialize, Done: DeserializeOwned>(job: Started, task: Task) -> Result<Done> {
    let (mut leash, mut link) = (Leash::new(job.leash)?, Link::<Task, Outcome<Done>>::new(job.link, JOB_LIMIT)?);
    let answer = async {
        // If this fails the job has ended, and the read says so.
        let _ = link.send(&task).await;
        match link.receive().await {
            Ok(outcome) => outcome.map_err(|refusal| anyhow!(refusal.message)),
            Err(_) => Err(anyhow!("its job {}", leash.ended().await)),
        }
    };
    tokio::time::timeout(TIME_FOR_A_JOB, answer).await.context("its job took too long")?
}

fn append_file(tar: &mut Tar, name: impl AsRef<Path>, mut file: File) -> Result<()> {
    let facts = file.metadata()?;
    ensure!(facts.is_file(), "{} is not a file", name.as_ref().display());
    file.rewind()?;
    // Padded, since a job that cut its file short would otherwise spoil every entry after it.
    append(tar, name, facts.len(), file.chain(std::io::repeat(0)))
}

fn append(tar: &mut Tar, name: impl AsRef<Path>, size: u64, contents: impl Read) -> Result<()> {
    let mut header = Header::new_gnu();
    header.set_size(size);
    header.set_mode(0o600);
    header.set_mtime(jiff::Timestamp::now().as_second().unsigned_abs());
    tar.append_data(&mut header, name, contents.take(size)).context("cannot write the backup")
}
