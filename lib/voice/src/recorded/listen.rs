//! Finds the speech in a recording, and what is wrong with it.

use std::ops::Range;

use super::{BadTake, Flaw};
use crate::dsp::{self, Filter, length_of};
use crate::mouths::TICK;

/// A recording that never gets louder than this, in decibels below full scale, holds nothing.
const INAUDIBLE: f32 = -56.0;
/// How many decibels speech must stand above the noise to be used at all, and to sound clean.
const AUDIBLE: f32 = 9.0;
const CLEAN: f32 = 24.0;
/// The share of samples at full scale from which distortion is heard.
const CLIPPED: f32 = 0.002;
/// Below this share of the speech's level are breaths, which would draw the words after them early.
const BREATH: f32 = 0.04;
/// In ticks. A shorter quiet is part of a word, as before a t.
const PAUSE: usize = 12;
/// A sound no longer than the first, and this far from the speech, is the key that started or stopped the recording.
const CLICK: (usize, usize) = (9, 30);
/// Ticks kept before the first sound, in which lips can close for it, and after the last.
const MARGINS: (usize, usize) = (10, 15);

pub(super) struct Heard {
    /// Without rumble, and trimmed to whole ticks.
    pub samples: Vec<f32>,
    /// For each tick.
    pub speaking: Vec<bool>,
    pub flaw: Option<Flaw>,
}

pub(super) fn to(mut samples: Vec<f32>) -> Result<Heard, BadTake> {
    let clipped = samples.iter().filter(|sample| sample.abs() >= 0.985).count();
    // Starting from the first sample's level keeps an offset from becoming a thump.
    let (mut rumble, offset) = (Filter::new(70.0, 0.7), samples.first().copied().unwrap_or(0.0));
    samples.iter_mut().for_each(|sample| *sample = rumble.high(*sample - offset));

    let levels = dsp::levels(&samples);
    let (noise, speech) = noise_and_speech(&levels);
    if speech < dsp::gain(INAUDIBLE) {
        return Err(BadTake::Silent);
    }
    let sounds = sounds(&levels);
    let words = without_clicks(&sounds);
    let (Some(first), Some(last), true) = (words.first(), words.last(), speech > noise * dsp::gain(AUDIBLE)) else {
        return Err(BadTake::Noise);
    };

    let kept = first.start.saturating_sub(MARGINS.0)..last.end + MARGINS.1;
    let mut speaking = vec![false; kept.len()];
    words.iter().for_each(|word| speaking[word.start - kept.start..word.end - kept.start].fill(true));
    samples.resize(kept.end * length_of(TICK), 0.0);
    samples.drain(..kept.start * length_of(TICK));
    dsp::fade_ends(&mut samples, 2.0 * TICK);

    // In a file that was cut close, the quietest part is speech too.
    let has_quiet = words.iter().map(Range::len).sum::<usize>() < levels.len() * 4 / 5;
    let flaw = if clipped as f32 > CLIPPED * samples.len() as f32 {
        Some(Flaw::Clipped)
    } else {
        (has_quiet && speech < noise * dsp::gain(CLEAN)).then_some(Flaw::Noisy)
    };
    Ok(Heard { samples, speaking, flaw })
}

/// The level of the quietest tenth, and that of the loudest tenth of a second, which a click does not fill.
fn noise_and_speech(levels: &[f32]) -> (f32, f32) {
    let mut sorted = levels.to_vec();
    sorted.sort_by(f32::total_cmp);
    let at = |index: usize| sorted.get(index).copied().unwrap_or(0.0);
    (at(sorted.len() / 10), at(sorted.len().saturating_sub(10)))
}

/// The runs of ticks that stand above the noise, joined across anything shorter than a pause.
pub(super) fn sounds(levels: &[f32]) -> Vec<Range<usize>> {
    let (noise, speech) = noise_and_speech(levels);
    let threshold = (2.2 * noise).clamp(BREATH * speech, 0.5 * speech);
    let mut sounds: Vec<Range<usize>> = Vec::new();
    for tick in (0..levels.len()).filter(|&tick| levels[tick] > threshold) {
        match sounds.last_mut() {
            Some(last) if tick - last.end < PAUSE => last.end = tick + 1,
            _ => sounds.push(tick..tick + 1),
        }
    }
    sounds.retain(|sound| sound.len() > 2);
    sounds
}

fn without_clicks(mut sounds: &[Range<usize>]) -> &[Range<usize>] {
    let is_click = |sound: &Range<usize>, gap: usize| sound.len() <= CLICK.0 && gap >= CLICK.1;
    loop {
        sounds = match sounds {
            [first, next, ..] if is_click(first, next.start - first.end) => &sounds[1..],
            [rest @ .., last] if rest.last().is_some_and(|other| is_click(last, last.start - other.end)) => rest,
            _ => return sounds,
        };
    }
}

/// Of the louder moments, the share in which the sound repeats itself at the rate of a voice.
pub(super) fn pitched_share(samples: &[f32]) -> f32 {
    const LOOKS: usize = 60;
    let frames: Vec<&[f32]> = samples.chunks_exact(length_of(0.04)).collect();
    let loudest = frames.iter().map(|frame| dsp::rms(frame)).fold(0.0, f32::max);
    let loud: Vec<_> = frames.into_iter().filter(|frame| dsp::rms(frame) > 0.2 * loudest).collect();
    let looks: Vec<bool> = loud.iter().step_by(loud.len() / LOOKS + 1).map(|frame| has_pitch(frame)).collect();
    looks.iter().filter(|&&pitched| pitched).count() as f32 / looks.len().max(1) as f32
}

fn has_pitch(frame: &[f32]) -> bool {
    let likeness = |lag: usize| {
        let (early, late) = (&frame[..frame.len() - lag], &frame[lag..]);
        let product: f32 = early.iter().zip(late).map(|(a, b)| a * b).sum();
        product / (dsp::rms(early) * dsp::rms(late) * early.len() as f32).max(f32::MIN_POSITIVE)
    };
    (length_of(1.0 / 500.0)..length_of(1.0 / 60.0)).any(|lag| likeness(lag) > 0.65)
}
