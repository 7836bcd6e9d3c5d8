//! Who may join: invite-only, the waitlist, open and closed, and holding sign-ups while the disk is short.

use serde_json::{Value, json};

use crate::harness::*;

const IVY: &str = "ivy@example.test";
/// More than any disk has free.
const ALL_THE_ROOM: &str = "100000";

fn behind_a_proxy() -> Appliance {
    Setup::new().variable("HOST_TRUST_PROXY", "1").boot()
}

fn from(appliance: &Appliance, visitor: u32) -> Visitor {
    appliance.stranger().with("x-forwarded-for", &format!("192.0.2.{visitor}"))
}

fn join(visitor: &Visitor, email: &str) -> Value {
    visitor.post("/api/waitlist", json!({ "email": email })).json()
}

#[test]
fn the_waitlist_keeps_an_address_to_itself_until_it_is_let_in() {
    at_each_base(|appliance| {
        let (olive, stranger) = (appliance.sign_in(OWNER), appliance.stranger().with("accept-language", "es"));
        assert_eq!(join(&stranger, IVY)["error"], "no_waitlist");
        appliance.set("access.signups", "waitlist");

        assert_eq!(stranger.request_code(IVY).refusal(), "403 no_account");
        assert_eq!(join(&stranger, "gone@example.test")["position"], 1);
        let standing = join(&stranger, " Ivy@Example.test ");
        assert_eq!(
            [&standing["state"], &standing["position"], &standing["waiting"]],
            [&json!("waiting"), &json!(2), &json!(2)]
        );
        assert!(olive.operate("/users/take-off-waitlist", &[("email", "gone@example.test")]).starts_with("done"));
        assert_eq!(join(&stranger, IVY)["position"], 1);
        assert_eq!(join(&stranger, OWNER)["state"], "account");
        assert!(olive.console("/users").contains(IVY));
        assert_eq!(olive.get(&format!("/admin/audit.csv?target={IVY}")).text().lines().count(), 1);

        let written = appliance.log() + &olive.get("/admin/audit.csv").text();
        assert!(!written.to_lowercase().contains("ivy@") && !written.contains("gone@"), "{written}");
        assert!(appliance.inbox().unread().is_empty());

        assert_eq!(appliance.rwctl_json(&["waitlist", "admit", "--first", "5"]), json!([IVY]));
        assert!(appliance.inbox().take(IVY).subject.contains("lista de espera"));
        assert_eq!(join(&stranger, IVY)["state"], "invited");
        assert_eq!(appliance.rwctl_json(&["waitlist", "list"]), json!([]));
        assert_eq!(appliance.sign_in(IVY).read("/api/usage")["usage"]["free"], false);
        assert!(appliance.audited().contains(&"waitlist.admitted".into()));
    });
}

#[test]
fn letting_in_takes_everyone_named_or_nobody_and_outlives_a_crash() {
    let appliance = Appliance::boot();
    appliance.set("access.signups", "waitlist");
    join(&appliance.stranger(), IVY);

    let refusal = appliance.rwctl(&["waitlist", "admit", IVY, "ben@example.test"]).unwrap_err();
    assert!(refusal.contains("ben@example.test is not on the waitlist"), "{refusal}");
    assert_eq!(each(&appliance.rwctl_json(&["waitlist", "list"]), "email"), [IVY]);

    let owed = format!("INSERT INTO invites VALUES ('{IVY}', 0, NULL, 'admitted', 'ab12', unixepoch() + 600)");
    assert_eq!(appliance.after(&owed).inbox().take(IVY).subject, "You're off the waitlist");
}

#[test]
fn open_sign_ups_make_free_accounts_and_closed_ones_let_nobody_new_in() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    appliance.set("access.minFreeGb", "none");
    appliance.set("access.signups", "open");
    let ivy = appliance.sign_in(IVY);
    let usage = ivy.read("/api/usage")["usage"].take();
    assert_eq!(usage["free"], true);
    assert_eq!(each(&usage["caps"], "text"), ["0 of 1024", "0 of 5", "0 of 60", "$0.00 of $5.00"]);
    assert!(olive.console("/shows").contains("Sign-ups are open"));
    olive.operate("/users/invite", &[("email", "ben@example.test")]);

    appliance.set("access.signups", "closed");

    for email in ["ben@example.test", "cy@example.test"] {
        assert_eq!(appliance.stranger().request_code(email).refusal(), "403 signups_closed");
    }
    for form in ["/users/invite", "/users/resend"] {
        assert!(olive.operate(form, &[("email", "ben@example.test")]).starts_with("problem: Sign-ups are closed"));
    }
    assert!(olive.operate("/users/add", &[("email", "cy@example.test")]).starts_with("done"));
    appliance.sign_in("cy@example.test");
    assert_eq!(appliance.sign_in(IVY).read("/api/usage")["usage"]["free"], true);
}

#[test]
fn one_visitor_may_sign_up_or_ask_the_waitlist_five_times_an_hour() {
    let appliance = behind_a_proxy();
    appliance.set("access.minFreeGb", "none");
    let statuses = |ask: &dyn Fn(&Visitor, &str) -> u16| {
        [1, 1, 1, 1, 1, 1, 2]
            .iter()
            .zip(0..)
            .map(|(visitor, n)| ask(&from(&appliance, *visitor), &format!("new{n}@example.test")))
            .collect::<Vec<_>>()
    };
    let expected = [200, 200, 200, 200, 200, 429, 200];

    appliance.set("access.signups", "open");
    assert_eq!(statuses(&|visitor, email| visitor.request_code(email).status), expected);
    assert_eq!(from(&appliance, 1).request_code(OWNER).status, 200);
    appliance.set("access.signups", "waitlist");
    assert_eq!(statuses(&|visitor, email| visitor.post("/api/waitlist", json!({ "email": email })).status), expected);
}

#[test]
fn sign_ups_are_held_while_the_disk_is_short_and_the_owners_are_told_once() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    appliance.set("access.minFreeGb", "0");
    appliance.set("access.signups", "open");
    let mut early = appliance.stranger();
    early.request_code("early@example.test");
    let code = appliance.inbox().take("early@example.test").code();

    appliance.set("access.minFreeGb", ALL_THE_ROOM);

    let held = appliance.stranger().request_code(IVY);
    assert_eq!((held.refusal().as_str(), &held.json()["position"]), ("403 signups_held", &json!(1)));
    assert_eq!(early.verify_code("early@example.test", &code).refusal(), "403 signups_held");
    assert!(appliance.stranger().get("/login").text().contains("New accounts are paused"));
    assert!(olive.console("/audit").contains("you keep 100,000 GB free"));
    assert!(appliance.inbox().take(OWNER).subject.contains("going to the waitlist"));
    assert!(appliance.inbox().unread().is_empty());
    appliance.rwctl(&["users", "invite", "ben@example.test"]).unwrap();
    appliance.sign_in("ben@example.test");

    appliance.set("access.minFreeGb", "0");
    appliance.sign_in(IVY);
    let turns: Vec<_> = appliance.audited().into_iter().filter(|action| action.starts_with("service.")).collect();
    assert_eq!(turns, ["service.signups_held", "service.signups_resumed"]);
}
