//! Speaks lines: from the cache if it can, in the natural voice if that is possible, and otherwise in the draft.

use std::fmt;
use std::path::PathBuf;

use crate::cache::{self, Engine};
use crate::performance::perform;
use crate::{Clip, Error, Language, Line, Timing, draft};

/// About ten minutes of speech.
const LONGEST_LINE: usize = 10_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Voices {
    Draft,
    /// From the model in this folder, which need not be there yet.
    Natural(PathBuf),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Speech {
    pub timing: Timing,
    pub clip: Clip,
    /// Set when the natural voice was wanted and the draft spoke.
    pub fallback: Option<Fallback>,
}

/// Why the draft voice spoke. It displays as a sentence for the person.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fallback {
    ModelMissing,
    Language(Language),
}

/// May be shared between threads. It does nothing until it is asked for a line.
pub struct Speaker {
    cache: PathBuf,
    voices: Voices,
}

impl Speaker {
    pub fn new(cache: impl Into<PathBuf>, voices: Voices) -> Self {
        Self { cache: cache.into(), voices }
    }

    pub fn speak(&self, line: &Line) -> Result<Speech, Error> {
        let characters = line.text.chars().count();
        if characters > LONGEST_LINE {
            return Err(Error::TooLong { characters, limit: LONGEST_LINE });
        }
        if let Some(speech) = self.cached(line) {
            return Ok(speech);
        }
        let (timing, clip) = cache::store(
            &self.cache,
            &cache::path_of(&self.cache, line, Engine::Draft),
            perform(line, draft::say)?,
        )?;
        Ok(Speech { timing, clip, fallback: self.obstacle(line) })
    }

    /// What [`Speaker::speak`] would return, if that takes no speaking.
    pub fn cached(&self, line: &Line) -> Option<Speech> {
        let natural = cache::find(&cache::path_of(&self.cache, line, Engine::Natural));
        let (timing, clip) =
            natural.or_else(|| cache::find(&cache::path_of(&self.cache, line, Engine::Draft)))?;
        Some(Speech { timing, clip, fallback: self.obstacle(line) })
    }

    fn obstacle(&self, line: &Line) -> Option<Fallback> {
        let language = line.spoken_language();
        (self.voices != Voices::Draft).then_some(if language.is_english() {
            Fallback::ModelMissing
        } else {
            Fallback::Language(language)
        })
    }
}

impl fmt::Display for Fallback {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ModelMissing => {
                write!(f, "The natural voices are not installed yet, so the draft voices spoke.")
            }
            Self::Language(language) => write!(
                f,
                "The natural voices do not speak {language}, so the draft voices spoke those lines."
            ),
        }
    }
}

/// Where the `reelwright` command keeps the natural voices: `reelwright/voices` in the user's cache directory.
pub fn default_model_folder() -> Option<PathBuf> {
    let chosen =
        std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    Some(chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("reelwright/voices"))
}
