//! Joins the takes of a line's phrases into one finished performance, whichever engine spoke them.

use crate::dsp::{self, length_of, seconds_of};
use crate::mouths::{SILENCE, TICK};
use crate::phones::Phone;
use crate::text::{self, Phrase, Token};
use crate::{Error, Language, Line, Timing, level, treatments};

/// One phrase as an engine spoke it.
pub(crate) struct Take {
    pub samples: Vec<f32>,
    /// End to end, from the first sample.
    pub phones: Vec<Phone>,
}

pub(crate) struct Performance {
    pub samples: Vec<f32>,
    pub timing: Timing,
}

/// What an engine is asked for.
pub(crate) struct Direction<'a> {
    pub line: &'a Line,
    pub language: Language,
    /// The engine reads at this speed. Playing the result faster by the voice's shift gives the line's own.
    pub speed: f32,
}

impl<'a> Direction<'a> {
    pub fn new(line: &'a Line) -> Self {
        Self { line, language: line.spoken_language(), speed: line.speed() / line.voice.shift() }
    }

    pub fn phrases(&self) -> Vec<Phrase> {
        text::phrases(&self.line.text, self.language, self.speed)
    }
}

pub(crate) fn perform(
    line: &Line,
    mut say: impl FnMut(&Phrase, &Direction) -> Result<Take, Error>,
) -> Result<Performance, Error> {
    let direction = Direction::new(line);
    let phrases = direction.phrases();
    if phrases.is_empty() {
        let timing = Timing::pause(line.speed());
        return Ok(Performance { samples: vec![0.0; length_of(timing.seconds)], timing });
    }

    let (mut samples, mut phones) = (Vec::new(), Vec::new());
    for (index, phrase) in phrases.iter().enumerate() {
        let take = say(phrase, &direction)?.trimmed();
        samples.extend(take.samples);
        phones.push(take.phones);
        if index + 1 < phrases.len() {
            samples.resize(samples.len() + length_of(phrase.pause() / line.speed()), 0.0);
        }
    }
    let tokens: Vec<&Token> = phrases.iter().flat_map(|phrase| &phrase.tokens).collect();
    let mut timing = Timing::new(&tokens, &join_phones(&phrases, phones, line.speed()), &dsp::levels(&samples));
    timing.seconds = seconds_of(samples.len());

    treatments::characterise(&mut samples, line);
    level::level_line(&mut samples, line.loudness.decibels());
    Ok(Performance { samples, timing })
}

/// Puts each phrase's phones end to end, with the pauses between, and numbers the words through.
pub(crate) fn join_phones(phrases: &[Phrase], phones: impl IntoIterator<Item = Vec<Phone>>, speed: f32) -> Vec<Phone> {
    let mut joined = Vec::new();
    let mut first_word = 0;
    for (phrase, phones) in phrases.iter().zip(phones) {
        joined.extend(phones.into_iter().map(|phone| Phone { word: first_word + phone.word, ..phone }));
        joined.push(Phone::pause(phrase.pause() / speed));
        first_word += phrase.tokens.len();
    }
    joined.pop();
    joined
}

/// Ticks kept before the first sound, in which lips can close for it, and after the last.
const MARGINS: (usize, usize) = (5, 4);

impl Take {
    /// Without the silence at either end. Its phones then last exactly as long as its samples.
    fn trimmed(self) -> Self {
        let levels = dsp::levels(&self.samples);
        let floor = levels.iter().copied().fold(0.0, f32::max) * SILENCE;
        let first = levels.iter().position(|&level| level > floor).unwrap_or(0);
        let last = levels.iter().rposition(|&level| level > floor).unwrap_or(0);
        let (start, end) = ((first as f32 - MARGINS.0 as f32) * TICK, (last + 1 + MARGINS.1) as f32 * TICK);

        let mut samples = vec![0.0; length_of(-start)];
        samples.extend(self.samples.iter().skip(length_of(start)));
        samples.resize(length_of(end - start), 0.0);
        dsp::fade_ends(&mut samples, TICK);

        let mut now = start.min(0.0);
        let within_trim = |phone: Phone| {
            let from = now.max(start);
            now += phone.seconds;
            Some(Phone { seconds: now.min(end) - from, ..phone }).filter(|phone| phone.seconds > 0.0)
        };
        let padded = std::iter::once(Phone::pause((-start).max(0.0))).chain(self.phones).chain([Phone::pause(end)]);
        Self { samples, phones: padded.filter_map(within_trim).collect() }
    }
}
