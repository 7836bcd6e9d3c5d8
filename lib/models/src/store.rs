//! The folder being filled.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::pinned::Pinned;
use crate::{Error, Progress};

/// Where a file is written until it is checked. The lock makes one name enough, so a crash leaves no litter to pile up.
const UNFINISHED: &str = ".unfinished";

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
        let is_sound = |file: &Pinned| {
            let contents = File::open(self.folder.join(file.path));
            contents
                .is_ok_and(|contents| matches!(verify(file, contents, "", |_| Ok(())), Ok(true)))
        };
        let missing: Vec<&Pinned> = files.iter().filter(|file| !is_sound(file)).collect();
        self.progress.total += missing.iter().map(|file| file.bytes).sum::<u64>();
        missing
    }

    pub fn put(&mut self, file: &Pinned, contents: impl Read, from: &str) -> Result<(), Error> {
        let unfinished = self.folder.join(UNFINISHED);
        let outcome = self.write(file, contents, from, &unfinished);
        if outcome.is_err() {
            fs::remove_file(unfinished).ok();
        }
        outcome
    }

    fn write(
        &mut self,
        file: &Pinned,
        contents: impl Read,
        from: &str,
        unfinished: &Path,
    ) -> Result<(), Error> {
        let path = self.folder.join(file.path);
        let unwritable = |cause| Error::Folder { path: path.clone(), cause };
        let mut output = File::create(unfinished).map_err(unwritable)?;
        let is_right = verify(file, contents, from, |bytes| {
            self.progress.done += bytes.len() as u64;
            (self.report)(self.progress);
            output.write_all(bytes).map_err(unwritable)
        })?;
        if !is_right {
            return Err(Error::Checksum {
                file: file.path,
                from: from.to_owned(),
                sha256: file.sha256,
            });
        }
        let finish = || {
            output.set_permissions(Permissions::from_mode(0o644))?;
            output.sync_all()?;
            path.parent().map_or(Ok(()), make_readable_folder)?;
            fs::rename(unfinished, &path)
        };
        finish().map_err(unwritable)
    }
}

/// Whether the contents are the pinned file's. It stops reading at the first byte too many.
fn verify(
    file: &Pinned,
    mut contents: impl Read,
    from: &str,
    mut each: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<bool, Error> {
    let (mut hash, mut buffer, mut length) = (Sha256::new(), vec![0; 1 << 18], 0);
    loop {
        let count = contents.read(&mut buffer).map_err(|cause| Error::reading(from, &cause))?;
        length += count as u64;
        if length > file.bytes {
            return Ok(false);
        }
        if count == 0 {
            return Ok(hex(&hash.finalize()) == file.sha256);
        }
        hash.update(&buffer[..count]);
        each(&buffer[..count])?;
    }
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Other users' processes read the files, whatever our umask. A folder that exists keeps the mode its owner gave it.
fn make_readable_folder(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    fs::set_permissions(folder, Permissions::from_mode(0o755))
}
