//! How much of the disk a show takes, and how busy the machine is.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use procfs::{Current, LoadAverage, Meminfo};
use rw_wire::supervisor::{Machine, Size};
use walkdir::WalkDir;

const MAX_ENTRIES: usize = 500_000;
const MAX_DEPTH: usize = 32;

/// Only names and sizes are read, and no link is followed.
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

pub fn machine() -> anyhow::Result<Machine> {
    let (memory, load) = (Meminfo::current()?, LoadAverage::current()?);
    Ok(Machine {
        since: jiff::Timestamp::from_second(procfs::boot_time_secs()?.try_into()?)?,
        cpus: std::thread::available_parallelism()?.get(),
        load: [load.one, load.five, load.fifteen],
        memory: memory.mem_total,
        available: memory.mem_available.unwrap_or(memory.mem_free),
    })
}
