use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::process::Signal;
use serde_json::json;

use crate::harness::*;

fn git(show: &Path, arguments: &[&str]) -> String {
    let mut git = Command::new("git");
    git.env_clear()
        .env("PATH", rw_wire::unit::PATH)
        .uid(show.metadata().unwrap().uid())
        .arg("-C")
        .arg(show)
        .args(arguments);
    String::from_utf8(git.output().unwrap().stdout).unwrap()
}

#[test]
fn a_new_person_lands_in_their_own_copy_of_the_demo() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));

    let sessions = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| olive.get("/api/session").json())).map(|tab| tab.join().unwrap())
    });
    assert_eq!(sessions.iter().filter(|session| session["first"] == true).count(), 1);
    assert!(sessions.iter().all(|session| session["show"]["title"] == "The Marigold" && session["token"] == "service"));

    let mut hers = olive.open_show();
    let tea = hers.call("episodes.status", json!({}))["episodes"][0].take();
    assert_eq!((&tea["id"], &tea["problems"]), (&json!("tea"), &json!(0)));
    assert!(tea["seconds"].as_f64().unwrap() > 20.0);
    assert!(appliance.show_folder(&olive).join("cast/char.otto.json").exists());

    hers.import(SHORT_SCRIPT);
    assert_eq!(hers.call("episodes.status", json!({}))["episodes"].as_array().unwrap().len(), 2);
    assert_eq!(ben.open_show().call("episodes.status", json!({}))["episodes"], json!([tea]));
}

#[test]
fn an_import_is_a_commit_by_the_person_and_comes_back_as_it_went_in() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let mut socket = olive.open_show();
    let as_notepad_saves: Vec<u8> =
        "\u{feff}INT. CAFÉ - DAY\r\n\r\nZOË\r\nOlé!\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();

    let (first, second) = (socket.import(SHORT_SCRIPT), socket.import(SHORT_SCRIPT));
    let third = socket.try_import("../../--Café Olé.txt", as_notepad_saves).unwrap();

    assert_eq!(first, "wet-paint");
    assert_ne!(second, first);
    assert_eq!(socket.export(&first, "fountain"), SHORT_SCRIPT.as_bytes());
    assert!(String::from_utf8(socket.export(&third, "fountain")).unwrap().contains("ZOË"));
    assert!(String::from_utf8(socket.export(&first, "fdx")).unwrap().contains("<Text>Too late.</Text>"));
    assert!(["pdf", "storyboard"].iter().all(|format| socket.export(&first, format).starts_with(b"%PDF")));
    let show = appliance.show_folder(&olive);
    assert_eq!(git(&show, &["log", "--format=%an <%ae>"]), "olive <olive@example.test>\n".repeat(4));
    assert_eq!(git(&show, &["status", "--porcelain"]), "");
}

#[test]
fn a_script_that_cannot_be_read_is_refused_with_the_cause() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let mut cause = |bytes: &[u8]| text(&socket.try_import("script.fountain", bytes).unwrap_err()["message"]);

    let latin1 = cause(b"INT. ROOM - DAY\n\nZO\xcb\nHello.\n");
    assert!(latin1.contains("Line 3") && latin1.contains("UTF-8"), "{latin1}");
    assert!(cause(&vec![b'a'; 3 << 20]).contains("2 MB"));

    assert_eq!(socket.refusal("screenplays.import", json!({ "name": "a.fountain", "bytes": "%%%" })), "bad_params");
    for episode in ["missing", "../tea", "tea/../tea", ""] {
        assert_eq!(
            socket.refusal("screenplays.export", json!({ "episode": episode, "format": "fountain" })),
            "not_found"
        );
        assert_eq!(socket.refusal("renders.start", json!({ "episode": episode, "quality": "preview" })), "not_found");
    }
    assert_eq!(socket.call("episodes.status", json!({}))["episodes"].as_array().unwrap().len(), 1);
}

#[test]
fn saves_from_two_tabs_merge_unless_they_change_the_same_lines() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let episode = socket.import(SHORT_SCRIPT);
    let start = socket.call("screenplays.read", json!({ "episode": episode }))["revision"].take();
    let edit = |from, to| json!({ "episode": episode, "text": SHORT_SCRIPT.replace(from, to), "revision": start });

    socket.call("screenplays.save", edit("PARK", "BEACH"));
    let merged = socket.call("screenplays.save", edit("Too late.", "Oh no."));

    assert_eq!(merged["text"], SHORT_SCRIPT.replace("PARK", "BEACH").replace("Too late.", "Oh no."));
    let mine = SHORT_SCRIPT.replace("PARK", "FOREST");
    assert_eq!(
        socket.try_call("screenplays.save", edit("PARK", "FOREST")).unwrap_err()["data"],
        json!({ "code": "conflict", "mine": mine, "theirs": merged["text"], "revision": merged["revision"] })
    );
    assert_eq!(socket.call("screenplays.read", json!({ "episode": episode })), merged);
    let checked = socket.call("screenplays.check", json!({ "episode": episode, "text": merged["text"] }));
    assert_eq!(checked["lines"][1], json!({ "character": "BEN", "text": "Oh no." }));
}

