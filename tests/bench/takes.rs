//! How closely a take's lips follow its words. `make bench-takes` runs it.
//!
//! The natural voices play the actors, as their model says when each word begins. The aligner never sees those times, and
//! its guide is the draft voice.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use rw_voice::{Line, Speaker, Timing, Voice, VoiceName, Voices};

/// Two frames.
const NEAR: f32 = 0.083;

/// One for each voice.
const LINES: [&str; 16] = [
    "We ran out on Monday, so which tin have you been using.",
    "The green one is on the top shelf. Mind the step.",
    "I have come here every morning for nine years.",
    "Nobody told me that the bakery was closed on Sundays.",
    "Put the kettle on, and fetch my purple umbrella.",
    "My brother believes that pigeons are watching him.",
    "It was a long way down. We took the stairs.",
    "Five of them were found behind the piano.",
    "You may keep the map, but the boat is mine.",
    "All the while the snow kept falling on the road.",
    "Bring me a hammer, some rope and a very small ladder.",
    "That is the third window this week. People will talk.",
    "I used to be an astronomer, before the accident.",
    "Perhaps we should move the table a little to the left.",
    "Her uncle sold balloons at the railway station.",
    "Wait for the bell, then walk out as if you own the place.",
];

/// What is done to each reading, as ffmpeg's filters, and how much that slows it.
const ROOMS: [(&str, &str, f32); 4] = [
    ("Clean", "anull", 1.0),
    ("A third slower", "atempo=0.75", 1.0 / 0.75),
    ("An echoing room", "aecho=1:0.6:23|41|67|101:0.5|0.4|0.3|0.2", 1.0),
    (
        "Noise 20 dB below",
        "anull[voice];anoisesrc=c=pink:a=0.05:r=24000:seed=1[noise];[voice][noise]amix=duration=first",
        1.0,
    ),
];

#[derive(Parser)]
struct Arguments {
    /// Keep the actors' readings here between runs
    #[arg(long)]
    cache: Option<PathBuf>,
    /// Passed by cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let (scratch, model) = (tempfile::tempdir()?, rw_voice::default_model_folder().context("there is no home folder")?);
    let speaker = Speaker::new(Arguments::parse().cache.unwrap_or(scratch.path().into()), Voices::Natural(model));
    println!("{:<20}{:>7}{:>18}{:>14}{:>22}", "", "Words", "Within 2 frames", "Median, ms", "Seconds for a second");
    for (room, filters, slowed) in ROOMS {
        let (mut errors, mut worked, mut heard) = (Vec::new(), 0.0, 0.0);
        for (text, name) in LINES.into_iter().zip(VoiceName::ALL) {
            let line = Line::new(text, Voice { name, ..Voice::default() });
            let speech = speaker.speak(&line)?;
            if let Some(fallback) = speech.fallback {
                bail!("{fallback}");
            }
            let file = in_room(scratch.path(), &speech.clip.wav()?, filters)?;
            let started = Instant::now();
            let take = rw_voice::record(&file, &line).with_context(|| format!("{room}: {text}"))?;
            (worked, heard) = (worked + started.elapsed().as_secs_f32(), heard + take.seconds);

            let cut = trimmed_by(&std::fs::read(&file)?, &take.wav)? - 1.0;
            std::fs::write(&file, take.wav)?;
            let Timing { words, .. } = rw_voice::replay(&file, &[(&line, 0.0)])?.remove(0).timing;
            let truth = speech.timing.words.iter().map(|word| word.start * slowed);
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
fn in_room(folder: &Path, wav: &[u8], filters: &str) -> Result<PathBuf> {
    std::fs::write(folder.join("reading.wav"), wav)?;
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
