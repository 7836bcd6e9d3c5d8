//! The official MCP clients and the conformance suite, which are in `tests/browser`, and setting a client up.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn official_clients_sign_in_and_make_an_episode_over_http_and_stdio() {
    tell("mcp.ts", Setup::new().variable("BASE_PATH", "/app").boot());
}

#[test]
fn the_conformance_scenarios_pass() {
    tell("mcp-conformance.ts", Appliance::boot());
}

fn set_up(home: &Path, arguments: &[&str]) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelwright"));
    command.env_clear().env("HOME", home).args(["mcp", "setup", "--to", "https://toons.example.test/app/"]);
    let output = command.args(arguments).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

#[test]
fn setup_adds_its_entry_and_keeps_the_rest_of_the_file() {
    let home = tempfile::tempdir().unwrap();
    let (claude, cursor) =
        (home.path().join(".config/Claude/claude_desktop_config.json"), home.path().join(".cursor/mcp.json"));
    let read = |file: &Path| serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap();
    let variables = json!({ "REELWRIGHT_URL": "https://toons.example.test/app" });
    let ours = json!({ "command": env!("CARGO_BIN_EXE_reelwright"), "args": ["mcp"], "env": variables });

    set_up(home.path(), &[]).unwrap();
    assert_eq!((read(&claude), cursor.exists()), (json!({ "mcpServers": { "reelwright": ours } }), false));

    let theirs = "{\r\n  \"zoom\": 1.50,\r\n  \"mcpServers\": { \"notes\": { \"command\": \"café\" } }\r\n}";
    let utf_16: Vec<_> = format!("\u{feff}{theirs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::create_dir(cursor.parent().unwrap()).unwrap();
    for saved in [theirs.into(), format!("\u{feff}{theirs}").into_bytes(), utf_16] {
        fs::write(&cursor, saved).unwrap();
        (0..2).for_each(|_| set_up(home.path(), &["cursor"]).unwrap());
        assert_eq!(
            read(&cursor),
            json!({ "zoom": 1.5, "mcpServers": { "notes": { "command": "café" }, "reelwright": ours } })
        );
    }

    fs::write(&cursor, "{ // mine\n}").unwrap();
    assert!(set_up(home.path(), &["cursor"]).unwrap_err().contains("is left as it was"));
    assert_eq!(fs::read_to_string(cursor).unwrap(), "{ // mine\n}");
}
