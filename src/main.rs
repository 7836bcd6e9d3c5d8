//! The `reelwright` command: the engine on your own machine, and the way from there to a service.

mod bridge;
mod check;
mod errands;
mod export;
mod login;
mod mcp;
mod pack;
mod pictures;
mod render;
mod service;
mod upload;
mod voices;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use rw_engine::{Script, Show};

#[derive(Parser)]
#[command(name = "reelwright", version, about = "Write a screenplay, get a voiced, lip-synced cartoon")]
enum Command {
    /// Say what the director makes of a script, without voicing or drawing it
    Check(check::Arguments),
    /// Make a script into an MP4, with captions beside it
    Render(render::Arguments),
    /// Draw one frame of a script as a PNG
    Still(pictures::Still),
    /// Draw a show's line-up, a character's model sheet or a set as a PNG
    Draw(pictures::Draw),
    /// Write a script as Fountain, as Final Draft or as a screenplay PDF
    Export(export::Export),
    /// Draw a PDF with a panel for each shot of a script
    Storyboard(export::Storyboard),
    /// Sign in to a Reelwright service with a mailed code
    Login(login::Arguments),
    /// Make a show's folder into a Show Pack
    Pack(pack::Arguments),
    /// Put a show's folder, or a Show Pack, on a Reelwright service
    Upload(upload::Arguments),
    /// Serve MCP over standard input and output, for a Reelwright service
    Mcp(mcp::Arguments),
    /// Run Studio's chat on your own Claude Code
    Bridge(bridge::Arguments),
    /// Draw your own renders on this computer, for a Reelwright service
    Runner(errands::runner::Arguments),
    /// Voice and draw for an appliance, taking work from NATS
    Worker(errands::worker::Arguments),
    /// What a runner or a worker starts in each sandbox
    #[command(hide = true)]
    Easel(errands::easel::Arguments),
    /// Manage the natural voices
    #[command(subcommand)]
    Voices(voices::Command),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    if let Some(ending) = rw_sandbox::run_helper() {
        return ending;
    }
    let outcome = match Command::parse() {
        Command::Check(arguments) => arguments.run(),
        Command::Render(arguments) => arguments.run(),
        Command::Still(arguments) => arguments.run(),
        Command::Draw(arguments) => arguments.run(),
        Command::Export(arguments) => arguments.run(),
        Command::Storyboard(arguments) => arguments.run(),
        Command::Login(arguments) => arguments.run(),
        Command::Pack(arguments) => arguments.run(),
        Command::Upload(arguments) => arguments.run(),
        Command::Mcp(arguments) => arguments.run(),
        Command::Bridge(arguments) => arguments.run(),
        Command::Runner(arguments) => arguments.run(),
        Command::Worker(arguments) => arguments.run(),
        Command::Easel(arguments) => arguments.run(),
        Command::Voices(command) => command.run(),
        Command::Completions { shell } => print_completions(shell),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // As when the output is piped to `head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("reelwright: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "reelwright", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// A script, and the show that it lies in if there is one.
fn open(file: &Path) -> anyhow::Result<(Show, Script)> {
    let (script, show) = (Script::read(file)?, Show::around(file)?);
    warn_of_broken_files(&show);
    Ok((show, script))
}

fn warn_of_broken_files(show: &Show) {
    for problem in show.problems() {
        eprintln!("warning: {}: {}", problem.file, problem.message);
    }
}

fn refuse_to_overwrite(script: &Path, output: &Path) -> anyhow::Result<()> {
    let same = output.canonicalize().is_ok_and(|output| script.canonicalize().is_ok_and(|script| script == output));
    anyhow::ensure!(!same, "{} is the script itself; name another file to write", output.display());
    Ok(())
}

fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    std::fs::write(path, bytes).map_err(|cause| anyhow::anyhow!("{}: {cause}", path.display()))
}

fn minutes_and_seconds(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
