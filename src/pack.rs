//! `reelwright pack`.

use std::fs::{File, Permissions};
use std::io::{self, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rw_engine::Show;
use rw_pack::{Contents, Layout};
use rw_wire::ShowId;
use serde::Serialize;

use crate::warn_of_broken_files;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The zip to write [default: the show's title, with .zip]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Source {
    /// The show's folder, which holds show.json
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Leave the show's history out
    #[arg(long)]
    no_history: bool,
}

#[derive(Serialize)]
pub struct Measure {
    pub bytes: u64,
    pub sha256: String,
}

#[derive(Serialize)]
struct Packed {
    file: PathBuf,
    #[serde(flatten)]
    measure: Measure,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (mut contents, id) = self.source.gather()?;
        let file = std::path::absolute(self.out.unwrap_or_else(|| format!("{id}.zip").into()))?;
        contents.leave_out(&file);
        let measure = write(&contents, &file).with_context(|| format!("cannot write {}", file.display()))?;
        Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&Packed { file, measure })?)?)
    }
}

/// An earlier pack is replaced only by a whole one.
fn write(contents: &Contents, file: &Path) -> Result<Measure> {
    let folder = file.parent().context("it is not a file's name")?;
    let draft = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    contents.write(Layout::Upload, draft.as_file())?;
    Measure::of(&draft.persist(file)?)
}

impl Source {
    /// Also gives the id that the show would have on a service.
    pub fn gather(&self) -> Result<(Contents, ShowId)> {
        let folder = &self.folder;
        ensure!(
            folder.join("show.json").is_file(),
            "{} is not a show's folder: there is no show.json in it",
            folder.display()
        );
        let (mut contents, show) = (Contents::of(folder)?, Show::open(folder)?);
        warn_of_broken_files(&show);
        if !self.no_history {
            contents.add_history(folder)?;
        }
        Ok((contents, ShowId::of_title(&show.about.title, 1)))
    }
}

impl Measure {
    /// Leaves the file at its start.
    pub fn of(mut file: &File) -> Result<Measure> {
        file.rewind()?;
        let (bytes, sha256) = rw_pack::copy_and_hash(file, io::sink())?;
        file.rewind()?;
        Ok(Measure { bytes, sha256 })
    }
}
