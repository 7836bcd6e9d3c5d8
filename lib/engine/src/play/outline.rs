//! A scene as a player and a timeline see it. Times count from the scene's first frame and lines from its heading, so that an
//! edit in one scene leaves the others as they were.

use rw_reading::{Framing, Mood};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub kind: SceneKind,
    pub heading: Option<String>,
    pub frames: u32,
    pub shots: Vec<Cut>,
    pub lines: Vec<Spoken>,
    pub beats: Vec<Beat>,
    pub marks: Vec<Mark>,
    pub sounds: Vec<Heard>,
    pub captions: Vec<Caption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SceneKind {
    Title,
    Scene,
    Credits,
}

/// A shot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    pub key: String,
    pub frame: u32,
    pub frames: u32,
    pub size: ShotSize,
    /// Those who are in the picture.
    pub shows: Vec<String>,
    pub steps: Vec<StepName>,
    /// What an override asks for, and of whom.
    pub framing: Option<Framing>,
    pub on: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShotSize {
    Close,
    Medium,
    Two,
    Full,
    Wide,
}

/// One of the steps that a line of the script is played in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepName {
    pub line: usize,
    pub part: usize,
}

/// As much of a speech as is said in one go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spoken {
    /// That of the cue.
    pub line: usize,
    pub character: String,
    pub text: String,
    pub start: f64,
    pub seconds: f64,
    pub voice: Voicing,
    pub sound: Option<String>,
    /// What overrides ask for.
    pub mood: Option<Mood>,
    pub pause: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Voicing {
    /// It has no sound yet, and is timed by the look of its words.
    None,
    Draft,
    Natural,
    Recorded,
}

/// A line of action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beat {
    pub line: usize,
    pub text: String,
    pub start: f64,
    pub seconds: f64,
    /// What an override asks for.
    pub pause: Option<f64>,
}

/// Where someone first stands, from 0 at the left of the wide shot to 1 at its right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub character: String,
    pub across: f64,
    /// What an override asks for, which furniture and neighbours may not quite allow.
    pub asked: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heard {
    pub sound: String,
    pub start: f64,
    pub seconds: f64,
    /// It repeats to fill its time.
    pub loops: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    pub start: f64,
    pub end: f64,
    pub text: String,
}
