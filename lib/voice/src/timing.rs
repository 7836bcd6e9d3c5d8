//! What the picture needs to know of a spoken line. Times are seconds from the line's own start.

use serde::{Deserialize, Serialize};

use crate::mouths;
use crate::phones::{Phone, Sound};
use crate::text::Token;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub seconds: f32,
    /// In order. The last is the mouth at rest.
    pub mouths: Vec<MouthCue>,
    pub words: Vec<Word>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MouthCue {
    pub at: f32,
    pub mouth: Mouth,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mouth {
    /// Closed: m, b, p.
    A,
    /// Teeth: ee, and most consonants.
    B,
    /// Open: eh, uh.
    C,
    /// Wide: ah.
    D,
    /// Rounded: aw, er.
    E,
    /// Puckered: oo, w.
    F,
    /// Teeth on lip: f, v.
    G,
    /// Tongue up: a long l.
    H,
    /// At rest.
    X,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Word {
    /// As typed, with its punctuation.
    pub text: String,
    pub start: f32,
    pub end: f32,
    /// From 0 for a word passed over to 1 for the line's strongest.
    pub stress: f32,
    /// When its strongest vowel begins: where a gesture lands.
    pub accent: f32,
}

/// How long a line with nothing to say lasts, at ordinary speed.
const SILENT_LINE: f32 = 0.9;

impl Timing {
    pub fn mouth_at(&self, seconds: f32) -> Mouth {
        let begun = self.mouths.partition_point(|cue| cue.at <= seconds);
        self.mouths[..begun].last().map_or(Mouth::X, |cue| cue.mouth)
    }

    pub(crate) fn pause(speed: f32) -> Self {
        Self { seconds: SILENT_LINE / speed, mouths: vec![MouthCue { at: 0.0, mouth: Mouth::X }], words: Vec::new() }
    }

    /// `levels` is the sound's strength in each tick, and empty when there is no sound to follow.
    pub(crate) fn new(tokens: &[&Token], phones: &[Phone], levels: &[f32]) -> Self {
        let mut words: Vec<Word> = tokens
            .iter()
            .map(|token| Word { text: token.written.clone(), start: 0.0, end: 0.0, stress: 0.0, accent: 0.0 })
            .collect();
        let mut now = 0.0;
        for phone in phones {
            let (start, end) = (now, now + phone.seconds);
            now = end;
            let Some(word) = words.get_mut(phone.word).filter(|_| phone.sound != Sound::Pause) else {
                continue;
            };
            if word.end == 0.0 {
                (word.start, word.accent) = (start, start);
            }
            word.end = end;
            let level = levels.get(mouths::tick((start + end) / 2.0)).copied().unwrap_or(1.0);
            let weight = (phone.seconds.min(0.2) * level).sqrt() * if phone.stressed { 1.0 } else { 0.25 };
            if phone.sound.is_vowel() && weight > word.stress {
                (word.stress, word.accent) = (weight, start);
            }
        }
        rank(&mut words, tokens);
        Self { seconds: now, mouths: mouths::track(phones, levels), words }
    }
}

/// Scales stresses against the strongest, and gives a word that got no phone the moment after its neighbour.
fn rank(words: &mut [Word], tokens: &[&Token]) {
    let strongest = words.iter().map(|word| word.stress).fold(f32::MIN_POSITIVE, f32::max);
    let any_emphatic = tokens.iter().any(|token| token.emphatic || token.drawn_out);
    let mut now = 0.0;
    for (word, token) in words.iter_mut().zip(tokens) {
        let ceiling = if any_emphatic { 0.8 } else { 1.0 };
        word.stress = if token.emphatic || token.drawn_out { 1.0 } else { ceiling * word.stress / strongest };
        if word.end == 0.0 {
            (word.start, word.accent, word.end) = (now, now, now);
        }
        now = word.end;
    }
}
