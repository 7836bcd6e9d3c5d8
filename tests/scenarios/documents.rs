//! Editing a show: its settings, documents and pictures, and their history.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::harness::*;

const KETTLE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><rect width="40" height="30" fill="#c33"/></svg>"##;

fn latest_commit(socket: &mut Socket) -> String {
    text(&socket.call("history.list", json!({ "limit": 1 }))["commits"][0]["commit"])
}

#[test]
fn a_shows_settings_are_checked_merged_and_told_to_everyone() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let (mut socket, mut other_tab) = (olive.open_show(), olive.open_show());
    let start = socket.call("show.read", json!({}))["revision"].take();

    socket.call("show.update", json!({ "title": " <b>Tea</b> Time ", "revision": start }));
    assert_eq!(other_tab.notification("show.changed")["title"], "<b>Tea</b> Time");
    assert_eq!(olive.get("/api/shows").json()["shows"][0]["title"], "<b>Tea</b> Time");

    let stale = json!({ "title": "The Marigold", "style": "Comic", "setting": "Leeds, 1962", "revision": start });
    let show = other_tab.call("show.update", stale)["show"].take();
    assert_eq!([&show["title"], &show["style"], &show["setting"]], ["<b>Tea</b> Time", "comic", "Leeds, 1962"]);

    for (params, code, field) in [
        (json!({ "title": "Coffee", "revision": start }), "conflict", "title"),
        (json!({ "title": " " }), "bad_title", "title"),
        (json!({ "logline": "é".repeat(1001) }), "bad_logline", "logline"),
        (json!({ "style": "noir" }), "bad_style", "style"),
        (json!({ "title": 7 }), "bad_params", "title"),
        (json!({ "titel": "Tea" }), "bad_params", "titel"),
    ] {
        let data = socket.try_call("show.update", params).unwrap_err()["data"].take();
        assert_eq!([&data["code"], &data["field"]], [code, field]);
    }
    assert_eq!(socket.call("show.read", json!({}))["show"], show);
}

#[test]
fn a_document_that_is_wrong_is_refused_by_its_field_and_nothing_is_stored() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let before = (latest_commit(&mut socket), socket.call("documents.list", json!({})));

    for (kind, id, document, field) in [
        ("cast", "char.ivy", json!({ "aliases": ["Ive", 7] }), "aliases[1]"),
        ("cast", "char.ivy", json!({ "nmae": "Ivy" }), "nmae"),
        ("cast", "char.ivy", json!({ "look": { "height": 9 } }), "look.height"),
        ("cast", "ivy", json!({}), "id"),
        ("set", "../show", json!({ "places": ["Attic"] }), "id"),
        ("set", "attic", json!({ "places": ["Attic"], "kind": "moonbase" }), "kind"),
        ("set", "attic", json!({ "places": ["Attic"], "backdrop": "../attic.png" }), "backdrop"),
        ("prop", "kettle", json!({ "words": ["kettle"], "picture": "props/none.png" }), "picture"),
        ("prop", "kettle", json!({ "words": ["kettle"], "picture": "show.json" }), "picture"),
        ("overrides", "tea", json!({ "lines": [{ "character": "OTTO", "says": "A", "pause": 99 }] }), "lines[0].pause"),
    ] {
        let error =
            socket.try_call("documents.save", json!({ "kind": kind, "id": id, "document": document })).unwrap_err();
        assert_eq!(error["data"]["field"], field, "{error}");
        assert!(text(&error["message"]).contains(field), "{error}");
    }
    for (kind, id) in [("cast", "../show"), ("set", "nowhere"), ("overrides", "../cast")] {
        assert_eq!(socket.refusal("documents.read", json!({ "kind": kind, "id": id })), "not_found");
        assert_eq!(socket.refusal("documents.delete", json!({ "kind": kind, "id": id })), "not_found");
    }
    assert_eq!((latest_commit(&mut socket), socket.call("documents.list", json!({}))), before);
}

#[test]
fn two_peoples_edits_to_a_character_merge_and_each_is_their_own_commit() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let show = olive.demo();
    olive.share(&show, &ben, "editor");
    let (mut hers, mut his) = (olive.open_show(), ben.open(&show));
    let otto = json!({ "kind": "cast", "id": "char.otto" });
    let start = hers.call("documents.read", otto.clone());
    let edit = |field: &str, value: &str| {
        let mut document = start["document"].clone();
        document[field] = value.into();
        json!({ "kind": "cast", "id": "char.otto", "document": document, "revision": start["revision"] })
    };

    hers.call("documents.save", edit("description", "70, tall, a red beard"));
    assert_eq!(his.notification("documents.changed"), otto);
    let merged = his.call("documents.save", edit("name", "Otto Sr"));
    assert_eq!([&merged["document"]["name"], &merged["document"]["description"]], ["Otto Sr", "70, tall, a red beard"]);

    let conflict = his.try_call("documents.save", edit("description", "20, short")).unwrap_err()["data"].take();
    assert_eq!([&conflict["code"], &conflict["field"]], ["conflict", "description"]);
    assert!(text(&conflict["mine"]).contains("20, short") && text(&conflict["theirs"]).contains("a red beard"));
    assert_eq!(conflict["revision"], merged["revision"]);
    let history = his.call("history.list", json!({ "file": "cast/char.otto.json" }));
    assert_eq!(each(&history["commits"], "author"), ["ben", "olive", "olive"]);
    assert!(!history.to_string().contains('@'));

    hers.call("documents.delete", otto);
    let conflict = his.try_call("documents.save", edit("name", "Oz")).unwrap_err()["data"].take();
    assert!(text(&conflict["mine"]).contains("Oz") && conflict["theirs"].is_null());

    for (socket, says) in [(&mut hers, "Tea"), (&mut his, "Milk")] {
        let document = json!({ "lines": [{ "character": "OTTO", "says": says, "pause": 1 }] });
        socket.call("documents.save", json!({ "kind": "overrides", "id": "tea", "document": document }));
    }
    let overrides = hers.call("documents.read", json!({ "kind": "overrides", "id": "tea" }));
    assert_eq!(each(&overrides["document"]["lines"], "says"), ["Tea", "Milk"]);
}

