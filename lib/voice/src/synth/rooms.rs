//! The sound of a place, as a seamless loop.

use std::f32::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};

use super::Tape;
use crate::level::{self, SPEECH_LUFS};
use crate::{dsp, wav};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Room {
    /// Any quiet interior.
    #[default]
    Quiet,
    Kitchen,
    Office,
    Crowd,
    Hall,
    Machine,
    Car,
    Street,
    Birds,
    Crickets,
    Waves,
    Wind,
    Rain,
}

/// Seconds in the loop, and in the overlap that hides its seam.
const LOOP: f32 = 16.0;
const OVERLAP: f32 = 1.0;

struct Recipe {
    room: Room,
    word: &'static str,
    /// Against speech.
    decibels: f32,
    make: fn(&mut Tape),
}

/// In the order of the variants.
const RECIPES: [Recipe; 13] = [
    Recipe { room: Room::Quiet, word: "room", decibels: -33.0, make: air },
    Recipe { room: Room::Kitchen, word: "kitchen", decibels: -29.0, make: kitchen },
    Recipe { room: Room::Office, word: "office", decibels: -29.0, make: office },
    Recipe { room: Room::Crowd, word: "crowd", decibels: -23.0, make: crowd },
    Recipe { room: Room::Hall, word: "hall", decibels: -28.0, make: hall },
    Recipe { room: Room::Machine, word: "machine", decibels: -25.0, make: machine },
    Recipe { room: Room::Car, word: "car", decibels: -21.0, make: car },
    Recipe { room: Room::Street, word: "street", decibels: -23.0, make: street },
    Recipe { room: Room::Birds, word: "birds", decibels: -22.0, make: birds },
    Recipe { room: Room::Crickets, word: "crickets", decibels: -25.0, make: crickets },
    Recipe { room: Room::Waves, word: "waves", decibels: -19.0, make: waves },
    Recipe { room: Room::Wind, word: "wind", decibels: -22.0, make: wind },
    Recipe { room: Room::Rain, word: "rain", decibels: -19.0, make: rain },
];

impl Room {
    pub fn all() -> impl Iterator<Item = Self> {
        RECIPES.iter().map(|recipe| recipe.room)
    }

    /// The room that a set's ambience word names; a quiet one if the word is unknown.
    pub fn from_word(word: &str) -> Self {
        RECIPES.iter().find(|recipe| recipe.word.eq_ignore_ascii_case(word)).map_or(Self::Quiet, |recipe| recipe.room)
    }

    /// One turn of the loop, turned up so that it can be judged alone.
    pub fn wav(self) -> Vec<u8> {
        let mut samples = self.samples();
        dsp::amplify(&mut samples, dsp::gain(12.0));
        wav::file(&samples)
    }

    pub(crate) fn samples(self) -> Vec<f32> {
        let recipe = &RECIPES[self as usize];
        let mut tape = Tape::new(LOOP + OVERLAP, self as u32 + 100);
        (recipe.make)(&mut tape);
        let mut samples = tape.samples;
        let (body, beyond) = samples.split_at_mut(dsp::length_of(LOOP));
        for (index, (sample, late)) in body.iter_mut().zip(beyond).take(dsp::length_of(OVERLAP)).enumerate() {
            let (rising, falling) = (FRAC_PI_2 * dsp::seconds_of(index) / OVERLAP).sin_cos();
            *sample = *sample * rising + *late * falling;
        }
        samples.truncate(dsp::length_of(LOOP));
        level::set_loudness(&mut samples, SPEECH_LUFS + recipe.decibels);
        samples
    }
}

/// Rises from 0 to 1 and falls again, `times` in a loop.
fn swell(time: f32, times: f32, lag: f32) -> f32 {
    0.5 - 0.5 * (TAU * (time * times / LOOP - lag)).cos()
}

/// A steady drone. Whole numbers of hertz meet themselves at the seam.
fn hum(tape: &mut Tape, tones: &[(f32, f32)]) {
    let at =
        |index| tones.iter().map(|(hertz, strength)| strength * (TAU * hertz * dsp::seconds_of(index)).sin()).sum();
    let second: Vec<f32> = (0..dsp::length_of(1.0)).map(at).collect();
    tape.samples.iter_mut().zip(second.iter().cycle()).for_each(|(sample, hum)| *sample += hum);
}

fn air(tape: &mut Tape) {
    tape.wash(220.0, 0.5, |_| 1.0);
}

fn kitchen(tape: &mut Tape) {
    air(tape);
    hum(tape, &[(100.0, 0.14), (200.0, 0.06), (301.0, 0.025)]);
}

fn office(tape: &mut Tape) {
    air(tape);
    tape.wash(900.0, 0.6, |time| 0.4 + 0.05 * swell(time, 3.0, 0.0));
}

