//! A person's corrections to the director, kept beside the script. Each names its line by who says it and how it begins, never by
//! its number, so edits elsewhere leave it in place.

use std::collections::BTreeMap;

use rw_reading::{Framing, Mood, Problem, Reading, Scene, Speech, What, Who, identity};
use serde::{Deserialize, Serialize};

use crate::Script;

const MAX_PAUSE_SECONDS: f64 = 30.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    pub lines: Vec<LineOverride>,
    pub marks: Vec<MarkOverride>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineOverride {
    pub character: String,
    /// The speech's first words. Case and punctuation do not count.
    pub says: String,
    /// How many earlier matches to pass over.
    #[serde(default)]
    pub skip: usize,
    pub framing: Option<Framing>,
    /// Whom the framing shows, if not the speaker.
    #[serde(default)]
    pub on: Vec<String>,
    pub mood: Option<Mood>,
    /// Seconds of silence before the line.
    pub pause: Option<f64>,
}

/// Where someone stands as a scene opens, or on coming in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkOverride {
    /// The heading, or its first words.
    pub scene: String,
    #[serde(default)]
    pub skip: usize,
    pub character: String,
    /// From 0 at the left of the wide shot to 1 at its right.
    pub across: f64,
}

/// The overrides, each tied to its place in the script as it now stands.
#[derive(Default)]
pub(crate) struct Directions {
    lines: BTreeMap<usize, LineDirection>,
    marks: BTreeMap<(usize, Who), f64>,
}

pub(crate) struct LineDirection {
    pub framing: Option<Framing>,
    pub on: Vec<Who>,
    pub mood: Option<Mood>,
    pub pause: Option<f64>,
}

impl Directions {
    /// Also gives a problem for each override that fits nothing.
    pub fn of(script: &Script, reading: &Reading) -> (Self, Vec<Problem>) {
        let (mut directions, mut messages) = (Self::default(), Vec::from_iter(script.broken_overrides.clone()));
        let named =
            |name: &str| reading.characters.iter().position(|character| character.key == identity(name)).map(Who);
        for wanted in &script.overrides.lines {
            let events = reading.scenes.iter().flat_map(|scene| &scene.events);
            let is_it = |speech: &Speech| {
                Some(speech.who) == named(&wanted.character)
                    && begins_with(speech.phrases.iter().map(|phrase| &*phrase.text), &wanted.says)
            };
            let found =
                events.filter(|event| matches!(&event.what, What::Speech(speech) if is_it(speech))).nth(wanted.skip);
            let about = format!("The override for {}’s line “{}”", wanted.character, wanted.says);
            match (found, wanted.on.iter().map(|name| named(name).ok_or(name)).collect()) {
                _ if wanted.pause.is_some_and(|pause| !(0.0..=MAX_PAUSE_SECONDS).contains(&pause)) => {
                    messages
                        .push(format!("{about} is not used: its pause must be from 0 to {MAX_PAUSE_SECONDS} seconds."));
                }
                (None, _) => messages.push(format!("{about} is not used: the script has no such line now.")),
                (_, Err(name)) => messages.push(format!("{about} is not used: nobody in the script is called {name}.")),
                (Some(event), Ok(on)) => {
                    let LineOverride { framing, mood, pause, .. } = *wanted;
                    directions.lines.insert(event.line, LineDirection { framing, on, mood, pause });
                }
            }
        }
        for wanted in &script.overrides.marks {
            let is_it = |scene: &&Scene| begins_with(scene.heading.as_deref().into_iter(), &wanted.scene);
            let scene = reading.scenes.iter().filter(is_it).nth(wanted.skip);
            let about = format!("The override for where {} stands in “{}”", wanted.character, wanted.scene);
            match scene.zip(named(&wanted.character)).filter(|(scene, who)| scene.cast.contains(who)) {
                _ if !(0.0..=1.0).contains(&wanted.across) => {
                    messages.push(format!("{about} is not used: `across` must be from 0 to 1."))
                }
                Some((scene, who)) => {
                    directions.marks.insert((scene.line, who), wanted.across * rw_sets::STAGE.width());
                }
                None => {
                    messages.push(format!("{about} is not used: the script has no such scene with them in it now."))
                }
            }
        }
        (directions, messages.into_iter().map(|message| Problem { line: 1, message }).collect())
    }

    pub fn line(&self, cue_line: usize) -> Option<&LineDirection> {
        self.lines.get(&cue_line)
    }

    pub fn mark(&self, scene_line: usize, who: Who) -> Option<f64> {
        self.marks.get(&(scene_line, who)).copied()
    }
}

fn begins_with<'a>(parts: impl Iterator<Item = &'a str>, beginning: &str) -> bool {
    let letters = |text: &'_ str| {
        text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
    };
    parts.map(letters).collect::<String>().starts_with(&letters(beginning))
}
