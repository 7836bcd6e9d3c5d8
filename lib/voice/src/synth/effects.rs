//! Sounds that happen once.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use super::{Partial, Tape};
use crate::level::{self, Limiter, SPEECH_LUFS};
use crate::{dsp, wav};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// A door opened and shut.
    Door,
    Knock,
    /// Four paces.
    Steps,
    /// One pace, to place on a footfall.
    Step,
    Phone,
    /// The bell over a shop's door.
    Bell,
    Doorbell,
    /// A cup set on its saucer.
    Cup,
    Thud,
    /// Something breaking.
    Crash,
    Thunder,
    /// The tune under the title.
    Sting,
}

const WOOD: &[Partial] =
    &[(1.0, 1.0, 0.035), (1.9, 0.7, 0.025), (3.1, 0.55, 0.016), (5.3, 0.35, 0.01), (8.2, 0.2, 0.006)];
const BRASS: &[Partial] = &[(1.0, 1.0, 0.25), (1.006, 0.4, 0.3), (2.32, 0.5, 0.14), (3.9, 0.25, 0.07)];
const CHINA: &[Partial] = &[(1.0, 1.0, 0.05), (1.58, 0.7, 0.04), (2.41, 0.5, 0.025), (3.3, 0.3, 0.015)];
const CHIME: &[Partial] = &[(1.0, 1.0, 0.5), (2.76, 0.2, 0.15), (5.4, 0.07, 0.05)];
const MARIMBA: &[Partial] = &[(1.0, 1.0, 0.22), (4.0, 0.25, 0.05), (9.9, 0.05, 0.015)];
const PLUCKED: &[Partial] = &[(1.0, 1.0, 0.45), (2.0, 0.5, 0.3), (3.0, 0.25, 0.18), (4.0, 0.1, 0.1)];

impl Effect {
    pub const ALL: [Self; 12] = [
        Self::Door,
        Self::Knock,
        Self::Steps,
        Self::Step,
        Self::Phone,
        Self::Bell,
        Self::Doorbell,
        Self::Cup,
        Self::Thud,
        Self::Crash,
        Self::Thunder,
        Self::Sting,
    ];

    pub fn seconds(self) -> f32 {
        self.recipe().0
    }

    pub fn wav(self) -> Vec<u8> {
        wav::file(&self.samples())
    }

    pub(crate) fn samples(self) -> Vec<f32> {
        let (seconds, decibels, make) = self.recipe();
        let mut tape = Tape::new(seconds, self as u32 + 1);
        make(&mut tape);
        let mut samples = tape.samples;
        let (echo, amount) = if matches!(self, Self::Sting | Self::Thunder) { (1.2, 0.25) } else { (0.3, 0.15) };
        dsp::reverberate(&mut samples, echo, amount);
        samples.truncate(dsp::length_of(seconds));
        let fade = samples.len() / 6;
        samples
            .iter_mut()
            .rev()
            .take(fade)
            .enumerate()
            .for_each(|(index, sample)| *sample *= index as f32 / fade as f32);
        level::set_loudness(&mut samples, SPEECH_LUFS + decibels);
        Limiter::new(-6.0).limit(&mut samples, &[]);
        samples
    }

    /// Its length, its loudness against speech, and how it is made.
    fn recipe(self) -> (f32, f32, fn(&mut Tape)) {
        match self {
            Self::Door => (1.3, -7.0, door),
            Self::Knock => (0.9, -4.0, knock),
            Self::Steps => (1.9, -14.0, |tape| (0..4).for_each(|pace| step(tape, pace as f32 * 0.46))),
            Self::Step => (0.3, -16.0, |tape| step(tape, 0.0)),
            Self::Phone => (2.0, -4.0, phone),
            Self::Bell => (1.5, -6.0, bell),
            Self::Doorbell => (2.2, -4.0, doorbell),
            Self::Cup => (0.5, -12.0, cup),
            Self::Thud => (0.6, -4.0, |tape| thud(tape, 0.0)),
            Self::Crash => (1.3, -2.0, crash),
            Self::Thunder => (4.0, -3.0, thunder),
            Self::Sting => (3.0, -1.5, sting),
        }
    }
}

fn door(tape: &mut Tape) {
    let latch = |tape: &mut Tape, at| {
        tape.burst(at, 3000.0, 0.7, 0.005);
        tape.ring(at + 0.04, 1500.0, 0.12, &[(1.0, 1.0, 0.012), (1.7, 0.8, 0.009), (2.9, 0.5, 0.006)]);
    };
    latch(tape, 0.0);
    // A hinge creaks by sticking and slipping, faster as the door swings.
    let mut at = 0.14;
    while at < 0.55 {
        let progress = (at - 0.14) / 0.41;
        tape.ring(
            at,
            620.0,
            0.16 * progress * (1.0 - progress),
            &[(1.0, 1.0, 0.005), (1.9, 0.7, 0.004), (3.1, 0.4, 0.003)],
        );
        at += tape.noise.between(0.95, 1.05) / (70.0 + 130.0 * progress);
    }
    tape.ring(0.82, 95.0, 0.6, WOOD);
    tape.burst(0.82, 350.0, 1.6, 0.03);
    latch(tape, 0.83);
}

