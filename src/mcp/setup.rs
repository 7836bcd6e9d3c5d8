//! `reelwright mcp setup`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use crate::service::settings_folder;

const ENTRY: &str = "reelwright";

/// An object whose values stay as they were written.
type Object = BTreeMap<String, Box<RawValue>>;

#[derive(clap::Args)]
pub struct Arguments {
    /// Whose configuration. Without it, that of each one that is installed, else Claude Desktop's
    #[arg(value_enum)]
    client: Option<App>,
    /// Another file of the same form
    #[arg(long, value_name = "FILE", conflicts_with = "client")]
    config: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum App {
    #[value(alias = "claude")]
    ClaudeDesktop,
    Cursor,
}

impl App {
    fn file(self) -> Result<PathBuf> {
        let home = std::env::home_dir();
        let folder = match self {
            App::ClaudeDesktop if cfg!(target_os = "macos") => {
                home.map(|home| home.join("Library/Application Support"))
            }
            App::ClaudeDesktop => settings_folder(),
            App::Cursor => home,
        };
        Ok(folder.context("there is no home folder: name the file with --config")?.join(match self {
            App::ClaudeDesktop => "Claude/claude_desktop_config.json",
            App::Cursor => ".cursor/mcp.json",
        }))
    }
}

impl Arguments {
    pub fn run(self, service: &str) -> Result<()> {
        let files = match (self.config, self.client) {
            (Some(file), _) => vec![file],
            (None, Some(app)) => vec![app.file()?],
            (None, None) => {
                let mut files = vec![App::ClaudeDesktop.file()?, App::Cursor.file()?];
                files.retain(|file| file.parent().is_some_and(Path::exists));
                if files.is_empty() { vec![App::ClaudeDesktop.file()?] } else { files }
            }
        };
        for file in files {
            add_to(&file, service).with_context(|| format!("{} is left as it was", file.display()))?;
            writeln!(io::stdout(), "{} now has Reelwright, at {service}.", file.display())?;
        }
        Ok(writeln!(io::stdout(), "Restart the app, and ask it to sign in to Reelwright.")?)
    }
}

fn add_to(file: &Path, service: &str) -> Result<()> {
    // Through a link, so that the link stays.
    let file = &file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let old = match fs::read(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        bytes => bytes?,
    };
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&old);
    ensure!(!is_damaged, "it is not UTF-8 text");
    let new = with_entry(if text.trim().is_empty() { "{}" } else { &text }, &std::env::current_exe()?, service)?;

    let folder = file.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(draft, "{new}")?;
    if let Ok(facts) = file.metadata() {
        draft.as_file().set_permissions(facts.permissions())?;
    }
    Ok(draft.persist(file).map(drop)?)
}

fn with_entry(text: &str, program: &Path, service: &str) -> Result<String> {
    let mut whole: Object = serde_json::from_str(text).context("it is not a JSON object (comments are not allowed)")?;
    let servers = whole.get("mcpServers").map_or("{}", |servers| servers.get());
    let mut servers: Object = serde_json::from_str(servers).context("its mcpServers is not an object")?;
    let earlier = servers.get(ENTRY).and_then(|entry| serde_json::from_str::<Value>(entry.get()).ok());
    let mut variables: Map<_, _> = earlier.and_then(|entry| entry["env"].as_object().cloned()).unwrap_or_default();
    // A token is for the address that it came with.
    if variables.insert("REELWRIGHT_URL".into(), service.into()).is_some_and(|before| before != service) {
        variables.retain(|name, _| !name.ends_with("_TOKEN"));
    }
    servers.insert(ENTRY.into(), indented(&json!({ "command": program, "args": ["mcp"], "env": variables }), 2)?);
    let lines = servers.iter().map(|(name, server)| Ok(format!("    {}: {server}", to_raw_value(name)?)));
    let servers = format!("{{\n{}\n  }}", lines.collect::<Result<Vec<_>>>()?.join(",\n"));
    whole.insert("mcpServers".into(), RawValue::from_string(servers)?);
    Ok(serde_json::to_string_pretty(&whole)?)
}

fn indented(value: &Value, depth: usize) -> Result<Box<RawValue>> {
    let text = serde_json::to_string_pretty(value)?.replace('\n', &format!("\n{}", "  ".repeat(depth)));
    Ok(RawValue::from_string(text)?)
}
