//! `reelwright export` and `reelwright storyboard`.

use std::path::{Path, PathBuf};

use rw_engine::Format;

use crate::{open, refuse_to_overwrite, write_file};

#[derive(clap::Args)]
pub struct Export {
    /// A .fountain, .txt or .fdx script
    file: PathBuf,
    /// Its ending chooses the format: .fountain, .fdx or .pdf
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Export {
    pub fn run(self) -> anyhow::Result<()> {
        let format = match ending(&self.output).as_str() {
            "fountain" => Format::Fountain,
            "fdx" => Format::Fdx,
            "pdf" => Format::Pdf,
            _ => anyhow::bail!("{} must end in .fountain, .fdx or .pdf", self.output.display()),
        };
        write(&self.file, format, &self.output)
    }
}

#[derive(clap::Args)]
pub struct Storyboard {
    /// A .fountain, .txt or .fdx script, alone or inside a show's folder
    file: PathBuf,
    #[arg(short, long, value_name = "OUT.pdf")]
    output: PathBuf,
}

impl Storyboard {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::ensure!(ending(&self.output) == "pdf", "{} must end in .pdf", self.output.display());
        write(&self.file, Format::Storyboard, &self.output)
    }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn write(file: &Path, format: Format, output: &Path) -> anyhow::Result<()> {
    let (show, script) = open(file)?;
    refuse_to_overwrite(file, output)?;
    let export = rw_engine::export(&show, &script, format)?;
    if let Some(warning) = &export.warning {
        eprintln!("warning: {warning}");
    }
    write_file(output, &export.bytes)
}
