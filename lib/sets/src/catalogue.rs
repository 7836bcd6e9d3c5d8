//! The kinds of set, one for each JSON file in `art/sets/`, and the choice among them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::art;
use crate::words::{Phrases, VOCABULARY, Words};

pub(crate) const GENERIC: &str = "generic";

pub(crate) type Palette = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kind {
    /// Names for the place, by language.
    words: BTreeMap<String, Phrases>,
    /// Names that count only when the heading has nothing more exact: "house" for a living room.
    #[serde(default)]
    loose_words: Phrases,
    /// The room tone inside and outside. A kind has only the sides that have one.
    pub inside: Option<String>,
    pub outside: Option<String>,
    /// The kind that stands in for the side that this one lacks.
    pub other_side: Option<String>,
    /// Conditions for the drawing's `when`, each switched on by words in the place's name.
    #[serde(default)]
    pub dressings: BTreeMap<String, Phrases>,
    /// The place's name picks one. Each is laid over the first, which has every entry.
    pub palettes: Vec<Palette>,
    /// The palette entries that cover most of the picture.
    pub dominant: Vec<String>,
    /// Never mirrored, because the drawing has writing or a right way round.
    #[serde(default)]
    pub one_way: bool,
    #[serde(default)]
    pub seated: bool,
    /// The leftmost and rightmost x to stand at, where the usual range is too wide.
    pub walk: Option<(f64, f64)>,
}

impl Kind {
    pub fn has_side(&self, outdoors: bool) -> bool {
        if outdoors { self.outside.is_some() } else { self.inside.is_some() }
    }
}

pub(crate) static KINDS: LazyLock<BTreeMap<&'static str, Kind>> =
    LazyLock::new(|| art::names_in("sets", "json").map(|id| (id, art::json(&format!("sets/{id}.json")))).collect());

/// The id of every kind of set, in alphabetical order.
pub fn kinds() -> impl Iterator<Item = &'static str> {
    KINDS.keys().copied()
}

/// The palette entries of a kind that [`Place::colours`](crate::Place::colours) can repaint.
pub(crate) fn colour_names(kind: &str) -> Vec<&'static str> {
    KINDS.get(kind).into_iter().flat_map(|kind| kind.palettes[0].keys()).map(String::as_str).collect()
}

pub(crate) fn names_a_place(words: &Words) -> bool {
    KINDS.values().any(|kind| kind.words.values().chain([&kind.loose_words]).any(|phrases| phrases.are_in(words)))
}

/// The most specific kind named in a heading's parts. An exact word beats a loose one or one for the wrong side, a later part beats
/// an earlier, and within a part the head noun wins: "BAKERY KITCHEN" and "COCINA DE LA PANADERÍA" are both kitchens.
pub(crate) fn best_kind(parts: &[Words], outdoors: Option<bool>) -> Option<&'static str> {
    let mut candidates = Vec::new();
    for (id, kind) in KINDS.iter() {
        let fits = outdoors.is_none_or(|outdoors| kind.has_side(outdoors));
        let Some(chosen) = (if fits { Some(*id) } else { kind.other_side.as_deref() }) else {
            continue;
        };
        for (phrases, exact) in kind.words.values().map(|phrases| (phrases, fits)).chain([(&kind.loose_words, false)]) {
            for (index, part) in parts.iter().enumerate() {
                for span in phrases.find(part) {
                    let connectors =
                        VOCABULARY.connectors.find(part).filter(|connector| connector.start < span.start).count();
                    candidates.push(((exact, fits, index, Reverse(connectors), span.end, span.len()), chosen));
                }
            }
        }
    }
    candidates.into_iter().max().map(|(_, id)| id)
}
