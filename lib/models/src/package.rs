//! The makers' npm package, which holds the voices.

use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;

use crate::Error;
use crate::pinned::Pinned;
use crate::store::Store;

/// Twice its size, unpacked.
const LARGEST: u64 = 64 << 20;

/// Picks the wanted voices out of the package as it streams by. No name in it is ever used as a path.
pub(crate) fn unpack(store: &mut Store, mut wanted: Vec<&Pinned>, package: impl Read, from: &str) -> Result<(), Error> {
    let unreadable = |cause| Error::reading(from, &cause);
    let mut package = tar::Archive::new(GzDecoder::new(package).take(LARGEST));
    let mut entries = package.entries().map_err(unreadable)?;
    while let Some(voice) = wanted.first() {
        let Some(entry) = entries.next().transpose().map_err(unreadable)? else {
            let cause = format!("it does not hold {}", voice.path);
            return Err(Error::Source { from: from.to_owned(), cause });
        };
        let name = entry.path().map_err(unreadable)?;
        let is_it = |voice: &&Pinned| name == Path::new("package").join(voice.path);
        if let Some(index) = wanted.iter().position(is_it) {
            store.put(wanted.remove(index), 0, entry, from)?;
        }
    }
    Ok(())
}
