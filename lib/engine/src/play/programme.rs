//! An episode laid out in time, with whatever voices there are so far.

use std::collections::BTreeMap;
use std::path::Path;

use rw_reading::{Reading, Who};
use rw_sets::STAGE;
use rw_voice::{Room, Speaker, Stem};

use super::outline::{Beat, Caption, Cut, Heard, Mark, Scene, SceneKind, ShotSize, Spoken, StepName};
use super::sound::{self, Sound};
use crate::cache::{Cache, content_key};
use crate::direct::framing::Size;
use crate::direct::{Take, direct};
use crate::show::{Directions, Passages, parts};
use crate::timing::{Timed, time};
use crate::{Error, Script, Shot, Show, seconds_of};

/// An effect's echo, or a line's, may outlast it by this long.
const ECHO_SECONDS: f64 = 1.0;
const MAX_BEAT_CHARS: usize = 120;

#[derive(Debug, Default)]
pub struct Programme {
    /// Each with its key, and the line of the script that its own lines count from.
    pub scenes: Vec<(String, usize, Scene)>,
    pub shots: BTreeMap<String, Shot>,
    pub sounds: BTreeMap<String, Sound>,
    /// How many overrides fit nothing in the script.
    pub unused: usize,
}

/// Speaks nothing. `cache` is a render's, and a line that is not in it is timed by its words.
pub fn programme(show: &Show, script: &Script, cache: &Path) -> Result<Programme, Error> {
    let staging = direct(show, script);
    let reading = &staging.reading;
    let mut layout = Layout {
        reading,
        passages: Passages::of(&script.text, reading),
        directions: Directions::of(script, reading).0,
        speaker: sound::without_model(&Cache::open(cache)?),
        programme: Programme::default(),
    };
    // Only the cards have no room around them.
    let scene_of = |take: &Take| {
        let begun = reading.scenes.partition_point(|scene| scene.line <= take.steps[0].line);
        take.tone.as_ref().map(|_| begun.saturating_sub(1))
    };
    for takes in staging.takes.chunk_by(|a, b| scene_of(a) == scene_of(b)) {
        let written = scene_of(&takes[0]).map(|index| &reading.scenes[index]);
        let kind = match written {
            Some(_) => SceneKind::Scene,
            None if layout.programme.scenes.is_empty() => SceneKind::Title,
            None => SceneKind::Credits,
        };
        let line = written.map_or(takes[0].steps[0].line, |scene| scene.line);
        let scene = layout.scene(kind, written, line, takes);
        layout.programme.scenes.push((content_key(&scene), line, scene));
    }
    Ok(Programme { unused: script.overrides.count() - layout.directions.used.count(), ..layout.programme })
}

struct Layout<'a> {
    reading: &'a Reading,
    passages: Passages,
    directions: Directions,
    speaker: Speaker,
    programme: Programme,
}

