//! The soundtrack. It is rendered a second at a time, holding only the sounds that are playing.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use crate::level::{Limiter, Meter, SPEECH_LUFS};
use crate::{Clip, Effect, Error, Room, SAMPLE_RATE, dsp, treatments, wav};

pub(crate) const TARGET_LUFS: f32 = -16.0;
/// Leaves room for the peaks between samples, and for those that AAC adds.
pub(crate) const CEILING: f32 = -2.5;
/// An episode with hardly a sound in it is not turned up until its room tone roars.
const MOST_GAIN: f32 = 14.0;
/// A WAV file's sizes are 32-bit.
const MOST_HOURS: u32 = 24;
const WINDOW: usize = SAMPLE_RATE as usize;
/// Room tones fade in and out over this many samples.
const ROOM_FADE: usize = WINDOW / 4;

/// Where a speaker is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Presence {
    #[default]
    OnScreen,
    OffScreen,
    VoiceOver,
}

/// A timeline of sounds. They may be added in any order and may overlap; whatever runs past the end is cut.
#[derive(Debug, Clone)]
pub struct Mix {
    seconds: f64,
    /// Kept in order of their first samples.
    cues: Vec<(usize, Cue)>,
}

#[derive(Debug, Clone)]
enum Cue {
    Line(Clip, Presence),
    Effect(Effect),
    Room { room: Room, length: usize },
}

/// Each effect and each room's loop is synthesized once for the whole mix.
#[derive(Default)]
struct Library {
    effects: BTreeMap<Effect, Vec<f32>>,
    rooms: BTreeMap<Room, Vec<f32>>,
}

enum Playing<'a> {
    Line(Vec<f32>),
    Effect(&'a [f32]),
    Room { tone: &'a [f32], length: usize },
}

impl Mix {
    pub fn new(seconds: f64) -> Self {
        Self { seconds, cues: Vec::new() }
    }

    pub fn line(&mut self, start: f64, clip: &Clip, presence: Presence) {
        self.add(start, Cue::Line(clip.clone(), presence));
    }

    pub fn effect(&mut self, start: f64, effect: Effect) {
        self.add(start, Cue::Effect(effect));
    }

    pub fn room(&mut self, span: Range<f64>, room: Room) {
        self.add(span.start, Cue::Room { room, length: sample_at(span.end).saturating_sub(sample_at(span.start)) });
    }

    fn add(&mut self, start: f64, cue: Cue) {
        let start = sample_at(start);
        self.cues.insert(self.cues.partition_point(|&(other, _)| other <= start), (start, cue));
    }

    /// Streams the mix as a WAV file at −16 LUFS.
    pub fn write_wav(&self, mut output: impl Write) -> Result<(), Error> {
        if !(0.0..=f64::from(MOST_HOURS) * 3600.0).contains(&self.seconds) {
            return Err(Error::MixLength { seconds: self.seconds, limit: MOST_HOURS });
        }
        let library = self.library();
        let decibels = self.find_gain(&library)?;
        output.write_all(&wav::header(sample_at(self.seconds))).map_err(Error::Output)?;
        self.render(&library, decibels, |window| output.write_all(&wav::pcm(window)).map_err(Error::Output))?;
        output.flush().map_err(Error::Output)
    }

    fn library(&self) -> Library {
        let mut library = Library::default();
        for (_, cue) in &self.cues {
            match *cue {
                Cue::Line(..) => continue,
                Cue::Effect(effect) => library.effects.entry(effect).or_insert_with(|| effect.samples()),
                Cue::Room { room, .. } => library.rooms.entry(room).or_insert_with(|| room.samples()),
            };
        }
        library
    }

    /// Measures through the limiter, which takes away a little of any gain. Lines come levelled, so one pass is usually enough.
    fn find_gain(&self, library: &Library) -> Result<f32, Error> {
        let mut decibels = TARGET_LUFS - SPEECH_LUFS;
        for _ in 0..4 {
            let mut meter = Meter::new();
            self.render(library, decibels, |window| {
                meter.hear(window);
                Ok(())
            })?;
            let shortfall = meter.lufs().map_or(0.0, |lufs| TARGET_LUFS - lufs);
            decibels = (decibels + shortfall).min(MOST_GAIN);
            if shortfall.abs() < 0.7 || decibels == MOST_GAIN {
                break;
            }
        }
        Ok(decibels)
    }

    fn render(
        &self,
        library: &Library,
        decibels: f32,
        mut emit: impl FnMut(&[f32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let total = sample_at(self.seconds);
        let mut waiting = self.cues.iter().peekable();
        let mut playing: Vec<(usize, Playing)> = Vec::new();
        let mut limiter = Limiter::new(CEILING);
        for now in (0..total).step_by(WINDOW) {
            let length = WINDOW.min(total - now);
            let mut window = vec![0.0; length + Limiter::STEP];
            while let Some((start, cue)) = waiting.next_if(|(start, _)| *start < now + window.len()) {
                playing.push((*start, Playing::begin(cue, library)?));
            }
            playing.retain(|(start, sound)| start.saturating_add(sound.length()) > now);
            for (start, sound) in &playing {
                sound.add_to(&mut window[start.saturating_sub(now)..], now.saturating_sub(*start));
            }
            dsp::amplify(&mut window, dsp::gain(decibels));
            let (window, upcoming) = window.split_at_mut(length);
            limiter.limit(window, upcoming);
            emit(window)?;
        }
        Ok(())
    }
}

impl<'a> Playing<'a> {
    fn begin(cue: &Cue, library: &'a Library) -> Result<Self, Error> {
        Ok(match cue {
            Cue::Line(clip, presence) => {
                let mut samples = clip.samples()?;
                treatments::place(&mut samples, *presence);
                Self::Line(samples)
            }
            Cue::Effect(effect) => Self::Effect(&library.effects[effect]),
            Cue::Room { room, length } => Self::Room { tone: &library.rooms[room], length: *length },
        })
    }

    fn length(&self) -> usize {
        match self {
            Self::Line(samples) => samples.len(),
            Self::Effect(samples) => samples.len(),
            Self::Room { length, .. } => *length,
        }
    }

    /// `played` is how much of the sound came before `output`.
    fn add_to(&self, output: &mut [f32], played: usize) {
        let mut add =
            |samples: &[f32]| output.iter_mut().zip(&samples[played..]).for_each(|(output, sample)| *output += sample);
        match self {
            Self::Line(samples) => add(samples),
            Self::Effect(samples) => add(samples),
            Self::Room { tone, length } => {
                let looped = tone[played % tone.len()..].iter().chain(*tone);
                for ((output, sample), index) in output.iter_mut().zip(looped).zip(played..*length) {
                    *output += sample * index.min(length - index).min(ROOM_FADE) as f32 / ROOM_FADE as f32;
                }
            }
        }
    }
}

fn sample_at(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE)).round() as usize
}
