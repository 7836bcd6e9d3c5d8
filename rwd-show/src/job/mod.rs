//! `rwd-job`: one task on one show, or on a service's databases. The supervisor names the task; its details come on the link.
//!
//! With no task it is the `demo` unit: see `rehearsal`.

mod fill;
mod keep;
mod rehearsal;
mod render;
mod voice;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use rustix::process::{Resource, Rlimit};
use rw_wire::job::JOB_LIMIT;
use rw_wire::unit::Unit;
use rw_wire::{Link, Outcome, RefusalKind};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::failure::Answer;
use crate::folder::Folder;

/// Of processor time, for this process and for each git. It ends a history that was built to take for ever to read.
const UNPACK_SECONDS: u64 = 120;

pub fn main() -> ExitCode {
    if let Some(data) = rehearsal::data_in_arguments() {
        return rehearsal::rehearse(&data);
    }
    rw_wire::unit::run(async |mut unit| {
        let folder = Folder(unit.folder()?.into());
        unit.ready().await?;
        let (task, data) = (std::env::args().nth(1), unit.boot.site.data.clone());
        // For a copy of the demo that was made before the rehearsal had ended.
        if matches!(task.as_deref(), Some("render" | "voice")) {
            rehearsal::borrow(&folder, &data);
        }
        match task.as_deref() {
            None => rehearsal::serve(&mut unit).await,
            Some("init") => {
                let init =
                    move |folder: &Folder, task| fill::init(folder, task).inspect(|_| rehearsal::borrow(folder, &data));
                answer(folder, &mut unit, init).await
            }
            Some("pack") => answer(folder, &mut unit, fill::pack).await,
            Some("unpack") => {
                let limit = Some(UNPACK_SECONDS);
                rustix::process::setrlimit(Resource::Cpu, Rlimit { current: limit, maximum: limit })?;
                answer(folder, &mut unit, fill::unpack).await
            }
            Some("render") => render::render(folder, &mut unit).await,
            Some("voice") => voice::speak(folder, &mut unit).await,
            Some("snapshot") => answer(folder, &mut unit, |folder, task| plainly(keep::snapshot(folder, task))).await,
            Some("archive") => answer(folder, &mut unit, |folder, task| plainly(keep::archive(folder, task))).await,
            Some("restore") => keep::restore(&folder, unit.socket()?),
            Some("wipe") => Ok(wipe(&folder.0)?),
            Some(other) => bail!("there is no task {other:?}"),
        }
    })
}

/// Runs a task that has one answer.
async fn answer<Task, Done>(
    folder: Folder,
    unit: &mut Unit,
    work: impl FnOnce(&Folder, Task) -> Answer<Done> + Send + 'static,
) -> Result<()>
where
    Task: DeserializeOwned + Send + 'static,
    Done: Serialize + Send + 'static,
{
    let mut link = Link::<Outcome<Done>, Task>::new(unit.socket()?, JOB_LIMIT)?;
    let task = link.receive().await?;
    tokio::select! {
        done = tokio::task::spawn_blocking(move || work(&folder, task)) => {
            Ok(link.send(&done?.map_err(|failure| failure.refusal)).await?)
        }
        () = unit.told_to_stop() => Ok(()),
    }
}

/// The operator is told the cause, where a visitor would not be.
fn plainly<T>(outcome: Result<T>) -> Answer<T> {
    Ok(outcome.map_err(|error| RefusalKind::Internal.because("internal", format!("{:.1000}", format!("{error:#}"))))?)
}

/// Empties a folder, whatever modes were left on the folders in it.
fn wipe(folder: &Path) -> std::io::Result<()> {
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            wipe(&entry.path())?;
            fs::remove_dir(entry.path())?;
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
