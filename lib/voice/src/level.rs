//! Loudness, as EBU R 128 measures it, and a limiter.

use ebur128::{EbuR128, Mode};

use crate::{SAMPLE_RATE, dsp};

/// The loudness of an ordinary line before it is mixed. Effects and room tones are set against it.
pub(crate) const SPEECH_LUFS: f32 = -20.0;
/// A line's peaks are kept within this many decibels of its loudness, so that the mix has little left to limit.
const CREST: f32 = 14.0;

pub(crate) struct Meter(EbuR128);

impl Meter {
    pub fn new() -> Self {
        // The histogram keeps memory flat however long the sound.
        Self(EbuR128::new(1, SAMPLE_RATE, Mode::I | Mode::HISTOGRAM).expect("one channel at our rate is valid"))
    }

    pub fn hear(&mut self, samples: &[f32]) {
        self.0.add_frames_f32(samples).expect("any number of mono samples is whole frames");
    }

    /// None for silence.
    pub fn lufs(&self) -> Option<f32> {
        self.0.loudness_global().ok().map(|lufs| lufs as f32).filter(|lufs| lufs.is_finite())
    }
}

/// Scales a sound to a loudness. Silence stays silent.
pub(crate) fn set_loudness(samples: &mut [f32], lufs: f32) {
    let mut meter = Meter::new();
    meter.hear(samples);
    // The meter needs 400 ms before it says anything.
    meter.hear(&vec![0.0; dsp::length_of(0.4).saturating_sub(samples.len())]);
    if let Some(now) = meter.lufs() {
        dsp::amplify(samples, dsp::gain(lufs - now));
    }
}

/// Brings a line to `decibels` above ordinary speech.
pub(crate) fn level_line(samples: &mut [f32], decibels: f32) {
    let lufs = SPEECH_LUFS + decibels;
    set_loudness(samples, lufs);
    Limiter::new(lufs + CREST).limit(samples, &[]);
    set_loudness(samples, lufs);
    Limiter::new(-1.0).limit(samples, &[]);
}

/// Turns the gain down just before a peak, and lets it back up slowly.
pub(crate) struct Limiter {
    ceiling: f32,
    gain: f32,
}

impl Limiter {
    /// The gain moves in straight lines of this many samples (5 ms), and so the limiter looks this far ahead.
    pub const STEP: usize = 120;
    const RECOVERY: f32 = 0.08;

    pub fn new(ceiling_decibels: f32) -> Self {
        Self { ceiling: dsp::gain(ceiling_decibels), gain: 1.0 }
    }

    /// `upcoming` is the step that follows `samples`, if any.
    pub fn limit(&mut self, samples: &mut [f32], upcoming: &[f32]) {
        let allowed: Vec<f32> = samples
            .chunks(Self::STEP)
            .chain([upcoming])
            .map(|step| (self.ceiling / dsp::peak(step)).min(1.0))
            .collect();
        for (step, allowed) in samples.chunks_mut(Self::STEP).zip(allowed.windows(2)) {
            let from = self.gain.min(allowed[0]);
            self.gain = (from + (1.0 - from) * Self::RECOVERY).min(allowed[0]).min(allowed[1]);
            let slope = (self.gain - from) / Self::STEP as f32;
            step.iter_mut().enumerate().for_each(|(index, sample)| *sample *= from + slope * index as f32);
        }
    }
}
