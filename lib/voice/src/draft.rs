//! The draft voice: instant, in some sixty languages, and plainly a machine.

use crate::catalogue::Accent;
use crate::performance::{Direction, Take};
use crate::text::Phrase;
use crate::{Error, dsp, espeak, fit, phones};

/// Matches the natural voices, so that an episode keeps about the same length in both.
const WORDS_A_MINUTE: f32 = 175.0;

pub(crate) fn say(phrase: &Phrase, direction: &Direction) -> Result<Take, Error> {
    let Direction { line, language, speed } = *direction;
    let (variant, pitch) = line.voice.name.rendition().draft;
    let accent = if language.is_english() && line.voice.name.accent() == Accent::British {
        "en"
    } else {
        language.espeak_name()
    };
    let pitch = (f32::from(pitch) + 6.0 * line.loudness.semitones()).min(99.0);
    // It cannot hold one vowel, but it can take a whole cry slowly.
    let speed =
        if phrase.tokens.len() <= 2 && phrase.tokens.iter().any(|token| token.drawn_out) { speed / 2.0 } else { speed };

    let recording = espeak::record(
        &phrase.spoken(),
        &format!("{accent}+{variant}"),
        pitch as u32,
        (WORDS_A_MINUTE * speed) as u32,
    )?;
    let samples = dsp::resample(&recording.samples, recording.rate as f32 * line.voice.shift());
    let mut phones = phones::from_ipa(&recording.transcription);
    phones::assign_words(&mut phones, phrase, language.is_english());
    fit::to_signal(&mut phones, &samples);
    Ok(Take { samples, phones })
}
