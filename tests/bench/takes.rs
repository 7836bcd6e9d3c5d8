//! How closely a take's lips follow its words. `make bench-takes` runs it.
//!
//! The takes are people's: the LibriVox and playing-card recordings in Debian's pocketsphinx-testdata. When each word really
//! begins is taken from PocketSphinx's forced alignment of the clean recording.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rw_voice::{Line, Timing, Voice};

/// Two frames.
const NEAR: f32 = 0.083;

/// Each names its folder's recordings, with their words.
const TRANSCRIPTS: [&str; 2] = ["librivox/transcription", "cards/cards.transcription"];

/// What is done to each reading, as ffmpeg's filters, and how much that slows it.
const ROOMS: [(&str, &str, f32); 4] = [
    ("Clean", "anull", 1.0),
    ("A third slower", "atempo=0.75", 1.0 / 0.75),
    ("An echoing room", "aecho=1:0.6:23|41|67|101:0.5|0.4|0.3|0.2", 1.0),
    ("Pink noise", "anull[voice];anoisesrc=c=pink:a=0.03:r=16000:seed=1[noise];[voice][noise]amix=duration=first", 1.0),
];

#[derive(Parser)]
struct Arguments {
    /// pocketsphinx-testdata's `test/data`
    recordings: PathBuf,
    /// A Python that has pocketsphinx
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// Passed by cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

struct Reading {
    file: PathBuf,
    text: String,
    onsets: Vec<f32>,
}

fn readings(Arguments { recordings, python, .. }: &Arguments) -> Result<Vec<Reading>> {
    let mut readings = Vec::new();
    for transcript in TRANSCRIPTS.map(|name| recordings.join(name)) {
        for entry in std::fs::read_to_string(&transcript).with_context(|| transcript.display().to_string())?.lines() {
            let (text, name) = entry.split_once("</s>").context("a transcript's line has no end")?;
            let text = text.trim_start_matches("<s>").trim().to_owned();
            let file = transcript.with_file_name(format!("{}.wav", name.trim_matches([' ', '(', ')'])));
            let aligned = Command::new(python).args(["-c", include_str!("takes.py")]).arg(&file).arg(&text).output()?;
            ensure!(aligned.status.success(), "{}", String::from_utf8_lossy(&aligned.stderr));
            readings.push(Reading { file, text, onsets: serde_json::from_slice(&aligned.stdout)? });
        }
    }
    Ok(readings)
}

fn main() -> Result<()> {
    let (scratch, readings) = (tempfile::tempdir()?, readings(&Arguments::parse())?);
    println!("{:<20}{:>7}{:>18}{:>14}{:>22}", "", "Words", "Within 2 frames", "Median, ms", "Seconds for a second");
    for (room, filters, slowed) in ROOMS {
        let (mut errors, mut worked, mut heard) = (Vec::new(), 0.0, 0.0);
        for Reading { file, text, onsets } in &readings {
            let (line, file) = (Line::new(text, Voice::default()), in_room(scratch.path(), file, filters)?);
            let started = Instant::now();
            let take = rw_voice::record(&file, &line).with_context(|| format!("{room}: {text}"))?;
            (worked, heard) = (worked + started.elapsed().as_secs_f32(), heard + take.seconds);

            let cut = trimmed_by(&std::fs::read(&file)?, &take.wav)? - 1.0;
            std::fs::write(&file, take.wav)?;
            let Timing { words, .. } = rw_voice::replay(&file, &[(&line, 0.0)])?.remove(0).timing;
            ensure!(words.len() == onsets.len(), "the two count different words in “{text}”");
            let truth = onsets.iter().map(|onset| onset * slowed);
            errors.extend(words.iter().zip(truth).map(|(word, truth)| (word.start + cut - truth).abs()));
        }
        errors.sort_by(f32::total_cmp);
        let near = 100.0 * errors.partition_point(|&error| error <= NEAR) as f32 / errors.len() as f32;
        println!(
            "{room:<20}{:>7}{near:>17.0}%{:>14.0}{:>22.2}",
            errors.len(),
            1000.0 * errors[errors.len() / 2],
            worked / heard
        );
    }
    Ok(())
}

/// With a second of the room before and after.
fn in_room(folder: &Path, reading: &Path, filters: &str) -> Result<PathBuf> {
    std::fs::copy(reading, folder.join("reading.wav"))?;
    let padding = "adelay=1000,apad=pad_dur=1";
    let filters =
        if filters.contains("amix") { format!("{padding},{filters}") } else { format!("{filters},{padding}") };
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.current_dir(folder).args([
        "-v",
        "error",
        "-y",
        "-i",
        "reading.wav",
        "-filter_complex",
        &filters,
        "-ar",
        "24000",
        "room.wav",
    ]);
    ensure!(ffmpeg.status()?.success(), "ffmpeg failed");
    Ok(folder.join("room.wav"))
}

/// The seconds cut from the start: where the take's loudness best matches the recording's.
fn trimmed_by(recording: &[u8], take: &[u8]) -> Result<f32> {
    let levels = |wav: &[u8]| -> Result<Vec<f32>> {
        let samples = hound::WavReader::new(Cursor::new(wav))?.into_samples().collect::<Result<Vec<i16>, _>>()?;
        let hundredths = samples.chunks(rw_voice::SAMPLE_RATE as usize / 100);
        Ok(hundredths.map(|part| part.iter().map(|&sample| f32::from(sample).abs()).sum()).collect())
    };
    let (recording, take) = (levels(recording)?, levels(take)?);
    let likeness = |start: &usize| recording[*start..].iter().zip(&take).map(|(a, b)| a * b).sum::<f32>();
    let start = (0..recording.len()).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    Ok(start.context("the recording is empty")? as f32 / 100.0)
}
