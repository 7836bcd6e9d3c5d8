//! The booth: recorded takes, from the socket to a render, a pack and the history.

use std::fs;
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::harness::*;

const SCRIPT: &str = "EXT. PARK - DAY\n\nIVY\nMind the bench.\n\nBEN\nToo late.\n\nIVY\n(sadly)\nMind the bench.\n";
/// The cue of the second “Mind the bench.”
const LAST_LINE: u64 = 9;

/// Someone saying `words` so slowly that the cartoon has to wait for them, between two silences.
fn recording(words: &str, extension: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        assert!(command.current_dir(&folder).args(arguments.split('|')).status().unwrap().success());
    };
    run("espeak-ng", &format!("-v|en+m2|-s|90|-g|25|-w|said.wav|{words}"));
    run("ffmpeg", &format!("-v|error|-i|said.wav|-af|adelay=2000,apad=pad_dur=2|-ar|48000|take.{extension}"));
    fs::read(folder.path().join(format!("take.{extension}"))).unwrap()
}

fn upload(socket: &mut Socket, episode: &str, line: u64, bytes: &[u8]) -> Result<Value, String> {
    let sent =
        socket.try_call("takes.upload", json!({ "episode": episode, "line": line, "bytes": STANDARD.encode(bytes) }));
    sent.map(|mut kept| kept["take"].take()).map_err(|error| text(&error["data"]["code"]))
}

/// For each line, its takes' numbers, with a star on the picked one.
fn shelves(socket: &mut Socket, episode: &str) -> Vec<String> {
    let lines = socket.call("takes.list", json!({ "episode": episode }))["lines"].take();
    let mark = |take: &Value| format!("{}{}", take["number"], if take["picked"] == true { "*" } else { "" });
    let shelf = |line: &Value| line["takes"].as_array().unwrap().iter().map(mark).collect::<Vec<_>>().join(" ");
    lines.as_array().unwrap().iter().map(shelf).collect()
}

fn rewrite(socket: &mut Socket, episode: &str, script: &str) -> Value {
    let revision = socket.call("screenplays.read", json!({ "episode": episode }))["revision"].take();
    socket.call("screenplays.save", json!({ "episode": episode, "text": script, "revision": revision }));
    socket.call("screenplays.check", json!({ "episode": episode, "text": script }))["problems"].take()
}

#[test]
fn a_take_retimes_its_shot_and_follows_its_line() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let (mut socket, mut other_tab) = (olive.open_show(), olive.open_show());
    let episode = socket.import(SCRIPT);
    let render = |socket: &mut Socket| {
        let render = socket.start_render(&episode, "preview");
        socket.event_in(&render, "done")
    };
    let synthetic = render(&mut socket);

    let first = upload(&mut socket, &episode, LAST_LINE, &recording("Mind the bench.", "webm")).unwrap();
    assert_eq!(other_tab.notification("takes.changed")["episode"], episode);
    assert!((1.8..3.8).contains(&first["seconds"].as_f64().unwrap()), "{first}");
    assert_eq!(olive.file(text(&first["path"])).header("content-type"), "audio/wav");
    let recorded = render(&mut socket);
    assert!(recorded["total"].as_u64() > synthetic["total"].as_u64().map(|frames| frames + 12), "{recorded}");
    assert_eq!(recorded["chunks"]["drawn"], 1);
    let live = socket.call("playback.plan", json!({ "episode": episode }))["scenes"].take();
    assert_eq!(each(&live[0]["scene"]["lines"], "voice"), ["draft", "draft", "recorded"]);
    let frames = live.as_array().unwrap().iter().map(|placed| placed["scene"]["frames"].as_u64().unwrap());
    assert_eq!(recorded["total"], frames.sum::<u64>());

    let file = recording("Mind the bench.", "m4a");
    let part = |bytes: &[u8], offset, more| json!({ "episode": episode, "line": LAST_LINE, "bytes": STANDARD.encode(bytes), "offset": offset, "more": more });
    assert_eq!(socket.call("takes.upload", part(&file[..999], 0, true))["take"], Value::Null);
    let second = socket.call("takes.upload", part(&file[999..], 999, false))["take"].take();
    assert_eq!(shelves(&mut socket, &episode), ["", "", "1 2*"]);
    socket.call("takes.pick", json!({ "episode": episode, "take": second["take"], "picked": false }));
    assert_eq!(render(&mut socket)["total"], synthetic["total"]);
    socket.call("takes.pick", json!({ "episode": episode, "take": first["take"] }));

    // The same words twice more above it, and other punctuation in it.
    let longer = SCRIPT.replace("(sadly)\nMind the bench.", "MIND the bench!");
    let longer = longer.replace("DAY\n", "DAY\n\nIVY\nMind the bench.\n\nIVY\nMind the bench.\n");
    assert_eq!(rewrite(&mut socket, &episode, &longer), json!([]));
    assert_eq!(shelves(&mut socket, &episode), ["", "", "", "", "1* 2"]);

    let problems = rewrite(&mut socket, &episode, "IVY\nMind that bench.\n");
    assert!(text(&problems[0]["message"]).contains("no such line now"), "{problems}");
    assert_eq!(socket.call("takes.list", json!({ "episode": episode }))["strays"][0]["takes"][0], first);
    socket.call(
        "takes.move",
        json!({ "episode": episode, "take": first["take"], "line": 7, "text": "Mind that bench." }),
    );
    assert_eq!(shelves(&mut socket, &episode), ["1*"]);
    assert_eq!(olive.file(text(&first["path"])).status, 404);
}