impl Layout<'_> {
    fn scene(&mut self, kind: SceneKind, written: Option<&rw_reading::Scene>, line: usize, takes: &[Take]) -> Scene {
        let mut scene = Scene {
            kind,
            heading: written.and_then(|scene| scene.heading.clone()),
            frames: 0,
            shots: Vec::new(),
            lines: Vec::new(),
            beats: Vec::new(),
            marks: Vec::new(),
            sounds: Vec::new(),
            captions: Vec::new(),
        };
        let mut parts = parts(takes.iter().flat_map(|take| &take.steps)).into_iter();
        for take in takes {
            let steps = take.steps.iter().zip(parts.by_ref()).map(|(step, part)| StepName { line: step.line, part });
            let steps = steps.filter(|step| written.is_some() && self.passages.has(step.line)).collect();
            self.add(&mut scene, take, steps);
        }
        if let Some(tone) = &takes[0].tone {
            let sound = self.shelve(Stem::Room(Room::from_word(tone)));
            scene.sounds.insert(0, Heard { sound, start: 0.0, seconds: seconds_of(scene.frames), loops: true });
        }
        if let Some(written) = written.filter(|scene| scene.heading.is_some()) {
            scene.marks = written.cast.iter().filter_map(|who| self.mark(line, *who, takes)).collect();
        }
        let steps = scene.shots.iter_mut().flat_map(|shot| &mut shot.steps).map(|step| &mut step.line);
        let lines = scene.lines.iter_mut().map(|spoken| &mut spoken.line);
        for own in steps.chain(lines).chain(scene.beats.iter_mut().map(|beat| &mut beat.line)) {
            *own = own.saturating_sub(line);
        }
        scene
    }

    fn add(&mut self, scene: &mut Scene, take: &Take, steps: Vec<StepName>) {
        let start = seconds_of(scene.frames);
        let heard: Vec<_> = take.utterances().map(|utterance| sound::heard(&self.speaker, utterance)).collect();
        let timed = time(take, &heard.iter().map(|heard| heard.timing.clone()).collect::<Vec<_>>());
        for ((at, utterance), heard) in timed.spoken.iter().zip(heard) {
            let (start, seconds) = (rounded(start + at), rounded(heard.timing.seconds.into()));
            let sound = heard.clip.map(|clip| self.shelve(Stem::Line(clip, utterance.presence_in_mix())));
            let playing = |sound| Heard { sound, start, seconds: seconds + ECHO_SECONDS, loops: false };
            scene.sounds.extend(sound.clone().map(playing));
            // A chorus is captioned once.
            if scene.lines.last().is_none_or(|last| (last.line, last.start) != (utterance.cue_line, start)) {
                let captions = rw_voice::Caption::of_line(start, "", &heard.timing).into_iter();
                scene.captions.extend(captions.map(|rw_voice::Caption { start, end, text, .. }| Caption {
                    start: rounded(start),
                    end: rounded(end),
                    text,
                }));
            }
            let direction = self.directions.line(utterance.cue_line);
            scene.lines.push(Spoken {
                line: utterance.cue_line,
                character: self.name(utterance.who),
                text: utterance.line.text.clone(),
                start,
                seconds,
                voice: heard.voice,
                sound,
                mood: direction.and_then(|direction| direction.mood),
                pause: direction.and_then(|direction| direction.pause),
            });
        }
        for (at, effect) in &timed.sounds {
            let sound = self.shelve(Stem::Effect(*effect));
            let seconds = rounded(effect.seconds().into());
            scene.sounds.push(Heard { sound, start: rounded(start + at), seconds, loops: false });
        }
        if scene.kind == SceneKind::Scene {
            self.add_beats(scene, take, &timed);
        }

        let view = steps.iter().find_map(|step| self.directions.view(step.line, step.part));
        let key = content_key(&timed.shot);
        scene.shots.push(Cut {
            key: key.clone(),
            frame: scene.frames,
            frames: timed.shot.frames,
            size: size(take),
            shows: take.shown.iter().map(|who| self.name(*who)).collect(),
            framing: view.map(|(framing, _)| *framing),
            on: view.iter().flat_map(|(_, on)| on).map(|who| self.name(*who)).collect(),
            steps,
        });
        scene.frames += timed.shot.frames;
        self.programme.shots.insert(key, timed.shot);
    }

    /// The steps of one line of action make one beat.
    fn add_beats(&self, scene: &mut Scene, take: &Take, timed: &Timed<'_>) {
        for (step, at) in take.steps.iter().zip(&timed.starts) {
            let text = self.passages.action(step.line).filter(|text| scene.heading.as_deref() != Some(text));
            let (Some(text), start) = (text, seconds_of(scene.frames) + at) else { continue };
            match scene.beats.last_mut().filter(|beat| beat.line == step.line) {
                Some(beat) => beat.seconds = rounded(start + step.seconds - beat.start),
                None => scene.beats.push(Beat {
                    line: step.line,
                    text: text.chars().take(MAX_BEAT_CHARS).collect(),
                    start: rounded(start),
                    seconds: rounded(step.seconds),
                    pause: self.directions.line(step.line).and_then(|direction| direction.pause),
                }),
            }
        }
    }

    fn mark(&self, scene_line: usize, who: Who, takes: &[Take]) -> Option<Mark> {
        let mut states = takes.iter().flat_map(|take| &take.steps).flat_map(|step| [&step.before, &step.after]);
        let first = states.find_map(|people| people.get(&who).filter(|state| state.seen))?;
        Some(Mark {
            character: self.name(who),
            across: rounded((first.at.x / STAGE.width()).clamp(0.0, 1.0)),
            asked: self.directions.mark(scene_line, who).map(|x| rounded(x / STAGE.width())),
        })
    }

    fn name(&self, who: Who) -> String {
        self.reading.character(who).name.clone()
    }

    fn shelve(&mut self, stem: Stem) -> String {
        let key = content_key(&stem);
        self.programme.sounds.insert(key.clone(), Sound(stem));
        key
    }
}

/// A tight shot that could not be had is taken wide.
fn size(take: &Take) -> ShotSize {
    match take.size {
        _ if take.shot.camera.zoom <= 1.0 => ShotSize::Wide,
        Size::Close => ShotSize::Close,
        Size::Medium => ShotSize::Medium,
        Size::Two => ShotSize::Two,
        Size::Full => ShotSize::Full,
        Size::Wide => ShotSize::Wide,
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