fn knock(tape: &mut Tape) {
    for (at, strength, hertz) in [(0.0, 0.9, 170.0), (0.2, 0.8, 176.0), (0.4, 1.0, 167.0)] {
        tape.ring(at, hertz, strength, WOOD);
        tape.burst(at, 1100.0, 2.0 * strength, 0.007);
    }
}

fn step(tape: &mut Tape, at: f32) {
    let weight = tape.noise.between(0.85, 1.1);
    tape.ring(at, 115.0 * weight, 0.4, &[(1.0, 1.0, 0.018), (2.3, 0.6, 0.012)]);
    tape.burst(at, 800.0 * weight, 1.2, 0.012);
    tape.burst(at + 0.07, 1900.0 * weight, 0.25, 0.018);
}

/// A clapper between two bells, in two bursts.
fn phone(tape: &mut Tape) {
    for start in [0.0, 0.8] {
        for stroke in 0..13 {
            tape.ring(
                start + stroke as f32 * 0.04,
                [1180.0, 1480.0][stroke % 2],
                0.3,
                &[(1.0, 1.0, 0.09), (2.3, 0.5, 0.04), (3.7, 0.2, 0.02)],
            );
        }
    }
}

fn bell(tape: &mut Tape) {
    for (at, strength) in [(0.0, 1.0), (0.11, 0.7), (0.25, 0.75), (0.37, 0.4), (0.54, 0.25)] {
        tape.ring(at, 2090.0, strength, BRASS);
    }
}

fn doorbell(tape: &mut Tape) {
    tape.ring(0.0, note(76), 1.0, CHIME);
    tape.ring(0.55, note(72), 1.0, CHIME);
}

fn cup(tape: &mut Tape) {
    for (at, strength, hertz) in [(0.0, 1.0, 2350.0), (0.06, 0.45, 2710.0), (0.1, 0.2, 2350.0)] {
        tape.ring(at, hertz, strength, CHINA);
        tape.burst(at, 900.0, strength, 0.004);
    }
}

fn thud(tape: &mut Tape, at: f32) {
    // The pitch drops as the floor gives.
    tape.add(at, 0.5, |time| (TAU * (60.0 * time + 2.5 * (1.0 - (-time / 0.03).exp()))).sin() * (-time / 0.07).exp());
    tape.burst(at, 280.0, 4.0, 0.035);
}

fn crash(tape: &mut Tape) {
    thud(tape, 0.0);
    tape.burst(0.0, 4500.0, 2.0, 0.09);
    tape.scatter((0.005, 0.05), |tape, at| {
        let (hertz, strength) = (tape.noise.between(1800.0, 5200.0), tape.noise.between(0.15, 0.5));
        tape.ring(at, hertz, strength * (-at / 0.25).exp(), CHINA);
    });
}

fn thunder(tape: &mut Tape) {
    tape.burst(0.0, 1400.0, 0.6, 0.12);
    tape.scatter((0.08, 0.35), |tape, at| {
        let (hertz, strength) = (tape.noise.between(70.0, 260.0), tape.noise.between(1.5, 4.0));
        tape.burst(at, hertz, strength * (-at / 1.3).exp(), 0.3);
    });
}

/// A skipping marimba phrase over a plucked bass, through C, F and G, and home on a chord with a chime.
fn sting(tape: &mut Tape) {
    const BEAT: f32 = 0.36;
    for (beat, key) in [
        (0.0, 67),
        (0.33, 72),
        (0.67, 76),
        (1.0, 79),
        (1.67, 76),
        (2.0, 81),
        (2.67, 77),
        (3.0, 79),
        (3.67, 83),
        (4.0, 84),
    ] {
        tape.ring(beat * BEAT, note(key), 0.55, MARIMBA);
    }
    for (beat, chord) in [(0.0, &[48, 64][..]), (1.0, &[52, 60, 67]), (2.0, &[53, 60, 69]), (3.0, &[55, 62, 71])] {
        let damped: Vec<Partial> =
            PLUCKED.iter().map(|&(multiple, share, decay)| (multiple, share, decay / 3.0)).collect();
        chord.iter().for_each(|&key| tape.ring(beat * BEAT, note(key), 0.25, &damped));
    }
    for (string, key) in [48, 55, 64, 67, 72].into_iter().enumerate() {
        tape.ring(4.0 * BEAT + string as f32 * 0.018, note(key), 0.22, PLUCKED);
    }
    tape.ring(4.0 * BEAT, note(96), 0.1, CHIME);
}

/// The frequency of a MIDI key: 60 is middle C.
fn note(key: i32) -> f32 {
    440.0 * ((key - 69) as f32 / 12.0).exp2()
}
