//! Each setting, biting where it should. Those for joining and for quotas have files of their own.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_setting_is_bounded_audited_and_kept() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let set = |arguments: &[&str]| appliance.rwctl(&[&["settings", "set"], arguments].concat());
    for (setting, value, why) in [
        ("access.minFreeGb", "100001", "from 0 to 100000"),
        ("access.minFreeGb", "-1", "from 0 to 100000"),
        ("access.signups", "anyone", "invite, waitlist, open, closed"),
        ("daemons.perUser", "none", "from 1 to 4"),
        ("daemons.colour", "1", "It has: maxWarm"),
        ("kettle.on", "on", "There are: access"),
    ] {
        assert!(set(&[setting, value]).unwrap_err().contains(why), "{setting} {value}");
    }
    let half_wrong = olive.operate("/settings/daemons", &[("maxWarm", "1"), ("idleMinutes", "4")]);
    assert!(half_wrong.starts_with("problem") && half_wrong.contains("from 5 to 240"));
    assert_eq!(
        appliance.rwctl_json(&["settings", "get", "daemons"]),
        json!({ "maxWarm": 4, "perUser": 2, "idleMinutes": 30 })
    );

    set(&["access.signups", "waitlist", "--by", "lead"]).unwrap();
    set(&["access.minFreeGb", "6", "--by", OWNER]).unwrap();
    olive.operate("/settings/sharing", &[("on", "off"), ("on", "on"), ("requests", "off"), ("peoplePerShow", "")]);

    let log = appliance.rwctl_json(&["audit", "--what", "settings."]);
    assert_eq!(each(&log, "action"), ["settings.sharing", "settings.access", "settings.access"]);
    assert_eq!(log[0]["detail"], r#"requests "on"→"off""#);
    assert_eq!(log[2]["detail"], r#"signups "invite"→"waitlist" (from the command line, by lead)"#);
    assert_eq!(
        [&log[0]["ip"], &log[1]["actorEmail"], &log[2]["actor"]],
        [&json!("127.0.0.1"), &json!(OWNER), &json!(null)]
    );
    assert!(olive.console("/settings").contains(&format!("by {OWNER}")));

    let appliance = appliance.after("INSERT INTO settings VALUES ('daemons', 'perUser', '99', 0, '')");
    let kept = appliance.rwctl_json(&["settings", "get"]);
    assert_eq!(
        (&kept["access"], &kept["daemons"]["perUser"]),
        (&json!({ "signups": "waitlist", "minFreeGb": 6 }), &json!(2))
    );
}

#[test]
fn maintenance_keeps_out_everyone_but_the_owners() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.admit("ben"));
    let hers = olive.make_show("Hers");
    olive.share(&hers, &ben, "editor");
    let (mut her_socket, mut visiting) = (olive.open(&hers), ben.open(&hers));
    ben.act("POST", "/api/shows", json!({ "title": "His", "start": "demo" }));
    let mut his_socket = ben.open("his");
    let render = his_socket.start_render("tea", "full");

    olive.operate("/settings/maintenance", &[("on", "on"), ("message", "Back at <b>noon</b>")]);

    assert_eq!([his_socket.close_code(), visiting.close_code()], [1012, 1012]);
    for route in ["/api/me", "/api/session", "/api/shows"] {
        let answer = ben.get(route);
        assert_eq!(
            (answer.status, answer.json()),
            (503, json!({ "error": "maintenance", "message": "Back at <b>noon</b>" }))
        );
    }
    let (studio, login) = (ben.get("/studio/"), appliance.stranger().get("/login"));
    assert_eq!((studio.status, Socket::open(&ben).err()), (503, Some(503)));
    assert!([studio, login].iter().all(|page| page.text().contains("Back at &lt;b&gt;noon")));
    assert_eq!(ben.request_code("ben@example.test").refusal(), "503 maintenance");
    wait_until("his daemon to stop", || appliance.daemons() == ["hers"]);
    her_socket.call("episodes.status", json!({}));
    assert!(appliance.sign_in(OWNER).console("").contains("Maintenance is on"));

    appliance.set("maintenance.on", "off");
    let renders = ben.open("his").call("renders.list", json!({}))["renders"].take();
    assert_eq!([&renders[0]["render"], &renders[0]["state"]], [&render, "cancelled"]);
}

#[test]
fn an_announcement_has_a_new_id_when_it_changes() {
    let appliance = Appliance::boot();
    let ben = appliance.admit("ben");
    let announced = || ben.read("/api/me")["announcement"].take();
    appliance.set("announcement.text", "Tea <i>at</i> four");
    assert_eq!(announced(), json!(null));

    appliance.set("announcement.on", "on");
    let first = announced();
    appliance.set("announcement.level", "critical");

    assert_eq!([&first["level"], &first["text"]], ["info", "Tea <i>at</i> four"]);
    assert_ne!(announced()["id"], first["id"]);
    assert_eq!(ben.read("/api/session")["announcement"], announced());
    assert!(appliance.stranger().get("/login").text().contains("Tea &lt;i&gt;at"));
}

