use serde_json::json;

use crate::harness::*;

#[test]
fn under_a_base_path_only_health_answers_outside_it() {
    let appliance = Setup::new().variable("BASE_PATH", "/app").boot();
    let mut olive = appliance.stranger();
    let outside = |path: &str| appliance.stranger().get(&format!("{}{path}", appliance.origin));

    for path in ["/", "/login", "/api/me", "/studio/", "/apple"] {
        assert_eq!(outside(path).status, 404, "{path}");
    }
    let health = json!({ "ok": true, "version": env!("CARGO_PKG_VERSION"), "daemons": 0 });
    assert_eq!([outside("/healthz").json(), olive.get("/healthz").json()], [health.clone(), health]);
    for path in ["", "/", "/studio", "/studio/"] {
        assert_eq!(olive.get(path).header("location"), "/app/login", "{path}");
    }

    olive.request_code(OWNER);
    let signed_in = olive.verify_code(OWNER, &appliance.setup.resend.inbox.take(OWNER).code());
    assert!(signed_in.header("set-cookie").contains("; Path=/app;"));
    assert_eq!(olive.get("/").header("location"), "/app/studio/");
    assert_eq!(olive.get("/api/session").json()["ws"], "/app/ws");
    olive.open_show();
    wait_until("the daemon to be counted", || olive.get("/healthz").json()["daemons"] == 1);
    assert_eq!(olive.get("/api/nothing").refusal(), "404 not_found");
}

#[test]
fn other_sites_pages_can_change_nothing() {
    let appliance = Setup::new().variable("PUBLIC_URL", "https://toons.example.test").boot();
    let olive = appliance.sign_in(OWNER);
    olive.open_show();

    let lookalike = format!("{}.evil.test", appliance.origin);
    for origin in
        ["https://evil.test", "null", "http://toons.example.test", "https://toons.example.test.evil.test", &lookalike]
    {
        let elsewhere = olive.with("origin", origin);
        assert_eq!(elsewhere.post("/api/logout", json!({})).refusal(), "403 cross_site", "{origin}");
        assert_eq!(elsewhere.request_code(OWNER).status, 403);
        assert_eq!(elsewhere.send("DELETE", "/anything", "").status, 403);
        assert_eq!(Socket::open(&elsewhere).err(), Some(403));
    }
    for origin in ["https://toons.example.test", &appliance.origin] {
        assert!(Socket::open(&olive.with("origin", origin)).is_ok());
    }
    assert_eq!(olive.get("/api/me").status, 200);
}

#[test]
fn a_write_must_be_studios_own() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER).with("content-type", "application/json");
    let studio = olive.with("x-reelwright-studio", "1");
    let rename = |visitor: &Visitor, name: &str| visitor.send("PATCH", "/api/me", json!({ "name": name }).to_string());

    assert_eq!(rename(&olive, "Mallory").refusal(), "403 not_studio");
    assert_eq!(rename(&studio.with("content-type", "text/plain"), "Mallory").status, 403);
    assert_eq!(rename(&studio.with("sec-fetch-site", "same-site"), "Mallory").status, 403);
    assert_eq!(rename(&studio, " ").refusal(), "400 bad_name");
    assert_eq!(studio.send("PATCH", "/api/me", "{\"name\":").refusal(), "400 bad_request");
    assert_eq!(rename(&studio, &"x".repeat(70_000)).refusal(), "413 too_large");
    assert_eq!(olive.get("/api/me").json()["user"]["name"], "olive");

    assert_eq!(rename(&studio, " Olive  O'Hara ").status, 200);
    assert_eq!(olive.get("/api/me").json()["user"]["name"], "Olive O'Hara");
}

#[test]
fn pages_run_only_their_own_scripts_and_keep_text_as_text() {
    let appliance = Appliance::boot();
    let stranger = appliance.stranger();
    let nonce =
        |page: &Response| page.header("content-security-policy").split("'nonce-").nth(1).unwrap()[..32].to_owned();

    let page = stranger.get("/login?email=%22%3E%3Cscript%3Ealert(1)%3C/script%3E&next=//evil.test");

    assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
    assert!(page.text().contains(&format!("nonce=\"{}\"", nonce(&page))));
    assert!(!page.text().contains("<script>alert") && !page.text().contains("evil.test"));
    assert_ne!(nonce(&page), nonce(&stranger.get("/login")));

    let olive = appliance.sign_in(OWNER);
    for next in ["//evil.test", "/%5Cevil.test", "/%09/evil.test", "https://evil.test"] {
        assert_eq!(olive.get(&format!("/login?next={next}")).header("location"), "/studio/");
    }
    let studio = olive.get("/studio/");
    assert!(studio.header("content-security-policy").starts_with("default-src 'self'"));
    assert!(!studio.header("content-security-policy").contains("unsafe-"));
}

