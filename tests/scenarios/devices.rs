//! Ways in other than a browser's cookie: device tokens, tickets, and the signed-in hint.

use serde_json::{Value, json};

use crate::harness::*;

fn sign_in_device(appliance: &Appliance, fields: Value) -> (Visitor, Value) {
    let stranger = appliance.stranger();
    stranger.request_code(OWNER);
    let mut form = json!({ "email": OWNER, "code": appliance.inbox().take(OWNER).code(), "client": "studio" });
    form.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let answer = stranger.post("/api/auth/verify", form);
    assert_eq!(answer.cookies(), [""; 0]);
    (stranger.with("authorization", &format!("Bearer {}", text(&answer.json()["token"]))), answer.json())
}

fn hello_at(address: &Value, visitor: &Visitor) -> Result<Socket, u16> {
    let mut socket = Socket::open_at(&text(address), visitor)?;
    socket.call("session.hello", json!({ "token": "service" }));
    Ok(socket)
}

#[test]
fn a_device_signs_in_is_listed_and_is_revoked_with_its_socket() {
    at_each_base(|appliance| {
        let browser = appliance.sign_in(OWNER);
        let (device, answer) = sign_in_device(&appliance, json!({ "device": " Studio\non Linux " }));
        let token = text(&answer["token"]);
        assert!(token.starts_with("rwd_"));
        assert_eq!(appliance.stranger().with("cookie", &format!("rw_session={token}")).get("/api/me").status, 401);
        let mut socket = hello_at(&device.read("/api/session")["ws"], &appliance.stranger()).unwrap();
        let mut other = browser.open_show();

        let sessions = browser.read("/api/sessions")["sessions"].take();
        assert_eq!(each(&sessions, "kind"), ["studio", "browser"]);
        assert_eq!((&sessions[0]["id"], &sessions[0]["name"]), (&answer["device"]["id"], &json!("Studio on Linux")));
        assert_eq!((&sessions[0]["current"], &sessions[1]["current"]), (&json!(false), &json!(true)));
        assert!(sessions[0]["lastUsedAt"].is_string() && text(&sessions[1]["id"]).len() == "s_".len() + 16);

        browser.act("DELETE", &format!("/api/sessions/{}", text(&sessions[0]["id"])), json!({}));
        assert_eq!((device.get("/api/me").status, socket.close_code()), (401, 1008));
        other.call("episodes.status", json!({}));
    });
}

#[test]
fn a_device_signs_itself_out_and_leaves_its_language_for_the_mails() {
    let appliance = Appliance::boot();
    let (device, answer) = sign_in_device(&appliance, json!({ "language": "es" }));
    assert_eq!(answer["device"]["name"], "Reelwright Studio");

    assert_eq!(device.post("/api/logout", json!({})).status, 200);

    assert_eq!(device.get("/api/me").status, 401);
    appliance.stranger().request_code(OWNER);
    assert!(appliance.inbox().take(OWNER).subject.contains("código"));
}

#[test]
fn a_ticket_opens_one_socket_for_one_person_on_one_daemon() {
    let appliance =
        Setup::new().variable("BASE_PATH", "/app").variable("WS_ORIGIN", "wss://Sockets.example.test/").boot();
    let (olive, ben, nobody) = (appliance.sign_in(OWNER), appliance.member("ben"), appliance.stranger());
    let ticket = || {
        let address = text(&olive.read("/api/session")["ws"]);
        assert!(address.starts_with("wss://sockets.example.test/app/ws?ticket="), "{address}");
        json!(address.replace("wss://sockets.example.test", &appliance.origin.replace("http", "ws")))
    };
    assert!(
        olive
            .get("/studio/")
            .header("content-security-policy")
            .contains("connect-src 'self' wss://sockets.example.test;")
    );

    let first = ticket();
    assert!(hello_at(&first, &nobody).is_ok());
    assert_eq!(hello_at(&first, &olive).err(), Some(401));
    assert_eq!(hello_at(&ticket(), &ben).err(), Some(403));
    assert_eq!(hello_at(&ticket(), &nobody.with("origin", "https://elsewhere.test")).err(), Some(403));

    let for_the_warm_show = ticket();
    olive.open(&olive.make_show("Another"));
    assert_eq!(
        hello_at(&for_the_warm_show, &nobody).unwrap().call("session.hello", json!({}))["show"]["id"],
        "marigold"
    );

    let (stale, mut socket) = (ticket(), olive.open_show());
    appliance.rwctl(&["restart", &format!("show@{}~another", olive.id())]).unwrap();
    assert_eq!(socket.close_code(), 1012);
    olive.open_show();
    assert_eq!(hello_at(&stale, &nobody).err(), Some(409));

    let orphan = ticket();
    olive.post("/api/logout", json!({}));
    assert_eq!(hello_at(&orphan, &nobody).err(), Some(401));
}

#[test]
fn the_hint_follows_the_session() {
    at_each_base(|appliance| {
        let mut olive = appliance.stranger();
        assert_eq!(olive.read("/api/signed-in"), json!({ "signedIn": false }));
        olive.request_code(OWNER);
        let signed_in = olive.verify_code(OWNER, &appliance.inbox().take(OWNER).code());
        assert_eq!(signed_in.cookies()[1], "rw_signed_in=1; Path=/; Max-Age=2592000; SameSite=Lax; Secure");
        let hinted = olive.with("cookie", &format!("rw_signed_in=1; {}", olive.headers[0].1));

        let answer = hinted.get("/api/signed-in");
        assert_eq!(answer.json(), json!({ "signedIn": true, "name": "olive" }));
        assert_eq!(
            (answer.header("cache-control"), answer.header("vary"), answer.cookies().len()),
            ("no-store", "Cookie", 0)
        );
        for path in ["/api/me", "/api/shows", "/studio/"] {
            assert!(olive.get(path).cookies()[0].starts_with("rw_signed_in=1; Path=/; Max-Age=259"), "{path}");
        }

        let taken_away = "rw_signed_in=; Path=/; Max-Age=0; SameSite=Lax; Secure";
        assert_eq!(hinted.post("/api/logout", json!({})).cookies()[1], taken_away);
        assert_eq!([hinted.get("/api/signed-in").cookies()[0], hinted.get("/api/me").cookies()[0]], [taken_away; 2]);
    });
}

#[test]
fn the_visitors_address_comes_from_the_edge_under_either_secret() {
    let (old, new) = ("o".repeat(32), "n".repeat(32));
    let appliance =
        Setup::new().variable("EDGE_SECRET", &format!("{old}, {new}")).variable("FLY_APP_NAME", "toons").boot();
    let visitor = appliance.stranger().with("x-real-ip", "192.0.2.1").with("fly-client-ip", "192.0.2.2");

    for (secret, seen) in [(old.as_str(), "192.0.2.1"), (&new, "192.0.2.1"), ("guess", "192.0.2.2")] {
        let visitor = visitor.with("x-reelwright-edge", secret);
        visitor.request_code("nobody@example.test");
        assert_eq!(appliance.rwctl_json(&["audit"])[0]["ip"], seen);
        assert_eq!(visitor.read("/healthz")["edge"] == true, secret != "guess");
    }
}
