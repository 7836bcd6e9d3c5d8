//! Quotas: the defaults, the free tier's and an account's own.

use std::thread;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::harness::*;

fn cap(visitor: &Visitor, id: &str) -> Value {
    let caps = visitor.read("/api/usage")["usage"]["caps"].take();
    caps.as_array().unwrap().iter().find(|cap| cap["id"] == id).cloned().unwrap_or_default()
}

fn start(socket: &mut Socket, episode: &str) -> Result<String, Value> {
    let started = socket.try_call("renders.start", json!({ "episode": episode, "quality": "preview" }))?;
    Ok(text(&started["render"]))
}

#[test]
fn an_accounts_own_quota_comes_before_the_free_tiers_and_that_before_the_default() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.admit("ben"));
    let (page, limit) = (format!("/users/{}", ben.id()), || cap(&ben, "shows")["limit"].as_f64());
    assert_eq!(limit(), None);

    appliance.set("quotas.shows", "7");
    olive.operate(&format!("{page}/join-free-tier"), &[]);
    assert_eq!(limit(), Some(7.0));
    appliance.set("freeTier.shows", "3");
    assert_eq!((limit(), cap(&olive, "shows")["limit"].as_f64()), (Some(3.0), Some(7.0)));
    for (own, expected) in [(" 5 ", Some(5.0)), ("None", None), ("", Some(3.0))] {
        assert!(olive.operate(&format!("{page}/quotas"), &[("shows", own)]).starts_with("done"));
        assert_eq!(limit(), expected);
    }
    let half_wrong = olive.operate(&format!("{page}/quotas"), &[("shows", "1"), ("storageMb", "lots")]);
    assert!(half_wrong.starts_with("problem: Storage (MB) must be a whole number") && limit() == Some(3.0));
    appliance.rwctl(&["users", "quotas", "ben@example.test", "shows=9"]).unwrap();
    assert_eq!(limit(), Some(9.0));
}

#[test]
fn parallel_requests_cannot_share_the_last_show() {
    let appliance = Appliance::boot();
    let (ada, ben) = (appliance.admit("ada"), appliance.admit("ben"));
    let offered = ada.make_show("Hers");
    ada.share(&offered, &ben, "editor");
    ada.act("POST", &format!("/api/shows/{offered}/transfer"), json!({ "to": ben.id() }));
    appliance.set("quotas.shows", "2");

    let make = || ben.write("POST", "/api/shows", json!({ "title": "Mine" })).status;
    let mut statuses = thread::scope(|scope| [(); 6].map(|()| scope.spawn(make)).map(|made| made.join().unwrap()));

    statuses.sort();
    assert_eq!(statuses, [201, 201, 403, 403, 403, 403]);
    for route in ["duplicate", "transfer/accept"] {
        let refused = ben.write("POST", &format!("/api/shows/{offered}/{route}"), json!({}));
        assert!(refused.refusal() == "403 quota_shows" && refused.text().contains("2 shows"));
    }
    assert_eq!(cap(&ben, "shows")["full"], true);
}

#[test]
fn renders_are_counted_against_whoever_asks_however_many_ask_at_once() {
    let appliance = Appliance::boot();
    let (ada, ben) = (appliance.admit("ada"), appliance.admit("ben"));
    let show = ada.demo();
    ada.share(&show, &ben, "editor");
    appliance.set("quotas.rendersPerDay", "2");

    let sockets = [(); 5].map(|()| ben.open(&show));
    let tries = thread::scope(|scope| {
        sockets.map(|mut socket| scope.spawn(move || start(&mut socket, "tea"))).map(|tried| tried.join().unwrap())
    });

    let refusals: Vec<_> = tries.iter().filter_map(|tried| tried.as_ref().err()).collect();
    assert_eq!(refusals.len(), 3);
    assert_eq!(refusals[0]["data"]["code"], "quota.renders_today");
    assert!(text(&refusals[0]["message"]).contains("2 renders a day. The count starts again at midnight UTC"));
    assert_eq!([&cap(&ben, "rendersPerDay")["text"], &cap(&ada, "rendersPerDay")["text"]], ["2 of 2", "0 of 2"]);

    appliance.set("quotas.rendersAtOnce", "1");
    let mut hers = ada.open(&show);
    let first = start(&mut hers, "tea").unwrap();
    assert_eq!(start(&mut hers, "tea").unwrap_err()["data"]["code"], "quota.renders");
    appliance.rwctl(&["renders", "cancel", &first]).unwrap();
    hers.event_in(&first, "cancelled");
    start(&mut hers, "tea").unwrap();
}

