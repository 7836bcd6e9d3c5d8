use serde_json::json;

use crate::harness::*;

const NEWCOMER: &str = "cy@example.test";

/// Olive's show, and Ben, who is not in it yet.
fn begin(appliance: &Appliance) -> (Visitor, Visitor, String) {
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let show = olive.make_show("Tea Time");
    (olive, ben, show)
}

#[test]
fn an_invitation_brings_someone_new_in_through_its_link() {
    at_each_base(|appliance| {
        let (olive, ben, show) = begin(&appliance);
        olive.invite(&show, NEWCOMER, "reviewer");
        let (mut cy, link) = (appliance.stranger(), appliance.inbox().take(NEWCOMER).link("/invitations/"));
        let token = link.rsplit('/').next().unwrap();
        let login = format!("{}/login?invitation={token}", appliance.base);

        assert!(cy.get(&link).text().contains(&login));
        assert!(ben.get(&link).text().contains("You are signed in as ben@example.test"));
        assert_eq!(ben.submit(&link, &[("answer", "accept")]).status, 403);
        assert!(cy.get(&format!("/login?invitation={token}")).text().contains(&format!("value=\"{NEWCOMER}\"")));
        assert_eq!(cy.request_code(NEWCOMER).refusal(), "403 no_account");
        assert_eq!(
            cy.post("/api/auth/request", json!({ "email": "other@example.test", "invitation": token })).refusal(),
            "403 no_account"
        );

        cy.post("/api/auth/request", json!({ "email": NEWCOMER, "invitation": token }));
        let welcome = cy.post(
            "/api/auth/verify",
            json!({ "email": NEWCOMER, "code": appliance.inbox().take(NEWCOMER).code(), "invitation": token }),
        );
        cy = cy.with("cookie", welcome.cookies()[0].split(';').next().unwrap());

        let session = cy.read("/api/session");
        assert_eq!(
            (&session["show"]["id"], &session["show"]["role"], &session["user"]["role"]),
            (&json!(show), &json!("reviewer"), &json!("member"))
        );
        assert_eq!((cy.get(&link).status, cy.get("/invitations/made-up").status), (410, 404));
        assert_eq!(olive.news(), ["invitation_accepted"]);
    });
}

#[test]
fn each_address_in_an_invitation_gets_its_own_answer() {
    at_each_base(|appliance| {
        let (olive, ben, show) = begin(&appliance);
        olive.share(&show, &ben, "viewer");
        let path = format!("/api/shows/{show}/invitations");
        let invite = |emails: &str, role: &str, note: &str| {
            olive.write("POST", &path, json!({ "emails": emails, "role": role, "note": note }))
        };

        let answer = invite(
            " CY@example.test, cy@example.test nonsense,ben@example.test olive@example.test",
            "editor",
            "Do come.",
        )
        .json();
        assert_eq!(each(&answer["invitations"], "email"), [NEWCOMER]);
        assert_eq!(each(&answer["refused"], "error"), ["invalid_email", "already_shared", "owner"]);
        assert_eq!(answer["refused"][1]["status"], 409);
        assert_eq!(invite("ben@example.test nonsense", "editor", "").refusal(), "409 already_shared");
        assert_eq!(invite("di@example.test", "owner", "").refusal(), "400 invalid_role");
        assert_eq!(invite("di@example.test", "viewer", &"x".repeat(501)).refusal(), "400 note_too_long");

        appliance.setup.resend.fail_with(422, "validation_error");
        assert_eq!(invite("di@example.test", "viewer", "").refusal(), "502 mail_failed");
        appliance.setup.resend.recover();
        assert_eq!(each(&olive.read(&path)["invitations"], "email"), ["di@example.test", NEWCOMER]);

        let many = |from: usize, count| {
            (from..from + count).map(|number| format!("p{number}@example.test ")).collect::<String>()
        };
        assert_eq!(invite(&many(0, 21), "viewer", "").status, 400);
        let sent = [0, 20, 40]
            .map(|from| invite(&many(from, 20), "viewer", "").json()["invitations"].as_array().unwrap().len());
        assert_eq!(sent, [20, 20, 7]);
        assert_eq!(invite("late@example.test", "viewer", "").refusal(), "429 rate_limited");
    });
}