#[test]
fn takes_are_in_a_shows_history_and_its_copies_and_only_editors_change_them() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let show = olive.make_show("Wet Paint");
    olive.share(&show, &ben, "reviewer");
    let (mut socket, mut guest) = (olive.open(&show), ben.open(&show));
    let episode = socket.import(SCRIPT);
    let take = upload(&mut socket, &episode, 6, &recording("Too late.", "mp3")).unwrap();
    let commit = socket.call("history.list", json!({}))["commits"][0].take();
    assert_eq!(commit["message"], "Record take 1 of BEN in script");

    assert_eq!(shelves(&mut guest, &episode), ["", "1*", ""]);
    let sound = ben.file(text(&take["path"])).body;
    assert!(sound.starts_with(b"RIFF"));
    let named = json!({ "episode": episode, "take": take["take"] });
    for method in ["takes.upload", "takes.pick", "takes.move", "takes.delete"] {
        assert_eq!(guest.refusal(method, named.clone()), "forbidden");
    }

    socket.call("takes.delete", named.clone());
    assert_eq!(
        (socket.refusal("takes.pick", named), olive.file(text(&take["path"])).status),
        ("not_found".into(), 404)
    );
    socket.call("history.restore", json!({ "commit": commit["commit"], "file": "episodes/script/script.takes.json" }));
    assert_eq!(olive.file(text(&take["path"])).body, sound);

    let copy = olive.act("POST", &format!("/api/shows/{show}/duplicate"), json!({}));
    let mut copy = olive.open(&text(&copy["show"]["id"]));
    assert_eq!(shelves(&mut copy, &episode), ["", "1*", ""]);
    assert_eq!(copy.call("episodes.status", json!({})), socket.call("episodes.status", json!({})));
}

#[test]
fn a_bad_take_is_refused_for_its_cause_at_every_isolation_level() {
    let good = recording("Too late.", "wav");
    let samples = good.windows(4).position(|bytes| bytes == b"data").unwrap() + 8;
    let silence = [&good[..samples], &vec![0; good.len() - samples]].concat();
    for level in levels_here() {
        let appliance = Setup::new().flags(&["--isolation", level]).boot();
        let mut socket = appliance.sign_in(OWNER).open_show();
        let episode = socket.import(SCRIPT);
        for (line, bytes, code) in [
            (6, &silence[..], "take.silent"),
            (6, SCRIPT.as_bytes(), "take.format"),
            (6, &good[..20], "take.damaged"),
            (1, &good, "take.no_line"),
        ] {
            assert_eq!(upload(&mut socket, &episode, line, bytes).unwrap_err(), code, "{level}");
        }
        let endless = json!({ "episode": episode, "line": 6, "bytes": "AAAA", "offset": 40 << 20 });
        assert_eq!(socket.refusal("takes.upload", endless), "take.too_large");
        upload(&mut socket, &episode, 6, &good).unwrap();
        assert_eq!(shelves(&mut socket, &episode), ["", "1*", ""]);
    }
}
