//! `reelwright runner`: a person's own computer.

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::*;

fn runner(person: &Visitor, home: &TempDir, more: &[&str]) -> Program {
    let mut command = Program::reelwright(&["runner", "--to", &person.url, "--slots", "1", "--name", "Laptop <3"]);
    Program::start(command.args(more).env("XDG_CONFIG_HOME", home.path()))
}

fn code_for(person: &Visitor) -> String {
    text(&person.act("POST", "/api/runners", json!({}))["code"])
}

fn estimate(person: &Visitor) -> Value {
    person.get("/api/renders/estimate?show=marigold&episode=tea&quality=full&frames=2000").json()["estimate"].take()
}

#[test]
fn a_paired_computer_draws_its_persons_renders_and_nobody_elses() {
    let appliance = Setup::new().variable("BASE_PATH", "/app").boot();
    let (olive, ben, home) = (appliance.sign_in(OWNER), appliance.admit("ben"), TempDir::new().unwrap());
    let (mut hers, mut his) = (olive.open_show(), ben.open_show());
    let [episode, _] = [&mut hers, &mut his].map(|socket| socket.import(&scenes(1, "Hello")));
    assert!(runner(&olive, &home, &[]).ending().unwrap_err().contains("not paired"));

    let code = code_for(&olive);
    let laptop = runner(&olive, &home, &["--pair", &code]);
    let offered =
        wait_for("it to be online", || Some(estimate(&olive)["runner"].take()).filter(|it| it["online"] == true));
    assert!(offered["seconds"].is_u64() && text(&offered["text"]).ends_with("on Laptop <3."), "{offered}");
    assert_eq!([&estimate(&olive)["runners"]["paired"], &estimate(&ben)["runners"]["paired"]], [true, false]);
    assert!(runner(&olive, &home, &["--pair", &code]).ending().unwrap_err().contains("wrong, used or too old"));

    let order = json!({ "episode": episode, "quality": "preview", "runner": offered["id"] });
    assert_eq!(his.refusal("renders.start", order.clone()), "runner_offline");
    let on_service = his.start_render(&episode, "preview");
    let on_laptop = text(&hers.call("renders.start", order.clone())["render"]);
    let (here, there) = (his.event_in(&on_service, "done"), hers.event_in(&on_laptop, "done"));

    assert_eq!(frames(&olive.file(text(&there["path"])).body), frames(&ben.file(text(&here["path"])).body));
    assert_eq!(there["chunks"]["drawn"], laptop.log().matches(&format!("Made a piece of {on_laptop}")).count());
    assert!(!laptop.log().contains(&on_service) && !appliance.log().contains("came to nothing"));

    // The service draws what a computer leaves undone.
    let other = hers.import(&scenes(2, "Goodbye"));
    let left = text(
        &hers.call("renders.start", json!({ "episode": other, "quality": "preview", "runner": offered["id"] }))["render"],
    );
    laptop.wait_for_log(&left);
    signal(laptop.process().0, Signal::INT);
    laptop.ending().unwrap();
    hers.event_in(&left, "done");
    assert_eq!(estimate(&olive)["runner"]["online"], false);
    assert_eq!(hers.refusal("renders.start", order), "runner_offline");
}

#[test]
fn a_runners_token_opens_only_its_own_routes_and_only_while_it_is_paired_allowed_and_up_to_date() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.admit("ben"));
    let paired =
        appliance.stranger().act("POST", "/api/runner/pair", json!({ "code": code_for(&olive), "name": "Attic" }));
    let attic = appliance.stranger().with("authorization", &format!("Bearer {}", text(&paired["token"])));
    let offer = |who: &Visitor, edition: &str| {
        let answer = who.write("POST", "/api/runner/errands", json!({ "edition": edition, "slots": 0 }));
        (answer.status, answer.json()["error"].as_str().map(str::to_owned))
    };
    let (ours, refused) = (rw_engine::edition(), |status, code: &str| (status, Some(code.to_owned())));

    assert_eq!(offer(&attic, &ours), (200, None));
    assert_eq!(offer(&attic, "older"), refused(409, "other_edition"));
    assert_eq!([attic.get("/api/me").status, attic.get("/api/runner/errands/e_0").status], [401, 410]);
    let unspent = appliance.stranger().with("authorization", &format!("Bearer {}", code_for(&olive)));
    assert_eq!(offer(&unspent, &ours), refused(401, "signed_out"));

    appliance.set("workers.runners", "off");
    assert_eq!(offer(&attic, &ours), refused(403, "runners_off"));
    appliance.set("workers.runners", "on");

    let listed = olive.get("/api/runners").json()["runners"].take();
    assert_eq!(each(&listed, "name"), ["Attic"]);
    let address = format!("/api/runners/{}", text(&listed[0]["id"]));
    assert_eq!([&ben, &olive].map(|who| who.write("DELETE", &address, json!({})).status), [404, 200]);
    assert_eq!(offer(&attic, &ours), refused(401, "signed_out"));
    assert!(appliance.audited().ends_with(&["runner.removed".into()]));

    let (code, stranger) = (code_for(&olive), appliance.stranger());
    let appliance = appliance.after("UPDATE runners SET created_at = created_at - 15 * 60");
    assert_eq!(appliance.again(&stranger).write("POST", "/api/runner/pair", json!({ "code": code })).status, 400);
}
