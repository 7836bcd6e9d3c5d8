//! The render cache: finished chunks and spoken lines, named by content, under a size bound.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::Error;

/// The cache is cut back to this before and after each render.
pub(crate) const MAX_BYTES: u64 = 512 << 20;

/// Hashes anything that decides what a file will hold. The drawing code and built-in art count too, through the build's fingerprint.
pub(crate) fn content_key(content: &impl Serialize) -> String {
    let json = serde_json::to_vec(content).expect("plans are plain data with text keys");
    hex(&Sha256::new().chain_update(env!("ARTWORK_FINGERPRINT")).chain_update(json).finalize()[..16])
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) struct Cache {
    root: PathBuf,
    opened: SystemTime,
}

impl Cache {
    pub fn open(root: &Path) -> Result<Self, Error> {
        let cache = Self::at(root)?;
        cache.make_folders().map(|()| cache)
    }

    /// Touches nothing yet.
    pub fn at(root: &Path) -> Result<Self, Error> {
        let root = std::path::absolute(root).map_err(Error::at(root))?;
        // File times come from a coarser clock than ours.
        Ok(Self { root, opened: SystemTime::now() - Duration::from_secs(2) })
    }

    pub fn make_folders(&self) -> Result<(), Error> {
        [self.chunks(), self.lines()]
            .iter()
            .try_for_each(|folder| fs::create_dir_all(folder).map_err(Error::at(folder)))
    }

    pub fn chunks(&self) -> PathBuf {
        self.root.join("chunks")
    }

    pub fn lines(&self) -> PathBuf {
        self.root.join("lines")
    }

    pub fn chunk(&self, key: &str) -> PathBuf {
        self.chunks().join(format!("{key}.mp4"))
    }

    /// Whether the chunk is there; if so it counts as just used.
    pub fn reuse(&self, key: &str) -> bool {
        let Ok(file) = File::open(self.chunk(key)) else { return false };
        // A cache on a read-only disk is still worth reading.
        let _ = file.set_modified(SystemTime::now());
        file.metadata().is_ok_and(|about| about.len() > 0)
    }

    /// Removes the least recently used files until the rest fit in `limit`, sparing those used since the cache was opened.
    pub fn trim(&self, limit: u64) {
        let entries = [self.chunks(), self.lines()]
            .into_iter()
            .filter_map(|folder| fs::read_dir(folder).ok())
            .flatten()
            .flatten();
        let mut files: Vec<_> = entries
            .filter_map(|entry| {
                let about = entry.metadata().ok().filter(fs::Metadata::is_file)?;
                Some((about.modified().ok()?, about.len(), entry.path()))
            })
            .collect();
        files.sort();
        let mut total: u64 = files.iter().map(|(_, bytes, _)| bytes).sum();
        for (used, bytes, path) in files {
            if total <= limit || used >= self.opened {
                break;
            }
            if fs::remove_file(path).is_ok() {
                total -= bytes;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_drops_the_least_recently_used_and_spares_this_render() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path()).unwrap();
        for (key, hours_old) in [("oldest", 9), ("reused", 8), ("older", 7), ("newer", 6)] {
            fs::write(cache.chunk(key), [0; 100]).unwrap();
            File::open(cache.chunk(key))
                .unwrap()
                .set_modified(SystemTime::now() - Duration::from_secs(hours_old * 3600))
                .unwrap();
        }
        assert!(cache.reuse("reused") && !cache.reuse("absent"));
        let kept = || ["oldest", "reused", "older", "newer"].map(|key| cache.chunk(key).exists());

        cache.trim(200);
        assert_eq!(kept(), [false, true, false, true]);
        cache.trim(0);
        assert_eq!(kept(), [false, true, false, false]);
    }
}
