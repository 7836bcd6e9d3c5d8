//! Working together in a show: comments, and who is here.

use serde_json::json;

use crate::harness::*;

/// Their notifications of comments, oldest first, like `mention: Louder?`.
fn heard(visitor: &Visitor) -> Vec<String> {
    let all = visitor.get("/api/notifications").json()["notifications"].take();
    let of_comments =
        all.as_array().unwrap().iter().rev().filter(|one| one["kind"] == "comment" || one["kind"] == "mention");
    of_comments.map(|one| format!("{}: {}", text(&one["kind"]), text(&one["text"]))).collect()
}

#[test]
fn a_thread_is_answered_resolved_and_deleted_and_those_it_concerns_are_told() {
    let appliance = Appliance::boot();
    let (olive, ben, cleo) = (appliance.sign_in(OWNER), appliance.member("ben"), appliance.member("cleo"));
    let stranger = appliance.member("dan");
    let show = olive.demo();
    olive.share(&show, &ben, "reviewer");
    olive.share(&show, &cleo, "editor");
    let [mut olives, mut bens, mut cleos] = [&olive, &ben, &cleo].map(|person| person.open(&show));

    let opening = json!({ "episode": "tea", "seconds": 12.5, "text": "@Cleo, @dan: <b>louder</b>?", "mentions": [stranger.id()] });
    let thread = bens.call("comments.add", opening)["thread"].take();
    assert_eq!((&thread["seconds"], &thread["comments"][0]["mentions"]), (&json!(12.5), &json!([cleo.id()])));
    assert_eq!(olives.notification("comments.changed")["episode"], "tea");
    let reply = cleos.call("comments.reply", json!({ "episode": "tea", "thread": thread["id"], "text": "Done." }));

    assert_eq!(heard(&olive), ["comment: @Cleo, @dan: <b>louder</b>?", "comment: Done."]);
    assert_eq!(heard(&cleo), ["mention: @Cleo, @dan: <b>louder</b>?"]);
    assert_eq!(heard(&ben), ["comment: Done."]);
    assert!(heard(&stranger).is_empty());

    let resolving = |resolved| json!({ "episode": "tea", "thread": thread["id"], "resolved": resolved });
    assert_eq!(bens.call("comments.resolve", resolving(true))["thread"]["resolved"]["by"]["name"], "ben");
    assert_eq!(cleos.call("comments.resolve", resolving(false))["thread"], reply["thread"]);

    let deleting = |index: usize| json!({ "episode": "tea", "comment": reply["thread"]["comments"][index]["id"] });
    assert_eq!(cleos.refusal("comments.delete", deleting(0)), "not_yours");
    bens.call("comments.delete", deleting(0));
    assert_eq!(bens.call("comments.list", json!({ "episode": "tea" }))["threads"][0]["comments"][0]["text"], "Done.");
    olives.call("comments.delete", deleting(1));
    assert_eq!(bens.call("comments.list", json!({ "episode": "tea" }))["threads"], json!([]));

    for (params, code) in [
        (json!({ "episode": "tea", "text": "Where?" }), "bad_params"),
        (json!({ "episode": "tea", "line": 0, "text": "Hm" }), "bad_params"),
        (json!({ "episode": "tea", "line": 9999, "text": "Hm" }), "bad_params"),
        (json!({ "episode": "tea", "seconds": -1, "text": "Hm" }), "bad_params"),
        (json!({ "episode": "tea", "line": 1, "text": " \n" }), "bad_comment"),
        (json!({ "episode": "tea", "line": 1, "text": "a".repeat(4001) }), "bad_comment"),
        (json!({ "episode": "../tea", "line": 1, "text": "Hm" }), "not_found"),
    ] {
        assert_eq!(bens.refusal("comments.add", params), code);
    }
}

#[test]
fn a_comment_stays_with_its_line_while_the_script_is_edited() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let episode = socket.import(SHORT_SCRIPT);
    let start = socket.call("screenplays.read", json!({ "episode": episode }))["revision"].take();
    socket.call("comments.add", json!({ "episode": episode, "line": 6, "text": "Louder?" }));

    let edited = SHORT_SCRIPT.replace("IVY\nMind the bench.", "A dog barks.\n\nIVY\nMind that bench!");
    socket.call("screenplays.save", json!({ "episode": episode, "text": edited, "revision": start }));
    socket.call("comments.add", json!({ "episode": episode, "line": 9, "revision": start, "text": "Ha." }));

    let threads = socket.call("comments.list", json!({ "episode": episode }))["threads"].take();
    assert_eq!(threads[0]["line"], json!({ "number": 8, "quote": "Mind that bench!", "lost": false }));
    assert_eq!(threads[1]["line"], json!({ "number": 11, "quote": "Too late.", "lost": false }));
}

#[test]
fn people_see_each_other_arrive_move_and_leave() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let show = olive.demo();
    olive.share(&show, &ben, "viewer");
    let mut hers = olive.open_show();
    let mut next_of_ben = || {
        let people = hers.notification("presence.changed")["people"].take();
        people.as_array().unwrap().iter().find(|person| person["name"] == "ben").cloned()
    };

    let mut his = ben.open(&show);
    assert_eq!(
        next_of_ben(),
        Some(json!({ "id": ben.id(), "name": "ben", "role": "viewer", "sockets": 1, "places": [] }))
    );
    assert_eq!(his.notification("presence.changed"), his.call("presence.list", json!({})));

    let place = json!({ "section": "script", "target": "tea", "line": 4 });
    his.call("presence.set", place.clone());
    assert_eq!(next_of_ben().unwrap()["places"], json!([place]));
    assert_eq!(his.refusal("presence.set", json!({ "section": "a".repeat(201) })), "bad_params");

    drop(his);
    assert_eq!(next_of_ben(), None);
}
