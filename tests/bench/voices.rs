//! The natural voices against Python's onnxruntime, on a script's speeches. `make bench-voices` runs it. Linux only, as it reads /proc.
//!
//! The two take turns, a speech at a time, so that a busy machine slows both alike.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, bail};
use clap::Parser;
use rw_voice::{Age, Gender, Kind, Line, SAMPLE_RATE, Speaker, Voice, Voices};

/// Of the times in /proc.
const TICKS_A_SECOND: f64 = 100.0;

#[derive(Parser)]
struct Arguments {
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/bench/night-shift.fountain"))]
    script: PathBuf,
    /// A Python that has onnxruntime
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// Passed by cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let model = rw_voice::default_model_folder().context("there is no home folder")?;
    let lines = lines_of(&arguments.script)?;
    let mut python = Command::new(&arguments.python)
        .args(["-c", include_str!("voices.py")])
        .arg(&model)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut questions = python.stdin.take().context("Python has no input")?;
    let mut answers = BufReader::new(python.stdout.take().context("Python has no output")?).lines();

    let cache = tempfile::tempdir()?;
    let speaker = Speaker::new(cache.path(), Voices::Natural(model));
    let (mut cpu, mut wall, mut seconds) = (0.0, 0.0, 0.0);
    let (mut python_cpu, mut python_wall, mut python_seconds) = (0.0, 0.0, 0.0);
    for line in &lines {
        let (started, before) = (Instant::now(), cpu_so_far()?);
        let speech = speaker.speak(line)?;
        if let Some(fallback) = speech.fallback {
            bail!("{fallback}");
        }
        cpu += cpu_so_far()? - before;
        wall += started.elapsed().as_secs_f64();
        seconds += f64::from(speech.timing.seconds);

        let (prompts, started) = (speaker.prompts(line)?, Instant::now());
        writeln!(questions, "{}", serde_json::to_string(&prompts)?)?;
        let samples: f64;
        (python_cpu, samples) = serde_json::from_str(&answers.next().context("Python stopped")??)?;
        python_wall += started.elapsed().as_secs_f64();
        python_seconds += samples / f64::from(SAMPLE_RATE);
    }
    let (memory, python_memory) = (peak_megabytes("self")?, peak_megabytes(&python.id().to_string())?);
    drop(questions);
    python.wait()?;

    println!("{} speeches, {} cores\n", lines.len(), thread::available_parallelism()?);
    println!("{:<24}{:>12}{:>14}", "", "Reelwright", "onnxruntime");
    for (measure, ours, theirs) in [
        ("Seconds of sound", seconds, python_seconds),
        ("CPU seconds", cpu, python_cpu),
        ("Seconds on the wall", wall, python_wall),
        ("Cores kept busy", cpu / wall, python_cpu / python_wall),
        ("Peak memory, MB", memory, python_memory),
    ] {
        println!("{measure:<24}{ours:>12.1}{theirs:>14.1}");
    }
    println!("\nCPU over onnxruntime's: {:.2} (target: 1.2 or less, in 600 MB)", cpu / python_cpu);
    Ok(())
}

/// The script's speeches, with its characters cast as women and men by turns.
fn lines_of(script: &Path) -> Result<Vec<Line>> {
    let bytes = fs::read(script).with_context(|| script.display().to_string())?;
    let text = rw_screenplay::read(&script.to_string_lossy(), &bytes)?;
    let mut cast: BTreeMap<String, Voice> = BTreeMap::new();
    let line = |speech: &rw_screenplay::Speech| {
        let castmates: Vec<Voice> = cast.values().cloned().collect();
        let gender = [Gender::Female, Gender::Male][cast.len() % 2];
        let pick = || Voice::pick(&speech.character, gender, Age::Adult, Kind::Human, &castmates);
        Line::new(speech.spoken(), cast.entry(speech.character.clone()).or_insert_with(pick).clone())
    };
    Ok(rw_screenplay::parse(&text).speeches().map(line).collect())
}

/// This process's, and that of the espeak-ng processes it has run.
fn cpu_so_far() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let after_name = stat.rsplit_once(')').context("/proc/self/stat has no name")?.1;
    let ticks = after_name.split_whitespace().skip(11).take(4).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / TICKS_A_SECOND)
}

fn peak_megabytes(process: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(peak.context("no peak memory in /proc")?.parse::<f64>()? * 1024.0 / 1e6)
}