#[test]
fn a_picture_arrives_in_parts_is_drawn_and_comes_and_goes_with_its_document() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let (mut socket, folder) = (olive.open_show(), appliance.show_folder(&olive));
    let part = |bytes: &str, offset, more| json!({ "kind": "set", "name": "C:\\My Attic.PNG", "bytes": STANDARD.encode(bytes), "offset": offset, "more": more });
    assert_eq!(socket.refusal("pictures.upload", part("not a picture", 0, false)), "bad_picture");
    assert_eq!(socket.refusal("pictures.upload", part(KETTLE, 9, false)), "bad_params");

    socket.call("pictures.upload", part(&KETTLE[..9], 0, true));
    let picture = text(&socket.call("pictures.upload", part(&KETTLE[9..], 9, false))["picture"]);
    assert!(picture.starts_with("sets/") && picture.ends_with(".svg"), "{picture}");
    assert_eq!(std::fs::read_to_string(folder.join(&picture)).unwrap(), KETTLE);

    let set = json!({ "places": ["Attic"], "backdrop": picture });
    socket.call("documents.save", json!({ "kind": "set", "id": "attic", "document": set }));
    let prop = json!({ "words": ["kettle"], "picture": picture });
    socket.call("documents.save", json!({ "kind": "prop", "id": "kettle", "document": prop }));
    let preview = socket.call("previews.get", json!({ "kind": "set", "target": "attic" }));
    assert!(olive.file(text(&preview["path"])).body.starts_with(b"\x89PNG"));
    let with_both = latest_commit(&mut socket);

    socket.call("documents.delete", json!({ "kind": "set", "id": "attic" }));
    assert!(folder.join(&picture).exists());
    socket.call("documents.delete", json!({ "kind": "prop", "id": "kettle" }));
    assert!(!folder.join(&picture).exists());

    let restored = socket.call("history.restore", json!({ "commit": with_both, "file": "sets/attic.json" }));
    assert_eq!(restored["files"], json!(["sets/attic.json", picture]));
}

#[test]
fn history_is_paged_compared_and_restored_as_new_commits() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let (file, first) = ("episodes/wet-paint/wet-paint.fountain", latest_commit(&mut socket));
    let episode = socket.import(SHORT_SCRIPT);
    let imported = latest_commit(&mut socket);
    socket.call("comments.add", json!({ "episode": episode, "line": 6, "text": "Louder?" }));
    socket.call("episodes.rename", json!({ "episode": episode, "title": "Dry Paint" }));
    socket.call("show.update", json!({ "title": "Tea Time" }));
    assert!(each(&socket.call("episodes.status", json!({}))["episodes"], "title").contains(&"Dry Paint".into()));

    let page = socket.call("history.list", json!({ "limit": 2 }));
    assert_eq!(each(&page["commits"], "message"), ["Edit the show's settings", "Rename wet-paint"]);
    let rest = socket.call("history.list", json!({ "limit": 2, "from": page["next"] }));
    assert_eq!(
        (each(&rest["commits"], "commit"), &rest["next"]),
        (vec![imported.clone(), first.clone()], &Value::Null)
    );
    assert_eq!(rest["commits"][0]["files"], json!([{ "file": file, "change": "added" }]));

    let since = socket.call("history.compare", json!({ "from": imported }))["files"].take();
    assert_eq!(each(&since, "file"), [file, "show.json"]);
    assert!(text(&since[0]["patch"]).contains("-Title: Wet Paint\n+Title: Dry Paint\n"));
    assert!(
        each(&socket.call("history.compare", json!({ "to": first }))["files"], "change").iter().all(|it| it == "added")
    );
    assert_eq!(socket.call("history.read", json!({ "commit": imported, "file": file }))["text"], SHORT_SCRIPT);

    socket.call("history.restore", json!({ "commit": imported, "file": file }));
    assert_eq!(socket.export(&episode, "fountain"), SHORT_SCRIPT.as_bytes());
    let before_deleting = latest_commit(&mut socket);
    socket.call("episodes.delete", json!({ "episode": episode }));
    assert_eq!(socket.refusal("screenplays.read", json!({ "episode": episode })), "not_found");
    socket.call("history.restore", json!({ "commit": before_deleting, "file": file }));
    assert_eq!(
        socket.call("comments.list", json!({ "episode": episode }))["threads"][0]["comments"][0]["text"],
        "Louder?"
    );

    socket.call("history.restore", json!({ "commit": first }));
    assert_eq!(socket.call("history.compare", json!({ "from": first }))["files"], json!([]));
    assert_eq!(socket.call("history.list", json!({}))["commits"].as_array().unwrap().len(), 8);
    assert_eq!(socket.import(SHORT_SCRIPT), episode);

    for commit in ["HEAD", "--all", &"0".repeat(40)] {
        assert_eq!(socket.refusal("history.restore", json!({ "commit": commit })), "not_found");
    }
    for (file, code) in [
        (".git/config", "bad_params"),
        ("../x", "bad_params"),
        ("episodes/wet-paint/wet-paint.comments.json", "not_found"),
    ] {
        assert_eq!(socket.refusal("history.read", json!({ "commit": before_deleting, "file": file })), code);
    }
}
