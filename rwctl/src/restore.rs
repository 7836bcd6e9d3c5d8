//! `restore`. It lays a backup's files out unread; the supervisor gives them their owners at its next start.

use std::fs::{self, File, Permissions};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use rw_wire::keep::{ARRIVALS, RESTORING, VERSION, can_read, show_of_archive};
use tar::Archive;
use walkdir::WalkDir;

use crate::backup::{RELEASES, VERSION_ENTRY, is_database};
use crate::table::print;

pub fn run(data: &Path, path: &Path) -> Result<()> {
    let backup = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    // A new volume has a lost+found.
    let is_used = data.read_dir().into_iter().flatten().flatten().any(|entry| entry.file_name() != "lost+found");
    ensure!(!is_used, "{} is not empty: restore into a new or empty folder", data.display());
    let missing: Vec<_> = data.ancestors().take_while(|above| *above != "" && !above.exists()).collect();
    let bench = data.join(RESTORING);
    fs::create_dir_all(&bench).with_context(|| format!("cannot write in {}", data.display()))?;
    fs::set_permissions(&bench, Permissions::from_mode(0o700))?;
    // The services' users walk through these.
    missing.iter().try_for_each(|folder| fs::set_permissions(folder, Permissions::from_mode(0o711)))?;

    let unpacked = unpack(backup, &bench).inspect_err(|_| drop(fs::remove_dir_all(&bench)));
    let shows = unpacked.with_context(|| format!("cannot restore {}", path.display()))?;
    for entry in bench.read_dir()?.collect::<io::Result<Vec<_>>>()? {
        fs::rename(entry.path(), data.join(entry.file_name()))?;
    }
    fs::remove_dir(bench)?;
    File::open(data)?.sync_all()?;
    print(format_args!(
        "Restored into {}. Shows: {shows}. Start rwd-supervisor on it, with the KEY_ENCRYPTION_KEY that it had.",
        data.display()
    ))
}

/// Returns how many shows it holds.
fn unpack(backup: File, to: &Path) -> Result<usize> {
    const DAMAGED: &str = "it is cut short or damaged";
    let (mut tar, mut shows) = (Archive::new(GzDecoder::new(BufReader::new(backup))), 0);
    let mut entries = tar.entries()?;
    let first = entries.next().and_then(Result::ok).filter(|entry| *entry.path_bytes() == *VERSION_ENTRY.as_bytes());
    let version = io::read_to_string(first.context("it is not a backup that rwctl made")?.take(40)).context(DAMAGED)?;
    ensure!(can_read(&version), "Reelwright {} made it, and this is {VERSION}", version.escape_default());

    for entry in entries {
        let mut entry = entry.context(DAMAGED)?;
        let path = entry.path()?.into_owned();
        let is_plain =
            entry.header().entry_type().is_file() && path.components().all(|part| matches!(part, Component::Normal(_)));
        match path.to_str().filter(|_| is_plain).unwrap_or_default().split('/').collect::<Vec<_>>()[..] {
            [ARRIVALS, name] if show_of_archive(name).is_some() => shows += 1,
            [RELEASES, _, ..] => {}
            [_, .., name] if is_database(name) => {}
            _ => bail!("it holds {path:?}, which is no part of a backup"),
        }
        let path = to.join(path);
        fs::create_dir_all(path.parent().unwrap_or(to))?;
        let mut file = File::create_new(&path)?;
        match io::copy(&mut entry, &mut file) {
            Err(error) if error.raw_os_error().is_none() => bail!(DAMAGED),
            copied => copied?,
        };
    }
    // The checksum comes last.
    io::copy(&mut tar.into_inner(), &mut io::sink()).context(DAMAGED)?;

    for entry in WalkDir::new(to).min_depth(1) {
        let entry = entry?;
        let mode = if entry.file_type().is_dir() { 0o755 } else { 0o644 };
        let is_public = entry.path().starts_with(to.join(RELEASES));
        fs::set_permissions(entry.path(), Permissions::from_mode(if is_public { mode } else { mode & 0o700 }))?;
        File::open(entry.path())?.sync_all()?;
    }
    Ok(shows)
}
