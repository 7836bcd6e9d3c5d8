//! Everything that is heard in a cartoon.
//!
//! A [`Speaker`] turns a [`Line`] into sound and a [`Timing`] of mouths and words, and keeps both on disk.
//! A [`Mix`] lays lines, [`Effect`]s and [`Room`] tones on a timeline and streams them out at −16 LUFS.
//!
//! ```text
//! text ─► phrases ─► Kokoro or espeak-ng ─► takes (samples, timed phones) ─► one performance ─► cache ─► mix
//! ```

mod cache;
mod captions;
mod catalogue;
mod draft;
mod dsp;
mod error;
mod espeak;
mod estimate;
mod fit;
mod language;
mod level;
mod line;
mod mix;
mod mouths;
mod natural;
mod performance;
mod phones;
mod recorded;
mod speaker;
mod stem;
mod synth;
mod text;
mod timing;
mod treatments;
mod voice;
mod wav;

pub use cache::{Clip, EDITION};
pub use captions::{Caption, srt, vtt};
pub use catalogue::VoiceName;
pub use error::Error;
pub use estimate::estimate;
pub use language::Language;
pub use line::{Line, Loudness};
pub use mix::{Mix, Presence};
pub use natural::{Prompt, is_installed};
pub use recorded::{BadTake, Flaw, MAX_TAKE_SECONDS, Recorded, from_timestamps, record, replay, timing_of_take};
pub use speaker::{Fallback, Speaker, Speech, Voices, default_model_folder};
pub use stem::Stem;
pub use synth::{Effect, Room};
pub use timing::{Mouth, MouthCue, Timing, Word};
pub use voice::{Age, Gender, Kind, Voice};

/// Samples a second, of every sound here. All of them are mono.
pub const SAMPLE_RATE: u32 = 24_000;
