//! The natural voice: Kokoro, a neural model that also says how long it gives each phoneme.

mod model;
mod pronunciation;

use std::path::Path;

pub(crate) use model::is_installed;
use model::{FRAME_SECONDS, Model};
pub(crate) use pronunciation::{Pronouncer, speaks};

use crate::performance::{Direction, Take};
use crate::phones::{self, Phone, Sound};
use crate::text::Phrase;
use crate::{Error, Line, Loudness, dsp};

/// Each sound is heard this many seconds before the model's own times say.
const LEAD: f32 = 0.06;
/// Frames added to the vowel of a drawn-out word.
const DRAWN_OUT: f32 = 14.0;
/// Frames of silence kept before and after a phrase. The model asks for many more, and each costs as much as speech.
const MARGINS: (f32, f32) = (6.0, 8.0);

pub(crate) struct Natural {
    model: Model,
    pronouncer: Pronouncer,
}

impl Natural {
    pub fn load(folder: &Path) -> Result<Self, Error> {
        Ok(Self { model: Model::load(folder)?, pronouncer: Pronouncer::new() })
    }

    pub fn say(&self, phrase: &Phrase, direction: &Direction) -> Result<Take, Error> {
        let Direction { line, language, speed } = *direction;
        let rendition = line.voice.name.rendition();
        let symbols = self.pronouncer.pronounce(phrase, language)?;
        let reading = self.model.read(&symbols, rendition.natural, speed)?;

        let (mut phones, owners) = phones::from_symbols(&symbols);
        phones::assign_words(&mut phones, phrase, language.is_english());
        let mut frames = reading.frames.clone();
        trim_margins(&mut frames);
        for (phone, &owner) in phones.iter().zip(&owners) {
            if phrase.tokens[phone.word].drawn_out && phone.stressed {
                frames[1 + owner] += (DRAWN_OUT / speed).round();
            }
        }
        let samples = self.model.speak(&reading, &frames, |pitch| inflect(pitch, line))?;
        let shift = line.voice.shift();
        Ok(Take {
            samples: dsp::resample(&samples, dsp::RATE * shift),
            phones: timed(phones, &owners, &symbols, &frames, shift),
        })
    }
}

fn trim_margins(frames: &mut [f32]) {
    if let [first, .., last] = frames {
        (*first, *last) = (first.min(MARGINS.0), last.min(MARGINS.1));
    }
}

/// Bends the melody, given in hertz for each moment: up for a raised voice, and nearly flat for a robot.
fn inflect(pitch: &mut [f32], line: &Line) {
    const VOICED: f32 = 50.0;
    let usual = line.voice.name.rendition().hertz;
    let range = match line.loudness {
        _ if line.voice.robot => 0.2,
        Loudness::Whisper | Loudness::Soft => 0.85,
        _ => 1.0,
    };
    let lift = (line.loudness.semitones() / 12.0).exp2();
    for hertz in pitch.iter_mut().filter(|hertz| **hertz > VOICED) {
        *hertz = usual * (*hertz / usual).powf(range) * lift;
    }
}

/// Gives phones the model's times. `owners` has each phone's symbol; `frames` has each symbol's length, with a silence at each end.
fn timed(
    mut phones: Vec<Phone>,
    owners: &[usize],
    symbols: &[char],
    frames: &[f32],
    shift: f32,
) -> Vec<Phone> {
    phones.iter_mut().for_each(|phone| phone.seconds = 0.0);
    let mut lead_in = frames[0] * FRAME_SECONDS - LEAD;
    for (index, (symbol, frames)) in symbols.iter().zip(&frames[1..]).enumerate() {
        let seconds = frames * FRAME_SECONDS;
        let (first, end) = (
            owners.partition_point(|&owner| owner < index),
            owners.partition_point(|&owner| owner <= index),
        );
        match &mut phones[first..end] {
            [phone] => phone.seconds += seconds,
            [vowel, glide] => {
                (vowel.seconds, glide.seconds) = (vowel.seconds + 0.6 * seconds, 0.4 * seconds)
            }
            // A stress mark's time is its vowel's, and a space's is the sound's before it.
            _ if matches!(symbol, 'ˈ' | 'ˌ') && first < owners.len() => {
                phones[first].seconds += seconds
            }
            _ if first > 0 => phones[first - 1].seconds += seconds,
            _ => lead_in += seconds,
        }
    }
    phones.insert(
        0,
        Phone { sound: Sound::Pause, stressed: false, word: 0, seconds: lead_in.max(0.0) },
    );
    phones.iter_mut().for_each(|phone| phone.seconds /= shift);
    phones
}
