//! The render benchmark: `make bench [SCRIPT=FILE]`. It runs the `reelwright` command as a person would, and prints the table of
//! docs/performance.md. Linux only, as it reads /proc.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rw_engine::{FPS, Quality, Report, Script, Show};

/// Of the times in /proc.
const TICKS_A_SECOND: f64 = 100.0;
/// The quickest is taken, since a shared machine has slow spells that last minutes.
const ROUNDS: u32 = 3;
const SHEETS: u32 = 10;

#[derive(Parser)]
struct Arguments {
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/night-shift.fountain"))]
    script: PathBuf,
    #[arg(long, default_value = "draft", value_parser = ["draft", "natural"])]
    voices: String,
    /// Leave out the script ten times as long
    #[arg(long)]
    short: bool,
    /// Passed by cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy)]
struct Cost {
    wall: f64,
    /// Of the program and all that it started.
    cpu: f64,
    /// The most that the program itself held.
    megabytes: u64,
}

impl Cost {
    const ENDLESS: Cost = Cost { wall: f64::INFINITY, cpu: f64::INFINITY, megabytes: 0 };

    fn or_quicker(self, other: Cost) -> Cost {
        if other.cpu < self.cpu { other } else { self }
    }
}

struct Bench {
    folder: tempfile::TempDir,
    voices: String,
}

fn main() -> Result<()> {
    let Arguments { script, voices, short, .. } = Arguments::parse();
    let text = Script::read(&script)?.text;
    let bench = Bench { folder: tempfile::tempdir()?, voices };

    let (cold, report) = bench.render(&text, "preview")?;
    let (frames, seconds) = (f64::from(report.frames), f64::from(report.frames) / f64::from(FPS));
    println!("{}; {} cores.", processor()?, cores());
    println!("{seconds:.0} s of film, {frames} frames, {} chunks, {} voices.\n", report.chunks.drawn, bench.voices);
    println!("| Measure | Target | Result |\n|---|---|---|");
    let row = |measure: &str, target: &str, result: String| println!("| {measure} | {target} | {result} |");
    let speed = |cost: Cost| format!("{:.1}× ({:.1} s; {:.1} CPU s)", seconds / cost.wall, cost.wall, cost.cpu);
    row("Preview with nothing cached, against playing time", "", speed(cold));

    let (mut preview, mut full, mut x264) = (Cost::ENDLESS, Cost::ENDLESS, f64::INFINITY);
    for _ in 0..ROUNDS {
        bench.forget_chunks()?;
        preview = preview.or_quicker(bench.render(&text, "preview")?.0);
        full = full.or_quicker(bench.render(&text, "full")?.0);
        x264 = x264.min(x264_alone(&bench.path("film.mp4"), report.frames)?);
    }
    row("Preview, against playing time", "8× or more", speed(preview));
    row("Full render, against playing time", "2.5× or more", speed(full));
    row("Its CPU over x264's alone", "1.35 or less", format!("{:.2} (x264: {x264:.1} CPU s)", full.cpu / x264));
    row("Its CPU a frame beyond x264's", "under 8 ms", format!("{:.1} ms", (full.cpu - x264) * 1000.0 / frames));

    let (again, report) = bench.render(&with_a_longer_first_line(&text)?, "full")?;
    let share = format!(
        "{:.3} in CPU, {:.3} in time ({} drawn)",
        again.cpu / full.cpu,
        again.wall / full.wall,
        report.chunks.drawn
    );
    row("Re-render after the first line grows, over a full render", "0.12 or less", share);
    row("A model sheet", "0.2 CPU s or less", format!("{:.2} CPU s", bench.model_sheet()?));

    if !short {
        bench.forget_chunks()?;
        let (long, _) = bench.render(&ten_times(&text), "preview")?;
        let growth = format!("×{:.1} in CPU, ×{:.1} in time", long.cpu / preview.cpu, long.wall / preview.wall);
        row("Preview of a script ten times as long", "×11 or less", growth);
        row(
            "Its peak memory, without ffmpeg's",
            "nearly flat",
            format!("{} MB, from {} MB", long.megabytes, preview.megabytes),
        );
    }
    Ok(())
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn forget_chunks(&self) -> Result<()> {
        Ok(fs::remove_dir_all(self.path("cache/chunks"))?)
    }

    fn render(&self, text: &str, quality: &str) -> Result<(Cost, Report)> {
        fs::write(self.path("script.fountain"), text)?;
        let cost = self.run(&format!(
            "render script.fountain -o film.mp4 --cache cache --report report.json --quality {quality} --voices {}",
            self.voices
        ))?;
        let report: Report = serde_json::from_slice(&fs::read(self.path("report.json"))?)?;
        ensure!(report.notices.is_empty(), "{}", report.notices.join(" "));
        Ok((cost, report))
    }

    /// CPU seconds, from starting the program to a PNG on the disk.
    fn model_sheet(&self) -> Result<f64> {
        for (file, bytes) in rw_engine::demo::files() {
            let path = self.path("demo").join(file);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, bytes)?;
        }
        let sheets = (0..SHEETS).map(|_| Ok(self.run("draw --show demo --sheet char.otto -o sheet.png")?.cpu));
        Ok(sheets.sum::<Result<f64>>()? / f64::from(SHEETS))
    }