/// Far-off talk is vowel-like bands of noise that come and go at the rate of syllables.
fn crowd(tape: &mut Tape) {
    for hertz in [280.0, 420.0, 560.0, 780.0, 1150.0] {
        let (syllables, lag) = (tape.noise.between(45.0, 80.0), tape.noise.sample());
        let talk = |time| swell(time, syllables, swell(time, 11.0, lag)) * swell(time, syllables / 9.0, lag);
        tape.wash(hertz, 3.0, |time| (0.5 + talk(time)) * 400.0 / hertz);
    }
    tape.scatter((1.5, 4.5), |tape, at| {
        let (hertz, strength) = (tape.noise.between(2000.0, 3200.0), tape.noise.between(0.1, 0.3));
        tape.ring(at, hertz, strength, &[(1.0, 1.0, 0.06), (1.58, 0.5, 0.04)]);
    });
}

fn hall(tape: &mut Tape) {
    tape.wash(130.0, 3.0, |_| 1.0);
    tape.wash(310.0, 6.0, |time| 0.3 + 0.4 * swell(time, 2.0, 0.0));
    tape.wash(600.0, 0.6, |_| 0.2);
}

fn machine(tape: &mut Tape) {
    tape.wash(300.0, 0.7, |time| 0.5 + 0.2 * swell(time, 8.0, 0.0));
    hum(tape, &[(73.0, 0.2), (110.0, 0.12), (111.0, 0.06), (220.0, 0.04)]);
    tape.scatter((3.0, 6.0), |tape, at| {
        let hertz = tape.noise.between(1100.0, 1700.0);
        tape.glide(at, 0.09, 0.1, |_| hertz);
        tape.glide(at + 0.13, 0.09, 0.1, |_| hertz * 1.25);
    });
}

fn car(tape: &mut Tape) {
    tape.wash(110.0, 0.8, |time| 1.0 + 0.2 * swell(time, 5.0, 0.0));
    tape.wash(700.0, 0.6, |time| 0.2 + 0.1 * swell(time, 2.0, 0.3));
    hum(tape, &[(46.0, 0.15), (92.0, 0.12), (138.0, 0.05)]);
}

/// A town's rumble, and two cars going by.
fn street(tape: &mut Tape) {
    tape.wash(140.0, 0.6, |_| 0.8);
    tape.wash(900.0, 0.9, |time| 0.12 + 0.6 * swell(time, 1.0, 0.8).powi(10));
    tape.wash(500.0, 0.9, |time| 0.12 + 0.7 * swell(time, 1.0, 0.85).powi(10) + 0.45 * swell(time, 1.0, 0.25).powi(14));
}

fn birds(tape: &mut Tape) {
    tape.wash(600.0, 0.5, |time| 0.2 + 0.15 * swell(time, 2.0, 0.0));
    tape.scatter((0.9, 2.6), |tape, at| {
        let noise = &mut tape.noise;
        let (hertz, sweep, strength) =
            (noise.between(2600.0, 4300.0), noise.between(-0.3, 0.35), noise.between(0.06, 0.2));
        let (length, notes) = (noise.between(0.05, 0.14), noise.between(2.0, 6.0) as u32);
        for note in 0..notes {
            let hertz = hertz * tape.noise.between(0.95, 1.05);
            tape.glide(at + note as f32 * length * 1.6, length, strength, |t| {
                hertz * (1.0 + sweep * t + 0.06 * (TAU * t).sin())
            });
        }
    });
}

fn crickets(tape: &mut Tape) {
    tape.wash(300.0, 0.5, |_| 0.25);
    for (hertz, strength, gap) in [(4300.0, 0.12, (0.55, 0.62)), (4750.0, 0.05, (0.8, 1.1))] {
        tape.scatter(gap, |tape, at| {
            (0..3).for_each(|pulse| tape.glide(at + pulse as f32 * 0.035, 0.024, strength, |_| hertz))
        });
    }
}

/// Each wave rumbles in, breaks, and hisses away.
fn waves(tape: &mut Tape) {
    tape.wash(200.0, 0.6, |time| 0.3 + 0.7 * swell(time, 2.0, 0.0).powi(2));
    tape.wash(900.0, 0.5, |time| 0.1 + 0.8 * swell(time, 2.0, 0.08).powi(4));
    tape.wash(3200.0, 0.5, |time| 0.03 + 0.3 * swell(time, 2.0, 0.2).powi(2));
}

fn wind(tape: &mut Tape) {
    tape.wash(180.0, 0.7, |time| 0.4 + 0.3 * swell(time, 3.0, 0.0));
    for (hertz, lag) in [(380.0, 0.0), (520.0, 0.12), (700.0, 0.2)] {
        tape.wash(hertz, 7.0, |time| 0.08 + swell(time, 3.0, lag).powi(2) * swell(time, 1.0, lag) * 350.0 / hertz);
    }
}

fn rain(tape: &mut Tape) {
    tape.wash(3000.0, 0.4, |time| 0.8 + 0.15 * swell(time, 3.0, 0.0));
    tape.wash(500.0, 0.5, |_| 0.5);
    tape.scatter((0.004, 0.05), |tape, at| {
        let (hertz, strength) = (tape.noise.between(1200.0, 5500.0), tape.noise.between(0.0, 1.0));
        tape.ring(at, hertz, 0.8 * strength.powi(3), &[(1.0, 1.0, 0.003)]);
    });
}
