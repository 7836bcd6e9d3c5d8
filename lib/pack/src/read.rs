//! Taking a pack apart. Every name and size is judged before anything is written.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufReader, Read, Write};
use std::path::Path;

use rw_wire::{Outcome, Refusal, RefusalKind};
use zip::ZipArchive;

use crate::git::MAX_OUTPUT_BYTES;
use crate::names::{Verdict, judge, quoted};
use crate::{Git, bad_pack, copy_and_hash, megabytes, too_large};

/// Folders and litter count too: macOS doubles every entry.
const MAX_ENTRIES: usize = 20_000;
const MAX_FILES: usize = 5_000;
const MAX_RATIO: u64 = 100;
/// Up to here a pack may be as well compressed as it likes.
const RATIO_FREE_BYTES: u64 = 8 << 20;
/// All the versions in a history may come to this many times the largest pack.
const HISTORY_FACTOR: u64 = 32;
const ZIP_FILE_TYPE: u32 = 0o170_000;
const ZIP_PLAIN_TYPES: [u32; 3] = [0, 0o040_000, 0o100_000];

type Archive = ZipArchive<BufReader<File>>;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Of the pack, and of what it unpacks to.
    pub bytes: u64,
    /// What a storage quota leaves.
    pub room: Option<u64>,
}

impl Limits {
    pub fn check_room(self, bytes: u64) -> Outcome<()> {
        let Some(room) = self.room.filter(|room| bytes > *room) else { return Ok(()) };
        let (needed, left) = (megabytes(bytes), megabytes(room));
        Err(RefusalKind::Forbidden.because(
            "quota_storage",
            format!(
                "This show takes {needed}, and your storage has {left} left. Delete old renders or shows to make room."
            ),
        ))
    }
}

struct Entry {
    index: usize,
    path: String,
    bytes: u64,
}

