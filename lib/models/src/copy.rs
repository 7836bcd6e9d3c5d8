//! Taking the files from a folder, for a machine that cannot fetch them.

use std::fs::File;
use std::path::Path;

use crate::pinned::{PACKAGE_FILE, Pinned};
use crate::store::Store;
use crate::{Error, package};

/// Where a file may lie: as we keep it, as the model's repository does, or as the package unpacks.
const PLACES: [&str; 3] = ["", "onnx", "package"];

pub(crate) fn voices(store: &mut Store, wanted: Vec<&Pinned>, folder: &Path) -> Result<(), Error> {
    let packed = folder.join(PACKAGE_FILE);
    if !packed.exists() {
        return wanted.into_iter().try_for_each(|voice| file(store, voice, folder));
    }
    let (contents, from) = open(&packed)?;
    package::unpack(store, wanted, contents, &from)
}

pub(crate) fn file(store: &mut Store, file: &Pinned, folder: &Path) -> Result<(), Error> {
    let paths = PLACES.map(|place| folder.join(place).join(file.path));
    let (contents, from) = open(paths.iter().find(|path| path.exists()).unwrap_or(&paths[0]))?;
    store.put(file, 0, contents, &from)
}

fn open(path: &Path) -> Result<(File, String), Error> {
    let from = path.display().to_string();
    Ok((File::open(path).map_err(|cause| Error::reading(&from, &cause))?, from))
}
