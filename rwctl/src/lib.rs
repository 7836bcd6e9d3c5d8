//! `rwctl`: the operator's command line.
//!
//! Runs as the supervisor's user. It reaches the supervisor's one named socket, is handed a door to
//! each service there, and so works while the web front or the mail is down.

mod appliance;
mod doctor;
mod table;
mod units;
mod users;
mod voices;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use rw_wire::Email;

use crate::appliance::Appliance;

/// Operates a running Reelwright appliance.
#[derive(Parser)]
#[command(name = "rwctl", version)]
struct Options {
    /// The appliance's data folder
    #[arg(long, global = true, value_name = "DIR", env = "REELWRIGHT_DATA", default_value = "/data")]
    data: PathBuf,
    /// Print listings as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List every process, with its user, state and memory
    Status,
    /// Restart a service, or stop a show's daemon until it is next opened
    Restart {
        /// As `status` names it
        unit: String,
    },
    /// Print the recent log
    Logs {
        /// Only this unit's lines; `show` and `job` mean all of their kind
        unit: Option<String>,
        /// How many lines to go back
        #[arg(short = 'n', long, default_value_t = 200)]
        lines: usize,
        /// Keep printing new lines
        #[arg(short, long)]
        follow: bool,
    },
    /// List, add, invite and remove people
    #[command(subcommand)]
    Users(users::Command),
    /// Print a session cookie for an account, for checks and rescues
    Session { email: Email },
    /// Print the newest entries of the audit log
    Audit {
        #[arg(short = 'n', long, default_value_t = 50)]
        entries: u32,
    },
    /// The natural voices' model
    #[command(subcommand)]
    Voices(voices::Command),
    /// Check the appliance, and say how to mend what is wrong
    Doctor,
}

pub fn main() -> ExitCode {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    match runtime.map_err(Into::into).and_then(|runtime| runtime.block_on(run(Options::parse()))) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has seen enough.
        Err(error) if error.downcast_ref().is_some_and(table::is_closed_output) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("rwctl: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(Options { data, json, command }: Options) -> Result<()> {
    let appliance = Appliance::reach(&data);
    match command {
        Command::Status => units::status(&appliance.await?, json).await,
        Command::Restart { unit } => units::restart(&appliance.await?, unit).await,
        Command::Logs { unit, lines, follow } => units::logs(&appliance.await?, unit, lines, follow, json).await,
        Command::Users(command) => users::run(&appliance.await?, command, json).await,
        Command::Session { email } => users::session(&appliance.await?, email).await,
        Command::Audit { entries } => users::audit(&appliance.await?, entries, json).await,
        Command::Voices(command) => voices::run(&data, command).await,
        Command::Doctor => doctor::run(&appliance.await?, json).await,
    }
}
