//! The engine as its callers use it.

mod directing;
mod exports;
mod parcels;
mod pictures;
mod recordings;
mod rendering;
mod shows;

use std::fs;
use std::path::Path;

use rw_engine::{Script, Shot, Show};
use tempfile::TempDir;

fn write(root: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(file).with_file_name("")).unwrap();
    fs::write(root.join(file), bytes).unwrap();
}

fn demo_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    rw_engine::demo::files().iter().for_each(|(file, bytes)| write(folder.path(), file, bytes));
    folder
}

fn shots(show: &Show, script: &Script) -> Vec<Shot> {
    rw_engine::plan(show, script).into_iter().flat_map(|chunk| chunk.shots).collect()
}
