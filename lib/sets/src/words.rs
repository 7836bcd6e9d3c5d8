//! Finding English and Spanish phrases in text, whatever its case, accents and punctuation.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::{Time, Weather};

/// Text as plain lower-case words.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Words(pub Vec<String>);

impl Words {
    pub fn of(text: &str) -> Self {
        let plain = deunicode::deunicode(text).to_lowercase();
        Self(
            plain
                .split(|c: char| !c.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect(),
        )
    }

    pub fn without_article(mut self) -> Self {
        if self.0.len() > 1 && ["the", "a", "el", "la", "los", "las"].contains(&self.0[0].as_str()) {
            self.0.remove(0);
        }
        self
    }

    /// The first thing named, so that "a cup of tea" is a cup. Of two that start together the longer wins, then the one that is no plural.
    pub fn first_of<'a, K>(&self, vocabulary: &'a BTreeMap<K, Phrases>) -> Option<&'a K> {
        let found =
            vocabulary.iter().flat_map(|(key, phrases)| phrases.find(self).map(move |span| (key, phrases, span)));
        let is_plural =
            |phrases: &Phrases, span: &Range<usize>| phrases.0.iter().all(|phrase| phrase.0 != self.0[span.clone()]);
        found
            .min_by_key(|(_, phrases, span)| (span.start, Reverse(span.end), is_plural(phrases, span)))
            .map(|(key, ..)| key)
    }
}

/// Synonyms, written in the data as one string with commas between them.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Phrases(Vec<Words>);

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        Self::new(list.split(','))
    }
}

impl Phrases {
    pub fn new<'a>(phrases: impl IntoIterator<Item = &'a str>) -> Self {
        Self::from_words(phrases.into_iter().map(Words::of))
    }

    pub fn from_words(phrases: impl Iterator<Item = Words>) -> Self {
        Self(phrases.filter(|phrase| !phrase.0.is_empty()).collect())
    }

    /// Every span of `text` that is one of the phrases or its plural.
    pub fn find<'a>(&'a self, text: &'a Words) -> impl Iterator<Item = Range<usize>> + 'a {
        let same =
            |(word, wanted): (&String, &String)| matches!(word.strip_prefix(wanted.as_str()), Some("" | "s" | "es"));
        self.0.iter().flat_map(move |phrase| {
            let windows = text.0.windows(phrase.0.len()).enumerate();
            windows
                .filter(move |(_, window)| window.iter().zip(&phrase.0).all(same))
                .map(|(start, window)| start..start + window.len())
        })
    }

    pub fn are_in(&self, text: &Words) -> bool {
        self.find(text).next().is_some()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Vocabulary {
    pub times: BTreeMap<Time, Phrases>,
    /// Says that a scene follows on from the one before, or is otherwise no part of the place's name.
    pub follows_on: Phrases,
    /// What comes after one of these only says whose or where the place is: "kitchen of the restaurant".
    pub connectors: Phrases,
    pub weather: BTreeMap<Weather, Phrases>,
    pub weather_ends: Phrases,
    pub not_weather: Phrases,
    pub things: BTreeMap<String, Phrases>,
}

pub(crate) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| crate::art::json("words.json"));