    fn run(&self, arguments: &str) -> Result<Cost> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reelwright"));
        command.current_dir(&self.folder).args(arguments.split(' ')).stderr(fs::File::create(self.path("log"))?);
        let (started, before) = (Instant::now(), children_cpu()?);
        let (mut child, mut megabytes) = (command.spawn()?, 0);
        while child.try_wait()?.is_none() {
            megabytes = peak_megabytes(&child).unwrap_or(megabytes);
            thread::sleep(Duration::from_millis(50));
        }
        ensure!(child.wait()?.success(), "{}", fs::read_to_string(self.path("log"))?);
        Ok(Cost { wall: started.elapsed().as_secs_f64(), cpu: children_cpu()? - before, megabytes })
    }
}

fn cores() -> u32 {
    thread::available_parallelism().map_or(1, |cores| cores.get() as u32)
}

fn processor() -> Result<String> {
    let about = fs::read_to_string("/proc/cpuinfo")?;
    let name = about.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    Ok(name.map_or("An unnamed processor", |(_, name)| name).into())
}

/// CPU seconds of every child that has been waited for, and of theirs.
fn children_cpu() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let after_name = stat.rsplit_once(')').context("/proc/self/stat has no name")?.1;
    let ticks = after_name.split_whitespace().skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / TICKS_A_SECOND)
}

fn peak_megabytes(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kilobytes.split_whitespace().next()?.parse::<u64>().ok()? / 1000)
}

/// CPU seconds to encode the film's frames again. As in a render, each core's encoder is sent its share over a socket.
/// The decoders' time is not counted.
fn x264_alone(film: &Path, frames: u32) -> Result<f64> {
    let share = frames.div_ceil(FPS * cores());
    let start_pair = |core: u32| -> Result<(Child, Child)> {
        let mut decoder = Command::new("ffmpeg");
        decoder.args(format!("-nostdin -v error -threads 1 -ss {} -t {share} -i", core * share).split(' ')).arg(film);
        let [decoded, frames] = <[_; 2]>::from(UnixStream::pair()?).map(OwnedFd::from);
        let decoder = decoder.args(["-f", "rawvideo", "-"]).stdout(decoded).spawn()?;
        let arguments = format!(
            "-v error -f rawvideo -video_size 1920x1080 -framerate {FPS} -i - {} -threads 1 -f null -",
            Quality::Full.x264()
        );
        Ok((decoder, Command::new("ffmpeg").args(arguments.split(' ')).stdin(frames).spawn()?))
    };
    let (mut decoders, mut encoders): (Vec<Child>, Vec<Child>) = (0..cores()).map(start_pair).collect::<Result<_>>()?;
    let finish =
        |child: &mut Child| child.wait().ok().filter(|status| status.success()).map(drop).context("ffmpeg failed");
    let before = children_cpu()?;
    encoders.iter_mut().try_for_each(finish)?;
    let cpu = children_cpu()? - before;
    decoders.iter_mut().try_for_each(finish)?;
    Ok(cpu)
}

fn with_a_longer_first_line(text: &str) -> Result<String> {
    let lines = rw_engine::check(&Show::default(), &Script::new("", text)).lines;
    let first = lines
        .iter()
        .find(|line| !line.text.is_empty() && text.contains(&line.text))
        .context("the script has no plain line")?;
    Ok(text.replacen(&first.text, &format!("{} And that is only the half of it.", first.text), 1))
}

/// Each copy's places are numbered, so that no shot of one is a shot of another.
fn ten_times(text: &str) -> String {
    let scenes = &text[["INT.", "EXT."].iter().filter_map(|word| text.find(word)).min().unwrap_or(0)..];
    let copy = |number: u32| {
        scenes.replace("INT. ", &format!("INT. NO {number} ")).replace("EXT. ", &format!("EXT. NO {number} "))
    };
    (2..=10).map(copy).fold(text.to_owned(), |all, copy| format!("{all}\n\n{copy}"))
}