#[test]
fn with_sharing_off_a_show_reaches_only_its_owner_and_keeps_its_people() {
    let appliance = Appliance::boot();
    let [ada, ben, cy] = ["ada", "ben", "cy"].map(|name| appliance.admit(name));
    let show = ada.make_show("Tea Time");
    ada.share(&show, &ben, "editor");
    let mut socket = ben.open(&show);
    let sound = text(&socket.call("previews.get", json!({ "kind": "sound", "target": "sfx.knock" }))["path"]);
    let asked = text(&cy.act("POST", &format!("/api/shows/{show}/requests"), json!({}))["request"]["id"]);

    appliance.set("sharing.on", "off");

    assert_eq!((socket.close_code(), socket.reason.contains("Sharing has been switched off")), (4403, true));
    assert_eq!(ben.read("/api/shows")["shows"], json!([]));
    assert_eq!(
        [ben.write("POST", &format!("/api/shows/{show}/open"), json!({})).status, ben.file(&sound).status],
        [404, 403]
    );
    for (person, route) in [(&ada, "invitations"), (&cy, "requests"), (&ada, &format!("requests/{asked}/approve"))] {
        let body = json!({ "email": "cy@example.test", "role": "viewer" });
        assert_eq!(person.write("POST", &format!("/api/shows/{show}/{route}"), body).refusal(), "403 sharing_off");
    }
    appliance.set("sharing.on", "on");
    assert_eq!(ben.file(&sound).status, 200);
}

#[test]
fn sharing_can_be_kept_to_known_people_to_invitations_and_to_a_number() {
    let appliance = Appliance::boot();
    let [ada, ben] = ["ada", "ben"].map(|name| appliance.admit(name));
    let show = ada.make_show("Tea Time");
    let invite = |email| {
        ada.write("POST", &format!("/api/shows/{show}/invitations"), json!({ "email": email, "role": "viewer" }))
    };
    assert_eq!(invite("ivy@example.test").status, 201);
    let link = appliance.inbox().take("ivy@example.test").link("/invitations/");
    let with_token = json!({ "email": "ivy@example.test", "invitation": link.rsplit('/').next() });

    appliance.set("sharing.newPeople", "off");
    assert_eq!(invite("cy@example.test").json()["error"], "no_account");
    assert_eq!(appliance.stranger().post("/api/auth/request", with_token).refusal(), "403 no_account");

    appliance.set("sharing.requests", "off");
    assert_eq!(ben.write("POST", &format!("/api/shows/{show}/requests"), json!({})).refusal(), "403 requests_off");

    appliance.set("sharing.peoplePerShow", "1");
    assert_eq!(invite("ben@example.test").refusal(), "409 too_many_people");
    appliance.set("sharing.peoplePerShow", "2");
    assert_eq!(invite("ben@example.test").status, 201);
}

#[test]
fn without_the_demo_a_new_account_has_no_show() {
    let appliance = Appliance::boot();
    let ben = appliance.admit("ben");
    appliance.set("accounts.demo", "off");
    assert_eq!(ben.read("/api/session").get("show"), Some(&json!(null)));
    appliance.set("accounts.demo", "on");
    assert_eq!(ben.read("/api/session")["first"], true);
}

#[test]
fn lowering_the_daemons_limits_stops_what_is_over_them() {
    let appliance = Appliance::boot();
    let (olive, ada) = (appliance.sign_in(OWNER), appliance.admit("ada"));
    appliance.set("daemons.perUser", "4");
    let mut sockets = ["a", "b", "c", "d"].map(|title| ada.open(&ada.make_show(title)));
    assert_eq!(appliance.daemons(), ["a", "b", "c", "d"]);

    appliance.set("daemons.perUser", "3");
    assert_eq!(sockets[0].close_code(), 1012);
    appliance.set("daemons.maxWarm", "1");
    wait_until("the older warm show to stop", || appliance.daemons() == ["c", "d"]);
    appliance.set("daemons.maxWarm", "0");
    wait_until("the last warm show to stop", || appliance.daemons() == ["d"]);

    appliance.set("daemons.idleMinutes", "5");
    assert_eq!(appliance.rwctl_json(&["daemons"])[0]["idleMinutes"], 5);
    assert!(olive.console(&format!("/shows/{}/d", ada.id())).contains("after 5 min"));
}

#[test]
fn the_limits_on_codes_follow_their_settings() {
    let appliance = Appliance::boot();
    let wait = |email| {
        appliance.stranger().request_code(email).header("retry-after").parse::<u32>().map_or(0, |wait| wait / 60)
    };
    for (field, value) in [("perAddress", "1"), ("addressMinutes", "100"), ("perIp", "2"), ("ipMinutes", "1000")] {
        appliance.set(&format!("signIn.{field}"), value);
    }

    assert!(matches!([OWNER, OWNER, "ben@example.test", "cy@example.test"].map(wait), [0, 90..=100, 0, 990..=1000]));
}
