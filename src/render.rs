//! `reelwright render`.

use std::path::PathBuf;
use std::time::Instant;
use std::{env, thread};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rw_engine::{FPS, Options, Progress};
use rw_wire::quota::count;

use crate::{minutes_and_seconds, open, refuse_to_overwrite, write_file};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .fountain, .txt or .fdx script, alone or inside a show's folder
    file: PathBuf,
    /// The MP4 to write; captions go beside it as .srt and .vtt
    #[arg(short, long, value_name = "OUT.mp4")]
    output: PathBuf,
    #[arg(long, default_value = "full")]
    quality: Quality,
    #[arg(long, default_value = "natural", env = "REELWRIGHT_VOICES")]
    voices: Voices,
    /// Where to keep drawn shots and spoken lines for next time [default: the show's .reelwright/cache, or ~/.cache/reelwright/render]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Write the frame count, the chunks drawn and reused, and each line's times, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// How many shots to draw at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    workers: Option<u16>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Quality {
    /// 960×540
    Preview,
    /// 1920×1080
    Full,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Voices {
    /// Needs the model that `reelwright voices prepare` fetches; until then the draft voice speaks
    Natural,
    /// Instant, and robotic
    Draft,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let started = Instant::now();
        let (show, script) = open(&self.file)?;
        refuse_to_overwrite(&self.file, &self.output)?;
        if let Some(report) = &self.report {
            refuse_to_overwrite(&self.file, report)?;
            let folder = std::path::absolute(report)?.with_file_name("");
            ensure!(folder.is_dir(), "{}: there is no such folder for the report", folder.display());
        }
        let cache = self.cache.or_else(|| show.root().map(|root| root.join(".reelwright/cache"))).or_else(own_cache);
        let options = Options {
            quality: match self.quality {
                Quality::Preview => rw_engine::Quality::Preview,
                Quality::Full => rw_engine::Quality::Full,
            },
            voices: match self.voices {
                Voices::Natural => rw_engine::Voices::Natural,
                Voices::Draft => rw_engine::Voices::Draft,
            },
            model: rw_voice::default_model_folder(),
            cache: cache.context("there is no home folder to keep a cache in; name one with --cache")?,
            workers: self.workers.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from),
        };

        let bar = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template("{prefix:>8} {bar:36} {pos}/{len} {msg}")?);
        let outcome = rw_engine::render(&show, &script, &options, &self.output, &|progress| {
            let (stage, unit, done, total) = match progress {
                Progress::Voicing { lines, total } => ("Voicing", "lines", lines, total),
                Progress::Drawing { frames, total } => ("Drawing", "frames", frames, total),
            };
            bar.update(|state| {
                state.set_len(total.into());
                state.set_pos(done.into());
            });
            bar.set_prefix(stage);
            bar.set_message(unit);
        });
        bar.finish_and_clear();
        let report = outcome?;

        if let Some(path) = &self.report {
            write_file(path, (serde_json::to_string_pretty(&report)? + "\n").as_bytes())?;
        }
        report
            .problems
            .iter()
            .for_each(|problem| eprintln!("{}:{}: {}", self.file.display(), problem.line, problem.message));
        report.notices.iter().for_each(|notice| eprintln!("note: {notice}"));
        eprintln!(
            "{}: {} long, made in {:.1} s ({} drawn, {} reused)",
            self.output.display(),
            minutes_and_seconds(f64::from(report.frames) / f64::from(FPS)),
            started.elapsed().as_secs_f64(),
            count(report.chunks.drawn, "chunk"),
            report.chunks.reused,
        );
        Ok(())
    }
}

fn own_cache() -> Option<PathBuf> {
    let caches = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    caches.or_else(|| Some(env::home_dir()?.join(".cache"))).map(|folder| folder.join("reelwright/render"))
}
