//! A show's own `sets/*.json` and `props/*.json`.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use rw_ink::Colour;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::catalogue::{self, KINDS};
use crate::words::{Phrases, Words};
use crate::{Error, Place};

const MAX_DOCUMENT_BYTES: usize = 64_000;
const PROP_SIZES: std::ops::RangeInclusive<f64> = 20.0..=900.0;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", if field.is_empty() { String::new() } else { format!("{field}: ") })]
pub struct DocumentError {
    /// Such as `colours.wall`; empty when the fault is with the whole file.
    pub field: String,
    pub problem: String,
}

/// A show's choice of set for some of its places.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetDocument {
    /// The names that scene headings call it by.
    pub places: Vec<String>,
    /// Without one, the heading still chooses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(default, alias = "colors", skip_serializing_if = "BTreeMap::is_empty")]
    pub colours: BTreeMap<String, Colour>,
    /// A picture to show in place of the set, as a path from the show's folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backdrop: Option<String>,
}

impl SetDocument {
    pub fn parse(json: &str) -> Result<Self, DocumentError> {
        let document: Self = read(json)?;
        check_names("places", &document.places)?;
        let kinds: Vec<_> =
            crate::kinds().filter(|kind| document.kind.as_ref().is_none_or(|chosen| chosen == kind)).collect();
        if kinds.is_empty() {
            return Err(fault("kind", Error::UnknownKind(document.kind.unwrap_or_default())));
        }
        let known: std::collections::BTreeSet<_> = kinds.into_iter().flat_map(catalogue::colour_names).collect();
        if let Some(stray) = document.colours.keys().find(|name| !known.contains(name.as_str())) {
            let known = Vec::from_iter(known).join(", ");
            return Err(fault(&format!("colours.{stray}"), format!("the set has no such colour; it has {known}")));
        }
        document.backdrop.iter().try_for_each(|path| check_path("backdrop", path))?;
        Ok(document)
    }

    /// Whether the place has one of these names. "OTTO'S HOUSE" answers to "OTTO'S HOUSE - BY THE FIRE", but not to its "KITCHEN".
    pub fn answers_to(&self, place: &Place) -> bool {
        let name = Words::of(&place.name);
        let names = Phrases::from_words(self.places.iter().map(|name| Words::of(name).without_article()));
        names.find(&name).any(|span| !catalogue::names_a_place(&Words(name.0[span.end..].to_vec())))
    }

    /// An exterior of an indoor kind gets what stands for its outside, as the street does for a café.
    pub fn apply(&self, place: &mut Place) {
        if let Some((id, kind)) = self.kind.as_ref().and_then(|id| KINDS.get_key_value(id.as_str())) {
            let stand_in = kind.other_side.as_deref().filter(|_| !kind.has_side(place.outdoors));
            place.kind = stand_in.unwrap_or(id).into();
            place.outdoors ^= stand_in.is_none() && !kind.has_side(place.outdoors);
        }
        place.colours.extend(self.colours.iter().map(|(name, colour)| (name.clone(), colour.to_string())));
    }
}

/// A show's own hand prop.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropDocument {
    /// What action lines call it.
    pub words: Vec<String>,
    /// A path from the show's folder.
    pub picture: String,
    /// Its longer side in character units; a head is 220 high.
    #[serde(default = "usual_size")]
    pub size: f64,
    /// Where the hand closes, as fractions of the picture from its left and its top.
    #[serde(default = "usual_grip")]
    pub grip: [f64; 2],
}

fn usual_size() -> f64 {
    130.0
}

fn usual_grip() -> [f64; 2] {
    [0.15, 0.7]
}

impl PropDocument {
    pub fn parse(json: &str) -> Result<Self, DocumentError> {
        let document: Self = read(json)?;
        check_names("words", &document.words)?;
        check_path("picture", &document.picture)?;
        if !PROP_SIZES.contains(&document.size) {
            return Err(fault("size", format!("must be from {} to {}", PROP_SIZES.start(), PROP_SIZES.end())));
        }
        if !document.grip.iter().all(|fraction| (0.0..=1.0).contains(fraction)) {
            return Err(fault("grip", "both numbers must be from 0 to 1"));
        }
        Ok(document)
    }

    /// Whether some words from an action line name this prop.
    pub fn answers_to(&self, words: &str) -> bool {
        Phrases::from_words(self.words.iter().map(|name| Words::of(name).without_article())).are_in(&Words::of(words))
    }
}

fn fault(field: &str, problem: impl ToString) -> DocumentError {
    DocumentError { field: field.into(), problem: problem.to_string() }
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, DocumentError> {
    if json.len() > MAX_DOCUMENT_BYTES {
        return Err(fault("", format!("the file is {} bytes, and the limit is {MAX_DOCUMENT_BYTES}", json.len())));
    }
    let mut reader = serde_json::Deserializer::from_str(json.trim_start_matches('\u{feff}'));
    let document = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| fault(error.path().to_string().trim_matches(['.', '?']), error.inner()))?;
    reader.end().map_err(|error| fault("", error))?;
    Ok(document)
}

fn check_names(field: &str, names: &[String]) -> Result<(), DocumentError> {
    match names.iter().position(|name| Words::of(name).0.is_empty()) {
        _ if names.is_empty() => Err(fault(field, "give at least one name")),
        Some(index) => Err(fault(&format!("{field}[{index}]"), "a name needs a letter or a digit")),
        None => Ok(()),
    }
}

fn check_path(field: &str, path: &str) -> Result<(), DocumentError> {
    let stays_inside =
        Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if stays_inside && !path.is_empty() {
        Ok(())
    } else {
        Err(fault(field, "must be a path inside the show, such as \"sets/attic.png\""))
    }
}
