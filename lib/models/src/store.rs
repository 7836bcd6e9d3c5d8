//! The folder being filled. A file grows under a name of its own, and gets its real one once it is checked.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use sha2::{Digest, Sha256};

use crate::pinned::Pinned;
use crate::{Error, Progress};

const BUFFER: usize = 1 << 18;

pub(crate) struct Store<'a> {
    folder: &'a Path,
    _lock: File,
    progress: Progress,
    report: &'a mut dyn FnMut(Progress),
}

impl<'a> Store<'a> {
    pub fn open(folder: &'a Path, report: &'a mut dyn FnMut(Progress)) -> Result<Self, Error> {
        let lock = || {
            make_readable_folder(folder)?;
            let lock = File::open(folder)?;
            lock.lock().map(|()| lock)
        };
        let lock = lock().map_err(|cause| Error::Folder { path: folder.to_owned(), cause })?;
        Ok(Self { folder, _lock: lock, progress: Progress { done: 0, total: 0 }, report })
    }

    /// Those of the files that are absent or damaged. They count towards the total to fetch.
    pub fn missing<'m>(&mut self, files: &'m [Pinned]) -> Vec<&'m Pinned> {
        let is_sound = |file: &Pinned| holds(&self.folder.join(file.path), file).unwrap_or(false);
        let missing: Vec<&Pinned> = files.iter().filter(|file| !is_sound(file)).collect();
        self.progress.total += missing.iter().map(|file| file.bytes).sum::<u64>();
        missing
    }

    /// How many bytes an interrupted attempt left to carry on from.
    pub fn begun(&self, file: &Pinned) -> u64 {
        let length = self.unfinished(file).symlink_metadata().map_or(0, |found| found.len());
        if length < file.bytes { length } else { 0 }
    }

    /// Writes a file whose first `begun` bytes are there already. If the source fails, what it gave is kept.
    pub fn put(&mut self, file: &Pinned, begun: u64, rest: impl Read, from: &str) -> Result<(), Error> {
        let (unfinished, path) = (self.unfinished(file), self.folder.join(file.path));
        let unwritable = |cause| Error::Folder { path: path.clone(), cause };
        let mut output = reopen(&unfinished, begun).map_err(unwritable)?;
        let before = self.progress.done;
        self.progress.done += begun;

        // One byte too many is enough to know that it is the wrong file.
        let (mut rest, mut buffer) = (rest.take(file.bytes - begun + 1), vec![0; BUFFER]);
        while let count @ 1.. = rest.read(&mut buffer).map_err(|cause| Error::reading(from, &cause))? {
            output.write_all(&buffer[..count]).map_err(unwritable)?;
            self.progress.done = self.progress.total.min(self.progress.done + count as u64);
            (self.report)(self.progress);
        }

        if !holds(&unfinished, file).map_err(unwritable)? {
            self.progress.done = before;
            fs::remove_file(&unfinished).map_err(unwritable)?;
            let (file, from, sha256) = (file.path, from.to_owned(), file.sha256);
            return Err(Error::Checksum { file, from, sha256 });
        }
        let finish = || {
            output.set_permissions(Permissions::from_mode(0o644))?;
            output.sync_all()?;
            path.parent().map_or(Ok(()), make_readable_folder)?;
            fs::rename(&unfinished, &path)
        };
        finish().map_err(unwritable)
    }

    fn unfinished(&self, file: &Pinned) -> PathBuf {
        self.folder.join(format!(".{}.part", file.path.replace('/', "-")))
    }
}

/// Opens a file to add to its first `keep` bytes. Root may be writing in a service's folder, so no link there is followed.
fn reopen(path: &Path, keep: u64) -> io::Result<File> {
    let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::APPEND | OFlags::NOFOLLOW;
    let file = File::from(rustix::fs::open(path, flags | OFlags::CLOEXEC, Mode::from(0o644))?);
    file.set_len(keep).map(|()| file)
}

/// Whether the pinned file is at this path.
fn holds(path: &Path, file: &Pinned) -> io::Result<bool> {
    if path.metadata()?.len() != file.bytes {
        return Ok(false);
    }
    let (mut contents, mut hash, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; BUFFER]);
    while let count @ 1.. = contents.read(&mut buffer)? {
        hash.update(&buffer[..count]);
    }
    Ok(hex::encode(hash.finalize()) == file.sha256)
}

/// Other users' processes read the files, whatever our umask. A folder that exists keeps the mode its owner gave it.
fn make_readable_folder(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    fs::set_permissions(folder, Permissions::from_mode(0o755))
}
