//! Studio's chat on a person's own plan, with a stand-in for Claude Code.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::*;

struct Bridge {
    child: Child,
    folder: TempDir,
}

impl Bridge {
    fn start(person: &Visitor, token: &str) -> Bridge {
        let folder = tempfile::tempdir().unwrap();
        let node = Command::new("node").args(["-p", "process.execPath"]).output().unwrap().stdout;
        let (node, program) = (String::from_utf8(node).unwrap(), folder.path().join("stand-in"));
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios/harness/claude-code.mjs");
        fs::write(&program, format!("#!/bin/sh\nexec '{}' '{script}' \"$@\"\n", node.trim())).unwrap();
        fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_reelwright"));
        command.env_clear().env("REELWRIGHT_TOKEN", token).env("ANTHROPIC_API_KEY", "not-for-the-plan");
        command.args(["bridge", "--to", &person.url, "--claude"]).arg(program).stdin(Stdio::null());
        let child = command.stderr(fs::File::create(folder.path().join("log")).unwrap()).spawn().unwrap();
        let bridge = Bridge { child, folder };
        bridge.wait_for_connection(1);
        bridge
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    fn wait_for_connection(&self, number: usize) {
        wait_until("the bridge to connect", || self.log().matches("Connected to").count() >= number);
    }

    fn last_words(mut self) -> String {
        wait_for("the bridge to stop", || self.child.try_wait().unwrap());
        self.log()
    }
}

impl Drop for Bridge {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn said(events: &[Value]) -> String {
    events.iter().filter(|event| event["state"] == "text").map(|event| text(&event["text"])).collect()
}

#[test]
fn the_chat_runs_on_ones_own_claude_code_once_switched_on() {
    let appliance = Setup::new().variable("BASE_PATH", "/app").boot();
    let ada = appliance.admit("ada");
    let mut socket = ada.open_show();
    let bridge = Bridge::start(&ada, &ada.mcp().token);
    assert_eq!(socket.refusal("chat.send", json!({ "text": "Hello?" })), "claude_not_connected");

    let mcp = ada.act("POST", "/api/mcp/plan-chat", json!({ "on": true }))["mcp"].take();
    assert_eq!((&mcp["planChat"], &mcp["bridge"]["claudeCode"]), (&json!(true), &json!("0.0.1 (Stand-in)")));
    assert_eq!(socket.close_code(), 1012);
    let mut socket = ada.open_show();

    let events = socket.chat("edit @/etc/hostname");
    assert_eq!(events.last().unwrap()["state"], "done", "{events:?} {}", bridge.log());
    assert!(said(&events).starts_with("Proposed for the episode tea"), "{events:?}");
    assert_eq!(each(&socket.call("proposals.list", json!({}))["proposals"], "id"), ["tea"]);
    assert!(said(&socket.chat("echo")).contains("Person: edit @/etc/hostname"), "it is told of earlier turns");
    for (words, why) in
        [("shell", "kept tools of its own (Bash)"), ("limit", "Usage limit reached"), ("crash", "without an answer")]
    {
        let last = socket.chat(words).pop().unwrap();
        assert!(last["code"] == "bridge_failed" && text(&last["message"]).contains(why), "{last}");
    }

    socket.call("chat.send", json!({ "text": "stall" }));
    let stand_in = format!("/proc/{}/fd/0", said(&socket.chat_until(&["text"])));
    socket.call("chat.stop", json!({}));
    assert_eq!(socket.chat_until(&["done"]).pop().unwrap()["stopped"], true);
    wait_until("the stand-in to be ended", || fs::symlink_metadata(&stand_in).is_err());

    for (service, connection) in [("web", 2), ("auth", 3)] {
        appliance.crash(service);
        bridge.wait_for_connection(connection);
        assert_eq!(ada.open_show().chat_ending(), "done");
    }
}

#[test]
fn a_bridge_stops_when_it_is_replaced_or_its_token_ends_and_the_key_is_not_used_instead() {
    let appliance = Appliance::boot();
    let ada = appliance.with_claude("ada");
    ada.act("POST", "/api/mcp/plan-chat", json!({ "on": true }));
    let first = Bridge::start(&ada, &ada.mcp().token);
    let second = Bridge::start(&ada, &ada.mcp().token);
    assert!(first.last_words().contains("another bridge of yours"));

    let id = text(&ada.read("/api/mcp")["mcp"]["connections"][0]["id"]);
    let mcp = ada.act("DELETE", &format!("/api/mcp/connections/{id}"), Value::Null)["mcp"].take();

    assert!(second.last_words().contains("has expired or been ended"));
    assert_eq!((&mcp["bridge"]["online"], &*ada.open_show().chat_ending()), (&json!(false), "bridge_offline"));
    assert_eq!(ada.read("/api/claude")["claude"]["spentThisMonth"], 0.0);
}
