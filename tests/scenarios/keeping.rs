//! Making, switching between, copying and putting away one's shows.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_show_starts_blank_from_the_kit_or_as_the_demo() {
    at_each_base(|appliance| {
        let olive = appliance.sign_in(OWNER);
        let make = |recipe| olive.write("POST", "/api/shows", recipe);
        let contents = |recipe| {
            let id = text(&make(recipe).json()["show"]["id"]);
            let episodes = each(&olive.open(&id).call("episodes.status", json!({}))["episodes"], "id");
            (episodes.contains(&"tea".into()), appliance.show_folder(&olive).join("cast/char.otto.json").exists(), id)
        };

        assert_eq!(
            contents(json!({ "title": " Zoë's\tCafé ", "logline": "Tea." })),
            (false, false, "zoes-cafe".into())
        );
        assert_eq!(contents(json!({ "title": "Zoë's Café", "start": "kit" })), (false, true, "zoes-cafe-2".into()));
        assert_eq!(contents(json!({ "demo": true })), (true, true, "marigold".into()));
        assert_eq!(make(json!({})).refusal(), "400 bad_title");
        assert_eq!(make(json!({ "title": "x".repeat(121) })).refusal(), "400 bad_title");
        assert_eq!(make(json!({ "title": "Odd", "style": "cubist" })).refusal(), "400 bad_style");

        let shows = olive.read("/api/shows")["shows"].take();
        assert_eq!(each(&shows, "title"), ["The Marigold", "Zoë's Café", "Zoë's Café"]);
        let owner = json!({ "id": olive.id(), "name": "olive" });
        assert_eq!(
            shows[0],
            json!({ "id": "marigold", "title": "The Marigold", "open": true, "role": "owner", "owner": owner, "archived": false })
        );
        assert_eq!(appliance.show_folder(&olive).parent().unwrap().read_dir().unwrap().count(), 3);
    });
}

#[test]
fn the_show_that_was_left_stays_warm_and_a_third_stops_it() {
    at_each_base(|appliance| {
        let olive = appliance.sign_in(OWNER);
        let [one, two, three] = ["One", "Two", "Three"].map(|title| olive.make_show(title));
        let (mut first, mut second) = (olive.open(&one), olive.open(&two));
        let warm = appliance.process(&format!("show@{one}")).0;

        first.call("episodes.status", json!({}));
        olive.open(&one);
        assert_eq!(appliance.process(&format!("show@{one}")).0, warm);

        olive.open(&three);
        assert_eq!(second.close_code(), 1012);
        wait_until("two daemons", || appliance.daemons() == ["one", "three"]);
        assert_eq!(olive.read("/api/session")["show"]["id"], "three");
    });
}

#[test]
fn at_most_four_shows_are_warm_and_a_file_wakes_its_daemon_without_evicting() {
    let appliance = Appliance::boot();
    let mut files = Vec::new();
    for name in ["a", "b", "c", "d", "e"] {
        let person = appliance.member(name);
        let sound = person
            .open(&person.make_show(&format!("{name}1")))
            .call("previews.get", json!({ "kind": "sound", "target": "sfx.knock" }));
        person.open(&person.make_show(&format!("{name}2")));
        files.push((person, text(&sound["path"])));
    }
    wait_until("the oldest warm show to stop", || {
        appliance.daemons() == ["a2", "b1", "b2", "c1", "c2", "d1", "d2", "e1", "e2"]
    });

    assert_eq!(files[0].0.file(&files[0].1).status, 200);

    assert_eq!(appliance.daemons().len(), 10);
}

#[test]
fn a_duplicate_is_a_show_of_ones_own_and_archiving_is_ones_own_affair() {
    at_each_base(|appliance| {
        let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
        let show = olive.make_show("Tea Time");
        let episode = olive.open(&show).import(SHORT_SCRIPT);
        olive.share(&show, &ben, "viewer");

        let copy = ben.act("POST", &format!("/api/shows/{show}/duplicate"), json!({}))["show"].take();
        assert_eq!(
            (&copy["id"], &copy["title"], &copy["role"]),
            (&json!("tea-time-copy"), &json!("Tea Time (copy)"), &json!("owner"))
        );
        assert_eq!(ben.open("tea-time-copy").export(&episode, "fountain"), SHORT_SCRIPT.as_bytes());

        let archive =
            |archived| ben.write("POST", &format!("/api/shows/{show}/archive"), json!({ "archived": archived }));
        assert_eq!((archive(json!("yes")).status, archive(json!(null)).status), (400, 400));
        assert_eq!(archive(json!(true)).json()["show"]["archived"], true);
        assert_eq!(each(&ben.read("/api/shows")["shows"], "id"), ["tea-time-copy", &show]);
        assert_eq!(olive.read("/api/shows")["shows"][0]["archived"], false);
    });
}

#[test]
fn deleting_a_show_takes_its_title_and_tells_everyone_in_it() {
    at_each_base(|appliance| {
        let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
        let show = olive.make_show("Tea Time");
        olive.share(&show, &ben, "editor");
        let (mut hers, mut his, folder) = (olive.open(&show), ben.open(&show), appliance.show_folder(&olive));
        let delete = |confirm| olive.write("DELETE", "/api/shows/tea-time", json!({ "confirm": confirm }));

        assert_eq!(delete("tea").refusal(), "400 confirm");
        assert_eq!(delete("Tea Time").json(), json!({ "ok": true, "deleted": "tea-time" }));

        assert_eq!((hers.close_code(), his.close_code(), his.reason.as_str()), (4403, 4403, "olive deleted Tea Time"));
        assert!(!folder.exists() && appliance.data().join("trash").read_dir().unwrap().next().is_none());
        assert_eq!((ben.read("/api/shows"), ben.news()[0].as_str()), (json!({ "shows": [] }), "show_deleted"));
        assert_eq!(delete("Tea Time").status, 404);
    });
}

#[test]
fn what_a_crash_left_half_done_is_finished_at_the_next_start() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let [moving, ..] = ["Moving", "Making", "Deleting"].map(|title| olive.make_show(title));
    let episode = olive.open(&moving).import(SHORT_SCRIPT);
    let (her_folder, his_id) = (appliance.data().join("users").join(olive.id()), ben.id());

    let appliance = appliance.after(&format!(
        "UPDATE shows SET state = id WHERE id IN ('making', 'deleting');
         UPDATE shows SET leaving_owner = owner, leaving_id = id, owner = '{his_id}' WHERE id = 'moving'"
    ));

    assert_eq!(appliance.again(&ben).open("moving").export(&episode, "fountain"), SHORT_SCRIPT.as_bytes());
    wait_until("her folders to go", || !her_folder.exists());
    assert_eq!(appliance.again(&olive).read("/api/shows"), json!({ "shows": [] }));
}
