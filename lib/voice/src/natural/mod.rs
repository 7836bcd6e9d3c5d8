//! The natural voice: Kokoro, a neural model that also says how long it gives each phoneme.
//!
//! ```text
//! phrase ─pronounce─► symbols ─read─► score (lengths, pitch, energy) ─direct─► score ─speak─► samples
//! ```

mod delivery;
mod dictionary;
mod model;
mod pronunciation;
mod score;

use std::path::Path;

use dictionary::Dictionary;
use model::Model;
pub use model::is_installed;
use pronunciation::{Transcription, pronounce};

use crate::performance::{Direction, Take};
use crate::text::Phrase;
use crate::{Error, dsp};

/// The model's memory grows with what it speaks at once, so anything longer than this is spoken in halves.
const LONGEST_SECONDS: f32 = 6.5;

pub(crate) struct Natural {
    model: Model,
    dictionary: Dictionary,
}

/// What the model is given for one phrase.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Prompt {
    pub ids: Vec<i32>,
    /// Kokoro's name for it.
    pub voice: &'static str,
    pub speed: f32,
}

impl Prompt {
    fn new(transcription: &Transcription, direction: &Direction) -> Self {
        let voice = direction.line.voice.name.rendition().natural;
        Self { ids: model::ids(&transcription.symbols), voice, speed: direction.speed }
    }
}

impl Natural {
    pub fn load(folder: &Path) -> Result<Self, Error> {
        Ok(Self { model: Model::load(folder)?, dictionary: Dictionary::new() })
    }

    pub fn prompt(&mut self, phrase: &Phrase, direction: &Direction) -> Result<Prompt, Error> {
        let accent = direction.line.voice.name.accent();
        Ok(Prompt::new(&pronounce(phrase, &mut self.dictionary, accent)?, direction))
    }

    pub fn say(&mut self, phrase: &Phrase, direction: &Direction) -> Result<Take, Error> {
        let voice = &direction.line.voice;
        let transcription = pronounce(phrase, &mut self.dictionary, voice.name.accent())?;
        let Take { mut samples, mut phones } = self.speak(&transcription, phrase, direction)?;
        remove_whine(&mut samples);
        phones.iter_mut().for_each(|phone| phone.seconds /= voice.shift());
        Ok(Take { samples: dsp::resample(&samples, dsp::RATE * voice.shift()), phones })
    }

    fn speak(&self, transcription: &Transcription, phrase: &Phrase, direction: &Direction) -> Result<Take, Error> {
        let symbols = &transcription.symbols;
        if symbols.len() <= model::MOST_SYMBOLS {
            let (reading, mut score) = self.model.read(Prompt::new(transcription, direction))?;
            delivery::direct(&mut score, transcription, phrase, direction);
            if score.seconds() <= LONGEST_SECONDS || symbols.len() == 1 {
                let samples = self.model.speak(&reading, &score)?;
                return Ok(Take { samples, phones: score.phones(transcription) });
            }
        }
        let (head, tail) = transcription.halves();
        let (head, tail) = (self.speak(&head, phrase, direction)?, self.speak(&tail, phrase, direction)?);
        Ok(Take { samples: [head.samples, tail.samples].concat(), phones: [head.phones, tail.phones].concat() })
    }
}

/// The model builds its sound five samples at a time, which leaves a faint whistle at that rate and at twice it.
fn remove_whine(samples: &mut [f32]) {
    for hertz in [dsp::RATE / 5.0, 2.0 * dsp::RATE / 5.0] {
        let mut whine = dsp::Filter::new(hertz, 20.0);
        samples.iter_mut().for_each(|sample| *sample -= whine.band(*sample));
    }
}
