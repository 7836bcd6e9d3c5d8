//! Running Claude Code for one turn, with our tools and none of its own.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};
use rw_wire::bridge::FromBridge;
use serde::Deserialize;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;
use tokio::sync::mpsc;

use super::tools::Server;

/// `--allowedTools` only spares the asking. It is the empty `--tools` that takes the shell and the files away.
#[rustfmt::skip]
const FLAGS: &[&str] = &[
    "-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--include-partial-messages",
    "--strict-mcp-config", "--tools", "", "--allowedTools", "mcp__reelwright", "--permission-mode", "dontAsk",
    "--setting-sources", "",
];
/// Ours, and those with which it would bill a key instead of the plan.
const WITHHELD: [&str; 4] = ["REELWRIGHT_TOKEN", "SA_MCP_TOKEN", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"];

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Line {
    System {
        #[serde(default)]
        tools: Vec<String>,
    },
    StreamEvent {
        event: Event,
    },
    Result {
        is_error: bool,
        result: Option<String>,
        #[serde(default)]
        errors: Vec<String>,
    },
}

#[derive(Deserialize)]
struct Event {
    delta: Delta,
}

#[derive(Deserialize)]
struct Delta {
    text: String,
}

pub fn version(program: &Path) -> Result<String> {
    let output = std::process::Command::new(program).arg("--version").stdin(Stdio::null()).output();
    let advice = || format!("cannot run {}: install Claude Code, or name it with --claude", program.display());
    Ok(String::from_utf8_lossy(&output.with_context(advice)?.stdout).trim().into())
}

/// Dropping the future ends the program. No earlier session is resumed, so the service can name none of the person's own.
pub async fn run(
    program: &Path,
    system: &str,
    text: &str,
    tools: &Server,
    news: &mpsc::UnboundedSender<FromBridge>,
) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let settings = tempfile::Builder::new().suffix(".json").tempfile_in(&folder)?;
    let server = json!({ "type": "http", "url": tools.url, "alwaysLoad": true });
    serde_json::to_writer(&settings, &json!({ "mcpServers": { "reelwright": server } }))?;

    let mut command = Command::new(program);
    command.arg("--mcp-config").arg(settings.path()).args(FLAGS).arg(format!("--system-prompt={system}"));
    for name in WITHHELD {
        command.env_remove(name);
    }
    let child = command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn();
    let mut child = child.context("Claude Code did not start")?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("Claude Code has no pipes")?;
    // Without `client_composed`, an @path in the text would read a file, and a /command would run.
    let message = json!({ "role": "user", "content": text });
    let line = json!({ "type": "user", "message": message, "parent_tool_use_id": null, "client_composed": true });
    // If it has stopped already, its output says so.
    let _ = input.write_all(format!("{line}\n").as_bytes()).await;

    let mut lines = BufReader::new(output).lines();
    while let Some(line) = lines.next_line().await? {
        match serde_json::from_str(&line) {
            Ok(Line::System { tools }) => {
                let others: Vec<_> = tools.into_iter().filter(|tool| !tool.starts_with("mcp__reelwright__")).collect();
                ensure!(
                    others.is_empty(),
                    "This Claude Code kept tools of its own ({}), so it was stopped. Update it.",
                    others.join(", ")
                );
            }
            Ok(Line::StreamEvent { event }) => news.send(FromBridge::Text(event.delta.text))?,
            Ok(Line::Result { is_error: false, .. }) => return Ok(()),
            Ok(Line::Result { result, errors, .. }) => {
                bail!("Claude Code says: {}", result.unwrap_or(errors.join(" ")))
            }
            // It writes many more kinds of line.
            Err(_) => {}
        }
    }
    bail!("Claude Code stopped without an answer ({}). The bridge's terminal may say why.", child.wait().await?)
}