#[test]
fn an_invitation_is_resent_declined_revoked_or_left_to_expire() {
    at_each_base(|appliance| {
        let (olive, ben, show) = begin(&appliance);
        let (id, path) = (olive.invite(&show, "ben@example.test", "viewer"), format!("/api/shows/{show}/invitations"));
        let link = || appliance.inbox().take("ben@example.test").link("/invitations/");
        let accept = |ben: &Visitor, id: &str| ben.write("POST", &format!("/api/invitations/{id}/accept"), json!({}));
        let old = link();
        assert_eq!(ben.read("/api/invitations")["invitations"][0]["show"]["key"], show);

        olive.act("POST", &format!("{path}/{id}/resend"), json!({}));
        assert_eq!(ben.get(&old).status, 404);
        assert_eq!(appliance.stranger().submit(&link(), &[("answer", "decline")]).status, 200);
        assert_eq!(each(&olive.read(&path)["invitations"], "state"), ["declined"]);
        assert!(text(&accept(&ben, &id).json()["message"]).contains("declined"));

        olive.act("DELETE", &format!("{path}/{id}"), json!({}));
        assert_eq!(
            (accept(&ben, &id).refusal().as_str(), olive.read(&path)),
            ("410 invitation_gone", json!({ "invitations": [] }))
        );

        let id = olive.invite(&show, "ben@example.test", "viewer");
        let appliance = appliance.after("UPDATE invitations SET expires_at = expires_at - 14 * 86400");
        assert!(text(&accept(&appliance.again(&ben), &id).json()["message"]).contains("expired"));
        assert_eq!(each(&appliance.again(&olive).read(&path)["invitations"], "state"), ["expired"]);
    });
}

#[test]
fn a_change_of_role_and_a_removal_reach_open_sockets_at_once() {
    at_each_base(|appliance| {
        let (olive, ben, show) = begin(&appliance);
        olive.share(&show, &ben, "editor");
        let (mut hers, mut his, person) =
            (olive.open(&show), ben.open(&show), format!("/api/shows/{show}/people/{}", ben.id()));
        let episode = his.import(SHORT_SCRIPT);
        let sound = text(&his.call("previews.get", json!({ "kind": "sound", "target": "sfx.knock" }))["path"]);

        olive.act("PATCH", &person, json!({ "role": "viewer" }));
        assert_eq!(his.close_code(), 1012);
        let mut his = ben.open_show();
        assert_eq!(his.refusal("renders.start", json!({ "episode": episode })), "forbidden");
        let news = ben.read("/api/notifications")["notifications"][0].take();
        assert_eq!(
            (&news["kind"], &news["previous"], &news["role"]),
            (&json!("role_changed"), &json!("editor"), &json!("viewer"))
        );

        olive.act("DELETE", &person, json!({}));
        assert_eq!((his.close_code(), his.reason.as_str()), (4403, "olive stopped sharing Tea Time with you"));
        assert_eq!(
            (ben.file(&sound).status, Socket::open(&ben).err(), ben.news()[0].as_str()),
            (403, Some(409), "removed")
        );
        hers.call("episodes.status", json!({}));
        assert!(appliance.audited().ends_with(&["share.role_changed".into(), "share.removed".into()]));
    });
}

#[test]
fn editors_invite_only_when_allowed_and_a_helper_manages_people() {
    at_each_base(|appliance| {
        let (olive, ben, show) = begin(&appliance);
        appliance.rwctl(&["users", "add", "hal@example.test", "--role", "admin"]).unwrap();
        let (hal, at) = (appliance.sign_in("hal@example.test"), |rest: &str| format!("/api/shows/{show}/{rest}"));
        assert_eq!(hal.get(&at("people")).status, 404);
        olive.share(&show, &ben, "editor");
        olive.share(&show, &hal, "viewer");

        let seen_by_ben = ben.read(&at("people"));
        assert_eq!(seen_by_ben["people"][0], json!({ "id": olive.id(), "name": "olive", "role": "owner" }));
        assert_eq!(seen_by_ben["you"], json!({ "role": "editor", "manage": false, "invite": false }));
        assert_eq!(each(&hal.read(&at("people"))["people"], "email"), [OWNER, "ben@example.test", "hal@example.test"]);
        assert_eq!(hal.write("DELETE", &at(&format!("people/{}", olive.id())), json!({})).refusal(), "400 owner");

        hal.act("PATCH", &at("sharing"), json!({ "editorsCanInvite": true }));
        let (his, hers) = (ben.invite(&show, NEWCOMER, "editor"), olive.invite(&show, "di@example.test", "viewer"));
        let resend = |id: &str| ben.write("POST", &at(&format!("invitations/{id}/resend")), json!({})).status;
        assert_eq!((resend(&his), resend(&hers)), (200, 403));
        let over_hers = json!({ "email": "di@example.test", "role": "editor" });
        assert_eq!(ben.write("POST", &at("invitations"), over_hers).refusal(), "409 already_invited");

        let mut socket = ben.open(&show);
        ben.act("POST", &at("leave"), json!({}));
        assert_eq!(socket.close_code(), 4403);
        assert_eq!(each(&olive.read(&at("invitations"))["invitations"], "id"), [hers]);
    });
}

