//! How much of the disk a show takes. Only names and sizes are read, and no link is followed.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rw_wire::supervisor::Size;
use walkdir::WalkDir;

const MAX_ENTRIES: usize = 500_000;
const MAX_DEPTH: usize = 32;

pub fn size_of(show: &Path) -> Size {
    let (mut size, renders) = (Size::default(), show.join(".reelwright/renders"));
    let walk = WalkDir::new(show).same_file_system(true).max_depth(MAX_DEPTH);
    for entry in walk.into_iter().take(MAX_ENTRIES).flatten() {
        let bytes = entry.metadata().map_or(0, |facts| facts.blocks() * 512);
        size.all += bytes;
        if entry.path().starts_with(&renders) {
            size.renders += bytes;
        }
    }
    size
}
