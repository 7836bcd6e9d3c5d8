//! `rwd-job`: one task on one show. The supervisor names the task; its details come on the link.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use rw_engine::{Options, Progress, Report, Show, Voices};
use rw_wire::job::{InitTask, JOB_LIMIT, RenderNews, RenderTask};
use rw_wire::render::{Chunks, Finished, Quality};
use rw_wire::unit::Unit;
use rw_wire::{Fd, Link};
use tokio::sync::mpsc;

use crate::folder::{Folder, RENDERS};
use crate::git::Git;

/// Each worker is a thread and an ffmpeg; more would outgrow a job's memory limit.
const MAX_WORKERS: usize = 8;
const MAX_MESSAGE_CHARS: usize = 1000;

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let folder = Folder(unit.folder()?.into());
        unit.ready().await?;
        match std::env::args().nth(1).as_deref() {
            Some("init") => init(&folder, unit.socket()?).await,
            Some("render") => render(folder, &mut unit).await,
            Some("wipe") => Ok(wipe(&folder.0)?),
            other => bail!("there is no task {other:?}"),
        }
    })
}

/// Can be run again over what an interrupted run left.
async fn init(folder: &Folder, link: Fd) -> Result<()> {
    let mut link = Link::<String, InitTask>::new(link, JOB_LIMIT)?;
    let InitTask { show, author } = link.receive().await?;
    for (path, bytes) in rw_engine::demo::files() {
        folder.write(path.as_ref(), bytes)?;
    }
    let mut about = Show::open(&folder.0)?.about;
    about.id = show.to_string();
    folder.write("show.json".as_ref(), about.to_json().as_bytes())?;
    folder.write(".gitignore".as_ref(), b"/.reelwright/\n")?;
    let git = Git(folder);
    git.clear_locks();
    git.init()?;
    git.commit(".".as_ref(), &author, &format!("Start from {}", about.title))?;
    Ok(link.send(&about.title).await?)
}

async fn render(folder: Folder, unit: &mut Unit) -> Result<()> {
    let mut link = Link::<RenderNews, RenderTask>::new(unit.socket()?, JOB_LIMIT)?;
    let task = link.receive().await?;
    let options = Options {
        quality: match task.quality {
            Quality::Preview => rw_engine::Quality::Preview,
            Quality::Full => rw_engine::Quality::Full,
        },
        voices: if unit.wants_natural_voices()? { Voices::Natural } else { Voices::Draft },
        model: Some(rw_wire::unit::models_folder(&unit.boot.site.data)),
        cache: folder.cache(),
        workers: std::thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS),
    };
    let (tell, mut news) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let progress = |progress| {
            let _ = tell.send(match progress {
                Progress::Voicing { lines, total } => RenderNews::Voicing { lines, total },
                Progress::Drawing { frames, total } => RenderNews::Drawing { frames, total },
            });
        };
        let _ = tell.send(ending(draw(&folder, &task, &options, &progress)));
    });
    let relay = async {
        loop {
            let next = news.recv().await.context("the engine crashed")?;
            link.send(&next).await?;
            if matches!(next, RenderNews::Done(_) | RenderNews::Failed(_)) {
                return Ok(());
            }
        }
    };
    tokio::select! {
        outcome = relay => outcome,
        () = unit.told_to_stop() => Ok(()),
    }
}

fn draw(
    folder: &Folder,
    task: &RenderTask,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    let show = Show::open(&folder.0)?;
    folder.make_room(RENDERS)?;
    let video = folder.video(&task.render);
    let report = rw_engine::render(&show, &show.script(&task.episode)?, options, &video, progress)?;
    // It is about to be recorded as done.
    fs::File::open(video)?.sync_all()?;
    Ok(report)
}

fn ending(outcome: Result<Report>) -> RenderNews {
    let brief = |text: String| text.chars().take(MAX_MESSAGE_CHARS).collect();
    match outcome {
        Ok(Report { frames, chunks, notices, .. }) => RenderNews::Done(Finished {
            frames,
            chunks: Chunks { drawn: chunks.drawn, reused: chunks.reused },
            notice: (!notices.is_empty()).then(|| brief(notices.join(" "))),
        }),
        Err(error) => RenderNews::Failed(brief(error.to_string())),
    }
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
