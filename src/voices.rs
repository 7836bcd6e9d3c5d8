//! `reelwright voices`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use rw_models::{Addresses, Outcome, Source};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fetch the natural voices (352 MB), or check and mend those that are here
    Prepare {
        /// Copy them from a folder that has them
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        let Self::Prepare { from } = self;
        let folder = rw_voice::default_model_folder()
            .context("there is no home folder to keep the voices in: set XDG_CACHE_HOME")?;
        let source = from.map_or_else(|| Source::Internet(Addresses::from_env()), Source::Folder);

        let style = ProgressStyle::with_template("Voices {bar:36} {decimal_bytes}/{decimal_total_bytes}, {eta} left")?;
        let bar = ProgressBar::no_length().with_style(style);
        let outcome = rw_models::prepare(&folder, &source, |progress| {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
        });
        bar.finish_and_clear();

        let state = match outcome? {
            Outcome::AlreadyThere => "were already",
            Outcome::Prepared => "are now",
        };
        Ok(writeln!(io::stdout(), "The natural voices {state} in {}.", folder.display())?)
    }
}
