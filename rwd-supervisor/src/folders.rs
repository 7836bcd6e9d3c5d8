//! The data folder: its lock, its layout, and who owns what in it.

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rw_sandbox::Level;
use rw_wire::ShowKey;
use rw_wire::keep::{VERSION, VERSION_FILE};

use crate::uids::UidRange;
use crate::units::{Unit, Units};

const PRIVATE: u32 = 0o700;
/// Others can reach a name they know, and cannot list the rest.
const PASSAGE: u32 = 0o711;
const SHARED: u32 = 0o755;

pub struct DataFolder {
    pub root: PathBuf,
    /// `None` at the levels where every process has our own UID.
    uids: Option<UidRange>,
    _lock: File,
}

impl DataFolder {
    /// Makes the folder if need be, and keeps other supervisors out of it.
    pub fn claim(path: &Path) -> Result<DataFolder> {
        let open = || {
            make_passages(path)?;
            let root = path.canonicalize()?;
            for own in ["supervisor", "run"] {
                DirBuilder::new().recursive(true).mode(PRIVATE).create(root.join(own))?;
            }
            io::Result::Ok((File::create(root.join("supervisor/lock"))?, root))
        };
        let (lock, root) = open().with_context(|| format!("cannot use {} as the data folder", path.display()))?;
        if let Some(system) = rw_sandbox::SYSTEM.iter().find(|system| root.starts_with(system)) {
            bail!("the data folder cannot be under {system}, which every sandbox may read");
        }
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another rwd-supervisor is already running on {}", root.display())
            }
            locked => locked?,
        }
        Ok(DataFolder { root, uids: None, _lock: lock })
    }

    pub fn run(&self) -> PathBuf {
        self.root.join("run")
    }

    pub fn dev_secret(&self) -> PathBuf {
        self.root.join("supervisor/dev-sealing-secret")
    }

    pub fn lay_out(&mut self, level: Level, range: UidRange, units: &Units) -> Result<()> {
        self.uids = level.has_uids().then_some(range);
        if level == Level::Uid {
            self.open_the_way()?;
        }
        for (path, uid, mode) in self.layout(units) {
            give(&path, uid, mode).with_context(|| format!("cannot prepare {}", path.display()))?;
        }
        // Before any service upgrades its database. A full disk must not keep this version from starting again.
        let mark = self.root.join(VERSION_FILE);
        if fs::read_to_string(&mark).ok().as_deref().map(str::trim) != Some(VERSION) {
            replace_file(&mark, &format!("{VERSION}\n"))?;
        }
        Ok(())
    }

    /// With no mount namespace, each user walks the real path to its folder.
    fn open_the_way(&self) -> Result<()> {
        fs::set_permissions(&self.root, Permissions::from_mode(self.root.metadata()?.mode() | 0o001))?;
        for above in self.root.ancestors() {
            let advice = "choose a data folder elsewhere, such as /var/lib/reelwright";
            ensure!(
                above.metadata()?.mode() & 0o001 != 0,
                "the services' users cannot enter {}: {advice}",
                above.display()
            );
        }
        Ok(())
    }

    fn layout(&self, units: &Units) -> Vec<(PathBuf, u32, u32)> {
        let own =
            [("supervisor", PRIVATE), ("run", PRIVATE), ("users", PASSAGE), ("trash", PASSAGE), ("releases", SHARED)];
        let own = own.map(|(name, mode)| (self.root.join(name), own_uid(), mode));
        let services = units.services.iter().filter_map(|unit| {
            let mode = if unit.file.shared { SHARED } else { PRIVATE };
            Some((self.root.join(unit.file.folder.as_ref()?), self.service_uid(unit), mode))
        });
        own.into_iter().chain(services).collect()
    }

    /// Where the disk differs from the layout.
    pub fn check(&self, units: &Units) -> Vec<String> {
        let shows = self.show_folders().filter_map(|path| Some((path.metadata().ok()?.uid(), path)));
        let expected = self.layout(units).into_iter().chain(shows.map(|(uid, path)| (path, uid, PRIVATE)));
        let differences = expected.filter_map(|(path, uid, mode)| match path.metadata() {
            Ok(found) if (found.uid(), found.mode() & 0o777) == (uid, mode) => None,
            _ => Some(format!("{} should belong to UID {uid}, with mode {mode:o}", path.display())),
        });
        differences.take(100).collect()
    }

    pub fn service_uid(&self, unit: &Unit) -> u32 {
        self.uids.map_or(own_uid(), |range| range.service(unit.file.user))
    }

    pub fn make_show(&self, show: &ShowKey) -> Result<()> {
        let folder = show.folder(&self.root);
        if !folder.exists() {
            give(&folder, self.new_show_uid()?, PRIVATE)?;
        }
        Ok(())
    }

    /// A show's UID is its folder's owner. One that came from another range or level gets a new UID.
    pub fn show_uid(&self, folder: &Path) -> Result<u32> {
        let owner = folder.symlink_metadata().with_context(|| format!("cannot find {}", folder.display()))?.uid();
        let fits = self.uids.map_or(owner == own_uid(), |range| range.shows().contains(&owner));
        let uid = if fits { owner } else { self.new_show_uid()? };
        give(folder, uid, PRIVATE)?;
        Ok(uid)
    }

    fn new_show_uid(&self) -> Result<u32> {
        let Some(range) = self.uids else { return Ok(own_uid()) };
        // The last UID given in each range that this folder has ever run with.
        let file = self.root.join("supervisor/last-uids");
        let mut last: Vec<u32> = match fs::read_to_string(&file) {
            Ok(text) => {
                text.lines().map(str::parse).collect::<Result<_, _>>().context("supervisor/last-uids is damaged")?
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.show_folders().filter_map(|path| Some(path.metadata().ok()?.uid())).collect()
            }
            Err(error) => return Err(error.into()),
        };
        let uid =
            range.next_show(last.iter().copied()).context("every UID in --uid-range has been used: raise its end")?;
        last.retain(|given| !range.shows().contains(given));
        last.push(uid);
        replace_file(&file, &last.iter().map(|uid| format!("{uid}\n")).collect::<String>())?;
        Ok(uid)
    }

    pub fn show_folders(&self) -> impl Iterator<Item = PathBuf> {
        entries(&self.root.join("users")).flat_map(|user| entries(&user.join("shows")))
    }

    /// Moves a show to the trash, where it waits to be wiped.
    pub fn discard_show(&self, show: &ShowKey) -> io::Result<()> {
        self.move_show(show, &self.root.join("trash").join(rw_wire::random_hex::<8>()))
    }

    /// Does nothing if the show is no longer there. Someone's last show takes their folder with it.
    pub fn move_show(&self, show: &ShowKey, to: &Path) -> io::Result<()> {
        let (from, beside) = (show.folder(&self.root), to.parent().unwrap_or(to));
        if from.exists() {
            make_passages(beside)?;
            fs::rename(&from, to)?;
            File::open(beside)?.sync_all()?;
        }
        let _ = from.ancestors().skip(1).take(2).try_for_each(fs::remove_dir);
        Ok(())
    }

    pub fn trash(&self) -> Vec<PathBuf> {
        entries(&self.root.join("trash")).collect()
    }
}

