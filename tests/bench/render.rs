//! The render benchmark: `cargo bench --bench render -- [SCRIPT] [--voices natural] [--short]`. Linux only, as it reads /proc.
//!
//! It prints each figure beside its target. `--short` leaves out the script ten times as long.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rw_engine::{FPS, Options, Picture, Quality, Report, Script, Show, Voices};

/// Of the times in /proc.
const TICKS_A_SECOND: f64 = 100.0;

#[derive(Parser)]
struct Arguments {
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/night-shift.fountain"))]
    script: PathBuf,
    #[arg(long, default_value = "draft", value_parser = ["draft", "natural"])]
    voices: String,
    #[arg(long)]
    short: bool,
    /// Passed by cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Seconds on the wall, of this process's CPU, and of its finished children's.
#[derive(Clone, Copy)]
struct Cost {
    wall: f64,
    own: f64,
    children: f64,
}

impl Cost {
    fn of<T>(work: impl FnOnce() -> Result<T>) -> Result<(Self, T)> {
        let (started, before) = (Instant::now(), cpu_so_far()?);
        let result = work()?;
        let after = cpu_so_far()?;
        Ok((
            Self {
                wall: started.elapsed().as_secs_f64(),
                own: after.0 - before.0,
                children: after.1 - before.1,
            },
            result,
        ))
    }

    fn cpu(self) -> f64 {
        self.own + self.children
    }
}

fn cpu_so_far() -> Result<(f64, f64)> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let after_name = stat.rsplit_once(')').context("/proc/self/stat has no name")?.1;
    let ticks: Vec<f64> =
        after_name.split_whitespace().skip(11).take(4).map(str::parse).collect::<Result<_, _>>()?;
    Ok(((ticks[0] + ticks[1]) / TICKS_A_SECOND, (ticks[2] + ticks[3]) / TICKS_A_SECOND))
}

fn row(measure: &str, figure: String, target: &str) {
    println!("{measure:<58}{figure:>30}   {target}");
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (show, script) = (Show::around(&arguments.script)?, Script::read(&arguments.script)?);
    let folder = tempfile::tempdir()?;
    let (cache, film) = (folder.path().join("cache"), folder.path().join("film.mp4"));
    let workers = thread::available_parallelism()?.get();
    let voices = if arguments.voices == "natural" { Voices::Natural } else { Voices::Draft };
    let render = |script: &Script, quality| -> Result<(Cost, Report)> {
        let options = Options {
            quality,
            voices,
            model: rw_voice::default_model_folder(),
            cache: cache.clone(),
            workers,
        };
        Cost::of(|| Ok(rw_engine::render(&show, script, &options, &film, &|_| {})?))
    };

    let (cold, report) = render(&script, Quality::Preview)?;
    ensure!(report.notices.is_empty(), "{}", report.notices.join(" "));
    let (frames, seconds) = (f64::from(report.frames), f64::from(report.frames) / f64::from(FPS));
    println!(
        "{seconds:.1} s, {frames} frames, {} chunks, {workers} cores, {} voices\n",
        report.chunks.drawn, arguments.voices
    );
    let speed = |cost: Cost| {
        format!("{:.1}× ({:.1} s, {:.1} CPU s)", seconds / cost.wall, cost.wall, cost.cpu())
    };
    row("Preview with nothing cached, against playing time", speed(cold), "");
    fs::remove_dir_all(cache.join("chunks"))?;
    row("Preview, voices cached", speed(render(&script, Quality::Preview)?.0), "8× or more");

    let (full, _) = render(&script, Quality::Full)?;
    row("Full render, voices cached", speed(full), "2.5× or more");
    let x264 = x264_alone(&film)?;
    row(
        "  its CPU over x264 alone",
        format!("{:.2} (x264: {x264:.1} CPU s)", full.cpu() / x264),
        "1.35 or less",
    );
    row(
        "  CPU a frame outside ffmpeg",
        format!("{:.1} ms", full.own * 1000.0 / frames),
        "under 8 ms",
    );

    let (again, report) = render(&with_a_longer_first_line(&show, &script)?, Quality::Full)?;
    let share = format!("{:.3} CPU, {:.3} wall", again.cpu() / full.cpu(), again.wall / full.wall);
    row(
        &format!("Re-render after the first line grows ({} drawn), over full", report.chunks.drawn),
        share,
        "0.12 or less",
    );

    let sheets = Cost::of(|| (0..10).try_for_each(|_| model_sheet(folder.path())))?.0;
    row("A model sheet, as a PNG", format!("{:.2} CPU s", sheets.cpu() / 10.0), "0.2 or less");

    if !arguments.short {
        let (once, once_memory) = command_line_render(&script.text, &folder.path().join("once"))?;
        let (ten, ten_memory) =
            command_line_render(&ten_times(&script.text), &folder.path().join("ten"))?;
        row(
            "Ten times the script: preview, draft voices, cold",
            format!("×{:.1} CPU, ×{:.1} wall", ten.cpu() / once.cpu(), ten.wall / once.wall),
            "×11 or less",
        );
        row(
            "  peak memory, less ffmpeg's",
            format!("{once_memory} MB → {ten_memory} MB"),
            "nearly flat",
        );
    }
    Ok(())
}

