//! The chat, its tools and its proposals.

use serde_json::{Value, json};

use crate::harness::*;

const SEQUEL: &str =
    "Title: The Fern\n\nINT. GREENHOUSE - DAY\n\nOTTO\nIt has grown.\n\nFERN\nFeed me.\n\nOtto transcends.\n";

fn script(socket: &mut Socket, episode: &str) -> String {
    text(&socket.call("screenplays.read", json!({ "episode": episode }))["text"])
}

fn proposed(socket: &mut Socket) -> Vec<String> {
    each(&socket.call("proposals.list", json!({}))["proposals"], "file")
}

fn edit(old: &str, new: &str) -> (&'static str, Value) {
    ("edit_script", json!({ "episode": "tea", "old": old, "new": new }))
}

/// Has the model use these tools, and returns what it was told by each.
fn results(appliance: &Appliance, socket: &mut Socket, tools: Vec<(&'static str, Value)>) -> Vec<Value> {
    appliance.anthropic().will([Play::Uses(tools)]);
    assert_eq!(socket.chat_ending(), "done");
    appliance.anthropic().take_calls().pop().unwrap().last_blocks().to_vec()
}

fn words(result: &Value) -> String {
    text(&result["content"][0]["text"])
}

#[test]
fn a_turn_streams_its_words_and_steps_and_the_chat_outlasts_the_daemon() {
    let appliance = Appliance::boot();
    let ada = appliance.with_claude("ada");
    let mut socket = ada.open_show();
    appliance
        .anthropic()
        .will([uses("read_script", json!({ "episode": "tea" })), says("It is about plant food, señora.")]);

    let events = socket.chat("What is it about?");

    let streamed: String =
        events.iter().filter(|event| event["state"] == "text").map(|event| text(&event["text"])).collect();
    assert_eq!(streamed, "It is about plant food, señora.");
    assert_eq!([&events[1]["tool"], &events[1]["subject"]], ["read_script", "tea"]);
    assert_eq!(events[events.len() - 1]["usd"], 2.0 * CALL_USD);
    let calls = appliance.anthropic().take_calls();
    assert!(calls[0].mentions("The Marigold") && words(&calls[1].last_blocks()[0]).contains("That is plant food."));

    appliance.rwctl(&["restart", &format!("show@{}", ada.demo())]).unwrap();
    let mut socket = ada.open_show();
    assert_eq!(each(&socket.call("chat.read", json!({}))["entries"], "kind"), ["you", "tool", "claude"]);
    socket.call("show.update", json!({ "title": "The Fern" }));
    assert_eq!(socket.chat_ending(), "done");
    assert!(["señora", "Title: The Fern"].iter().all({
        let call = appliance.anthropic().take_calls().remove(0);
        move |words| call.mentions(words)
    }));
    socket.call("chat.clear", json!({}));
    socket.chat("Afresh.");
    assert!(!appliance.anthropic().take_calls()[0].mentions("señora"));
}

#[test]
fn one_turn_at_a_time_can_be_stopped_and_none_runs_for_ever() {
    let appliance = Appliance::boot();
    let mut socket = appliance.with_claude("ada").open_show();
    appliance.anthropic().will([uses("read_show", json!({})), Play::Stalls]);
    socket.call("chat.send", json!({ "text": "Tell me a story." }));
    socket.chat_until(&["text"]);
    assert_eq!(socket.refusal("chat.send", json!({ "text": "Hurry." })), "chat_busy");

    socket.call("chat.stop", json!({}));

    assert_eq!(socket.chat_until(&["done"]).pop().unwrap()["stopped"], true);
    assert_eq!(each(&socket.call("chat.read", json!({}))["entries"], "kind"), ["you", "tool", "claude", "stopped"]);
    appliance.anthropic().take_calls();
    appliance.anthropic().will(vec![uses("no_such_tool", json!({})); 24]);
    assert_eq!((socket.chat_ending().as_str(), appliance.anthropic().take_calls().len()), ("claude_cut_short", 24));
    assert_eq!(socket.chat_ending(), "done");
}

#[test]
fn every_change_waits_as_a_private_proposal_until_it_is_accepted() {
    let appliance = Appliance::boot();
    let (ada, ben) = (appliance.with_claude("ada"), appliance.admit("ben"));
    let show = ada.demo();
    ada.share(&show, &ben, "editor");
    let (mut socket, mut other) = (ada.open(&show), ben.open(&show));
    let history = socket.call("history.list", json!({}));

    let told = results(
        &appliance,
        &mut socket,
        vec![
            ("write_script", json!({ "text": SEQUEL })),
            ("cast_character", json!({ "name": "Fern", "description": "a small robot" })),
            ("cast_character", json!({ "name": "OTTO", "look": { "top": "#123456" }, "voice": { "pace": 0.8 } })),
            ("choose_set", json!({ "heading": "INT. GREENHOUSE - DAY", "kind": "garden" })),
            ("direct_shot", json!({ "episode": "the-fern", "line": 8, "framing": "close", "mood": "angry" })),
            ("remember", json!({ "about": "Fern", "fact": "Fern is always hungry." })),
            ("check_script", json!({ "episode": "the-fern" })),
            ("look", json!({ "episode": "the-fern", "line": 8 })),
            ("list_choices", json!({})),
            ("read_show", json!({})),
        ],
    );

    assert!(told.iter().all(|result| result["is_error"] == false), "{:?}", told.iter().map(words).collect::<Vec<_>>());
    assert!(words(&told[0]).contains("line 11") && words(&told[6]).contains("GREENHOUSE - DAY: garden"));
    assert_eq!(told[7]["content"][1]["type"], "image");
    let files = proposed(&mut socket);
    assert_eq!(files.len(), 6, "{files:?}");
    assert_eq!(socket.call("history.list", json!({})), history);
    assert!(proposed(&mut other).is_empty() && !other.has_heard("proposals.changed"));
    assert_eq!(other.refusal("proposals.accept", json!({ "files": files })), "not_found");
    let pictures = socket.call("proposals.picture", json!({ "file": "cast/char.otto.json" }));
    let [before, after] = ["before", "after"].map(|when| ada.file(text(&pictures[when])).body);
    assert!(before.starts_with(b"\x89PNG") && after.starts_with(b"\x89PNG") && before != after);

    socket.call("proposals.reject", json!({ "files": ["cast/char.fern.json"] }));
    let rest = proposed(&mut socket);
    socket.call("proposals.accept", json!({ "files": rest }));

    assert_eq!(script(&mut other, "the-fern"), SEQUEL);
    let commit = other.call("history.list", json!({}))["commits"][0].take();
    assert!(commit["author"].to_string().contains("ada"), "{commit}");
    assert_eq!(each(&commit["files"], "file"), rest);
    let otto = other.call("documents.read", json!({ "kind": "cast", "id": "char.otto" }))["document"].take();
    assert_eq!([&otto["name"], &otto["look"]["top"]], ["Otto", "#123456"]);
    socket.chat("Thank you.");
    assert!(appliance.anthropic().take_calls()[0].mentions("rejected cast/char.fern.json"));
}

#[test]
fn accepting_keeps_later_edits_or_changes_nothing() {
    let appliance = Appliance::boot();
    let mut socket = appliance.with_claude("ada").open_show();
    let accept = json!({ "files": ["episodes/tea/tea.fountain"] });
    let rewrite = |socket: &mut Socket, old: &str, new: &str| {
        let read = socket.call("screenplays.read", json!({ "episode": "tea" }));
        let text = text(&read["text"]).replace(old, new);
        socket.call("screenplays.save", json!({ "episode": "tea", "text": text, "revision": read["revision"] }));
    };

    results(&appliance, &mut socket, vec![edit("The green one.", "The one with the skull.")]);
    rewrite(&mut socket, "I am the critic.", "I am that critic.");
    socket.call("proposals.accept", accept.clone());
    let merged = script(&mut socket, "tea");
    assert!(merged.contains("with the skull.") && merged.contains("that critic."));

    results(&appliance, &mut socket, vec![edit("the skull", "the label")]);
    rewrite(&mut socket, "the skull", "the bow");
    assert_eq!(socket.refusal("proposals.accept", accept), "conflict");
    assert!(script(&mut socket, "tea").contains("the bow") && proposed(&mut socket).len() == 1);
}

#[test]
fn a_tool_that_is_misused_tells_the_model_why_and_reaches_nothing_outside_the_show() {
    let appliance = Appliance::boot();
    let mut socket = appliance.with_claude("ada").open_show();
    let (tools, causes): (Vec<_>, Vec<_>) = [
        (edit("OTTO", "OTIS"), "must stand once"),
        (("read_script", json!({ "episode": "../../../keys" })), "episode"),
        (("read_script", json!({ "episode": 7 })), "episode"),
        (("cast_character", json!({ "name": "Otto", "look": { "hair": "spaghetti" } })), "hair"),
        (("choose_set", json!({ "heading": "INT. SHED - DAY", "kind": "volcano" })), "kind"),
        (("direct_shot", json!({ "episode": "tea", "line": 999, "pause": 1 })), "line"),
        (("delete_everything", json!({})), "no tool called"),
    ]
    .into_iter()
    .unzip();

    let told = results(&appliance, &mut socket, tools);

    for (result, cause) in told.iter().zip(causes) {
        assert!(result["is_error"] == true && words(result).contains(cause), "{result}");
    }
    assert_eq!(proposed(&mut socket), [""; 0]);
}

#[test]
fn a_render_is_started_on_the_persons_quota() {
    let appliance = Appliance::boot();
    let mut socket = appliance.with_claude("ada").open_show();
    let order = ("start_render", json!({ "episode": socket.import(TINY_SCRIPT), "quality": "preview" }));
    appliance.set("quotas.rendersPerDay", "1");

    let told = results(&appliance, &mut socket, vec![order.clone(), order]);

    assert_eq!([&told[0]["is_error"], &told[1]["is_error"]], [false, true]);
    let renders = each(&socket.call("renders.list", json!({}))["renders"], "render");
    assert!(renders.len() == 1 && words(&told[0]).contains(&renders[0]));
    socket.event_in(&renders[0], "done");
}
