//! espeak-ng, run as a program. Text reaches it only through standard input.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::Error;

/// Sounds that it would spell out, in its own phoneme notation.
const NOISES: [(&str, &str); 8] = [
    ("sh", "S:"),
    ("shh", "S:S:"),
    ("mm", "'m-m"),
    ("mhm", "m-h'm-"),
    ("brr", "b'3:r"),
    ("grr", "g'3:r"),
    ("zz", "z:z:"),
    ("pfft", "pf:t"),
];

pub(crate) struct Recording {
    pub samples: Vec<f32>,
    pub rate: u32,
    /// In the IPA, a clause to a line.
    pub transcription: String,
}

/// `pitch` runs from 0 to 99.
pub(crate) fn record(text: &str, voice: &str, pitch: u32, words_a_minute: u32) -> Result<Recording, Error> {
    let file = tempfile::NamedTempFile::new()
        .map_err(|cause| Error::Espeak(format!("no temporary file for its sound: {cause}")))?;
    let mut command = command(voice);
    // At its usual amplitude of 100, some voices clip.
    command
        .args(["-z", "-a", "60", "-p", &pitch.to_string(), "-s", &words_a_minute.to_string(), "-w"])
        .arg(file.path());
    let transcription = run(command, text, voice)?;

    let unreadable = |cause: hound::Error| Error::Espeak(format!("its sound is unreadable: {cause}"));
    let reader = hound::WavReader::open(file.path()).map_err(unreadable)?;
    let rate = reader.spec().sample_rate;
    let samples = reader
        .into_samples()
        .map(|sample| sample.map(crate::wav::from_pcm))
        .collect::<Result<_, _>>()
        .map_err(unreadable)?;
    Ok(Recording { samples, rate, transcription })
}

/// The text in the IPA, a clause to a line.
pub(crate) fn transcribe(text: &str, voice: &str) -> Result<String, Error> {
    let mut command = command(voice);
    command.arg("-q");
    run(command, text, voice)
}

fn command(voice: &str) -> Command {
    let mut command = Command::new("espeak-ng");
    command
        .args(["--stdin", "--ipa", "-b", "1", "-v", voice])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn run(mut command: Command, text: &str, voice: &str) -> Result<String, Error> {
    let text = if voice.starts_with("en") { for_english(text) } else { text.to_owned() };
    let mut child = command.spawn().map_err(Error::EspeakMissing)?;
    // A phrase is far smaller than a pipe's buffer. If the write fails, the exit status says why.
    let written = child.stdin.take().map(|mut input| writeln!(input, "{text}"));
    let output = child.wait_with_output().map_err(Error::EspeakMissing)?;
    if !output.status.success() || !matches!(written, Some(Ok(()))) {
        return Err(Error::Espeak(format!("{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status)));
    }
    // A switch of language is noted in brackets: "(en)ˈɒtəʊ(ru)".
    Ok(String::from_utf8_lossy(&output.stdout).split(['(', ')']).step_by(2).collect())
}

/// Its English would spell out a noise, and name an accent: "In e-acute s". Only a final é helps it.
fn for_english(text: &str) -> String {
    let transcribed = |word: &str| {
        let letters = word.trim_end_matches(|c: char| !c.is_alphabetic());
        match NOISES.iter().find(|(noise, _)| noise.eq_ignore_ascii_case(letters)) {
            Some((_, phonemes)) => format!("[[{phonemes}]]{}", &word[letters.len()..]),
            None if letters.ends_with('é') || letters.ends_with("ée") => word.to_owned(),
            None => deunicode::deunicode(letters) + &word[letters.len()..],
        }
    };
    text.split(' ').map(transcribed).collect::<Vec<_>>().join(" ")
}
