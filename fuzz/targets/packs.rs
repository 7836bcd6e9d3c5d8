//! Any zip is unpacked or refused as the sender's fault, and leaves nothing outside its folder, and no link or hook in it.

#![no_main]

use std::io::{Cursor, Write};
use std::path::Path;

use rw_pack::Limits;
use rw_wire::RefusalKind;
use zip::write::SimpleFileOptions;

/// A sound zip with a file for each line, so that names are tried without the fuzzer having to guess checksums.
fn zip_of(names: &[u8]) -> Option<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in str::from_utf8(names).ok()?.lines() {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).ok()?;
        zip.write_all(b"{}").ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

fn is_plain(folder: &Path) -> bool {
    folder.read_dir().unwrap().flatten().all(|entry| {
        let kind = entry.file_type().unwrap();
        kind.is_file() || (kind.is_dir() && is_plain(&entry.path()))
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pack = zip_of(bytes).unwrap_or_else(|| bytes.into());
    let around = tempfile::tempdir().unwrap();
    let show = around.path().join("show");
    std::fs::create_dir(&show).unwrap();

    let outcome = rw_pack::unpack(&pack[..], None, Limits { bytes: 1 << 20, room: None }, &show);

    assert!(!outcome.is_err_and(|refusal| refusal.kind == RefusalKind::Internal));
    assert!(around.path().read_dir().unwrap().count() == 1 && is_plain(&show) && !show.join(".git/hooks").exists());
});
