//! The document that says how one character looks.

use std::ops::RangeInclusive;

use rw_ink::Colour;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Figure;

/// A character's appearance. Parts are named as in the `art` folder, and whatever a document leaves out takes its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Look {
    pub build: String,
    /// Stretches the build's legs and torso.
    pub height: f64,
    /// A person's face shape, or a robot's or an animal's head.
    pub head: String,
    /// Also a robot's metal and an animal's fur.
    pub skin: Colour,
    pub freckles: bool,
    pub wrinkles: bool,
    pub eyes: String,
    pub eye_colour: Colour,
    pub eye_size: f64,
    pub eye_spacing: f64,
    pub lashes: bool,
    pub brow_weight: f64,
    pub nose: String,
    pub mouth_width: f64,
    pub lipstick: Option<Colour>,
    pub hair: String,
    pub hair_colour: Colour,
    pub facial_hair: Option<String>,
    pub glasses: Option<String>,
    pub glasses_colour: Colour,
    pub earrings: Option<Colour>,
    pub hat: Option<String>,
    pub hat_colour: Colour,
    pub outfit: String,
    pub neckwear: Option<String>,
    pub top: Colour,
    pub bottom: Colour,
    pub accent: Colour,
    pub shoes: Colour,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            build: "slim".into(),
            height: 1.0,
            head: "oval".into(),
            skin: Colour::hex(0xcf8f5e),
            freckles: false,
            wrinkles: false,
            eyes: "round".into(),
            eye_colour: Colour::hex(0x7a4526),
            eye_size: 1.0,
            eye_spacing: 1.0,
            lashes: false,
            brow_weight: 1.0,
            nose: "button".into(),
            mouth_width: 1.0,
            lipstick: None,
            hair: "crop".into(),
            hair_colour: Colour::hex(0x3b2540),
            facial_hair: None,
            glasses: None,
            glasses_colour: Colour::hex(0x4a2a3f),
            earrings: None,
            hat: None,
            hat_colour: Colour::hex(0x6b4a48),
            outfit: "tee".into(),
            neckwear: None,
            top: Colour::hex(0xe8604c),
            bottom: Colour::hex(0x35476e),
            accent: Colour::hex(0xf6c14e),
            shoes: Colour::hex(0x6b3d36),
        }
    }
}

/// The fields of a [`Look`] that a person has chosen, leaving the rest to casting. It is checked as it is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Choices(pub(crate) Map<String, Value>);

impl TryFrom<Map<String, Value>> for Choices {
    type Error = LookError;

    fn try_from(fields: Map<String, Value>) -> Result<Self, LookError> {
        let look: Look =
            serde_path_to_error::deserialize(&fields).map_err(|error| LookError::Unreadable(error.to_string()))?;
        look.check().map(|()| Self(fields))
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LookError {
    #[error("{field}: there is no {name:?}; choose from {}", choices.join(", "))]
    UnknownPart { field: &'static str, name: String, choices: Vec<&'static str> },
    #[error("{field}: {value} is not between {} and {}", range.start(), range.end())]
    OutOfRange { field: &'static str, value: f64, range: RangeInclusive<f64> },
    #[error("{0}")]
    Unreadable(String),
}

impl Look {
    /// Reads and checks a document.
    pub fn from_json(text: &str) -> Result<Self, LookError> {
        let mut json = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
        let look: Self =
            serde_path_to_error::deserialize(&mut json).map_err(|error| LookError::Unreadable(error.to_string()))?;
        json.end().map_err(|error| LookError::Unreadable(error.to_string()))?;
        look.check()?;
        Ok(look)
    }

    /// This look with the chosen fields in place of its own.
    #[must_use]
    pub fn with(self, choices: &Choices) -> Self {
        let Ok(Value::Object(mut document)) = serde_json::to_value(&self) else { return self };
        document.extend(choices.0.clone());
        serde_json::from_value(document.into()).unwrap_or(self)
    }

    /// Whether every part exists and every number is in range.
    pub fn check(&self) -> Result<(), LookError> {
        Figure::new(self).map(drop)
    }

    /// Each field that names a part, with the names it accepts.
    pub fn choices() -> Vec<(&'static str, Vec<&'static str>)> {
        crate::art::catalogue().choices()
    }

    /// Whether a head is an animal's or a machine's.
    pub fn is_creature(head: &str) -> bool {
        crate::art::catalogue().heads.get(head).is_ok_and(|head| head.kind != crate::art::Kind::Person)
    }

    pub(crate) fn check_numbers(&self) -> Result<(), LookError> {
        let numbers = [
            ("height", self.height, 0.8..=1.2),
            ("eyeSize", self.eye_size, 0.7..=1.2),
            ("eyeSpacing", self.eye_spacing, 0.85..=1.15),
            ("browWeight", self.brow_weight, 0.5..=2.0),
            ("mouthWidth", self.mouth_width, 0.8..=1.2),
        ];
        match numbers.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((field, value, range)) => Err(LookError::OutOfRange { field, value, range }),
            None => Ok(()),
        }
    }
}
