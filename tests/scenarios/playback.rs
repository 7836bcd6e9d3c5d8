//! Live playback and the timeline, over a show's socket. That the frames look right is seen in the browser's story.

use serde_json::{Value, json};

use crate::harness::*;

const SCRIPT: &str =
    "INT. CORRIDOR - DAY\n\nROY\nTea?\n\nIVY\nNo.\n\nEXT. PARK - DAY\n\nROY\nCake?\n\nIVY\nNo.\n\nRoy sits.\n";

fn scenes(socket: &mut Socket, params: Value) -> Vec<Value> {
    let plan = socket.call("playback.plan", params);
    plan["scenes"].as_array().unwrap().iter().map(|placed| placed["scene"].clone()).collect()
}

#[test]
fn a_draft_is_planned_voiced_and_streamed_and_the_daemon_keeps_none_of_it() {
    let appliance = Appliance::boot();
    let owner = appliance.sign_in(OWNER);
    let mut socket = owner.open_show();
    let episode = socket.import(SCRIPT);

    let saved = socket.call("playback.plan", json!({ "episode": episode }));
    let draft = SCRIPT.replace("Tea?", "Tea, perhaps?\nOr coffee?");
    let wanted = json!({ "episode": episode, "text": draft, "have": each(&saved["scenes"], "key") });
    let plan = socket.call("playback.plan", wanted.clone());
    let (first, second) = (&plan["scenes"][0]["scene"], &plan["scenes"][1]);
    assert_eq!(each(&first["lines"], "text"), ["Tea, perhaps? Or coffee?", "No."]);
    assert_eq!((&second["line"], second.get("scene")), (&json!(10), None), "an untouched scene is only moved");

    socket.call("playback.draft", json!({ "episode": episode, "text": draft, "lines": [3] }));
    let scene = scenes(&mut socket, wanted).remove(0);
    assert_eq!(each(&scene["lines"], "voice"), ["draft", "none"]);
    let sound = &scene["lines"][0]["sound"];
    assert!(text(&socket.call("playback.sound", json!({ "sound": sound }))["bytes"]).len() > 10_000);
    assert_eq!(socket.refusal("playback.sound", json!({ "sound": sound, "piece": 9 })), "bad_params");
    let waves = socket.call("playback.waves", json!({ "sounds": [sound, "none"] }));
    assert!(text(&waves["waves"][0]).len() > 40 && waves["waves"][1].is_null());

    let shot = &scene["shots"][0]["key"];
    let span = |from, have: &[String]| json!({ "shot": shot, "width": 960, "start": 2, "from": from, "count": 4, "have": have });
    let opening = socket.call("playback.frames", span(2, &[]));
    let have = each(&opening["parts"], "key");
    let next = socket.call("playback.frames", span(6, &have));
    assert!(opening["parts"][0]["bytes"].is_string() && next["parts"][0].get("bytes").is_none());
    assert!(text(&next["block"]).len() < text(&opening["block"]).len());
    let still = socket.call("playback.still", json!({ "shot": shot, "frame": 3 }));
    assert_eq!(owner.file(text(&still["path"])).header("content-type"), "image/png");
    assert!(text(&socket.call("playback.thumbnail", json!({ "shot": shot }))["bytes"]).starts_with("/9j/"));

    let daemon = appliance.process(&format!("show@{}", owner.demo()));
    wait_until("the workshops to end", || {
        daemon.group().iter().all(|other| !other.file("cmdline").contains("workshop"))
    });
    assert_eq!(
        socket.call("playback.frames", span(6, &have)),
        next,
        "a stream that was let go goes on as it would have"
    );

    for (field, value) in [("width", 9), ("count", 0), ("count", 49), ("from", 1), ("from", 400), ("from", u32::MAX)] {
        let mut wrong = span(2, &[]);
        wrong[field] = value.into();
        assert_eq!(socket.try_call("playback.frames", wrong).unwrap_err()["data"]["field"], field);
    }
    assert_eq!(socket.refusal("playback.frames", span(230, &[])), "not_found");
    assert_eq!(socket.refusal("playback.thumbnail", json!({ "shot": "../show.json" })), "stale");
    assert_eq!(socket.refusal("playback.plan", json!({ "episode": "none" })), "not_found");
    assert!(scenes(&mut socket, json!({ "episode": episode, "text": "" })).is_empty());

    let scratch = appliance.show_folder(&owner).join(".reelwright/tmp");
    let has_reel = || scratch.read_dir().unwrap().any(|entry| entry.unwrap().path().join("reel").exists());
    assert!(has_reel());
    drop(socket);
    wait_until("the reel to go with its socket", || !has_reel());
}