/// Fills an empty folder with the pack's files and a repository with its history, if it has one. The files are not yet
/// committed. After a refusal the folder may hold some of them.
pub fn unpack(pack: impl Read, sha256: Option<&str>, limits: Limits, folder: &Path) -> Outcome<()> {
    let (file, length) = receive(pack, sha256, limits)?;
    let mut archive = ZipArchive::new(BufReader::new(file))
        .map_err(|error| bad_pack(format!("That is not a zip file, or only part of one ({error}).")))?;
    let entries = list(&mut archive)?;
    weigh(&entries, length, limits)?;
    let (files, bundle) = arrange(entries)?;

    for entry in &files {
        let path = folder.join(&entry.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        extract(&mut archive, entry, File::create_new(path)?)?;
    }
    let git = Git(folder);
    git.init()?;
    if let Some(entry) = bundle {
        let bundle = tempfile::NamedTempFile::new()?;
        extract(&mut archive, &entry, bundle.as_file())?;
        git.adopt(bundle.path(), limits.bytes.saturating_mul(HISTORY_FACTOR)).map_err(|why| {
            let name = quoted(&entry.path);
            let why = why.to_string().replace(&*bundle.path().to_string_lossy(), "the bundle");
            let message = format!(
                "The history in {name} cannot be used: {why}. Without that file, the show starts a new history."
            );
            RefusalKind::Invalid.because("bad_history", message)
        })?;
    }
    Ok(())
}

fn receive(pack: impl Read, expected: Option<&str>, limits: Limits) -> Outcome<(File, u64)> {
    let file = tempfile::tempfile()?;
    let (length, sha256) = copy_and_hash(pack.take(limits.bytes.saturating_add(1)), &file)?;
    if length > limits.bytes {
        return Err(too_large(format!("The pack is over the limit of {}.", megabytes(limits.bytes))));
    }
    if expected.is_some_and(|expected| !expected.trim().eq_ignore_ascii_case(&sha256)) {
        let message = format!("What arrived has the SHA-256 {sha256}, not the one sent with it. Send the pack again.");
        return Err(RefusalKind::Invalid.because("checksum_mismatch", message));
    }
    Ok((file, length))
}

/// The entries that are files and not litter.
fn list(archive: &mut Archive) -> Outcome<Vec<Entry>> {
    if archive.len() > MAX_ENTRIES {
        return Err(too_many_files());
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        // macOS writes UTF-8 without saying so. Otherwise it is Windows' code page 437.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        let refuse = |why| Err(bad_pack(format!("{} {why}.", quoted(name))));
        let is_plain = ZIP_PLAIN_TYPES.contains(&(entry.unix_mode().unwrap_or(0) & ZIP_FILE_TYPE));
        match judge(name) {
            Verdict::Refuse(why) => return refuse(why),
            Verdict::Git => {
                return refuse(
                    "is git's own, and a pack may not hold it: leave it out, or make the pack with `reelwright pack`",
                );
            }
            _ if !is_plain => return refuse("is a link or a device, and a pack holds only files"),
            Verdict::Keep(_) if entry.encrypted() => {
                return refuse("has a password: zip the show without one");
            }
            Verdict::Keep(path) if !entry.is_dir() => entries.push(Entry { index, path, bytes: entry.size() }),
            Verdict::Keep(_) | Verdict::PassOver => {}
        }
    }
    Ok(entries)
}

/// Goes by the sizes that the pack declares, which [`extract`] holds it to.
fn weigh(entries: &[Entry], packed: u64, limits: Limits) -> Outcome<()> {
    let total = entries.iter().map(|entry| entry.bytes).fold(0, u64::saturating_add);
    let is_huge = |entry: &&Entry| entry.bytes > MAX_OUTPUT_BYTES && !entry.path.ends_with(".bundle");
    if entries.len() > MAX_FILES {
        Err(too_many_files())
    } else if total > limits.bytes {
        let (total, limit) = (megabytes(total), megabytes(limits.bytes));
        Err(too_large(format!("The pack unpacks to {total}, and the limit is {limit}.")))
    } else if total > RATIO_FREE_BYTES.max(packed * MAX_RATIO) {
        Err(too_large(format!("The pack unpacks to more than {MAX_RATIO} times its own size, which no show does.")))
    } else if let Some(entry) = entries.iter().find(is_huge) {
        let (name, limit) = (quoted(&entry.path), megabytes(MAX_OUTPUT_BYTES));
        Err(too_large(format!("{name} is over the limit of {limit} for one file.")))
    } else {
        limits.check_room(total)
    }
}

/// The show is the folder of the topmost `show.json`, and its history is the bundle beside that folder. This reads
/// both layouts, under whatever folders zipping them again has added.
fn arrange(entries: Vec<Entry>) -> Outcome<(Vec<Entry>, Option<Entry>)> {
    let tops = entries.iter().filter_map(|entry| entry.path.strip_suffix("show.json"));
    let top = tops.filter(|top| top.is_empty() || top.ends_with('/')).min_by_key(|top| top.matches('/').count());
    let Some(top) = top.map(String::from) else {
        return Err(match &entries[..] {
            [only] if only.path.ends_with(".zip") => {
                bad_pack(format!("The pack holds only another zip, {}. Send that one.", quoted(&only.path)))
            }
            _ => bad_pack("The pack has no show.json, so there is no show in it."),
        });
    };
    let above = &top[..top.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)];
    let is_bundle =
        |path: &str| path.strip_prefix(above).is_some_and(|name| name.ends_with(".bundle") && !name.contains('/'));

    let (mut files, mut bundle) = (Vec::new(), None);
    for entry in entries {
        match entry.path.strip_prefix(&top) {
            _ if bundle.is_none() && is_bundle(&entry.path) => bundle = Some(entry),
            Some(path) => files.push(Entry { path: path.into(), ..entry }),
            None => {
                let (name, top) = (quoted(&entry.path), quoted(&top));
                return Err(bad_pack(format!(
                    "{name} lies outside the show's folder, {top}. A pack holds one show and its history."
                )));
            }
        }
    }
    refuse_clashes(&files)?;
    Ok((files, bundle))
}

fn refuse_clashes(files: &[Entry]) -> Outcome<()> {
    let folders = files.iter().flat_map(|file| file.path.match_indices('/').map(|(slash, _)| &file.path[..slash]));
    let mut taken: BTreeSet<&str> = folders.collect();
    match files.iter().find(|file| !taken.insert(&file.path)) {
        Some(file) => Err(bad_pack(format!("The pack holds two things called {}.", quoted(&file.path)))),
        None => Ok(()),
    }
}

fn extract(archive: &mut Archive, entry: &Entry, mut out: impl Write) -> Outcome<()> {
    let unreadable =
        |why: &dyn std::fmt::Display| bad_pack(format!("{} cannot be unzipped: {why}.", quoted(&entry.path)));
    let mut file = archive.by_index(entry.index).map_err(|why| unreadable(&why))?.take(entry.bytes + 1);
    let mut buffer = [0; 32 * 1024];
    // Not `io::copy`: a failure to read is the pack's fault, and a failure to write is ours.
    loop {
        match file.read(&mut buffer).map_err(|why| unreadable(&why))? {
            0 if file.limit() == 1 => return Ok(()),
            0 => return Err(unreadable(&"it is not the size that the pack says")),
            count => out.write_all(&buffer[..count])?,
        }
    }
}

fn damaged(error: zip::result::ZipError) -> Refusal {
    bad_pack(format!("The pack is damaged ({error})."))
}

fn too_many_files() -> Refusal {
    too_large(format!("The pack holds more than {MAX_FILES} files."))
}
