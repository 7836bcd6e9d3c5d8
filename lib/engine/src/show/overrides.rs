//! A person's corrections to the director, kept beside the script. Each names its line by an [`Anchor`], never by its number,
//! so edits elsewhere leave it in place.

use std::collections::BTreeMap;

use rw_reading::{Framing, Mood, Problem, Reading, Who, identity};
use serde::{Deserialize, Serialize};

use super::ActionOverride;
use super::passages::{Anchor, Passages};
use crate::Script;
use crate::direct::blocking::Step;
use crate::direct::framing::View;

pub const MAX_PAUSE_SECONDS: u8 = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    pub lines: Vec<LineOverride>,
    pub marks: Vec<MarkOverride>,
    #[serde(skip_serializing_if = "is_default")]
    pub actions: Vec<ActionOverride>,
}

/// The first five fields are its [`Anchor`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineOverride {
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: String,
    pub says: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub before: Option<String>,
    /// Keeps the framing to one of the line's steps, counted from 0.
    #[serde(skip_serializing_if = "is_default")]
    pub part: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub framing: Option<Framing>,
    /// Whom the framing shows, if not the speaker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub mood: Option<Mood>,
    /// Seconds of silence before the line.
    #[serde(skip_serializing_if = "is_default")]
    pub pause: Option<f64>,
}

/// Where someone stands as a scene opens, or on coming in. The first four fields are the heading's [`Anchor`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkOverride {
    pub scene: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub before: Option<String>,
    pub character: String,
    /// From 0 at the left of the wide shot to 1 at its right.
    pub across: f64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Overrides {
    pub(crate) fn count(&self) -> usize {
        self.lines.len() + self.marks.len()
    }
}

impl LineOverride {
    pub(super) fn anchor(&self) -> Anchor {
        let Self { character, says, skip, after, before, .. } = self.clone();
        Anchor { character, says, skip, after, before }
    }

    pub(super) fn tie_to(&mut self, Anchor { character, says, skip, after, before }: Anchor) {
        (self.character, self.says, self.skip, self.after, self.before) = (character, says, skip, after, before);
    }
}

impl MarkOverride {
    pub(super) fn anchor(&self) -> Anchor {
        let Self { scene, skip, after, before, .. } = self.clone();
        Anchor { character: String::new(), says: scene, skip, after, before }
    }

    pub(super) fn tie_to(&mut self, Anchor { says, skip, after, before, .. }: Anchor) {
        (self.scene, self.skip, self.after, self.before) = (says, skip, after, before);
    }
}

/// The overrides, each tied to its place in the script as it now stands.
#[derive(Default)]
pub(crate) struct Directions {
    lines: BTreeMap<usize, LineDirection>,
    /// By line and part, where no part stands for all of them.
    views: BTreeMap<(usize, Option<usize>), (Framing, Vec<Who>)>,
    marks: BTreeMap<(usize, Who), f64>,
    /// Those that fit the script.
    pub used: Overrides,
}

#[derive(Default)]
pub(crate) struct LineDirection {
    pub mood: Option<Mood>,
    pub pause: Option<f64>,
    is_action: bool,
}

impl Directions {
    /// Also gives a problem for each override that fits nothing.
    pub fn of(script: &Script, reading: &Reading) -> (Self, Vec<Problem>) {
        let (mut directions, mut messages) = (Self::default(), Vec::from_iter(script.broken_overrides.clone()));
        directions.used.actions = script.overrides.actions.clone();
        let passages = std::cell::LazyCell::new(|| Passages::of(&script.text, reading));
        let named =
            |name: &str| reading.characters.iter().position(|character| character.key == identity(name)).map(Who);
        for wanted in &script.overrides.lines {
            let whose = if wanted.character.is_empty() { "the".into() } else { format!("{}’s", wanted.character) };
            let mut unused = |why: &str| {
                messages.push(format!("The override for {whose} line “{}” is not used: {why}.", wanted.says))
            };
            match (passages.find(&wanted.anchor()), wanted.on.iter().map(|name| named(name).ok_or(name)).collect()) {
                _ if wanted.pause.is_some_and(|pause| !(0.0..=MAX_PAUSE_SECONDS.into()).contains(&pause)) => {
                    unused(&format!("its pause must be from 0 to {MAX_PAUSE_SECONDS} seconds"))
                }
                (None, _) => unused("the script has no such line now"),
                (_, Err(name)) => unused(&format!("nobody in the script is called {name}")),
                (Some(line), Ok(on)) => {
                    directions.views.extend(wanted.framing.map(|framing| ((line, wanted.part), (framing, on))));
                    directions.used.lines.push(wanted.clone());
                    let direction = directions.lines.entry(line).or_default();
                    direction.mood = wanted.mood.or(direction.mood);
                    direction.pause = wanted.pause.or(direction.pause);
                    direction.is_action = wanted.character.is_empty();
                }
            }
        }
        for wanted in &script.overrides.marks {
            let line = passages.find(&wanted.anchor());
            let scene = reading.scenes.iter().find(|scene| Some(scene.line) == line);
            let about = format!("The override for where {} stands in “{}”", wanted.character, wanted.scene);
            match scene.zip(named(&wanted.character)).filter(|(scene, who)| scene.cast.contains(who)) {
                _ if !(0.0..=1.0).contains(&wanted.across) => {
                    messages.push(format!("{about} is not used: `across` must be from 0 to 1."))
                }
                Some((scene, who)) => {
                    directions.used.marks.push(wanted.clone());
                    directions.marks.insert((scene.line, who), wanted.across * rw_sets::STAGE.width());
                }
                None => {
                    messages.push(format!("{about} is not used: the script has no such scene with them in it now."))
                }
            }
        }
        (directions, messages.into_iter().map(|message| Problem { line: 1, message }).collect())
    }

    pub fn line(&self, line: usize) -> Option<&LineDirection> {
        self.lines.get(&line)
    }

    pub fn view(&self, line: usize, part: usize) -> Option<&(Framing, Vec<Who>)> {
        self.views.get(&(line, Some(part))).or_else(|| self.views.get(&(line, None)))
    }

    pub fn mark(&self, scene_line: usize, who: Who) -> Option<f64> {
        self.marks.get(&(scene_line, who)).copied()
    }

    /// Reframes a scene's steps, and holds before its action, once the director has had its say.
    pub fn revise(&self, steps: &mut [Step]) {
        for (index, part) in parts(steps.iter()).into_iter().enumerate() {
            let line = steps[index].line;
            if let Some((framing, on)) = self.view(line, part) {
                steps[index].view = Some(View::noted(*framing, on.clone()).about(&steps[index]));
            }
            if let Some(action) = self.line(line).filter(|line| line.is_action && part == 0 && index > 0) {
                steps[index - 1].tail += action.pause.unwrap_or(0.0);
            }
        }
    }
}

/// For each step, how many before it come from the same line.
pub(crate) fn parts<'a>(steps: impl Iterator<Item = &'a Step>) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    steps.map(|step| *counts.entry(step.line).and_modify(|count| *count += 1).or_insert(0)).collect()
}
