//! Sounds made from nothing but sines and noise.

mod effects;
mod rooms;

use std::f32::consts::TAU;

pub use effects::Effect;
pub use rooms::Room;

use crate::dsp::{Filter, Noise, RATE, length_of, seconds_of};

/// A stretch of silence to add sounds to. Times are in seconds.
struct Tape {
    samples: Vec<f32>,
    noise: Noise,
}

/// One way in which a struck thing rings: its frequency as a multiple of the lowest, its strength, and its decay time.
type Partial = (f32, f32, f32);

/// A decay has faded from hearing after this many times its decay time.
const DECAYS: f32 = 7.0;

impl Tape {
    fn new(seconds: f32, seed: u32) -> Self {
        Self { samples: vec![0.0; length_of(seconds)], noise: Noise::new(seed) }
    }

    /// Adds a sound given as a function of its own time.
    fn add(&mut self, at: f32, seconds: f32, mut sound: impl FnMut(f32) -> f32) {
        let span = self.samples.iter_mut().skip(length_of(at)).take(length_of(seconds));
        span.enumerate().for_each(|(index, sample)| *sample += sound(seconds_of(index)));
    }

    /// Something struck.
    fn ring(&mut self, at: f32, hertz: f32, strength: f32, partials: &[Partial]) {
        for &(multiple, share, decay) in partials.iter().filter(|partial| partial.0 * hertz < RATE / 2.2) {
            // A point that turns and shrinks a little at each sample: far cheaper than a sine and an exponential.
            let (sin, cos) = (TAU * hertz * multiple / RATE).sin_cos();
            let shrink = (-1.0 / (decay * RATE)).exp();
            let (mut x, mut y) = (strength * share, 0.0);
            self.add(at, decay * DECAYS, |time| {
                (x, y) = (shrink * (x * cos - y * sin), shrink * (x * sin + y * cos));
                y * (time / 0.001).min(1.0)
            });
        }
    }

    /// A burst of noise around a frequency: a click, a scuff or a splash.
    fn burst(&mut self, at: f32, hertz: f32, strength: f32, decay: f32) {
        let (mut noise, mut filter) = (self.fork(), Filter::new(hertz, 1.0));
        self.add(at, decay * DECAYS, |time| strength * filter.band(noise.sample()) * (-time / decay).exp());
    }

    /// A tone that swells and fades, with its pitch given over its progress from 0 to 1.
    fn glide(&mut self, at: f32, seconds: f32, strength: f32, hertz: impl Fn(f32) -> f32) {
        let mut phase = 0.0;
        self.add(at, seconds, |time| {
            let progress = time / seconds;
            phase = (phase + hertz(progress) / RATE).fract();
            strength * (TAU * phase).sin() * 4.0 * progress * (1.0 - progress)
        });
    }

    /// Noise around a frequency from end to end, with its strength given over time.
    fn wash(&mut self, hertz: f32, resonance: f32, strength: impl Fn(f32) -> f32) {
        let (mut noise, mut filter, mut treble) =
            (self.fork(), Filter::new(hertz, resonance), Filter::new((hertz * 2.5).min(9000.0), 0.6));
        // A narrow band holds less of the noise; this makes strengths comparable between bands.
        let evened = (1000.0 * resonance / hertz).sqrt();
        for (index, stretch) in self.samples.chunks_mut(48).enumerate() {
            let strength = evened * strength(seconds_of(index * 48));
            stretch.iter_mut().for_each(|sample| *sample += strength * treble.low(filter.band(noise.sample())));
        }
    }

    /// Calls `event` at uneven intervals, each between the two lengths of `gap`.
    fn scatter(&mut self, gap: (f32, f32), mut event: impl FnMut(&mut Self, f32)) {
        let mut at = self.noise.between(0.0, gap.0);
        while at < seconds_of(self.samples.len()) {
            event(self, at);
            at += self.noise.between(gap.0, gap.1);
        }
    }

    fn fork(&mut self) -> Noise {
        Noise::new(self.noise.sample().to_bits())
    }
}