#[test]
fn someone_with_the_link_asks_for_access() {
    at_each_base(|appliance| {
        let ((olive, ben, show), cy) = (begin(&appliance), appliance.member("cy"));
        let path = format!("/api/shows/{show}/requests");
        let ask = |person: &Visitor| person.write("POST", &path, json!({ "note": "May I?" }));

        let (first, again, other) = (ask(&ben), ask(&ben), ask(&cy));
        assert_eq!((first.status, again.status, again.json()), (201, 200, first.json()));
        assert_eq!(olive.news(), ["access_request"; 2]);
        assert!(appliance.inbox().take_about(OWNER, "ben asks to join").text.contains("May I?"));
        assert_eq!(olive.read(&path)["requests"][0]["person"]["email"], "ben@example.test");
        assert_eq!(ben.write("POST", &format!("/api/shows/{show}-2/requests"), json!({})).status, 404);

        olive.act(
            "POST",
            &format!("{path}/{}/approve", text(&first.json()["request"]["id"])),
            json!({ "role": "reviewer" }),
        );
        olive.act("POST", &format!("{path}/{}/decline", text(&other.json()["request"]["id"])), json!({}));

        assert_eq!(
            (ben.read("/api/shows")["shows"][0]["role"].take(), ben.news()),
            (json!("reviewer"), vec!["access_granted".to_owned()])
        );
        assert_eq!((ask(&ben).refusal().as_str(), ask(&cy).status), ("409 already_in", 429));
        assert_eq!(olive.read(&path), json!({ "requests": [] }));
    });
}

#[test]
fn a_show_is_handed_over_with_its_people_its_renders_and_its_old_keys() {
    at_each_base(|appliance| {
        let ((olive, ben, show), cy) = (begin(&appliance), appliance.member("cy"));
        ben.make_show("Tea Time");
        olive.share(&show, &ben, "editor");
        olive.share(&show, &cy, "viewer");
        let (mut socket, transfer) = (olive.open(&show), format!("/api/shows/{show}/transfer"));
        let episode = socket.import(SHORT_SCRIPT);
        let sound = text(&socket.call("previews.get", json!({ "kind": "sound", "target": "sfx.knock" }))["path"]);

        assert_eq!(olive.write("POST", &transfer, json!({ "to": cy.id() })).refusal(), "400 not_editor");
        olive.act("POST", &transfer, json!({ "to": ben.id() }));
        assert_eq!(
            (ben.read(&transfer)["offer"]["to"]["name"].take(), cy.read(&transfer)),
            (json!("ben"), json!({ "offer": null }))
        );
        let render = socket.start_render(&episode, "preview");
        assert_eq!(ben.act("POST", &format!("{transfer}/accept"), json!({}))["show"]["id"], "tea-time-2");

        assert_eq!(socket.close_code(), 1012);
        let moved = format!("{}~tea-time-2", ben.id());
        for (person, old_key, role) in [(&olive, "tea-time", "editor"), (&cy, &show, "viewer")] {
            let session = person.act("POST", &format!("/api/shows/{old_key}/open"), json!({}));
            assert_eq!((&session["show"]["id"], &session["show"]["role"]), (&json!(moved), &json!(role)));
        }
        let mut socket = olive.open_show();
        let done = wait_for("the render", || {
            Some(socket.call("renders.list", json!({}))["renders"][0].take()).filter(|render| render["state"] == "done")
        });
        assert_eq!(
            (&done["render"], cy.file(text(&done["path"])).status, cy.file(sound).status),
            (&json!(render), 200, 200)
        );
        assert!(!appliance.data().join("users").join(olive.id()).exists());
        assert!(olive.make_show("Tea Time").ends_with("~tea-time-2"));
    });
}

#[test]
fn deleting_an_account_deletes_its_shows_for_everyone_and_leaves_the_others() {
    let appliance = Appliance::boot();
    let (olive, ben, hers) = begin(&appliance);
    let his = ben.make_show("Night Shift");
    olive.share(&hers, &ben, "editor");
    ben.share(&his, &olive, "editor");
    let (mut ben_in_hers, mut olive_in_his) = (ben.open(&hers), olive.open(&his));

    appliance.rwctl(&["users", "remove", "ben@example.test"]).unwrap();

    assert_eq!((ben_in_hers.close_code(), olive_in_his.close_code()), (1008, 4403));
    assert_eq!(each(&olive.read(&format!("/api/shows/{hers}/people"))["people"], "name"), ["olive"]);
    assert_eq!(olive.read("/api/session")["show"]["id"], "tea-time");
}
