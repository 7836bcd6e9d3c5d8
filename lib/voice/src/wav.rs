//! 16-bit mono WAV, written front to back so that it can go down a pipe.

use crate::SAMPLE_RATE;

pub(crate) fn header(length: usize) -> Vec<u8> {
    let data = 2 * length as u32;
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    // PCM in one channel; the rate; bytes a second; 2 bytes and 16 bits a sample.
    let format = words(&[16, 1 | 1 << 16, SAMPLE_RATE, 2 * SAMPLE_RATE, 2 | 16 << 16]);
    [b"RIFF", &words(&[36 + data])[..], b"WAVEfmt ", &format, b"data", &words(&[data])].concat()
}

pub(crate) fn pcm(samples: &[f32]) -> Vec<u8> {
    samples.iter().flat_map(|sample| ((sample * 32768.0) as i16).to_le_bytes()).collect()
}

pub(crate) fn from_pcm(sample: i16) -> f32 {
    f32::from(sample) / 32768.0
}

pub(crate) fn file(samples: &[f32]) -> Vec<u8> {
    [header(samples.len()), pcm(samples)].concat()
}
