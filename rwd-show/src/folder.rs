//! A show's folder: what is kept outside git, and which files may be handed out.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags, ResolveFlags};
use rustix::io::Errno;
use rw_engine::{Script, Show};
use rw_pack::{Git, Hash};
use rw_wire::{Fd, Outcome, Refusal, RenderId};
use walkdir::WalkDir;

/// A folder of things that can be made again, so the oldest go when it is full.
#[derive(Clone, Copy)]
pub struct Shelf {
    path: &'static str,
    max_bytes: u64,
}

pub const PREVIEWS: Shelf = Shelf { path: ".reelwright/previews", max_bytes: 64 << 20 };
pub const RENDERS: Shelf = Shelf { path: ".reelwright/renders", max_bytes: 2 << 30 };
/// Each person's chat and proposals. Nothing here is ever handed out as a file, or packed.
pub const CHATS: &str = ".reelwright/chats";

#[derive(Clone)]
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn show(&self) -> Outcome<Show> {
        Show::open(&self.0).map_err(crate::refusal)
    }

    pub fn git(&self) -> Git<'_> {
        Git(&self.0)
    }

    /// Refused unless there is such an episode.
    pub fn script_path(&self, episode: &str) -> Outcome<PathBuf> {
        let path = Show::script_file(episode).ok().map(|file| self.0.join(file)).filter(|path| path.is_file());
        path.ok_or_else(|| Refusal::not_found(format!("There is no episode called “{episode:.60}”.")))
    }

    pub fn script(&self, episode: &str) -> Outcome<String> {
        Ok(Script::read(&self.script_path(episode)?).map_err(crate::refusal)?.text)
    }

    /// What an edit names as its start. A file that is not there has none.
    pub fn revision(&self, file: &str) -> Outcome<Option<String>> {
        let hash = self.0.join(file).exists().then(|| self.git().revision(file)).transpose()?;
        Ok(hash.map(|hash| hash.to_string()))
    }

    pub fn at_revision(&self, revision: &str) -> Option<Vec<u8>> {
        self.git().content(&Hash::new(revision)?).ok()
    }

    /// By their paths in the show.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let name = |path: PathBuf| Some(path.strip_prefix(&self.0).ok()?.to_str()?.to_owned());
        files_under(&self.0.join(folder)).filter_map(|(path, _)| name(path)).collect()
    }

    pub fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.0.join(shelf.path)
    }

    pub fn cache(&self) -> PathBuf {
        self.0.join(".reelwright/cache")
    }

    pub fn video(&self, render: &RenderId) -> PathBuf {
        self.shelf(RENDERS).join(format!("{render}.mp4"))
    }

    /// Only a file that is not there gives `None`. One that cannot be read must not pass for empty, and be saved over.
    pub fn read(&self, file: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.0.join(file)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    /// Readers see the old file or the new one, never half of it.
    pub fn write(&self, path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        let mut draft = tempfile::NamedTempFile::new()?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    }

    /// Takes the folders that it leaves empty too.
    pub fn remove(&self, file: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(file))?;
        let mut folders = Path::new(file).ancestors().skip(1).filter(|folder| *folder != "");
        let _ = folders.try_for_each(|folder| fs::remove_dir(self.0.join(folder)));
        Ok(())
    }

    /// Deletes the oldest files until the rest fit. Call it before adding one, which is then spared.
    pub fn make_room(&self, shelf: Shelf) -> io::Result<()> {
        fs::create_dir_all(self.shelf(shelf))?;
        let mut files: Vec<_> = files_under(&self.shelf(shelf)).collect();
        files.sort_by_key(|(_, facts)| facts.modified().ok());
        let mut kept = 0;
        for (path, facts) in files.into_iter().rev() {
            kept += facts.len();
            if kept > shelf.max_bytes {
                match fs::remove_file(path) {
                    // The daemon, its workshops and a job may all be making room.
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    removed => removed?,
                }
            }
        }
        Ok(())
    }

    pub fn bytes_outside_git(&self) -> u64 {
        files_under(&self.0.join(".reelwright")).map(|(_, facts)| facts.len()).sum()
    }

    /// Frees this many bytes of what can be made again without anyone asking, oldest first.
    pub fn trim_caches(&self, mut bytes: u64) {
        let mut files: Vec<_> = files_under(&self.cache()).chain(files_under(&self.shelf(PREVIEWS))).collect();
        files.sort_by_key(|(_, facts)| facts.modified().ok());
        for (path, facts) in files {
            if bytes > 0 && fs::remove_file(path).is_ok() {
                bytes = bytes.saturating_sub(facts.len());
            }
        }
    }

    /// Opens a preview, a render or a take, through no link. Scripts and history are never handed out as files.
    pub fn hand_out(&self, path: &Path) -> Outcome<Fd> {
        let forbidden = || Refusal::forbidden("Only a show's previews, renders and takes can be fetched.");
        let missing = || Refusal::not_found("There is no such file.");
        // Without waiting, in case it is a pipe.
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let beneath = ResolveFlags::BENEATH | ResolveFlags::NO_SYMLINKS;
        match rustix::fs::openat2(File::open(&self.0)?, path, flags, Mode::empty(), beneath) {
            Ok(file) if [PREVIEWS, RENDERS].iter().any(|shelf| path.parent() == Some(shelf.path.as_ref())) => {
                Ok(Fd(file))
            }
            Ok(file) if is_take(path) => Ok(Fd(file)),
            Err(Errno::NOENT | Errno::NOTDIR | Errno::NAMETOOLONG | Errno::INVAL) => Err(missing()),
            Ok(_) | Err(_) => Err(forbidden()),
        }
    }
}

fn is_take(path: &Path) -> bool {
    let parts: Vec<_> =
        path.to_str().filter(|path| rw_pack::is_show_file(path)).unwrap_or_default().split('/').collect();
    matches!(parts[..], ["episodes", id, folder, name] if folder.strip_suffix(".takes") == Some(id) && name.ends_with(".wav"))
}

/// In the order of their names, through no link.
pub fn files_under(folder: &Path) -> impl Iterator<Item = (PathBuf, Metadata)> + use<> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter_map(|entry| Some((entry.path().into(), entry.metadata().ok().filter(Metadata::is_file)?)))
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn a_full_shelf_loses_its_oldest_files() {
        let root = tempfile::tempdir().unwrap();
        let (folder, shelf) = (Folder(root.path().into()), Shelf { path: "shelf", max_bytes: 250 });
        folder.make_room(shelf).unwrap();
        for (name, age) in [("new", 1), ("oldest", 3), ("old", 2)] {
            let file = File::create(folder.shelf(shelf).join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age * 60)).unwrap();
        }

        folder.make_room(shelf).unwrap();

        assert_eq!(["new", "old", "oldest"].map(|name| folder.shelf(shelf).join(name).exists()), [true, true, false]);
    }

    #[test]
    fn trimming_takes_the_oldest_of_the_caches_and_never_a_render() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder(root.path().into());
        let names = ["cache/chunks/new", "previews/old", "cache/lines/older", "renders/oldest"];
        let paths = names.map(|name| folder.0.join(".reelwright").join(name));
        for (path, age) in paths.iter().zip(1..) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            let file = File::create(path).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age * 60)).unwrap();
        }

        folder.trim_caches(101);
        assert_eq!(paths.each_ref().map(|path| path.exists()), [true, false, false, true]);
        folder.trim_caches(u64::MAX);
        assert_eq!(folder.bytes_outside_git(), 100);
    }
}
