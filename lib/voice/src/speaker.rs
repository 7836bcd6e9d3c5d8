//! Speaks lines: from the cache if it can, in the natural voice if that is possible, and otherwise in the draft.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::cache::{self, Engine};
use crate::natural::{self, Natural, Prompt};
use crate::performance::{Direction, Performance, perform};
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

impl Speech {
    /// With its timing, and no sound.
    pub fn mimed(self) -> Self {
        Self { clip: self.clip.emptied(), ..self }
    }
}

/// Why the draft voice spoke. It displays as a sentence for the person.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fallback {
    ModelMissing,
    ModelUnusable(String),
    Language(Language),
}

/// May be shared between threads. It does nothing until it is asked for a line.
///
/// The first line in a natural voice loads the model, which is held until [`Speaker::put_model_away`]. Such lines are
/// spoken one at a time, each on every core.
pub struct Speaker {
    cache: PathBuf,
    voices: Voices,
    natural: Mutex<Option<Natural>>,
}

impl Speaker {
    pub fn new(cache: impl Into<PathBuf>, voices: Voices) -> Self {
        Self { cache: cache.into(), voices, natural: Mutex::new(None) }
    }

    pub fn speak(&self, line: &Line) -> Result<Speech, Error> {
        let characters = line.text.chars().count();
        if characters > LONGEST_LINE {
            return Err(Error::TooLong { characters, limit: LONGEST_LINE });
        }
        if let Some(speech) = self.cached(line) {
            return Ok(speech);
        }
        let fallback = match self.model_for(line) {
            Ok(folder) => match self.perform_naturally(line, folder) {
                Ok(performance) => return self.keep(line, Engine::Natural, performance, None),
                Err(Error::Model(cause)) => Some(Fallback::ModelUnusable(cause)),
                Err(other) => return Err(other),
            },
            Err(fallback) => fallback,
        };
        self.keep(line, Engine::Draft, perform(line, draft::say)?, fallback)
    }

    /// What [`Speaker::speak`] would return, if that takes no speaking.
    pub fn cached(&self, line: &Line) -> Option<Speech> {
        if let Some(speech) = &line.recorded {
            return Some(Speech::clone(speech));
        }
        let find = |engine, fallback| {
            let (timing, clip) = cache::find(&cache::path_of(&self.cache, line, engine))?;
            Some(Speech { timing, clip, fallback })
        };
        // A line once spoken naturally needs no model.
        let natural = if self.voices == Voices::Draft { None } else { find(Engine::Natural, None) };
        natural.or_else(|| find(Engine::Draft, self.model_for(line).err()?))
    }

    /// Whether speaking it takes the model, and so half a gigabyte.
    pub fn needs_model(&self, line: &Line) -> bool {
        self.model_for(line).is_ok()
    }

    /// Frees the model's memory, until a line next needs it.
    pub fn put_model_away(&self) {
        self.natural.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    /// Keeps a line that another machine has spoken, given the [`Clip::file`] that it made.
    pub fn adopt(&self, line: &Line, file: &[u8]) -> Result<Speech, Error> {
        // The same words may stand twice in a script, and the first reading is in use.
        if let Some(speech) = self.cached(line) {
            return Ok(speech);
        }
        if cache::could_be(line, file) {
            let engine = if self.needs_model(line) { Engine::Natural } else { Engine::Draft };
            cache::write(&self.cache, &cache::path_of(&self.cache, line, engine), file)?;
        }
        self.cached(line).ok_or(Error::NotThisLine)
    }

    /// The model's folder, or else what to tell the person: nothing, if they asked for the draft.
    fn model_for(&self, line: &Line) -> Result<&Path, Option<Fallback>> {
        let language = line.spoken_language();
        match &self.voices {
            Voices::Draft => Err(None),
            Voices::Natural(_) if !language.is_english() => Err(Some(Fallback::Language(language))),
            Voices::Natural(folder) if !natural::is_installed(folder) => Err(Some(Fallback::ModelMissing)),
            Voices::Natural(folder) => Ok(folder),
        }
    }

    /// What the natural voices' model is given for a line, so that another runtime can be measured on the same work.
    pub fn prompts(&self, line: &Line) -> Result<Vec<Prompt>, Error> {
        let Ok(folder) = self.model_for(line) else { return Ok(Vec::new()) };
        let direction = Direction::new(line);
        self.with_model(folder, |natural| {
            direction.phrases().iter().map(|phrase| natural.prompt(phrase, &direction)).collect()
        })
    }

    fn perform_naturally(&self, line: &Line, folder: &Path) -> Result<Performance, Error> {
        self.with_model(folder, |natural| perform(line, |phrase, direction| natural.say(phrase, direction)))
    }

    fn with_model<T>(&self, folder: &Path, work: impl FnOnce(&mut Natural) -> Result<T, Error>) -> Result<T, Error> {
        match &mut *self.natural.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(natural) => work(natural),
            empty => work(empty.insert(Natural::load(folder)?)),
        }
    }

    fn keep(
        &self,
        line: &Line,
        engine: Engine,
        performance: Performance,
        fallback: Option<Fallback>,
    ) -> Result<Speech, Error> {
        let (timing, clip) = cache::store(&self.cache, &cache::path_of(&self.cache, line, engine), performance)?;
        Ok(Speech { timing, clip, fallback })
    }
}

impl fmt::Display for Fallback {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ModelMissing => {
                write!(f, "The natural voices are not installed yet, so the draft voices spoke.")
            }
            Self::ModelUnusable(cause) => {
                write!(f, "The natural voices could not be used ({cause}), so the draft voices spoke.")
            }
            Self::Language(language) => {
                write!(f, "The natural voices do not speak {language}, so the draft voices spoke those lines.")
            }
        }
    }
}

/// Where the `reelwright` command keeps the natural voices: `reelwright/voices` in the user's cache directory.
pub fn default_model_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    Some(chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("reelwright/voices"))
}
