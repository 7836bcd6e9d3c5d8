//! `rwctl`: the operator's command line.
//!
//! Runs as the supervisor's user. It reaches the supervisor's one named socket, is handed a door to
//! each service there, and so works while the web front or the mail is down.

mod appliance;
mod audit;
mod backup;
mod check_live;
mod doctor;
mod keys;
mod mail;
mod restore;
mod settings;
mod shows;
mod studios;
mod table;
mod units;
mod users;
mod voices;
mod waitlist;
mod workers;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use rw_wire::Email;
use rw_wire::auth::ReadMetrics;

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
    /// Who to name in the audit log. An account's address makes that account the actor
    #[arg(long, global = true, value_name = "WHO")]
    by: Option<String>,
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
    Audit(audit::Options),
    /// List the waitlist, and let people in from it
    #[command(subcommand)]
    Waitlist(waitlist::Command),
    /// Read and change the service's settings
    #[command(subcommand)]
    Settings(settings::Command),
    /// List every show
    Shows {
        #[command(subcommand)]
        command: Option<shows::Shows>,
    },
    /// List or stop shows' daemons
    Daemons {
        #[command(subcommand)]
        command: Option<shows::Daemons>,
    },
    /// List or cancel the renders under way
    Renders {
        #[command(subcommand)]
        command: Option<shows::Renders>,
    },
    /// Add and list recording studios, and give user types
    #[command(subcommand)]
    Studios(studios::Command),
    /// List the machines that draw, and say how NATS and Fly stand
    Workers,
    /// Try the mail, and see what is stuck
    #[command(subcommand)]
    Mail(mail::Command),
    /// The secret that seals people's keys
    #[command(subcommand)]
    Keys(keys::Command),
    /// Print the metrics, in Prometheus's format
    Metrics,
    /// The natural voices' model
    #[command(subcommand)]
    Voices(voices::Command),
    /// Copy the databases and the shows into one file, while the appliance runs
    Backup { file: PathBuf },
    /// Put a backup into a new or empty data folder, before an appliance is started on it
    Restore { file: PathBuf },
    /// Check the appliance, and say how to mend what is wrong
    Doctor,
    /// Sign in at the public address, open a show, draw a picture and fetch it
    CheckLive(check_live::Options),
    /// Print a script that completes rwctl's commands in a shell
    Completions { shell: clap_complete::Shell },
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

async fn run(Options { data, json, by, command }: Options) -> Result<()> {
    let appliance = async { anyhow::Ok(Appliance::reach(&data).await?.on_behalf_of(by)) };
    match command {
        Command::Status => units::status(&appliance.await?, json).await,
        Command::Restart { unit } => units::restart(&appliance.await?, unit).await,
        Command::Logs { unit, lines, follow } => units::logs(&appliance.await?, unit, lines, follow, json).await,
        Command::Users(command) => users::run(&appliance.await?, command, json).await,
        Command::Session { email } => users::session(&appliance.await?, email).await,
        Command::Audit(options) => audit::run(&appliance.await?, options, json).await,
        Command::Waitlist(command) => waitlist::run(&appliance.await?, command, json).await,
        Command::Settings(command) => settings::run(&appliance.await?, command, json).await,
        Command::Shows { command } => shows::shows(&appliance.await?, command, json).await,
        Command::Daemons { command } => shows::daemons(&appliance.await?, command, json).await,
        Command::Renders { command } => shows::renders(&appliance.await?, command, json).await,
        Command::Studios(command) => studios::run(&appliance.await?, command, json).await,
        Command::Workers => workers::list(&appliance.await?, json).await,
        Command::Mail(command) => mail::run(&appliance.await?, command, json).await,
        Command::Keys(command) => keys::run(&appliance.await?, command).await,
        Command::Metrics => table::print(appliance.await?.call(ReadMetrics).await?.trim_end()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Options::command(), "rwctl", &mut script);
            table::print(String::from_utf8(script)?)
        }
        Command::Voices(command) => voices::run(&data, command).await,
        Command::Backup { file } => backup::run(&appliance.await?, &data, &file).await,
        Command::Restore { file } => restore::run(&data, &file),
        Command::CheckLive(options) => check_live::run(appliance, options).await,
        Command::Doctor => doctor::run(&appliance.await?, json).await,
    }
}
