use rustix::process::Signal;
use serde_json::json;

use crate::harness::*;

fn wrong(code: &str) -> &'static str {
    if code == "111111" { "222222" } else { "111111" }
}

#[test]
fn an_owner_signs_in_with_a_mailed_code_however_they_type_their_address() {
    let appliance = Setup::new().variable("ADMIN_EMAILS", " Olive@Example.test , ada@example.test,").boot();
    let mut olive = appliance.stranger();
    assert_eq!(olive.get("/api/me").refusal(), "401 signed_out");

    assert_eq!(olive.request_code("  OLIVE@example.TEST ").json(), json!({ "ok": true }));
    let mail = appliance.setup.resend.inbox.take(OWNER);
    let code = mail.code();
    assert!(mail.html.contains(&code));
    let signed_in = olive.verify_code("olive@EXAMPLE.test\n", &format!(" {} {} ", &code[..3], &code[3..]));

    let cookie = signed_in.header("set-cookie");
    assert!(cookie.starts_with("rw_session="));
    assert!(cookie.ends_with("; Path=/; Max-Age=2592000; HttpOnly; SameSite=Lax; Secure"), "{cookie}");
    let me = olive.get("/api/me").json()["user"].take();
    assert_eq!(me, json!({ "id": me["id"], "email": OWNER, "name": "olive", "role": "admin", "owner": true }));
    assert_eq!(appliance.stranger().verify_code(OWNER, &code).refusal(), "400 code_used");
}

#[test]
fn five_wrong_guesses_use_a_code_up_even_when_they_come_at_once() {
    let appliance = Appliance::boot();
    let visitor = appliance.stranger();
    visitor.request_code(OWNER);
    let code = appliance.setup.resend.inbox.take(OWNER).code();

    let refusals: Vec<_> = std::thread::scope(|scope| {
        let guess = || visitor.clone().verify_code(OWNER, wrong(&code)).refusal();
        [(); 12].map(|()| scope.spawn(guess)).map(|guess| guess.join().unwrap()).into()
    });

    assert_eq!(refusals.iter().filter(|refusal| *refusal == "400 wrong_code").count(), 5);
    assert_eq!(visitor.clone().verify_code(OWNER, &code).refusal(), "400 code_used");
    assert_eq!(appliance.sign_in(OWNER).get("/api/me").status, 200);
}

#[test]
fn a_stranger_is_told_to_ask_for_an_invite_and_gets_no_mail() {
    let appliance = Appliance::boot();
    let mut stranger = appliance.stranger();

    let refused = stranger.request_code("mallory@example.test");

    assert_eq!(refused.refusal(), "403 no_account");
    assert!(refused.text().contains("invite"));
    assert_eq!(stranger.request_code("mallory").refusal(), "400 invalid_email");
    assert_eq!(stranger.request_code("a@example.test\r\nBcc: b@example.test").refusal(), "400 invalid_email");
    assert_eq!(stranger.verify_code(OWNER, "000000").refusal(), "400 no_code");
    assert!(appliance.setup.resend.inbox.unread().is_empty());
}

#[test]
fn an_invite_makes_an_account_with_its_role_at_the_first_sign_in() {
    let appliance =
        Setup::new().variable("PUBLIC_URL", "https://toons.example.test/app").variable("BASE_PATH", "/app").boot();
    appliance.rwctl(&["users", "invite", "Ben+tea@example.test", "--role", "admin"]).unwrap();
    appliance.rwctl(&["users", "invite", "cy@example.test"]).unwrap();
    let invite = appliance.setup.resend.inbox.take("ben+tea@example.test");
    assert!(
        invite.text.contains("https://toons.example.test/app/login?email=ben%2Btea%40example.test"),
        "{}",
        invite.text
    );
    assert_eq!(
        (invite.from.as_str(), invite.reply_to.as_str()),
        ("Reelwright <login@toons.example.test>", "support@toons.example.test")
    );
    assert_eq!(appliance.rwctl_json(&["users", "list"]), json!([]));

    let ben = appliance.sign_in("ben+tea@example.test").get("/api/me").json()["user"].take();
    assert_eq!((&ben["role"], ben.get("owner")), (&json!("admin"), None));

    let mut cy = appliance.stranger();
    appliance.setup.resend.inbox.take("cy@example.test");
    cy.request_code("cy@example.test");
    let code = appliance.setup.resend.inbox.take("cy@example.test").code();
    appliance.rwctl(&["users", "remove", "cy@example.test"]).unwrap();
    assert_eq!(cy.verify_code("cy@example.test", &code).refusal(), "403 no_account");
}

