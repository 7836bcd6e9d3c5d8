//! What each tick sounds like, in terms that two different voices share: mel cepstra, less the voice's own average.

use std::array::from_fn;
use std::f32::consts::PI;

use rustfft::algorithm::Radix4;
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftDirection};

use crate::dsp::{RATE, length_of};
use crate::mouths::TICK;

const WINDOW: usize = 512;
const BANDS: usize = 26;
const HERTZ: (f32, f32) = (100.0, 7600.0);
/// Higher coefficients say more about the speaker than about the sound.
const CEPSTRA: usize = 8;
/// How much the change from tick to tick counts, beside the sound itself.
const CHANGE: f32 = 0.6;

pub(super) type Timbre = [f32; 2 * CEPSTRA];

pub(super) fn distance(a: &Timbre, b: &Timbre) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

/// One for each of `ticks`.
pub(super) fn of(samples: &[f32], ticks: &[usize]) -> Vec<Timbre> {
    let mut spectra = mel_spectra(samples, ticks);
    // Noise under a shared floor makes a quiet room and a synthesizer's perfect silence alike.
    let floor = 0.003 * spectra.iter().flatten().sum::<f32>() / (BANDS * ticks.len()) as f32 + f32::MIN_POSITIVE;
    spectra.iter_mut().flatten().for_each(|power| *power = (*power + floor).ln());

    let waves: [[f32; BANDS]; CEPSTRA] =
        from_fn(|order| from_fn(|band| (PI * order as f32 * (band as f32 + 0.5) / BANDS as f32).cos()));
    let cepstrum = |spectrum: &[f32; BANDS]| waves.map(|wave| wave.iter().zip(spectrum).map(|(a, b)| a * b).sum());
    let cepstra: Vec<[f32; CEPSTRA]> = spectra.iter().map(cepstrum).collect();
    let with_change = |index: usize| {
        let (before, after) = (cepstra[index.saturating_sub(2)], cepstra[(index + 2).min(cepstra.len() - 1)]);
        from_fn(|at| at.checked_sub(CEPSTRA).map_or_else(|| cepstra[index][at], |at| after[at] - before[at]))
    };
    let mut timbres: Vec<Timbre> = (0..cepstra.len()).map(with_change).collect();

    for at in 0..2 * CEPSTRA {
        let count = timbres.len() as f32;
        let mean = timbres.iter().map(|timbre| timbre[at]).sum::<f32>() / count;
        let spread = (timbres.iter().map(|timbre| (timbre[at] - mean).powi(2)).sum::<f32>() / count).sqrt();
        let weight = if at < CEPSTRA { 1.0 } else { CHANGE } * if at % CEPSTRA < 2 { 1.5 } else { 1.0 };
        timbres.iter_mut().for_each(|timbre| timbre[at] = weight * (timbre[at] - mean) / spread.max(1e-3));
    }
    timbres
}

fn mel_spectra(samples: &[f32], ticks: &[usize]) -> Vec<[f32; BANDS]> {
    let mel = |hertz: f32| (1.0 + hertz / 700.0).ln();
    // Where each bin falls among the bands' centres, which count from 1.
    let places: [f32; WINDOW / 2] = from_fn(|bin| {
        (mel(bin as f32 * RATE / WINDOW as f32) - mel(HERTZ.0)) / (mel(HERTZ.1) - mel(HERTZ.0)) * (BANDS + 1) as f32
    });
    let window: [f32; WINDOW] = from_fn(|index| (PI * (index as f32 + 0.5) / WINDOW as f32).sin().powi(2));
    let fft = Radix4::new(WINDOW, FftDirection::Forward);
    let spectrum = |&tick: &usize| {
        let middle = tick * length_of(TICK) + length_of(TICK) / 2;
        let at = |index: usize| samples.get((middle + index).wrapping_sub(WINDOW / 2)).copied().unwrap_or(0.0);
        // The difference lifts the treble, where consonants are told apart.
        let mut bins: [_; WINDOW] = from_fn(|index| Complex::from((at(index + 1) - 0.95 * at(index)) * window[index]));
        fft.process(&mut bins);
        let mut bands = [0.0; BANDS + 2];
        for (bin, &place) in bins.iter().zip(&places).filter(|(_, place)| (0.0..(BANDS + 1) as f32).contains(place)) {
            bands[place as usize] += bin.norm_sqr() * (1.0 - place.fract());
            bands[place as usize + 1] += bin.norm_sqr() * place.fract();
        }
        from_fn(|band| bands[band + 1])
    };
    ticks.iter().map(spectrum).collect()
}
