//! Changing a script's overrides, in steps that can be taken back.

use std::mem::replace;

use rw_reading::{Framing, Mood, Reading, identity};
use serde::{Deserialize, Serialize};

use super::overrides::MAX_PAUSE_SECONDS;
use super::passages::{Anchor, Passages};
use super::{Directions, LineOverride, MarkOverride, Overrides, Script};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub at: Locator,
    pub set: Setting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Locator {
    Line(usize),
    Anchor(Anchor),
}

/// None hands the choice back to the director.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    Shot { part: Option<usize>, framing: Option<Framing>, on: Vec<String> },
    Mood(Option<Mood>),
    Pause(Option<f64>),
    Mark { character: String, across: Option<f64> },
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("{0}. Mend or delete that file first.")]
    Broken(String),
    #[error("That line is not in the script now.")]
    NoSuchLine,
    #[error("Only a speech has a mood.")]
    NotASpeech,
    #[error("A pause is from 0 to {MAX_PAUSE_SECONDS} seconds.")]
    WildPause,
    #[error("A place on the stage is from 0, at the left, to 1.")]
    OffTheStage,
    #[error("Nobody called {0:.60} is in that scene.")]
    NotInScene(String),
}

/// The overrides as the edits leave them, and the edits that would take those back.
pub fn edit(script: &Script, edits: Vec<Edit>) -> Result<(Overrides, Vec<Edit>), EditError> {
    let reading = read(script)?;
    let passages = Passages::of(&script.text, &reading);
    let mut overrides = script.overrides.clone();
    // Anchors that are brought up to date last longer, and two for one line become equal.
    let renewed = |anchor: Anchor| passages.find(&anchor).and_then(|line| passages.anchor(line)).unwrap_or(anchor);
    overrides.lines.iter_mut().for_each(|line| line.tie_to(renewed(line.anchor())));
    overrides.marks.iter_mut().for_each(|mark| mark.tie_to(renewed(mark.anchor())));

    let mut undo = Vec::new();
    for Edit { at, set } in edits {
        let line = match at {
            Locator::Line(line) => Some(line),
            Locator::Anchor(anchor) => passages.find(&anchor),
        };
        let (line, anchor) = line.and_then(|line| Some((line, passages.anchor(line)?))).ok_or(EditError::NoSuchLine)?;
        vet(&set, line, &anchor, &reading)?;
        // A part cannot go back to the director while the whole of its line is framed.
        let whole = matches!(set, Setting::Shot { part: Some(_), framing: None, .. }).then(|| Setting::Shot {
            part: None,
            framing: None,
            on: Vec::new(),
        });
        for set in whole.into_iter().chain([set]) {
            let old = overrides.set(&anchor, set.clone());
            undo.extend((old != set).then(|| Edit { at: Locator::Anchor(anchor.clone()), set: old }));
        }
    }
    overrides.lines.retain(|line| line.framing.is_some() || line.mood.is_some() || line.pause.is_some());
    undo.reverse();
    Ok((overrides, undo))
}

/// The overrides, less those that no longer fit the script.
pub fn tidy(script: &Script) -> Result<Overrides, EditError> {
    Ok(Directions::of(script, &read(script)?).0.used)
}

/// Overrides that could not be read must not be written over.
fn read(script: &Script) -> Result<Reading, EditError> {
    match &script.broken_overrides {
        Some(why) => Err(EditError::Broken(why.clone())),
        None => Ok(rw_reading::read(&script.screenplay())),
    }
}

fn vet(set: &Setting, line: usize, anchor: &Anchor, reading: &Reading) -> Result<(), EditError> {
    let scene = reading.scenes.iter().rfind(|scene| scene.line <= line).ok_or(EditError::NoSuchLine)?;
    let in_scene = |name: &String| {
        let is_there = scene.cast.iter().any(|who| reading.character(*who).key == identity(name));
        if is_there { Ok(()) } else { Err(EditError::NotInScene(name.clone())) }
    };
    match set {
        Setting::Shot { on, .. } => on.iter().try_for_each(in_scene),
        Setting::Mood(_) if anchor.character.is_empty() => Err(EditError::NotASpeech),
        Setting::Pause(Some(pause)) if !(0.0..=MAX_PAUSE_SECONDS.into()).contains(pause) => Err(EditError::WildPause),
        Setting::Mark { .. } if scene.line != line || scene.heading.is_none() => Err(EditError::NoSuchLine),
        Setting::Mark { across: Some(across), .. } if !(0.0..=1.0).contains(across) => Err(EditError::OffTheStage),
        Setting::Mark { character, .. } => in_scene(character),
        Setting::Mood(_) | Setting::Pause(_) => Ok(()),
    }
}

impl Overrides {
    /// Gives what was set before.
    fn set(&mut self, anchor: &Anchor, set: Setting) -> Setting {
        match set {
            Setting::Shot { part, framing, on } => {
                let line = self.line(anchor, part);
                Setting::Shot { part, framing: replace(&mut line.framing, framing), on: replace(&mut line.on, on) }
            }
            Setting::Mood(mood) => Setting::Mood(replace(&mut self.line(anchor, None).mood, mood)),
            Setting::Pause(pause) => Setting::Pause(replace(&mut self.line(anchor, None).pause, pause)),
            Setting::Mark { character, across } => {
                let is_it = |mark: &mut MarkOverride| {
                    mark.anchor() == *anchor && identity(&mark.character) == identity(&character)
                };
                let old = self.marks.extract_if(.., is_it).last().map(|mark| mark.across);
                if let Some(across) = across {
                    let mut mark = MarkOverride { character: character.clone(), across, ..MarkOverride::default() };
                    mark.tie_to(anchor.clone());
                    self.marks.push(mark);
                }
                Setting::Mark { character, across: old }
            }
        }
    }

    fn line(&mut self, anchor: &Anchor, part: Option<usize>) -> &mut LineOverride {
        let found = self.lines.iter().rposition(|line| line.part == part && line.anchor() == *anchor);
        let index = found.unwrap_or_else(|| {
            let mut line = LineOverride { part, ..LineOverride::default() };
            line.tie_to(anchor.clone());
            self.lines.push(line);
            self.lines.len() - 1
        });
        &mut self.lines[index]
    }
}
