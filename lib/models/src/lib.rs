//! Puts the natural voices' files in a folder: `model.onnx` and `voices/*.bin`.
//!
//! This is apart from `rw-voice` because it alone has a network client. Every file is checked against a pinned
//! checksum before it gets its name, and the model comes last: a folder that has it is ready to use.

mod download;
mod pinned;
mod store;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pinned::{KOKORO, Manifest};
use store::Store;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Internet(Addresses),
    /// A folder prepared elsewhere, or a copy of the model's repository.
    Folder(PathBuf),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Addresses {
    /// The ONNX file.
    pub model: String,
    /// A gzipped tar file that holds the voices under `package/voices/`.
    pub voices: String,
    /// How long a server may stay silent.
    pub patience: Duration,
}

/// In bytes of the files that were missing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    AlreadyThere,
    Prepared,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// `from` is an address or a path.
    #[error("could not read {from}: {cause}")]
    Source { from: String, cause: String },
    #[error("{file} from {from} is not the expected file: its SHA-256 should be {sha256}")]
    Checksum { file: &'static str, from: String, sha256: &'static str },
    #[error("could not write {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: io::Error },
}

impl Default for Source {
    fn default() -> Self {
        Self::Internet(Addresses::default())
    }
}

impl Default for Addresses {
    fn default() -> Self {
        // A mirror may fetch the whole model before it sends the first byte.
        Self {
            model: pinned::MODEL_ADDRESS.to_owned(),
            voices: pinned::VOICES_ADDRESS.to_owned(),
            patience: Duration::from_secs(300),
        }
    }
}

impl Addresses {
    /// The makers' addresses, unless `REELWRIGHT_VOICE_MODEL_URL` or `REELWRIGHT_VOICE_PACK_URL` names a mirror.
    pub fn from_env() -> Self {
        let usual = Self::default();
        let chosen = |name| std::env::var(name).ok().filter(|address| !address.is_empty());
        Self {
            model: chosen("REELWRIGHT_VOICE_MODEL_URL").unwrap_or(usual.model),
            voices: chosen("REELWRIGHT_VOICE_PACK_URL").unwrap_or(usual.voices),
            patience: usual.patience,
        }
    }
}

/// Fetches whatever is missing from `folder` or damaged in it. It blocks, and waits for anyone else preparing the same folder.
pub fn prepare(
    folder: &Path,
    source: &Source,
    mut progress: impl FnMut(Progress),
) -> Result<Outcome, Error> {
    fill(folder, &KOKORO, source, &mut progress)
}

fn fill(
    folder: &Path,
    manifest: &Manifest,
    source: &Source,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome, Error> {
    let mut store = Store::open(folder, progress)?;
    let voices = store.missing(manifest.voices);
    let model = store.missing(std::slice::from_ref(&manifest.model)).pop();
    if voices.is_empty() && model.is_none() {
        return Ok(Outcome::AlreadyThere);
    }
    match source {
        Source::Folder(from) => {
            for file in voices.into_iter().chain(model) {
                // The model's repository keeps the model under onnx/.
                let path = Some(from.join("onnx").join(file.path))
                    .filter(|path| path.exists())
                    .unwrap_or_else(|| from.join(file.path));
                let from = path.display().to_string();
                store.put(
                    file,
                    File::open(&path).map_err(|cause| Error::reading(&from, &cause))?,
                    &from,
                )?;
            }
        }
        Source::Internet(addresses) => {
            if !voices.is_empty() {
                download::voices(&mut store, voices, addresses)?;
            }
            if let Some(model) = model {
                download::model(&mut store, model, addresses)?;
            }
        }
    }
    Ok(Outcome::Prepared)
}

impl Error {
    /// Reports the innermost cause, since a client's outer errors say only that a request failed.
    fn reading(from: &str, error: &(dyn std::error::Error + 'static)) -> Self {
        let innermost =
            std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Self::Source { from: from.to_owned(), cause: innermost.to_string() }
    }
}

#[cfg(test)]
mod tests;