pub fn own_uid() -> u32 {
    rustix::process::geteuid().as_raw()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Makes the missing folders on the way to `path`, and `path`.
fn make_passages(path: &Path) -> io::Result<()> {
    let missing: Vec<_> =
        path.ancestors().take_while(|above| !above.as_os_str().is_empty() && !above.exists()).collect();
    missing.into_iter().rev().try_for_each(|folder| {
        fs::create_dir(folder)?;
        fs::set_permissions(folder, Permissions::from_mode(PASSAGE))
    })
}

/// Makes `folder` exist, with this mode, and with everything in it owned by `uid`.
/// Call it only while no process runs in the folder, if its owner may change.
fn give(folder: &Path, uid: u32, mode: u32) -> Result<()> {
    make_passages(folder)?;
    fs::set_permissions(folder, Permissions::from_mode(mode))?;
    if folder.metadata()?.uid() != uid {
        // The folder itself comes last, so an interrupted change is made again. No link is followed.
        for entry in walkdir::WalkDir::new(folder).same_file_system(true).contents_first(true) {
            lchown(entry?.path(), Some(uid), Some(uid))?;
        }
    }
    Ok(())
}

/// Leaves either the old text or the new, even after a power cut.
pub fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_extension("new");
    let mut file = File::create(&draft)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    fs::rename(draft, path)?;
    File::open(path.parent().unwrap_or(path))?.sync_all()
}
