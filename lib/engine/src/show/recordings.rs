//! `NAME.takes.json`: the lines that people have recorded, and which take of each is heard. The sound is in `NAME.takes/`.
//!
//! A line is known by who says it and its words, never by its number, so edits elsewhere leave its takes in place.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rw_reading::identity;
use rw_screenplay::Screenplay;
use rw_voice::Flaw;
use serde::{Deserialize, Serialize};

use super::read_document;
use crate::Dialogue;

/// Of a neighbouring line's letters, enough to know it by.
const CONTEXT_LETTERS: usize = 24;
/// No script has more of one line than this that are worth telling apart.
const MAX_REPEATS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recordings {
    pub lines: Vec<RecordedLine>,
    pub sessions: Vec<StudioSession>,
}

/// A time at a studio, booked for some of the episode's parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StudioSession {
    pub id: String,
    pub studio: String,
    /// In RFC 3339.
    pub start: String,
    pub end: String,
    /// By character.
    pub cast: BTreeMap<String, Performer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Performer {
    /// Of their place in that one session.
    pub id: String,
    pub name: String,
}

impl StudioSession {
    pub fn performer_of(&self, character: &str) -> Option<&Performer> {
        self.cast.iter().find(|(part, _)| identity(part) == identity(character)).map(|(_, performer)| performer)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedLine {
    pub character: String,
    /// All of its words. Case and punctuation do not count.
    pub says: String,
    /// Tells it from the same words said again.
    #[serde(default)]
    pub place: Surroundings,
    /// The id of the take that is heard. With none, the character's own voice speaks.
    pub picked: Option<String>,
    pub takes: Vec<Recording>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Surroundings {
    after: String,
    before: String,
    scene: String,
    line: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    pub id: String,
    /// "Take 3" stays take 3 when take 2 is deleted.
    pub number: u32,
    pub seconds: f32,
    /// A person's name, and the time in RFC 3339.
    pub by: String,
    pub at: String,
    pub flaw: Option<Flaw>,
    /// With this, `by` is the performer, and is in the end credits.
    pub credit: Option<Credit>,
}

/// The ids of the studio session that a take was recorded for, and of its performer there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Credit {
    pub session: String,
    pub performer: String,
}

impl Recording {
    /// Its sound, beside `script`. None for an id that would lead anywhere else.
    pub fn file(&self, script: &Path) -> Option<PathBuf> {
        let is_plain = (1..=64).contains(&self.id.len()) && self.id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_plain.then(|| script.with_extension("takes").join(format!("{}.wav", self.id)))
    }
}

impl Recordings {
    pub fn beside(script: &Path) -> Result<Self, String> {
        let file = script.with_extension("takes.json");
        if file.exists() { read_document(&file) } else { Ok(Self::default()) }
    }

    /// For each recorded line, its index in `dialogue`, if the script still has it. No two get the same.
    pub fn places(&self, dialogue: &[Dialogue]) -> Vec<Option<usize>> {
        let mut repeats = BTreeMap::<_, Vec<usize>>::new();
        for (index, speech) in dialogue.iter().enumerate() {
            repeats.entry((identity(&speech.character), letters(&speech.text))).or_default().push(index);
        }
        let mut pairings = Vec::new();
        for (recorded, RecordedLine { character, says, place, .. }) in self.lines.iter().enumerate() {
            let candidates = repeats.get(&(identity(character), letters(says))).into_iter().flatten();
            for &index in candidates.take(MAX_REPEATS) {
                let now = Surroundings::of(dialogue, index);
                let agreed = [place.after == now.after, place.before == now.before, place.scene == now.scene];
                let likeness = agreed.into_iter().filter(|&agrees| agrees).count();
                pairings.push((Reverse(likeness), place.line.abs_diff(now.line), recorded, index));
            }
        }
        pairings.sort();
        let (mut places, mut is_taken) = (vec![None; self.lines.len()], vec![false; dialogue.len()]);
        for (_, _, recorded, index) in pairings {
            if places[recorded].is_none() && !is_taken[index] {
                (places[recorded], is_taken[index]) = (Some(index), true);
            }
        }
        places
    }

    /// The performers who are heard in the script as it stands, by each character's [`identity`].
    pub(crate) fn performers(&self, screenplay: &Screenplay) -> BTreeMap<String, BTreeSet<&str>> {
        let said: BTreeSet<_> =
            screenplay.speeches().map(|speech| (identity(&speech.character), letters(&speech.spoken()))).collect();
        let mut performers = BTreeMap::<_, BTreeSet<_>>::new();
        for line in self.lines.iter().filter(|line| said.contains(&(identity(&line.character), letters(&line.says)))) {
            for take in line.takes.iter().filter(|take| take.credit.is_some() && line.picked.as_ref() == Some(&take.id))
            {
                performers.entry(identity(&line.character)).or_default().insert(take.by.as_str());
            }
        }
        performers
    }

    /// The entry for one of `dialogue`, made if need be. Every entry's surroundings are brought up to date.
    pub fn entry(&mut self, dialogue: &[Dialogue], index: usize) -> &mut RecordedLine {
        let mut places = self.places(dialogue);
        let found = places.iter().position(|place| *place == Some(index)).unwrap_or_else(|| {
            self.lines.push(RecordedLine::default());
            places.push(Some(index));
            places.len() - 1
        });
        for (line, index) in self.lines.iter_mut().zip(places).filter_map(|(line, place)| Some((line, place?))) {
            (line.character, line.says) = (dialogue[index].character.clone(), dialogue[index].text.clone());
            line.place = Surroundings::of(dialogue, index);
        }
        &mut self.lines[found]
    }
}

impl Surroundings {
    fn of(dialogue: &[Dialogue], index: usize) -> Self {
        let start = |index: usize| {
            dialogue
                .get(index)
                .map(|other| letters(&other.text).chars().take(CONTEXT_LETTERS).collect())
                .unwrap_or_default()
        };
        let Dialogue { scene, line, .. } = &dialogue[index];
        Self { after: start(index.wrapping_sub(1)), before: start(index + 1), scene: scene.clone(), line: *line }
    }
}

pub(crate) fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
