//! What is done to a voice after it is spoken. None of it moves the words in time.

use std::f32::consts::{PI, TAU};

use crate::dsp::{self, Filter, Noise, length_of, seconds_of};
use crate::{Age, Line, Loudness, Presence};

/// Gives a line its speaker's age and kind, and its effort.
pub(crate) fn characterise(samples: &mut [f32], line: &Line) {
    if line.voice.age == Age::Elderly {
        quaver(samples);
    }
    match line.loudness {
        Loudness::Whisper => whisper(samples),
        Loudness::Soft => brighten(samples, -0.3),
        Loudness::Normal => {}
        Loudness::Loud => brighten(samples, 0.4),
        Loudness::Shout => brighten(samples, 1.0),
    }
    if line.voice.robot {
        mechanise(samples);
    }
}

/// Places a line in the scene, or out of it. The sound may grow by an echo's length.
pub(crate) fn place(samples: &mut Vec<f32>, presence: Presence) {
    match presence {
        Presence::OnScreen => {}
        // From the next room: duller, thinner, quieter and with more of the walls in it.
        Presence::OffScreen => {
            let (mut wall, mut distance) = (Filter::new(2600.0, 0.7), Filter::new(170.0, 0.7));
            samples.iter_mut().for_each(|sample| *sample = 0.68 * distance.high(wall.low(*sample)));
            dsp::reverberate(samples, 0.5, 0.4);
        }
        // Close to the ear: warm, in a soft space of its own.
        Presence::VoiceOver => {
            let mut chest = Filter::new(170.0, 0.8);
            samples.iter_mut().for_each(|sample| *sample = 0.8 * (*sample + 0.6 * chest.band(*sample)));
            dsp::reverberate(samples, 0.9, 0.09);
        }
    }
}

/// Effort shows in the upper formants more than in the level.
fn brighten(samples: &mut [f32], amount: f32) {
    let mut presence = Filter::new(2200.0, 0.6);
    samples.iter_mut().for_each(|sample| *sample += amount * presence.band(*sample));
}

/// A slight, uneven tremor in pitch and level.
fn quaver(samples: &mut [f32]) {
    const DEPTH: f32 = 9.0;
    let steady = samples.to_vec();
    let at = |index: usize| steady.get(index).copied().unwrap_or(0.0);
    for (index, sample) in samples.iter_mut().enumerate() {
        let time = seconds_of(index);
        let tremor = (TAU * 5.5 * time + 1.5 * (TAU * 0.7 * time).sin()).sin();
        let offset = DEPTH * (1.0 + tremor) + 1.0;
        let (from, t) = (index + offset as usize, offset.fract());
        // Catmull-Rom: a straight line between samples would make the treble flutter.
        let [a, b, c, d] = [at(from - 1), at(from), at(from + 1), at(from + 2)];
        let between = b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
        *sample = between * (1.0 + 0.05 * tremor);
    }
}

/// A ring modulator into a short metallic echo, with enough of the voice left to stay clear.
fn mechanise(samples: &mut [f32]) {
    let delay = length_of(0.008);
    for index in 0..samples.len() {
        let echo = index.checked_sub(delay).map_or(0.0, |earlier| samples[earlier]);
        samples[index] = samples[index] * (0.6 + 0.4 * (TAU * 50.0 * seconds_of(index)).sin()) + 0.55 * echo;
    }
}

/// Replaces most of the voice with breath, shaped by the same resonances of the mouth, frame by frame.
fn whisper(samples: &mut [f32]) {
    const FRAME: usize = 600;
    let window: Vec<f32> = (0..FRAME).map(|index| (PI * (index as f32 + 0.5) / FRAME as f32).sin()).collect();
    let mut rumble = Filter::new(450.0, 0.7);
    let thinned: Vec<f32> = samples.iter().map(|&sample| rumble.high(sample)).collect();
    let mut noise = Noise::new(7);
    dsp::amplify(samples, 0.22);
    for start in (0..samples.len()).step_by(FRAME / 2) {
        let frame: Vec<f32> = thinned[start..].iter().zip(&window).map(|(sample, weight)| sample * weight).collect();
        let resonances = linear_prediction(&frame);
        let mut breath = vec![0.0; resonances.len()];
        for _ in 0..frame.len() {
            let predicted: f32 =
                resonances.iter().zip(breath.iter().rev()).map(|(weight, earlier)| weight * earlier).sum();
            breath.push(predicted + noise.sample());
        }
        let breath = &breath[resonances.len()..];
        let gain = dsp::rms(&frame) / dsp::rms(breath).max(1e-9);
        samples[start..]
            .iter_mut()
            .zip(breath)
            .zip(&window)
            .for_each(|((sample, breath), weight)| *sample += gain * breath * weight);
    }
}

/// The weights that best predict each sample from those before it (Levinson-Durbin).
fn linear_prediction(frame: &[f32]) -> Vec<f32> {
    const ORDER: usize = 24;
    let correlation = |lag: usize| frame.iter().zip(frame.iter().skip(lag)).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    // Tapering widens the resonances, so that they follow the mouth and not the voice's own harmonics.
    let correlations: Vec<f64> =
        (0..=ORDER).map(|lag| correlation(lag) * (-0.5 * (0.022 * lag as f64).powi(2)).exp()).collect();
    let mut error = correlations[0] * 1.0001 + 1e-12;
    let mut weights: Vec<f64> = Vec::new();
    for order in 1..=ORDER {
        let predicted: f64 =
            weights.iter().zip(correlations[1..order].iter().rev()).map(|(weight, earlier)| weight * earlier).sum();
        let reflection = (correlations[order] - predicted) / error;
        weights = weights
            .iter()
            .zip(weights.iter().rev())
            .map(|(weight, mirror)| weight - reflection * mirror)
            .chain([reflection])
            .collect();
        error *= 1.0 - reflection * reflection;
    }
    weights.into_iter().map(|weight| weight as f32).collect()
}
