//! The sounds of a programme: finding them, making them, and packing them for a player.

use std::ops::ControlFlow;

use rw_voice::{Clip, Line, SAMPLE_RATE, Speaker, Stem, Timing, Voice};
use serde::{Deserialize, Serialize};

use super::block::{Bytes, deflated};
use super::outline::Voicing;
use crate::cache::{self, Cache};
use crate::direct::direct;
use crate::direct::speech::Utterance;
use crate::{Error, Options, Script, Show};

/// Levels between silence and a sound's peak. The noise that this adds is some 50 dB under speech.
const LEVELS: f32 = 640.0;
/// Its noise is at −77 dB, which is under any room.
const FINEST_STEP: f32 = 1.0 / 2048.0;
/// A longer piece would hold up the frames behind it on a slow line.
const PIECE_SAMPLES: usize = 2 * SAMPLE_RATE as usize;
const PEAKS_A_SECOND: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sound(pub(super) Stem);

impl Sound {
    /// At its level in the mix, as docs/playback.md lays it out. There is always one piece at least.
    pub fn pieces(&self) -> Result<Vec<Vec<u8>>, Error> {
        let samples = self.samples()?;
        let step = (peak(&samples) / LEVELS).max(FINEST_STEP);
        let pack = |piece: &[f32]| {
            let (mut header, mut body) = (Bytes::default(), Bytes::default());
            header.count(SAMPLE_RATE as usize);
            header.count(piece.len());
            header.float(step.into());
            let mut last = 0;
            for level in piece.iter().map(|sample| (sample / step).round() as i32) {
                body.signed(level - std::mem::replace(&mut last, level));
            }
            deflated(&[header, body])
        };
        Ok(samples.chunks(PIECE_SAMPLES).chain(samples.is_empty().then_some(&[][..])).map(pack).collect())
    }

    /// Its waveform, from 0 to 255.
    pub fn peaks(&self) -> Result<Vec<u8>, Error> {
        let samples = self.samples()?;
        Ok(samples.chunks(SAMPLE_RATE as usize / PEAKS_A_SECOND).map(|span| (peak(span) * 255.0) as u8).collect())
    }

    fn samples(&self) -> Result<Vec<f32>, Error> {
        self.0.samples().map_err(Error::voicing("a line"))
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// Finds the natural voice where it has spoken before, and otherwise speaks in the draft.
pub(super) fn without_model(cache: &Cache) -> Speaker {
    Speaker::new(cache.lines(), rw_voice::Voices::Natural(cache.lines().join("no-model")))
}

pub(super) struct Found {
    pub timing: Timing,
    pub clip: Option<Clip>,
    pub voice: Voicing,
}

/// The best that can be had of a line without speaking it.
pub(super) fn heard(speaker: &Speaker, utterance: &Utterance) -> Found {
    match speaker.cached(&utterance.line) {
        Some(speech) => {
            let voice = match (&utterance.line.recorded, &speech.fallback) {
                (Some(_), _) => Voicing::Recorded,
                (None, Some(_)) => Voicing::Draft,
                (None, None) => Voicing::Natural,
            };
            Found { timing: speech.timing, clip: Some(speech.clip), voice }
        }
        None => Found { timing: rw_voice::estimate(&utterance.line), clip: None, voice: Voicing::None },
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voiced {
    pub spoken: u32,
    /// Those that were still to be spoken when it was told to stop.
    pub left: u32,
    /// Whether any of the lines has a natural voice now.
    pub natural: bool,
}

/// Speaks into the cache the speeches that it lacks, as a render with these options would. `turn` gives a speech its place in
/// the order, by the line of its cue, or None to pass it over. `spoke` is called after each.
pub fn voice<Turn: Ord>(
    show: &Show,
    script: &Script,
    options: &Options,
    turn: impl Fn(usize) -> Option<Turn>,
    mut spoke: impl FnMut() -> ControlFlow<()>,
) -> Result<Voiced, Error> {
    let (staging, cache) = (direct(show, script), Cache::open(&options.cache)?);
    let (speaker, finder) = (Speaker::new(cache.lines(), options.speaker_voices()), without_model(&cache));
    let utterances = staging.takes.iter().flat_map(|take| take.utterances());
    let mut wanted: Vec<_> = utterances.filter(|utterance| turn(utterance.cue_line).is_some()).collect();
    wanted.sort_by_key(|utterance| turn(utterance.cue_line));

    let (mut voiced, mut flow) = (Voiced::default(), ControlFlow::Continue(()));
    for utterance in wanted {
        if speaker.cached(&utterance.line).is_none() {
            if flow.is_break() {
                voiced.left += 1;
                continue;
            }
            let what = format!("line {}", utterance.cue_line);
            speaker.speak(&utterance.line).map_err(Error::voicing(what))?;
            voiced.spoken += 1;
            flow = spoke();
        }
        voiced.natural = voiced.natural || heard(&finder, utterance).voice == Voicing::Natural;
    }
    cache.trim(cache::MAX_BYTES);
    Ok(voiced)
}

/// Speaks words that are in no script into the cache, and says whether the voice was a natural one.
pub fn say(text: String, voice: Voice, options: &Options) -> Result<bool, Error> {
    let (cache, line) = (Cache::open(&options.cache)?, Line::new(text, voice));
    Speaker::new(cache.lines(), options.speaker_voices()).speak(&line).map_err(Error::voicing("the line"))?;
    Ok(without_model(&cache).cached(&line).is_some_and(|speech| speech.fallback.is_none()))
}
