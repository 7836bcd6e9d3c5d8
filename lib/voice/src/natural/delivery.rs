//! The model reads everything like an audiobook. These changes to its score make it act.

use std::ops::Range;

use super::pronunciation::Transcription;
use super::score::{DYING_AWAY, FRAME_SECONDS, MOMENTS, Score};
use crate::performance::Direction;
use crate::text::Phrase;
use crate::{Line, Loudness};

/// Frames kept of the first span, of the last symbol's, and of the silence after it. Silence costs as much to make as speech.
const MARGINS: (usize, usize, usize) = (8, 8, 1);
/// Seconds added to the vowel of a drawn-out word, and of a word in capitals.
const DRAWN_OUT: f32 = 0.5;
const STRESSED: f32 = 0.05;
/// How far the pitch rises on a word in capitals.
const STRESS_SEMITONES: f32 = 3.0;
/// Below this, the model's pitch means that the voice is not sounding.
const VOICED_HERTZ: f32 = 50.0;

pub(super) fn direct(
    score: &mut Score,
    transcription: &Transcription,
    phrase: &Phrase,
    direction: &Direction,
) {
    let frames = |seconds: f32| (seconds / direction.speed / FRAME_SECONDS).round() as usize;
    let Transcription { symbols, tokens } = transcription;
    trim_margins(score);
    inflect(score, direction.line);

    for (index, token) in phrase.tokens.iter().enumerate() {
        let own = tokens.partition_point(|&token| token < index)
            ..tokens.partition_point(|&token| token <= index);
        if token.drawn_out || phrase.stresses(index) {
            let held = held_spans(symbols, own.clone());
            let more = frames(if token.drawn_out { DRAWN_OUT } else { STRESSED });
            held.clone().for_each(|span| score.stretch(span, more / held.len()));
            if phrase.stresses(index) {
                raise(score, held);
            }
        }
        // Between sentences the model hardly draws breath.
        if let Some(space) =
            own.last().filter(|&last| token.ends_a_sentence() && last > 0 && symbols[last] == ' ')
        {
            let silence = score.frames(space - 1).saturating_sub(DYING_AWAY) + score.frames(space);
            score.stretch(space, frames(token.pause()).saturating_sub(silence));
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

/// Where a word's stressed vowel is heard: in its stress mark's span and its own. In "shh", the second sound will do.
fn held_spans(symbols: &[char], word: Range<usize>) -> Range<usize> {
    let spans = match word.clone().find(|&span| symbols[span] == 'ˈ') {
        Some(mark) => mark..mark + 2,
        None => word.start + 1..word.start + 2,
    };
    // The first span is mostly silence.
    spans.start.max(1)..spans.end.min(word.end)
}

/// Lifts the pitch in an arch over some spans and their neighbours.
fn raise(score: &mut Score, spans: Range<usize>) {
    let spans = &mut score.spans[spans.start - 1..=spans.end];
    let length = spans.iter().map(Vec::len).sum::<usize>() as f32;
    for (index, moment) in spans.iter_mut().flatten().enumerate() {
        let arch = (std::f32::consts::PI * index as f32 / length).sin();
        moment.hertz *= (STRESS_SEMITONES * arch / 12.0).exp2();
    }
}
