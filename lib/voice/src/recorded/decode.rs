//! Reads a sound file through ffmpeg, which is told the format and so never follows a playlist or guesses.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use super::{BadTake, MAX_TAKE_SECONDS};
use crate::SAMPLE_RATE;

/// Of processor time, and for one allocation.
const LIMITS: &str = "-timelimit 30 -max_alloc 67108864";

pub(super) fn samples(file: &Path) -> Result<Vec<f32>, BadTake> {
    let mut start = Vec::new();
    let opened = File::open(file).and_then(|file| file.take(12).read_to_end(&mut start));
    let (name, demuxer) = opened.ok().and_then(|_| format_of(&start)).ok_or(BadTake::Format)?;

    let input =
        format!("-nostdin -v quiet {LIMITS} -threads 1 -filter_threads 1 -protocol_whitelist file -f {demuxer} -i");
    let most = (MAX_TAKE_SECONDS * SAMPLE_RATE) as usize;
    // A file's own clock may lie, so the output is cut by size.
    let output =
        format!("-map 0:a:0 -ac 1 -ar {SAMPLE_RATE} -rematrix_maxval 1 -fs {} -f f32le pipe:1", 4 * (most + 1));
    let mut url = std::ffi::OsString::from("file:");
    url.push(file);
    let mut command = Command::new("ffmpeg");
    command.args(input.split(' ')).arg(url).args(output.split(' ')).stdin(Stdio::null()).stderr(Stdio::null());
    let decoded = command.output().map_err(BadTake::Ffmpeg)?;

    match decoded.stdout.as_chunks().0 {
        samples if samples.len() > most => Err(BadTake::TooLong),
        samples if samples.is_empty() || !decoded.status.success() => Err(BadTake::Damaged(name)),
        samples => {
            let sane = |sample: f32| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 };
            Ok(samples.iter().map(|&bytes| sane(f32::from_le_bytes(bytes))).collect())
        }
    }
}

/// Its name for people, and for ffmpeg.
fn format_of(start: &[u8]) -> Option<(&'static str, &'static str)> {
    Some(match start {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E'] => ("WAV", "wav"),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => ("M4A", "mov"),
        [b'O', b'g', b'g', b'S', ..] => ("Ogg", "ogg"),
        [0x1a, 0x45, 0xdf, 0xa3, ..] => ("WebM", "matroska"),
        [b'I', b'D', b'3', ..] => ("MP3", "mp3"),
        [0xff, second, ..] if second & 0xe6 == 0xe2 => ("MP3", "mp3"),
        _ => return None,
    })
}
