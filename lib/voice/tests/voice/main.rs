//! The library as the engine uses it, with the real espeak-ng and ffmpeg.

mod mixing;
mod recording;
mod speaking;

use rw_voice::{Line, SAMPLE_RATE, Speaker, Voice, Voices};
use tempfile::TempDir;

fn speaker(voices: Voices) -> (Speaker, TempDir) {
    let cache = TempDir::new().unwrap();
    (Speaker::new(cache.path(), voices), cache)
}

fn line(text: &str) -> Line {
    Line::new(text, Voice::default())
}

fn decode(wav: &[u8]) -> Vec<f32> {
    let reader = hound::WavReader::new(wav).unwrap();
    assert_eq!((reader.spec().sample_rate, reader.spec().channels), (SAMPLE_RATE, 1));
    reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32768.0).collect()
}

/// The level of a stretch of sound, in decibels below full scale.
fn level(samples: &[f32], from: f32, to: f32) -> f32 {
    let index = |seconds: f32| ((seconds * SAMPLE_RATE as f32) as usize).min(samples.len());
    let stretch = &samples[index(from)..index(to)];
    10.0 * (stretch.iter().map(|sample| sample * sample).sum::<f32>() / stretch.len() as f32 + 1e-12).log10()
}