#[test]
fn studio_is_served_compressed_from_the_binary_or_from_a_folder() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let page = olive.get("/studio/").text();
    let script = format!("/studio/{}", page.split("src=\"./").nth(1).unwrap().split('"').next().unwrap());

    let (plain, packed) = (olive.get(&script), olive.with("accept-encoding", "gzip, br").get(&script));
    assert_eq!((plain.header("content-type"), packed.header("content-encoding")), ("text/javascript", "br"));
    assert!(packed.body.len() < plain.body.len());
    assert_eq!(appliance.stranger().get(&script).status, 302);

    let setup = Setup::new();
    let folder = setup.folder.path().join("studio");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("index.html"), "<p>My own Studio").unwrap();
    std::fs::write(folder.join("own.wasm"), [0; 5000]).unwrap();
    let appliance = setup.variable("WEB_STUDIO_DIR", folder.to_str().unwrap()).boot();
    let olive = appliance.sign_in(OWNER);
    assert_eq!(olive.get("/studio/").text(), "<p>My own Studio");
    let packed = olive.with("accept-encoding", "gzip, br").get("/studio/own.wasm");
    assert_eq!((packed.header("content-type"), packed.header("content-encoding")), ("application/wasm", "gzip"));
    assert!(packed.body.starts_with(&[0x1f, 0x8b]) && packed.body.len() < 500);
    assert_eq!(olive.get("/studio/..%2Flog").status, 404);
}

#[test]
fn the_socket_needs_a_session_a_daemon_and_hello_first() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    assert_eq!(Socket::open(&appliance.stranger()).err(), Some(401));
    assert_eq!(Socket::open(&olive.with("cookie", "rw_session=made-up")).err(), Some(401));
    assert_eq!(Socket::open(&olive).err(), Some(409));
    let me = olive.get("/api/session").json()["user"]["id"].take();

    for first in [r#"{"jsonrpc":"2.0","id":1,"method":"episodes.status"}"#, "hello", r#"["session.hello"]"#] {
        let mut socket = Socket::open(&olive).unwrap();
        socket.send(first);
        assert_eq!(socket.receive(), Err(4001));
    }
    let claim = json!({ "token": "service", "as": { "id": "u_other", "role": "viewer" } });
    let hello = Socket::open(&olive).unwrap().call("session.hello", claim);
    assert_eq!(hello["you"], json!({ "id": me, "name": "olive", "role": "owner" }));
}

#[test]
fn nonsense_on_the_socket_is_answered_and_does_not_end_it() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let deep = format!(r#"{{"id":{}"#, "[".repeat(100_000));

    for (sent, code) in [("{", -32700), ("[]", -32600), (r#"{"id":1}"#, -32600), (&deep, -32700)] {
        socket.send(sent);
        assert_eq!(socket.receive().unwrap()["error"]["code"], code);
    }
    assert_eq!(socket.try_call("tea.pour", json!({})).unwrap_err()["code"], -32601);
    assert_eq!(socket.try_call("renders.start", json!({ "episode": 7 })).unwrap_err()["code"], -32602);
    assert_eq!(socket.call("renders.list", json!({})), json!({ "renders": [] }));
}

#[test]
fn a_field_of_the_wrong_type_is_refused_by_its_own_code_and_a_stranger_learns_nothing() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.admit("olive"), appliance.admit("ben"));
    let show = format!("/api/shows/{}", olive.make_show("Tea Time"));

    for (method, path, body, code) in [
        ("POST", "/invitations", json!({ "email": "cy@example.test", "role": null }), "invalid_role"),
        ("POST", "/invitations", json!({ "emails": [7], "role": "viewer" }), "invalid_email"),
        ("POST", "/transfer", json!({ "to": 7 }), "not_editor"),
        ("POST", "/archive", json!({ "archived": "yes" }), "bad_request"),
        ("DELETE", "", json!({ "confirm": true }), "confirm"),
    ] {
        assert_eq!(olive.write(method, &format!("{show}{path}"), body.clone()).refusal(), format!("400 {code}"));
        assert_eq!(ben.write(method, &format!("{show}{path}"), body).refusal(), "404 not_found");
    }
    assert_eq!(olive.post("/api/me/language", json!({ "language": 7 })).refusal(), "400 bad_language");
    let prefs = json!({ "prefs": { "comment": false } });
    assert_eq!(olive.write("PATCH", "/api/notifications/prefs", prefs).refusal(), "400 invalid_mode");
}
