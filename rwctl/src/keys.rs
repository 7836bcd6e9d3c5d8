//! `keys`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clap::Subcommand;
use rw_wire::Secret;
use rw_wire::keys::{Reseal, Resealed};
use rw_wire::quota::count;

use crate::appliance::Appliance;
use crate::table::print;

#[derive(Subcommand)]
pub enum Command {
    /// Seal everyone's keys under a new secret, which is then printed alone on standard output
    ///
    /// Both secrets open them until the appliance starts with the new one as KEY_ENCRYPTION_KEY.
    Rotate {
        /// Take the new secret from this file, and print none
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
    },
}

pub async fn run(appliance: &Appliance, Command::Rotate { from }: Command) -> Result<()> {
    let secret = Secret::new(match &from {
        Some(file) => std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?,
        None => STANDARD.encode(rw_wire::random_bytes::<32>()),
    });
    let Resealed { keys } = appliance.call(Reseal(secret.clone())).await?;
    eprintln!(
        "Sealed {} anew. Now set KEY_ENCRYPTION_KEY to the new secret, and restart the supervisor.",
        count(keys, "key")
    );
    if from.is_none() { print(secret.expose()) } else { Ok(()) }
}
