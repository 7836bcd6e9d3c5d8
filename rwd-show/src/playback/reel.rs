//! The shots and sounds of a socket's latest plan: a line for each, of its key and then its JSON.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use rw_engine::play::Programme;
use rw_wire::RefusalKind;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;
use tokio::sync::{Mutex, OnceCell};

use crate::failure::{Answer, Failure};

/// Its folder goes when the socket does.
#[derive(Default)]
pub struct Reel {
    folder: OnceCell<TempDir>,
    pub(super) last_shed: Mutex<Option<Instant>>,
}

impl Reel {
    pub(super) async fn path(&self) -> Answer<PathBuf> {
        Ok(self.folder.get_or_try_init(async || TempDir::new()).await?.path().join("reel"))
    }
}

/// Readers see the old reel or the new one.
pub(super) fn write(path: &Path, programme: &Programme) -> Answer<()> {
    fn entry(out: &mut impl Write, key: &str, content: &impl Serialize) -> Answer<()> {
        write!(out, "{key} ")?;
        serde_json::to_writer(&mut *out, content)?;
        Ok(writeln!(out)?)
    }
    let draft = path.with_extension("new");
    let mut out = BufWriter::new(File::create(&draft)?);
    programme.sounds.iter().try_for_each(|(key, sound)| entry(&mut out, key, sound))?;
    programme.shots.iter().try_for_each(|(key, shot)| entry(&mut out, key, shot))?;
    out.flush()?;
    Ok(fs::rename(draft, path)?)
}

pub(super) fn find<T: DeserializeOwned>(path: &Path, key: &str) -> Answer<T> {
    for line in BufReader::new(File::open(path).map_err(|_| stale())?).lines() {
        if let Some((_, json)) = line?.split_once(' ').filter(|(own, _)| *own == key) {
            return serde_json::from_str(json).map_err(|_| stale());
        }
    }
    Err(stale())
}

pub(super) fn stale() -> Failure {
    RefusalKind::Missing.because("stale", "That is not in this socket's latest plan. Ask for the plan again.").into()
}