#[test]
fn directions_survive_edits_elsewhere_and_can_be_undone_by_those_who_may_edit() {
    let appliance = Appliance::boot();
    let (owner, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let show = owner.demo();
    owner.share(&show, &ben, "reviewer");
    let (mut socket, mut reviewer) = (owner.open(&show), ben.open(&show));
    let episode = socket.import(SCRIPT);
    let edit = |edits: Value| json!({ "episode": episode, "edits": edits });
    let longer = format!("EXT. PARK - DAY\n\nIVY\nNo.\n\nIVY\nNothing.\n\n{SCRIPT}");
    let undirected = scenes(&mut socket, json!({ "episode": episode, "text": longer }));

    let edits = json!([
        { "at": { "line": 14 }, "set": { "mood": "angry" } },
        { "at": { "line": 14 }, "set": { "pause": 2.0 } },
        { "at": { "line": 17 }, "set": { "shot": { "part": 0, "framing": "close", "on": ["Ivy"] } } },
        { "at": { "line": 9 }, "set": { "mark": { "character": "ROY", "across": 0.2 } } },
    ]);
    let undo = socket.call("timeline.edit", edit(edits.clone()))["undo"].take();
    assert_eq!(reviewer.notification("documents.changed"), json!({ "kind": "overrides", "id": episode }));

    let directed = scenes(&mut socket, json!({ "episode": episode, "text": longer }));
    assert_eq!(directed[..2], undirected[..2], "like lines elsewhere are left alone");
    let (park, line) = (&directed[2], &directed[2]["lines"][1]);
    let silence = line["start"].as_f64().unwrap() - undirected[2]["lines"][1]["start"].as_f64().unwrap();
    assert!(line["mood"] == "angry" && silence > 1.9, "{line}");
    let last = park["shots"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["size"], &last["framing"], &last["on"]), (&json!("close"), &json!("close"), &json!(["IVY"])));
    assert_eq!((&park["marks"][0]["asked"], &park["marks"][0]["across"]), (&json!(0.2), &json!(0.2)));

    for (set, line, code) in [
        (json!({ "pause": 31 }), 14, "bad_edit"),
        (json!({ "mood": "sad" }), 17, "bad_edit"),
        (json!({ "mark": { "character": "ZED", "across": 0.5 } }), 9, "bad_edit"),
        (json!({ "mark": { "character": "ROY", "across": 2 } }), 9, "bad_edit"),
        (json!({ "mood": "sad" }), 2, "not_found"),
        (json!({ "mood": "peckish" }), 14, "bad_params"),
    ] {
        let edits = json!([{ "at": { "line": 3 }, "set": { "mood": "sad" } }, { "at": { "line": line }, "set": set }]);
        assert_eq!(socket.refusal("timeline.edit", edit(edits)), code);
    }
    assert_eq!(reviewer.refusal("timeline.edit", edit(edits)), "forbidden");
    assert_eq!(reviewer.refusal("playback.voice", json!({ "episode": episode })), "forbidden");
    assert_eq!(
        reviewer.refusal("playback.draft", json!({ "episode": episode, "text": "A\nB", "lines": [1] })),
        "forbidden"
    );
    assert_eq!(scenes(&mut reviewer, json!({ "episode": episode }))[1]["lines"][1]["mood"], "angry");

    socket.call("timeline.edit", json!({ "episode": episode, "text": longer, "edits": undo }));
    assert_eq!(scenes(&mut socket, json!({ "episode": episode, "text": longer })), undirected);
    assert!(socket.call("documents.read", json!({ "kind": "overrides", "id": episode }))["revision"].is_null());

    let moods = [3, 6].map(|line| json!({ "at": { "line": line }, "set": { "mood": "sad" } }));
    socket.call("timeline.edit", edit(json!(moods)));
    let cut = json!({ "episode": episode, "text": SCRIPT.replace("ROY\nTea?\n\n", "") });
    assert_eq!(socket.call("playback.plan", cut.clone())["unused"], 1);
    socket.call("timeline.tidy", cut.clone());
    let tidied = socket.call("playback.plan", cut);
    assert!(tidied["unused"] == 0 && tidied["scenes"][0]["scene"]["lines"][0]["mood"] == "sad", "{tidied}");
}

#[test]
fn a_turn_at_voicing_is_told_to_everyone_charged_as_work_and_times_lines_as_the_render_does() {
    let appliance = Appliance::boot();
    let ben = appliance.member("ben");
    let (mut socket, mut other) = (ben.open_show(), ben.open_show());
    let episode = socket.import(TINY_SCRIPT);
    let asked = json!({ "episode": episode });

    assert_eq!(socket.call("playback.voice", asked.clone()), json!({ "spoken": 1, "left": 0, "natural": false }));
    assert_eq!(other.notification("playback.voiced"), asked);
    assert_eq!(socket.call("playback.voice", asked.clone())["spoken"], 0);
    let queue = rusqlite::Connection::open(appliance.data().join("render/render.db")).unwrap();
    let charged =
        queue.query_row("SELECT starts, milliseconds > 0 FROM usage", [], |row| Ok((row.get(0)?, row.get(1)?)));
    assert_eq!(charged, Ok((0, true)));

    let frames = scenes(&mut other, asked.clone()).iter().map(|scene| scene["frames"].as_u64().unwrap()).sum::<u64>();
    let render = socket.start_render(&episode, "preview");
    assert_eq!(socket.event_in(&render, "done")["frames"], frames);

    appliance.rwctl(&["settings", "set", "quotas.renderMinutesPerDay", "1"]).unwrap();
    queue.execute("UPDATE usage SET milliseconds = 1000000000", []).unwrap();
    assert_eq!(socket.refusal("playback.voice", asked.clone()), "quota.render_minutes_today");
    socket.call("playback.draft", json!({ "episode": episode, "text": "IVY\nStill here.\n", "lines": [1] }));
}
