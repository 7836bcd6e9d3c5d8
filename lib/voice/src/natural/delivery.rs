//! The model reads everything like an audiobook. These changes to its score make it act.

use std::ops::Range;

use super::pronunciation::Transcription;
use super::score::{FRAME_SECONDS, MOMENTS, Score};
use crate::performance::Direction;
use crate::text::Phrase;
use crate::{Line, Loudness};

/// Frames kept of the first span, of the last symbol's, and of the silence after it. Silence costs as much to make as speech.
const MARGINS: (usize, usize, usize) = (8, 8, 1);
/// Seconds added to the vowel of a drawn-out word, and of a word in capitals.
const DRAWN_OUT: f32 = 0.55;
const STRESSED: f32 = 0.05;
/// How far the pitch rises on a word in capitals.
const STRESS_SEMITONES: f32 = 3.0;
/// Below this, the model's pitch means that the voice is not sounding.
const VOICED_HERTZ: f32 = 50.0;

pub(super) fn direct(score: &mut Score, transcription: &Transcription, phrase: &Phrase, direction: &Direction) {
    let frames = |seconds: f32| (seconds / direction.speed / FRAME_SECONDS).round() as usize;
    let Transcription { symbols, tokens } = transcription;
    trim_margins(score);
    inflect(score, direction.line);

    for (index, token) in phrase.tokens.iter().enumerate() {
        let own = tokens.partition_point(|&token| token < index)..tokens.partition_point(|&token| token <= index);
        if let Some(vowel) = stressed_vowel(symbols, own) {
            if token.drawn_out {
                score.stretch(vowel, frames(DRAWN_OUT));
            }
            if phrase.stresses(index) {
                score.stretch(vowel, frames(STRESSED));
                raise(score, vowel);
            }
        }
    }
}

fn trim_margins(score: &mut Score) {
    if let [first, .., last, silence, _] = &mut score.spans[..] {
        first.drain(..first.len().saturating_sub(MARGINS.0 * MOMENTS));
        last.truncate(MARGINS.1 * MOMENTS);
        silence.truncate(MARGINS.2 * MOMENTS);
    }
}

/// Bends the whole melody: up for a raised voice, and nearly flat for a robot.
fn inflect(score: &mut Score, line: &Line) {
    let usual = line.voice.name.rendition().hertz;
    let range = match line.loudness {
        _ if line.voice.robot => 0.2,
        Loudness::Whisper | Loudness::Soft => 0.85,
        _ => 1.0,
    };
    let lift = (line.loudness.semitones() / 12.0).exp2();
    for moment in score.spans.iter_mut().flatten().filter(|moment| moment.hertz > VOICED_HERTZ) {
        moment.hertz = usual * (moment.hertz / usual).powf(range) * lift;
    }
}

/// Its span, which is never the first. In "shh", the second sound will do.
fn stressed_vowel(symbols: &[char], word: Range<usize>) -> Option<usize> {
    let mark = word.clone().find(|&span| symbols[span] == 'ˈ').unwrap_or(word.start);
    Some(mark + 1).filter(|&span| word.contains(&span) && symbols[span].is_alphabetic())
}

/// Lifts the pitch in an arch over a span and its neighbours.
fn raise(score: &mut Score, span: usize) {
    let spans = &mut score.spans[span - 1..=span + 1];
    let length = spans.iter().map(Vec::len).sum::<usize>() as f32;
    for (index, moment) in spans.iter_mut().flatten().enumerate() {
        let arch = (std::f32::consts::PI * index as f32 / length).sin();
        moment.hertz *= (STRESS_SEMITONES * arch / 12.0).exp2();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Voice;
    use crate::natural::score::tests::{steady, transcription};

    /// The score for "no, go", as it is typed and with how loud a voice, from 20 frames of silence and 4 for each symbol.
    fn directed(text: &str, loudness: Loudness, robot: bool) -> Score {
        let line = Line { loudness, ..Line::new(text, Voice { robot, ..Voice::default() }) };
        let direction = Direction::new(&line);
        let mut score = steady(&[20., 4., 4., 4., 4., 4., 4., 4., 15., 9., 1.], 250.0);
        direct(&mut score, &transcription("nˈO, ɡˈO."), &direction.phrases()[0], &direction);
        score
    }

    fn lengths(score: &Score) -> Vec<usize> {
        (0..score.spans.len()).map(|span| score.frames(span)).collect()
    }

    #[test]
    fn silence_is_cut_and_only_a_drawn_out_vowel_is_held() {
        assert_eq!(lengths(&directed("no, go", Loudness::Normal, false)), [8, 4, 4, 4, 4, 4, 4, 4, 8, 1, 1]);
        assert_eq!(lengths(&directed("noooo, go", Loudness::Normal, false)), [8, 4, 26, 4, 4, 4, 4, 4, 8, 1, 1]);
    }

    #[test]
    fn pitch_rises_on_capitals_and_in_a_shout_and_is_flat_for_a_robot() {
        let vowels = |text, loudness, robot| {
            let score = directed(text, loudness, robot);
            [2, 7].map(|span| score.spans[span][4].hertz.round())
        };
        assert_eq!(vowels("no, go", Loudness::Normal, false), [250.0, 250.0]);
        assert_eq!(vowels("no, GO", Loudness::Normal, false), [250.0, 290.0]);
        assert_eq!(vowels("NO, GO", Loudness::Shout, false), [315.0, 315.0]);
        assert_eq!(vowels("no, go", Loudness::Normal, true), [209.0, 209.0]);
    }
}
