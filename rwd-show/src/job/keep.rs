//! The tasks of a backup, `snapshot` and `archive`, and `restore`, which undoes the second.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use rw_store::Store;
use rw_wire::Fd;
use rw_wire::keep::Snapshot;
use tar::{Archive, Builder, Header};
use walkdir::WalkDir;

use crate::folder::{Folder, PREVIEWS, RENDERS};

/// Times to read a show that keeps changing.
const ATTEMPTS: u32 = 5;

/// Runs as a service's user, in its folder.
pub fn snapshot(folder: &Folder, (): ()) -> Result<Vec<Snapshot>> {
    let copy = |path: PathBuf| {
        let (name, copy) =
            (path.file_name().unwrap_or_default().display().to_string(), tempfile::NamedTempFile::new()?);
        Store::open_to_read(&path).and_then(|store| store.copy_to(copy.path())).with_context(|| name.clone())?;
        Ok(Snapshot { name, file: Fd(copy.into_file().into()) })
    };
    let paths = folder.0.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let snapshots = paths.into_iter().filter(|path| path.extension() == Some("db".as_ref())).map(copy).collect();
    // A job's scratch folder has no business staying in a service's.
    fs::remove_dir_all(folder.0.join(".reelwright"))?;
    snapshots
}

/// What would tell that a file has changed.
type Listing = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

/// Git's objects come last, so that whatever a reference named when it was read is among them.
fn list(root: &Path, skipped: &[PathBuf]) -> io::Result<Listing> {
    let is_lock = |path: &Path| path.starts_with(root.join(".git")) && path.extension() == Some("lock".as_ref());
    let is_wanted = |path: &Path| !skipped.iter().any(|skipped| skipped == path) && !is_lock(path);
    let mut listing = Listing::new();
    for entry in WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(|it| is_wanted(it.path()))
    {
        match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))).map_err(io::Error::from) {
            Ok((facts, path)) if facts.is_file() => listing.push((path, Some((facts.len(), facts.modified()?)))),
            Ok((facts, path)) if facts.is_dir() => listing.push((path, None)),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    listing.sort_by_key(|(path, _)| path.starts_with(root.join(".git/objects")));
    Ok(listing)
}

/// One that has gone since it was listed is passed over.
fn append(tar: &mut Builder<impl Write>, root: &Path, path: &Path) -> Result<()> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        file => file.with_context(|| path.display().to_string())?,
    };
    let mut header = Header::new_gnu();
    header.set_metadata(&file.metadata()?);
    let mut contents = file.take(header.entry_size()?);
    tar.append_data(&mut header, path.strip_prefix(root)?, &mut contents)?;
    ensure!(contents.limit() == 0, "{} shrank while it was read", path.display());
    Ok(())
}

/// Everything but what can be made again unasked.
pub fn archive(folder: &Folder, to: Fd) -> Result<()> {
    let (root, mut file) = (&folder.0, File::from(to.0));
    let renders = folder.shelf(RENDERS);
    let skipped = [folder.cache(), folder.shelf(PREVIEWS), std::env::temp_dir(), renders.clone()];
    for attempt in 1.. {
        file.set_len(0).and_then(|()| file.rewind())?;
        let (mut tar, before) = (Builder::new(BufWriter::new(&file)), list(root, &skipped)?);
        let written = before.iter().try_for_each(|(path, _)| append(&mut tar, root, path));
        let after = list(root, &skipped)?;
        if after != before && attempt < ATTEMPTS {
            continue;
        }
        written?;
        // A show that never holds still is kept as a crash would leave it, with the objects of every commit that it names.
        let is_new_object =
            |entry: &&(PathBuf, _)| !before.contains(entry) && entry.0.starts_with(root.join(".git/objects"));
        let objects: Listing =
            if after == before { Vec::new() } else { after.iter().filter(is_new_object).cloned().collect() };
        // Renders are large, and never change.
        let is_whole = |path: &Path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
        let rest = objects.into_iter().chain(list(&renders, &[])?.into_iter().filter(|(path, _)| is_whole(path)));
        rest.into_iter().try_for_each(|(path, _)| append(&mut tar, root, &path))?;
        tar.into_inner()?.flush()?;
        break;
    }
    Ok(())
}

/// Can be run again over what an interrupted run left.
pub fn restore(folder: &Folder, archive: Fd) -> Result<()> {
    Archive::new(BufReader::new(File::from(archive.0))).unpack(&folder.0)?;
    // The archive is deleted once this has returned.
    WalkDir::new(&folder.0).into_iter().try_for_each(|entry| Ok(File::open(entry?.path())?.sync_all()?))
}