#[test]
fn minutes_of_work_are_limited_by_the_day_and_the_month() {
    let appliance = Appliance::boot();
    let ben = appliance.admit("ben");
    let worked = format!("INSERT INTO usage VALUES ('{}', unixepoch() / 86400, 1, 3 * 60000)", ben.id());
    let (_, setup) = appliance.end(Signal::TERM);
    rusqlite::Connection::open(setup.data().join("render/render.db")).unwrap().execute_batch(&worked).unwrap();
    let appliance = setup.boot();
    let mut socket = appliance.again(&ben).open_show();

    for (field, code, again) in [
        ("renderMinutesPerDay", "quota.render_minutes_today", "at midnight UTC"),
        ("renderMinutesPerMonth", "quota.render_minutes", "on 1 "),
    ] {
        appliance.set(&format!("quotas.{field}"), "3");
        let refusal = start(&mut socket, "tea").unwrap_err();
        assert!(refusal["data"]["code"] == code && text(&refusal["message"]).contains(again), "{refusal}");
        appliance.set(&format!("quotas.{field}"), "4");
    }
    start(&mut socket, "tea").unwrap();
}

#[test]
fn a_full_show_drops_its_caches_then_refuses_until_a_render_is_deleted() {
    let appliance = Appliance::boot();
    let (ada, ben) = (appliance.admit("ada"), appliance.admit("ben"));
    let show = ada.make_show("Tea Time");
    ada.share(&show, &ben, "editor");
    let (mut socket, kept) = (ben.open(&show), appliance.data().join("users").join(ada.id()));
    let episode = socket.import(TINY_SCRIPT);
    let render = start(&mut socket, &episode).unwrap();
    let video = text(&socket.event_in(&render, "done")["path"]);
    let chunks = kept.join("shows/tea-time/.reelwright/cache/chunks");
    let chunk = chunks.read_dir().unwrap().next().unwrap().unwrap().path();
    let swell = |file: &std::path::Path, socket: &mut Socket| {
        let limit = |change| appliance.rwctl(&["users", "quotas", "ada@example.test", change]).unwrap();
        limit("storageMb=none");
        std::fs::write(file, vec![1; 3 << 20]).unwrap();
        // Any change has the show measured again.
        socket.import(SHORT_SCRIPT);
        limit("storageMb=2");
    };

    swell(&chunk, &mut socket);
    socket.import(TINY_SCRIPT);
    assert!(!chunk.exists());

    swell(video.as_ref(), &mut socket);
    let refusal = start(&mut socket, &episode).unwrap_err();
    assert!(refusal["data"]["code"] == "quota.storage" && text(&refusal["message"]).contains("Delete old renders"));
    assert_eq!(socket.try_import("more.fountain", TINY_SCRIPT).unwrap_err()["data"]["code"], "quota.storage");
    assert_eq!(socket.refusal("takes.upload", json!({ "episode": episode, "line": 1, "bytes": "" })), "quota.storage");
    assert_eq!(ada.write("POST", "/api/shows", json!({ "title": "More" })).refusal(), "403 quota_storage");
    assert_eq!(cap(&ada, "storageMb")["full"], true);

    socket.call("renders.delete", json!({ "render": render }));
    assert_eq!(cap(&ada, "storageMb")["full"], false);
    start(&mut socket, &episode).unwrap();
}

#[test]
fn a_render_that_has_begun_finishes_though_the_storage_has_filled() {
    let appliance = Appliance::boot();
    let ada = appliance.admit("ada");
    let mut socket = ada.open_show();
    std::fs::write(appliance.show_folder(&ada).join("ballast"), vec![1; 3 << 20]).unwrap();
    let episode = socket.import(&scenes(4, "Full"));
    let render = start(&mut socket, &episode).unwrap();
    socket.event_in(&render, "drawing");

    appliance.rwctl(&["users", "quotas", "ada@example.test", "storageMb=2"]).unwrap();
    appliance.crash("render");

    let is_over = |render: &Value| render["state"] == "done" || render["state"] == "failed";
    let last = wait_for("the render", || {
        Some(socket.try_call("renders.list", json!({})).ok()?["renders"][0].take()).filter(is_over)
    });
    assert_eq!(last["state"], "done", "{last}");
    assert_eq!(start(&mut socket, &episode).unwrap_err()["data"]["code"], "quota.storage");
}
