//! `reelwright still` and `reelwright draw`.

use std::path::PathBuf;

use rw_engine::{Picture, Show};

use crate::{open, refuse_to_overwrite, warn_of_broken_files, write_file};

#[derive(clap::Args)]
pub struct Still {
    /// A .fountain, .txt or .fdx script, alone or inside a show's folder
    file: PathBuf,
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Counted from 0 at 24 a second, with lines timed by their text [default: one that shows the episode well]
    #[arg(long)]
    frame: Option<u32>,
}

impl Still {
    pub fn run(self) -> anyhow::Result<()> {
        let (show, script) = open(&self.file)?;
        refuse_to_overwrite(&self.file, &self.output)?;
        write_file(&self.output, &Picture::still(&show, &script, self.frame)?.png()?)
    }
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct Draw {
    /// Everyone in the show, side by side
    #[arg(long, group = "subject", requires = "show")]
    lineup: bool,
    /// One character's expressions, mouths and poses
    #[arg(long, group = "subject", requires = "show", value_name = "NAME")]
    sheet: Option<String>,
    /// A kind of set (cafe), one of the show's own, or a scene heading ("EXT. PARK - DUSK")
    #[arg(long, group = "subject")]
    set: Option<String>,
    /// The show's folder
    #[arg(long, value_name = "DIR")]
    show: Option<PathBuf>,
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Draw {
    pub fn run(self) -> anyhow::Result<()> {
        let show = self.show.as_deref().map(Show::open).transpose()?.unwrap_or_default();
        warn_of_broken_files(&show);
        let picture = match (&self.sheet, &self.set) {
            (Some(character), _) => Picture::sheet(&show, character),
            (None, Some(set)) => Picture::set(&show, set),
            (None, None) => Picture::lineup(&show),
        };
        write_file(&self.output, &picture?.png()?)
    }
}
