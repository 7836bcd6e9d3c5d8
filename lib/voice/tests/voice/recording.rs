//! Takes, with a third draft voice for the actor: its own timing says when each word really begins.

use std::f32::consts::TAU;
use std::path::PathBuf;
use std::process::Command;

use rw_voice::{BadTake, Flaw, Line, Loudness, Mouth, Recorded, SAMPLE_RATE, Speech, Voice, VoiceName, Voices};
use tempfile::TempDir;

use crate::{decode, level, line, speaker};

const WORDS: &str = "We ran out on Monday. Which tin have you been using? My mother bought five purple umbrellas.";

struct Booth(TempDir);

impl Booth {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn file(&self, samples: &[f32]) -> PathBuf {
        let (path, sample_format) = (self.0.path().join("raw"), hound::SampleFormat::Float);
        let spec = hound::WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 32, sample_format };
        let mut writer = hound::WavWriter::create(&path, spec).unwrap();
        samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        path
    }

    fn record(&self, samples: &[f32], line: &Line) -> Result<Recorded, BadTake> {
        rw_voice::record(&self.file(samples), line)
    }

    fn replay(&self, wav: &[u8], parts: &[&str]) -> std::io::Result<Vec<Speech>> {
        let (path, lines) = (self.0.path().join("take.wav"), parts.iter().map(|text| line(text)).collect::<Vec<_>>());
        std::fs::write(&path, wav).unwrap();
        rw_voice::replay(&path, &lines.iter().map(|line| (line, 0.5)).collect::<Vec<_>>())
    }
}

fn quiet(seconds: f32) -> Vec<f32> {
    vec![0.0; (seconds * SAMPLE_RATE as f32) as usize]
}

fn in_noise(samples: &[f32], amount: f32) -> Vec<f32> {
    let mut state = 1u32;
    let mut hiss = move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state as i32 as f32 / i32::MAX as f32
    };
    samples.iter().map(|sample| sample + amount * hiss()).collect()
}

/// Each sentence at another pace, with long pauses. Also gives when each word begins.
fn acted(text: &str, name: VoiceName) -> (Vec<f32>, Vec<f32>) {
    let ((speaker, _cache), mut samples, mut onsets) = (speaker(Voices::Draft), quiet(1.0), Vec::new());
    for (sentence, pace) in text.split_inclusive(['.', '?']).zip([0.7, 1.25, 0.9]) {
        let speech = speaker.speak(&Line { pace, ..Line::new(sentence, Voice { name, ..Voice::default() }) }).unwrap();
        onsets.extend(speech.timing.words.iter().map(|word| word.start + samples.len() as f32 / SAMPLE_RATE as f32));
        samples.extend(decode(&speech.clip.wav().unwrap()).iter().map(|sample| 0.3 * sample));
        samples.extend(quiet(1.1));
    }
    (samples, onsets)
}

#[test]
fn a_take_is_trimmed_levelled_and_follows_the_actor() {
    let booth = Booth::new();
    for name in [VoiceName::Slate, VoiceName::Pearl] {
        let (mut samples, onsets) = acted(WORDS, name);
        // The key that stopped the recording.
        samples.extend(in_noise(&quiet(0.04), 0.2).into_iter().chain(quiet(0.1)));
        let take = booth.record(&in_noise(&samples, 0.001), &line(WORDS)).unwrap();
        let Speech { timing, .. } = booth.replay(&take.wav, &[WORDS]).unwrap().remove(0);

        let (first, last) = (&timing.words[0], timing.words.last().unwrap());
        assert!(first.start < 0.15 && take.seconds - last.end < 0.2 && last.end - last.start < 1.0, "{timing:?}");
        assert!((-24.0..-17.0).contains(&level(&decode(&take.wav), first.start, timing.words[4].end)));
        assert_eq!(take.flaw, None);
        let errors = timing.words.iter().zip(&onsets).map(|(word, onset)| word.start - first.start - onset + onsets[0]);
        let errors: Vec<f32> = errors.collect();
        assert!(errors.iter().filter(|error| error.abs() > 0.083).count() <= 2, "{name:?}: {errors:?}");
        assert_eq!(timing.mouth_at(timing.words[5].start - 0.5), Mouth::X);
    }
}

