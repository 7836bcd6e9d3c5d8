//! Making a pack.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rw_wire::ShowId;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::Git;
use crate::names::{Verdict, judge, quoted};

const ALREADY_COMPRESSED: [&str; 4] = ["bundle", "jpeg", "jpg", "png"];

#[derive(Clone, Copy)]
pub enum Layout<'a> {
    /// `files/…` and `history.bundle`.
    Upload,
    /// `<id>/…` and `<id>.bundle`.
    Download(&'a ShowId),
}

/// What goes into a pack.
pub struct Contents {
    /// By their names in the show.
    files: Vec<(String, PathBuf)>,
    bundle: Option<PathBuf>,
    scratch: TempDir,
}

impl Contents {
    /// The show's files, without its history, renders or caches.
    pub fn of(folder: &Path) -> Result<Contents> {
        let name =
            |entry: &DirEntry| entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().into_owned();
        let belongs = |entry: &DirEntry| !matches!(judge(&name(entry)), Verdict::PassOver | Verdict::Git);
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(belongs) {
            let entry = entry?;
            match judge(&name(&entry)) {
                Verdict::Refuse(why) => bail!("{} {why}", quoted(&name(&entry))),
                _ if entry.file_type().is_dir() => {}
                Verdict::Keep(name) if entry.file_type().is_file() => files.push((name, entry.into_path())),
                _ => bail!("{} is a link or a device, and a pack holds only files", quoted(&name(&entry))),
            }
        }
        Ok(Contents { files, bundle: None, scratch: tempfile::tempdir()? })
    }

    /// Adds the history of the folder's own repository or, in a download that was unzipped, the bundle beside it.
    pub fn add_history(&mut self, folder: &Path) -> Result<()> {
        if folder.join(".git").exists() {
            let bundle = std::path::absolute(self.scratch.path().join("history.bundle"))?;
            let has_commits = Git(folder).bundle(&bundle).context("cannot read the show's history")?;
            self.bundle = has_commits.then_some(bundle);
        } else {
            let folder = folder.canonicalize()?;
            let beside = match folder.ends_with("files") {
                true => folder.with_file_name("history.bundle"),
                false => folder.with_added_extension("bundle"),
            };
            self.bundle = beside.is_file().then_some(beside);
        }
        Ok(())
    }

    /// For an earlier pack that lies in the show's folder.
    pub fn leave_out(&mut self, file: &Path) {
        if let Ok(file) = file.canonicalize() {
            self.files.retain(|(_, path)| path.canonicalize().ok().as_ref() != Some(&file));
        }
    }

    /// The same contents give the same bytes.
    pub fn write(&self, layout: Layout, out: &File) -> Result<()> {
        let (top, history) = match layout {
            Layout::Upload => ("files", "history"),
            Layout::Download(id) => (id.as_str(), id.as_str()),
        };
        let files = self.files.iter().map(|(name, path)| (format!("{top}/{name}"), path));
        let bundle = self.bundle.iter().map(|path| (format!("{history}.bundle"), path));
        let mut zip = ZipWriter::new(BufWriter::new(out));
        for (name, path) in files.chain(bundle) {
            let mut file = match File::open(path) {
                // Someone in the show has just deleted it.
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                opened => opened.with_context(|| path.display().to_string())?,
            };
            let is_dense = name.rsplit('.').next().is_some_and(|end| ALREADY_COMPRESSED.contains(&end));
            let method = if is_dense { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            zip.start_file(name, SimpleFileOptions::default().compression_method(method).unix_permissions(0o644))?;
            io::copy(&mut file, &mut zip)?;
        }
        Ok(zip.finish()?.flush()?)
    }
}
