//! Small tools for working on samples.

use std::f32::consts::PI;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, SincInterpolationType, WindowFunction};

use crate::SAMPLE_RATE;
use crate::mouths::TICK;

pub(crate) const RATE: f32 = SAMPLE_RATE as f32;

/// The number of samples in so many seconds; none if that is negative.
pub(crate) fn length_of(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

pub(crate) fn seconds_of(length: usize) -> f32 {
    length as f32 / RATE
}

pub(crate) fn gain(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

pub(crate) fn amplify(samples: &mut [f32], gain: f32) {
    samples.iter_mut().for_each(|sample| *sample *= gain);
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub(crate) fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len().max(1) as f32).sqrt()
}

/// The strength of each tick.
pub(crate) fn levels(samples: &[f32]) -> Vec<f32> {
    samples.chunks(length_of(TICK)).map(rms).collect()
}

pub(crate) fn fade_ends(samples: &mut [f32], seconds: f32) {
    let length = length_of(seconds).min(samples.len() / 2);
    for index in 0..length {
        let share = index as f32 / length as f32;
        samples[index] *= share;
        samples[samples.len() - 1 - index] *= share;
    }
}

/// Converts to our rate from samples that are to be played at `rate`.
pub(crate) fn resample(samples: &[f32], rate: f32) -> Vec<f32> {
    if rate == RATE || samples.is_empty() {
        return samples.to_vec();
    }
    let filter =
        SincInterpolationParameters::new(64, WindowFunction::Hann2).interpolation(SincInterpolationType::Linear);
    let mut resampler = Async::new_sinc(f64::from(RATE / rate), 1.0, &filter, 1024, 1, FixedAsync::Input)
        .expect("the ratio is positive");
    let input = InterleavedSlice::new(samples, 1, samples.len()).expect("one channel fills the slice");
    resampler.process_all(&input, samples.len(), None).expect("the resampler sizes its own output").take_data()
}

/// White noise between −1 and 1, the same for the same seed.
pub(crate) struct Noise(u32);

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9) | 1)
    }

    pub fn sample(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.sample() + 1.0) / 2.0
    }
}

impl Iterator for Noise {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        Some(self.sample())
    }
}

/// A two-pole state-variable filter. Use one of its three outputs throughout.
pub(crate) struct Filter {
    tuning: f32,
    damping: f32,
    scale: f32,
    state: (f32, f32),
}

impl Filter {
    /// A `resonance` of 0.7 is flat.
    pub fn new(hertz: f32, resonance: f32) -> Self {
        let (tuning, damping) = ((PI * hertz / RATE).tan(), 1.0 / resonance);
        Self { tuning, damping, scale: 1.0 / (1.0 + tuning * (tuning + damping)), state: (0.0, 0.0) }
    }

    pub fn low(&mut self, input: f32) -> f32 {
        self.step(input).0
    }

    pub fn band(&mut self, input: f32) -> f32 {
        self.step(input).1
    }

    pub fn high(&mut self, input: f32) -> f32 {
        let (low, band) = self.step(input);
        input - low - band
    }

    fn step(&mut self, input: f32) -> (f32, f32) {
        // The offset keeps a dying state out of the subnormal numbers, which are slow.
        let band = self.scale * (self.state.0 + self.tuning * (input + 1e-15 - self.state.1));
        let low = self.state.1 + self.tuning * band;
        self.state = (2.0 * band - self.state.0, 2.0 * low - self.state.1);
        (low, band * self.damping)
    }
}

/// Adds a room's echoes, which die away over `seconds`, and lengthens the sound by as much.
pub(crate) fn reverberate(samples: &mut Vec<f32>, seconds: f32, amount: f32) {
    samples.resize(samples.len() + length_of(seconds), 0.0);
    let mut echoes = vec![0.0; samples.len()];
    for delay in [607, 701, 811, 887, 1009, 1123] {
        let feedback = gain(-60.0 * seconds_of(delay) / seconds);
        let (mut ring, mut dulled) = (vec![0.0; delay], 0.0);
        for (input, output) in samples.chunks(delay).zip(echoes.chunks_mut(delay)) {
            for ((input, output), held) in input.iter().zip(output).zip(&mut ring) {
                *output += *held;
                dulled += 0.6 * (*held - dulled);
                *held = input + dulled * feedback + 1e-15;
            }
        }
    }
    // All-pass stages smear the separate echoes into a wash.
    for delay in [241, 79] {
        let mut ring = vec![0.0; delay];
        for chunk in echoes.chunks_mut(delay) {
            for (sample, held) in chunk.iter_mut().zip(&mut ring) {
                let fed = *sample + 0.6 * *held;
                (*sample, *held) = (*held - 0.6 * fed, fed);
            }
        }
    }
    samples.iter_mut().zip(echoes).for_each(|(sample, echo)| *sample += echo * amount / 3.0);
}
