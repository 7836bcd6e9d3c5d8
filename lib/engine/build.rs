//! Fingerprints the code and art that decide what a frame looks like, so that an upgrade never reuses chunks drawn by an older build.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut fingerprint = DefaultHasher::new();
    for folder in ["../ink", "../cast", "../sets", "src/frame"] {
        println!("cargo::rerun-if-changed={folder}");
        add(Path::new(folder), &mut fingerprint)?;
    }
    println!("cargo::rustc-env=ARTWORK_FINGERPRINT={:016x}", fingerprint.finish());
    Ok(())
}

fn add(path: &Path, fingerprint: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(fingerprint);
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().filter(|entry| !entry.ends_with("tests")).try_for_each(|entry| add(entry, fingerprint))
}
