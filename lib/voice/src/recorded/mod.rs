//! A person's own reading of a line. docs/takes.md describes it from the outside.
//!
//! ```text
//! file ─decode─► samples ─listen, trim─► speech ─align─► timed phones ─level─► a WAV that carries its timing
//! ```

mod align;
mod decode;
mod file;
mod listen;
mod timbre;
mod timed;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::dsp::{self, seconds_of};
use crate::{Error, Line, Loudness, Timing, level};
use align::Guide;
pub use file::{replay, timing_of_take};
use listen::Heard;
pub use timed::from_timestamps;

/// The longest file that is taken, with its silences.
pub const MAX_TAKE_SECONDS: u32 = 120;

/// A reading may be this many times faster or slower than the draft voice's. A cry may be held for longer still.
const PACE_RANGE: f32 = 3.0;
const HELD_SECONDS: f32 = 3.0;
/// Of the loud moments of a reading, the shares that have a pitch in ordinary speech, and in noise or a whisper.
const SPOKEN: f32 = 0.4;
const BREATHED: f32 = 0.1;

/// A take, ready to keep.
pub struct Recorded {
    pub wav: Vec<u8>,
    pub seconds: f32,
    pub flaw: Option<Flaw>,
}

/// Something that a listener will notice, though the take can be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    Clipped,
    Noisy,
}

#[derive(Debug, thiserror::Error)]
pub enum BadTake {
    #[error("That is not a WAV, MP3, M4A, Ogg or WebM file.")]
    Format,
    #[error("That {0} file has no sound that can be read. It may be damaged, or hold only pictures.")]
    Damaged(&'static str),
    #[error("That recording is over {MAX_TAKE_SECONDS} seconds long. A take is one line of the script.")]
    TooLong,
    #[error("That recording is silent. Check that the microphone is the right one and is not muted.")]
    Silent,
    #[error("Only noise can be heard in that recording. Come closer to the microphone, or find a quieter place.")]
    Noise,
    #[error(
        "No voice can be heard in that recording, only noise or a whisper. If the line is whispered, put (whispering) above it."
    )]
    Voiceless,
    #[error(
        "That recording has {heard:.1} seconds of speech, and this line takes about {expected:.1}. Is it the right line, and all of it?"
    )]
    Mismatch { heard: f32, expected: f32 },
    #[error("The program ffmpeg, which reads recordings, could not be run: {0}.")]
    Ffmpeg(std::io::Error),
    #[error("The line could not be matched to the recording: {0}.")]
    Voice(#[from] Error),
}

/// Makes a take of `line` from a sound file. It runs ffmpeg on whatever the file holds, so call it in a sandbox.
pub fn record(file: &Path, line: &Line) -> Result<Recorded, BadTake> {
    let Heard { mut samples, speaking, flaw } = listen::to(decode::samples(file)?)?;
    let guides = Guide::all(line)?;

    let (heard, expected) = (align::seconds_spoken(&speaking), guides[0].seconds_spoken());
    let is_breathed = line.loudness == Loudness::Whisper || listen::pitched_share(guides[0].samples()) < SPOKEN;
    if !is_breathed && listen::pitched_share(&samples) < BREATHED {
        return Err(BadTake::Voiceless);
    }
    if !(expected / PACE_RANGE..=expected * PACE_RANGE + HELD_SECONDS).contains(&heard) {
        return Err(BadTake::Mismatch { heard, expected });
    }

    // A room's own noise must not hold the mouth open.
    let levels = dsp::levels(&samples).into_iter().zip(&speaking).map(|(level, &on)| if on { level } else { 0.0 });
    let phones = align::phones(&samples, &speaking, &guides);
    let mut timing = Timing::new(&guides[0].tokens(), &phones, &levels.collect::<Vec<_>>());
    timing.seconds = seconds_of(samples.len());
    level::level_line(&mut samples, line.loudness.decibels());
    Ok(Recorded { wav: file::write(&samples, &timing), seconds: timing.seconds, flaw })
}