#[test]
fn a_speech_in_parts_is_cut_at_its_pauses_and_captioned_as_now_written() {
    let booth = Booth::new();
    let take = booth.record(&acted(WORDS, VoiceName::Slate).0, &line(WORDS)).unwrap();
    let rewritten =
        ["We ran OUT, on Monday!", "Which tin have you been using? My mother bought five purple umbrellas."];
    let parts = booth.replay(&take.wav, &rewritten).unwrap();

    for (Speech { timing, clip, .. }, text) in parts.iter().zip(rewritten) {
        assert_eq!(timing.words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" "), text);
        let samples = decode(&clip.wav().unwrap());
        assert!((samples.len() as f32 / SAMPLE_RATE as f32 - timing.seconds).abs() < 0.001);
        assert!(level(&samples, timing.words[0].start, timing.words[1].end) > -30.0);
        assert_eq!(timing.mouths.last().unwrap().mouth, Mouth::X);
    }
    assert!((take.seconds - parts[0].timing.seconds - parts[1].timing.seconds - 0.5).abs() < 0.01);
    for damaged in [&take.wav[..take.wav.len() - 2], &take.wav[..60], b"RIFF"] {
        assert!(booth.replay(damaged, &[WORDS]).is_err());
    }
}

#[test]
fn every_format_gives_the_same_take() {
    let (booth, words) = (Booth::new(), "Mind the bench.");
    let raw = booth.file(&acted(words, VoiceName::Slate).0);
    let expected = rw_voice::record(&raw, &line(words)).unwrap().seconds;
    for name in ["a.wav", "a.mp3", "a.m4a", "a.ogg", "a.webm"] {
        let (file, mut ffmpeg) = (booth.0.path().join(name), Command::new("ffmpeg"));
        ffmpeg.args(["-v", "error", "-i"]).arg(&raw).args(["-ac", "2", "-ar", "48000"]).arg(&file);
        assert!(ffmpeg.status().unwrap().success());
        assert!((rw_voice::record(&file, &line(words)).unwrap().seconds - expected).abs() < 0.06, "{name}");
    }
}

#[test]
fn what_is_not_a_reading_of_the_line_is_refused_for_its_cause() {
    let (booth, words) = (Booth::new(), "Mind the bench.");
    let (speech, _) = acted(words, VoiceName::Slate);
    let hum: Vec<f32> =
        (0..2 * SAMPLE_RATE).map(|at| 0.2 * (TAU * 120.0 * at as f32 / SAMPLE_RATE as f32).sin()).collect();
    let rustle = [quiet(0.5), in_noise(&quiet(0.9), 0.2), quiet(0.5)].concat();
    let refusal = |samples: &[f32], text| booth.record(samples, &line(text)).err().unwrap();

    assert!(matches!(refusal(&in_noise(&quiet(2.0), 0.0005), words), BadTake::Silent));
    assert!(matches!(refusal(&in_noise(&quiet(2.0), 0.2), words), BadTake::Noise));
    assert!(matches!(refusal(&hum, words), BadTake::Noise));
    assert!(matches!(refusal(&rustle, words), BadTake::Voiceless));
    assert!(booth.record(&rustle, &Line { loudness: Loudness::Whisper, ..line(words) }).is_ok());
    assert!(matches!(refusal(&speech, WORDS), BadTake::Mismatch { .. }));
    assert!(matches!(refusal(&[speech.clone(), quiet(120.0)].concat(), words), BadTake::TooLong));
    assert!(matches!(refusal(&[], words), BadTake::Damaged("WAV")));

    let file = booth.0.path().join("other");
    for (bytes, message) in
        [("#EXTM3U\nraw\n", "not a WAV"), ("", "not a WAV"), ("OggS and no more", "Ogg file has no sound")]
    {
        std::fs::write(&file, bytes).unwrap();
        assert!(rw_voice::record(&file, &line(words)).err().unwrap().to_string().contains(message));
    }

    let flaw = |samples: &[f32]| booth.record(samples, &line(words)).unwrap().flaw;
    assert_eq!(flaw(&in_noise(&speech, 0.01)), Some(Flaw::Noisy));
    assert_eq!(
        flaw(&speech.iter().map(|sample| (30.0 * sample).clamp(-1.0, 1.0)).collect::<Vec<_>>()),
        Some(Flaw::Clipped)
    );
}