#[test]
fn pictures_are_drawn_once_and_change_with_the_script() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let mut socket = olive.open_show();
    let episode = socket.import(SHORT_SCRIPT);
    let mut path = |wanted| text(&socket.call("previews.get", wanted)["path"]);

    let paths = [
        path(json!({ "kind": "still", "target": episode })),
        path(json!({ "kind": "still", "target": "tea" })),
        path(json!({ "kind": "still", "target": "tea", "frame": 200 })),
        path(json!({ "kind": "lineup" })),
        path(json!({ "kind": "sheet", "target": "char.otto" })),
        path(json!({ "kind": "set", "target": "cafe" })),
    ];

    assert_eq!(std::collections::BTreeSet::from(paths.clone()).len(), paths.len());
    assert!(paths.iter().all(|path| olive.file(path).body.starts_with(b"\x89PNG")));
    let tag = olive.file(&paths[0]).header("etag").to_owned();
    assert_eq!(olive.file(path(json!({ "kind": "still", "target": episode }))).header("etag"), tag);
    assert_eq!(socket.refusal("previews.get", json!({ "kind": "sheet", "target": "char.nobody" })), "not_found");
}

#[test]
fn sockets_close_with_1012_when_the_daemon_or_auth_is_lost_and_the_work_is_kept() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let episode = olive.open_show().import(SHORT_SCRIPT);

    for lost in ["show@", "auth"] {
        let (mut socket, daemon) = (olive.open_show(), appliance.process("show@"));
        signal(appliance.process(lost).0, Signal::KILL);

        assert_eq!(socket.close_code(), 1012);
        wait_until("the daemon to end", || !daemon.is_alive());
        assert_eq!(olive.open_show().export(&episode, "fountain"), SHORT_SCRIPT.as_bytes());
    }
}

#[test]
fn a_blank_show_holds_what_was_asked_for_and_nothing_else() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let mut recipe = json!({ "title": "Zoë's Café", "logline": "Cake.", "setting": "Porto", "style": "sepia" });

    recipe["id"] = olive.act("POST", "/api/shows", recipe.clone())["show"]["id"].take();

    let mut socket = olive.open(&text(&recipe["id"]));
    assert_eq!(socket.call("show.read", json!({}))["show"], recipe);
    assert_eq!(socket.call("documents.list", json!({}))["documents"], json!([]));
    assert!(socket.call("previews.get", json!({ "kind": "lineup" }))["path"].is_string());
}

#[test]
fn a_voice_is_auditioned_in_the_draft_voice_and_says_so() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let mut socket = olive.open_show();
    let sound = |target| json!({ "kind": "sound", "target": target });

    let (otto, knock) =
        (socket.call("previews.get", sound("char.otto")), socket.call("previews.get", sound("sfx.knock")));

    assert!(text(&otto["message"]).contains("draft voice") && knock["message"].is_null());
    assert!([otto, knock].iter().all(|preview| olive.file(text(&preview["path"])).body.starts_with(b"RIFF")));
    assert_eq!(socket.refusal("previews.get", sound("sfx/../../show")), "not_found");
}

#[test]
fn the_engine_runs_apart_from_the_daemon_at_every_level_and_ends_when_idle() {
    for level in levels_here() {
        let appliance = Setup::new().flags(&["--isolation", level]).boot();
        let mut socket = appliance.sign_in(OWNER).open_show();
        let daemon = appliance.process("show@");

        let status = socket.call("episodes.status", json!({}));

        wait_until("the daemon to be alone", || daemon.group() == [daemon]);
        assert_eq!(socket.call("episodes.status", json!({})), status);
    }
}

#[test]
fn a_deleted_render_leaves_the_list_and_the_disk() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let episode = socket.import("EXT. PARK - DAY\n");
    let render = socket.start_render(&episode, "preview");
    let done = socket.event_in(&render, "done");

    socket.call("renders.delete", json!({ "render": render }));

    assert_eq!(socket.notification("render.deleted")["render"], render);
    assert_eq!(socket.call("renders.list", json!({}))["renders"], json!([]));
    assert_eq!(Path::new(&text(&done["path"])).parent().unwrap().read_dir().unwrap().count(), 0);
    assert_eq!(socket.refusal("renders.delete", json!({ "render": render })), "not_found");
}
