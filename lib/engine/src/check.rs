//! What the director makes of a script, without voicing or drawing anything.

use rw_reading::Problem;
use serde::Serialize;

use crate::direct::blocking::beat_of;
use crate::direct::direct;
use crate::{FPS, Script, Show, seconds_of};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Check {
    pub title: Option<String>,
    pub scenes: Vec<String>,
    pub lines: Vec<CheckedLine>,
    pub places: Vec<CheckedPlace>,
    pub beats: Vec<CheckedBeat>,
    pub problems: Vec<Problem>,
    /// The running time, estimated from the text.
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CheckedLine {
    pub character: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CheckedPlace {
    pub set: String,
    pub time: rw_sets::Time,
    pub weather: rw_sets::Weather,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CheckedBeat {
    pub line: usize,
    pub who: String,
    pub does: rw_reading::Verb,
}

/// An episode at a glance. Its length is estimated from the text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Status {
    pub title: String,
    pub seconds: f64,
    pub frames: u32,
    pub problems: Vec<Problem>,
}

pub fn check(show: &Show, script: &Script) -> Check {
    let staging = direct(show, script);
    let (screenplay, reading) = (&staging.screenplay, &staging.reading);
    let headed = reading.scenes.iter().zip(&staging.places).filter(|(scene, _)| scene.heading.is_some());
    let beats =
        reading.scenes.iter().flat_map(|scene| &scene.events).filter_map(|event| Some((event.line, beat_of(event)?)));
    let frames: u32 = staging.takes.iter().map(|take| take.estimated().shot.frames).sum();
    Check {
        title: screenplay.title(),
        scenes: screenplay.headings().map(|heading| heading.text.clone()).collect(),
        lines: screenplay
            .speeches()
            .map(|speech| CheckedLine { character: speech.character.clone(), text: speech.spoken() })
            .collect(),
        places: headed
            .map(|(_, place)| CheckedPlace { set: place.kind.clone(), time: place.time, weather: place.weather })
            .collect(),
        beats: beats
            .map(|(line, beat)| CheckedBeat { line, who: reading.character(beat.who).name.clone(), does: beat.does })
            .collect(),
        seconds: seconds_of(frames),
        problems: staging.problems,
    }
}

pub fn status(show: &Show, script: &Script) -> Status {
    let Check { title, seconds, problems, .. } = check(show, script);
    Status {
        title: title.unwrap_or_else(|| script.name.clone()),
        seconds,
        frames: (seconds * f64::from(FPS)).round() as u32,
        problems,
    }
}