/// CPU seconds for one ffmpeg to encode the film's frames, piped to it by another whose own time is not counted.
fn x264_alone(film: &Path) -> Result<f64> {
    let raw = ["-f", "rawvideo", "-pix_fmt", "yuv420p"];
    let mut decoder = Command::new("ffmpeg")
        .args(["-nostdin", "-v", "error", "-i"])
        .arg(film)
        .args(raw)
        .arg("-")
        .stdout(Stdio::piped())
        .spawn()?;
    let frames = decoder.stdout.take().context("the decoder has no output")?;
    rustix::pipe::fcntl_setpipe_size(&frames, 1 << 20)?;
    let mut encoder = Command::new("ffmpeg");
    encoder
        .args(["-v", "error"])
        .args(raw)
        .args("-video_size 1920x1080 -framerate 24 -i -".split(' '));
    encoder
        .args(Quality::Full.x264().split(' '))
        .args("-threads 1 -f null -".split(' '))
        .stdin(frames);
    let (cost, status) = Cost::of(|| Ok(encoder.status()?))?;
    ensure!(status.success() && decoder.wait()?.success(), "ffmpeg failed");
    Ok(cost.children)
}

fn with_a_longer_first_line(show: &Show, script: &Script) -> Result<Script> {
    let lines = rw_engine::check(show, script).lines;
    let first = lines
        .iter()
        .find(|line| !line.text.is_empty() && script.text.contains(&line.text))
        .context("the script has no plain line")?;
    let mut longer = script.clone();
    longer.text = script.text.replacen(
        &first.text,
        &format!("{} And that is only the half of it.", first.text),
        1,
    );
    Ok(longer)
}

fn model_sheet(folder: &Path) -> Result<()> {
    for (path, bytes) in rw_engine::demo::files() {
        let path = folder.join("demo").join(path);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, bytes)?;
    }
    Picture::sheet(&Show::open(&folder.join("demo"))?, "char.otto")?.png()?;
    Ok(())
}

/// Each copy's places are numbered, so that no shot of one is a shot of another.
fn ten_times(text: &str) -> String {
    let scenes =
        &text[["INT.", "EXT."].iter().filter_map(|word| text.find(word)).min().unwrap_or(0)..];
    let copy = |number: u32| {
        scenes
            .replace("INT. ", &format!("INT. NO {number} "))
            .replace("EXT. ", &format!("EXT. NO {number} "))
    };
    (2..=10).map(copy).fold(text.to_owned(), |all, copy| format!("{all}\n\n{copy}"))
}

/// In a process of its own, so that its peak memory, in MB, is its own too.
fn command_line_render(text: &str, folder: &Path) -> Result<(Cost, u64)> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("script.fountain"), text)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelwright"));
    command.current_dir(folder).args(
        "render script.fountain -o film.mp4 --quality preview --voices draft --cache cache"
            .split(' '),
    );
    Cost::of(|| {
        let (mut child, mut peak) = (command.stderr(Stdio::null()).spawn()?, 0);
        while child.try_wait()?.is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok()
            });
            peak = peak.max(kilobytes.unwrap_or(0) / 1000);
            thread::sleep(Duration::from_millis(100));
        }
        ensure!(child.wait()?.success(), "the render failed");
        Ok(peak)
    })
}
