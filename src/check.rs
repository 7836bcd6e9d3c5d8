//! `reelwright check`.

use std::io::{self, Write};
use std::path::PathBuf;

use rw_wire::quota::count;

use crate::{minutes_and_seconds, open};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .fountain, .txt or .fdx script, alone or inside a show's folder
    file: PathBuf,
    /// Print everything that was understood, as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let (show, script) = open(&self.file)?;
        let check = rw_engine::check(&show, &script);
        let mut out = io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&check)?)?);
        }
        let counts = [
            (check.scenes.len(), "scene"),
            (check.lines.len(), "line"),
            (check.beats.len(), "action"),
            (check.problems.len(), "problem"),
        ];
        let counts = counts.map(|(number, noun)| count(number as u32, noun)).join(", ");
        writeln!(
            out,
            "{}: about {}; {counts}",
            check.title.as_ref().unwrap_or(&script.name),
            minutes_and_seconds(check.seconds)
        )?;
        for (heading, place) in check.scenes.iter().zip(&check.places) {
            writeln!(out, "  {heading}  →  {}, {}", place.set, place.time.name())?;
        }
        for problem in &check.problems {
            writeln!(out, "{}:{}: {}", self.file.display(), problem.line, problem.message)?;
        }
        Ok(())
    }
}
