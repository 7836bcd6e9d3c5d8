//! Spoken lines on disk: one file each, named by everything that decides its sound.
//!
//! A file holds the length of its timing (4 bytes), the timing in postcard, then 16-bit samples.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::performance::Performance;
use crate::{Error, Line, Timing, dsp, wav};

/// Raise this with any change to how lines sound or are timed.
pub const EDITION: u32 = 3;

/// No line is longer than these allow, though it be all figures and spoken at half pace.
const MOST_SECONDS_A_LETTER: f32 = 2.0;
const SPARE_SECONDS: f32 = 10.0;

#[derive(Debug, Clone, Copy, serde::Serialize)]
pub(crate) enum Engine {
    Draft,
    Natural,
}

/// The sound of a spoken line, left on disk until it is needed.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Clip {
    path: PathBuf,
    first_byte: usize,
    length: usize,
}

impl Clip {
    /// `length` 16-bit samples of a file.
    pub(crate) fn within(path: &Path, first_byte: usize, length: usize) -> Self {
        Self { path: path.to_owned(), first_byte, length }
    }

    pub(crate) fn emptied(self) -> Self {
        Self { length: 0, ..self }
    }

    /// The whole of the cache's file, for [`crate::Speaker::adopt`] on another machine.
    pub fn file(&self) -> &Path {
        &self.path
    }

    pub fn wav(&self) -> Result<Vec<u8>, Error> {
        Ok(wav::file(&self.samples()?))
    }

    pub(crate) fn samples(&self) -> Result<Vec<f32>, Error> {
        let failed = |cause| Error::Cache { path: self.path.clone(), cause };
        let bytes = fs::read(&self.path).map_err(failed)?;
        let own = bytes.get(self.first_byte..self.first_byte + 2 * self.length);
        let pairs = own.ok_or_else(|| failed(io::ErrorKind::UnexpectedEof.into()))?.as_chunks().0;
        let mut samples: Vec<f32> = pairs.iter().map(|&pair| wav::from_pcm(i16::from_le_bytes(pair))).collect();
        // Part of a take may begin or end in the middle of a sound.
        dsp::fade_ends(&mut samples, 0.003);
        Ok(samples)
    }
}

pub(crate) fn path_of(folder: &Path, line: &Line, engine: Engine) -> PathBuf {
    let identity =
        (EDITION, engine, &line.text, &line.voice, line.pace, line.loudness, line.spoken_language().espeak_name());
    let digest = Sha256::digest(postcard::to_stdvec(&identity).expect("plain data always serializes"));
    folder.join(digest[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>() + ".line")
}

/// Reads only the timing. A damaged file counts as absent, and is replaced when the line is spoken again.
pub(crate) fn find(path: &Path) -> Option<(Timing, Clip)> {
    let mut file = File::open(path).ok()?;
    let mut size = [0; 4];
    file.read_exact(&mut size).ok()?;
    let mut encoded = Vec::new();
    Read::take(&file, u32::from_le_bytes(size).into()).read_to_end(&mut encoded).ok()?;
    let timing: Timing = postcard::from_bytes(&encoded).ok()?;
    let length = (file.metadata().ok()?.len() as usize).checked_sub(4 + encoded.len())? / 2;
    if (dsp::seconds_of(length) - timing.seconds).abs() > 0.001 {
        return None;
    }
    // The folder's owner prunes by age. A cache that cannot be touched still serves.
    file.set_modified(SystemTime::now()).ok();
    Some((timing, Clip::within(path, 4 + encoded.len(), length)))
}

/// The file appears whole or not at all.
pub(crate) fn store(folder: &Path, path: &Path, performance: Performance) -> Result<(Timing, Clip), Error> {
    let Performance { samples, timing } = performance;
    let encoded = postcard::to_stdvec(&timing).expect("plain data always serializes");
    write(folder, path, &[&(encoded.len() as u32).to_le_bytes()[..], &encoded, &wav::pcm(&samples)].concat())?;
    Ok((timing, Clip::within(path, 4 + encoded.len(), samples.len())))
}

pub(crate) fn write(folder: &Path, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::Cache { path: folder.to_owned(), cause })
}

/// Whether a file that was made elsewhere could be this line, spoken.
pub(crate) fn could_be(line: &Line, file: &[u8]) -> bool {
    let check = || {
        let (size, rest) = file.split_first_chunk()?;
        let (encoded, pcm) = rest.split_at_checked(u32::from_le_bytes(*size) as usize)?;
        let Timing { seconds, mouths, words } = postcard::from_bytes(encoded).ok()?;
        let longest = SPARE_SECONDS + MOST_SECONDS_A_LETTER * line.text.chars().count() as f32;
        let of_words = words.iter().flat_map(|word| [word.start, word.end, word.accent, word.stress]);
        let mut times = mouths.iter().map(|cue| cue.at).chain(of_words);
        let is_whole = (dsp::seconds_of(pcm.len() / 2) - seconds).abs() <= 0.001;
        Some(
            is_whole
                && seconds <= longest
                && !mouths.is_empty()
                && times.all(|at| (-1.0..=seconds + 1.0).contains(&at)),
        )
    };
    check() == Some(true)
}
