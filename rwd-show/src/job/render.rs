//! The `render` task.

use std::fs;

use anyhow::{Context, Result};
use rw_engine::{Options, Progress, Report, Show, Voices};
use rw_wire::Link;
use rw_wire::job::{JOB_LIMIT, RenderNews, RenderTask};
use rw_wire::render::{Chunks, Finished, Quality};
use rw_wire::unit::Unit;
use tokio::sync::mpsc;

use crate::folder::{Folder, RENDERS};

/// Each worker is a thread and an ffmpeg; more would outgrow a job's memory limit.
const MAX_WORKERS: usize = 8;
const MAX_MESSAGE_CHARS: usize = 1000;

pub async fn render(folder: Folder, unit: &mut Unit) -> Result<()> {
    let mut link = Link::<RenderNews, RenderTask>::new(unit.socket()?, JOB_LIMIT)?;
    let task = link.receive().await?;
    let quality = match task.quality {
        Quality::Preview => rw_engine::Quality::Preview,
        Quality::Full => rw_engine::Quality::Full,
    };
    let options = options(&folder, unit, quality)?;
    let (tell, mut news) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let progress = |progress| {
            let _ = tell.send(match progress {
                Progress::Voicing { lines, total } => RenderNews::Voicing { lines, total },
                Progress::Drawing { frames, total } => RenderNews::Drawing { frames, total },
            });
        };
        let allowed = task.room.map(|room| room.saturating_add(folder.bytes_outside_git()));
        let outcome = draw(&folder, &task, &options, &progress);
        if let Some(allowed) = allowed {
            folder.trim_caches(folder.bytes_outside_git().saturating_sub(allowed));
        }
        let _ = tell.send(ending(outcome));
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

pub fn options(folder: &Folder, unit: &Unit, quality: rw_engine::Quality) -> Result<Options> {
    Ok(Options {
        quality,
        voices: if unit.wants_natural_voices()? { Voices::Natural } else { Voices::Draft },
        model: Some(rw_wire::unit::models_folder(&unit.boot.site.data)),
        cache: folder.cache(),
        workers: std::thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS),
    })
}

fn draw(folder: &Folder, task: &RenderTask, options: &Options, progress: &(dyn Fn(Progress) + Sync)) -> Result<Report> {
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
