//! What is to be said, and how.

use serde::{Deserialize, Serialize};

use crate::voice::within;
use crate::{Language, Speech, Voice};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    pub voice: Voice,
    /// 1 is the voice's own pace; 0.5 to 2 is honoured.
    pub pace: f32,
    pub loudness: Loudness,
    /// The script's language. A line that is plainly in another is spoken in that one.
    pub language: Language,
    /// A person's own reading, which is heard in place of any voice.
    #[serde(skip)]
    pub recorded: Option<Box<Speech>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loudness {
    Whisper,
    Soft,
    #[default]
    Normal,
    Loud,
    Shout,
}

impl Line {
    pub fn new(text: impl Into<String>, voice: Voice) -> Self {
        let language = Language::default();
        Self { text: text.into(), voice, pace: 1.0, loudness: Loudness::Normal, language, recorded: None }
    }

    /// The line's pace and its voice's together.
    pub(crate) fn speed(&self) -> f32 {
        within(self.pace * self.voice.speed(), 0.5..=2.0, 1.0)
    }

    pub(crate) fn spoken_language(&self) -> Language {
        self.language.for_line(&self.text)
    }
}

impl Loudness {
    /// How far above ordinary speech this is levelled.
    pub(crate) fn decibels(self) -> f32 {
        match self {
            Self::Whisper => -7.0,
            Self::Soft => -3.5,
            Self::Normal => 0.0,
            Self::Loud => 1.5,
            Self::Shout => 3.5,
        }
    }

    /// A raised voice is higher as well as louder.
    pub(crate) fn semitones(self) -> f32 {
        match self {
            Self::Whisper | Self::Normal => 0.0,
            Self::Soft => -0.7,
            Self::Loud => 1.5,
            Self::Shout => 4.0,
        }
    }
}
