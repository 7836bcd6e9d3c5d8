//! Everything that is heard, on the episode's clock.

use std::collections::BTreeMap;
use std::io::BufWriter;
use std::ops::Range;
use std::path::Path;

use rw_reading::Reading;
use rw_screenplay::{Kind, Screenplay};
use rw_voice::{Caption, Clip, Effect, Mix, Room, Speech};
use tempfile::NamedTempFile;

use super::SpokenLine;
use super::ffmpeg::Ffmpeg;
use crate::direct::Take;
use crate::direct::casting::title_case;
use crate::timing::Timed;
use crate::{Error, seconds_of};

#[derive(Default)]
pub(super) struct Soundtrack {
    pub frames: u32,
    pub captions: Vec<Caption>,
    pub notices: Vec<String>,
    clips: Vec<(f64, Clip, rw_voice::Presence)>,
    effects: Vec<(f64, Effect)>,
    rooms: Vec<(Range<f64>, String)>,
    /// When each speech is heard, by the line of its cue.
    speeches: BTreeMap<usize, Range<f64>>,
}

impl Soundtrack {
    fn seconds(&self) -> f64 {
        seconds_of(self.frames)
    }

    /// Adds the next take, with a speech for each of its utterances.
    pub fn add(&mut self, take: &Take, timed: &Timed<'_>, speeches: Vec<Speech>, reading: &Reading) {
        let start = self.seconds();
        self.frames += timed.shot.frames;
        let end = self.seconds();
        self.effects.extend(timed.sounds.iter().map(|(at, effect)| (start + at, *effect)));
        match (&take.tone, self.rooms.last_mut()) {
            (Some(tone), Some((span, last))) if last == tone && span.end == start => span.end = end,
            (Some(tone), _) => self.rooms.push((start..end, tone.clone())),
            (None, _) => {}
        }
        let mut captioned = None;
        for ((at, utterance), speech) in timed.spoken.iter().zip(speeches) {
            let heard = start + at..start + at + f64::from(speech.timing.seconds);
            let span = self.speeches.entry(utterance.cue_line).or_insert(heard.clone());
            span.end = span.end.max(heard.end);
            // A chorus is captioned once.
            if captioned.replace((utterance.cue_line, at)) != Some((utterance.cue_line, at)) {
                let name = title_case(&reading.character(utterance.who).name);
                self.captions.extend(Caption::of_line(heard.start, &name, &speech.timing));
            }
            let notice = speech.fallback.map(|why| why.to_string());
            self.notices.extend(notice.filter(|notice| !self.notices.contains(notice)));
            self.clips.push((heard.start, speech.clip, utterance.presence_in_mix()));
        }
    }

    /// The mix as AAC, in a temporary file in `folder`.
    pub fn encode(&self, folder: &Path) -> Result<NamedTempFile, Error> {
        let mut mix = Mix::new(self.seconds());
        self.clips.iter().for_each(|(at, clip, presence)| mix.line(*at, clip, *presence));
        self.effects.iter().for_each(|(at, effect)| mix.effect(*at, *effect));
        self.rooms.iter().for_each(|(span, tone)| mix.room(span.clone(), Room::from_word(tone)));
        let mut encoder = Ffmpeg::sound(folder)?;
        let fed = mix.write_wav(BufWriter::new(&mut encoder));
        encoder.finish(fed)
    }

    /// An entry for each cue. One with no words takes no time, where the speech before it ended.
    pub fn lines(&self, screenplay: &Screenplay) -> Vec<SpokenLine> {
        let mut last_end = 0.0;
        let entry = |element: &rw_screenplay::Element| {
            let Kind::Speech(speech) = &element.kind else { return None };
            let heard = self.speeches.get(&element.span.line).cloned().unwrap_or(last_end..last_end);
            last_end = heard.end;
            let to_the_millisecond = |seconds: f64| (seconds * 1000.0).round() / 1000.0;
            Some(SpokenLine {
                character: speech.character.clone(),
                start_sec: to_the_millisecond(heard.start),
                end_sec: to_the_millisecond(heard.end),
            })
        };
        screenplay.elements.iter().filter_map(entry).collect()
    }
}