#[test]
fn codes_are_limited_by_address_and_by_visitor_across_restarts() {
    let appliance = Setup::new().variable("HOST_TRUST_PROXY", "1").boot();
    let from = |ip: &str| appliance.stranger().with("x-forwarded-for", ip);

    for turn in 1..=5 {
        assert_eq!(from(&format!("192.0.2.{turn}")).request_code(OWNER).status, 200);
    }
    appliance.crash("auth");
    let sixth = from("192.0.2.6").request_code(&OWNER.to_uppercase());
    assert_eq!(sixth.refusal(), "429 rate_limited");
    assert!((1..=901).contains(&sixth.header("retry-after").parse().unwrap()));

    for turn in 1..=30 {
        assert_eq!(
            from(&format!("203.0.113.{turn}, 192.0.2.99")).request_code(&format!("guess{turn}@example.test")).status,
            403
        );
    }
    assert_eq!(from("192.0.2.99").request_code("one.more@example.test").status, 429);
    assert_eq!(from("192.0.2.98").request_code("one.more@example.test").status, 403);
}

#[test]
fn sign_ins_and_refusals_are_audited_with_an_address_that_cannot_be_forged() {
    let appliance = Appliance::boot();
    let mut visitor = appliance.stranger().with("x-forwarded-for", "192.0.2.1").with("fly-client-ip", "192.0.2.2");
    visitor.request_code("mallory@example.test");
    visitor.request_code(OWNER);
    let code = appliance.setup.resend.inbox.take(OWNER).code();
    visitor.verify_code(OWNER, wrong(&code));
    visitor.verify_code(OWNER, &code);
    visitor.post("/api/logout", json!({}));

    let audit = appliance.rwctl_json(&["audit"]);
    let entries = audit.as_array().unwrap().iter().rev();
    let told: Vec<_> =
        entries.clone().map(|entry| format!("{} {}", text(&entry["action"]), text(&entry["detail"]))).collect();
    let expected = [
        "auth.refused no_account",
        "auth.code_sent",
        "auth.refused wrong_code",
        "user.created",
        "auth.signed_in",
        "auth.signed_out",
    ];
    assert_eq!(told.iter().map(|entry| entry.trim()).collect::<Vec<_>>(), expected);
    assert!(entries.into_iter().all(|entry| entry["ip"] == "127.0.0.1"));
}

#[test]
fn neither_the_disk_nor_the_log_holds_a_code_or_a_session() {
    let appliance = Appliance::boot();
    let mut olive = appliance.stranger();
    olive.request_code(OWNER);
    let code = appliance.setup.resend.inbox.take(OWNER).code();
    let cookie = olive.verify_code(OWNER, &code).header("set-cookie").to_owned();
    let session = &cookie["rw_session=".len()..cookie.find(';').unwrap()];

    let mut everything = appliance.log();
    for folder in ["auth", "mail"] {
        for file in appliance.data().join(folder).read_dir().unwrap() {
            everything += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap());
        }
    }
    assert!(everything.contains(OWNER));
    assert!(!everything.contains(&code) && !everything.contains(session));
}

#[test]
fn signing_out_ends_that_session_and_its_sockets_only() {
    let appliance = Appliance::boot();
    let (laptop, phone) = (appliance.sign_in(OWNER), appliance.sign_in(OWNER));
    let (mut on_laptop, mut on_phone) = (laptop.open_show(), phone.open_show());

    let signed_out = laptop.post("/api/logout", json!({}));

    assert!(signed_out.header("set-cookie").starts_with("rw_session=; Path=/; Max-Age=0"));
    assert_eq!(on_laptop.close_code(), 1008);
    assert_eq!(laptop.get("/api/me").status, 401);
    assert_eq!(on_phone.call("episodes.status", json!({}))["episodes"][0]["id"], "tea");
}

#[test]
fn a_session_outlives_the_appliance() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);

    let appliance = appliance.end(Signal::KILL).1.boot();

    assert_eq!(Visitor { url: appliance.origin.clone(), ..olive }.get("/api/me").json()["user"]["email"], OWNER);
}

#[test]
fn dev_mode_has_an_owner_a_fixed_code_and_no_limits() {
    let appliance = Setup::new().without("ADMIN_EMAILS").without("RESEND_API_KEY").flags(&["--dev"]).boot();
    let mut visitor = appliance.stranger();
    assert!(visitor.get("/login").text().contains("owner@example.test"));

    for _ in 0..7 {
        assert_eq!(visitor.request_code("owner@example.test").status, 200);
    }
    assert_eq!(visitor.verify_code("mallory@example.test", "000000").refusal(), "403 no_account");
    let signed_in = visitor.verify_code("owner@example.test", "000000");

    assert_eq!(signed_in.json()["user"]["owner"], true);
    assert!(!signed_in.header("set-cookie").contains("Secure"));
    appliance.wait_for_log("[mail] mail to owner@example.test");
}
