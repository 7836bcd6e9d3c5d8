//! The admin console, without a browser.

use serde_json::json;

use crate::harness::*;

const BEN: &str = "ben@example.test";

/// The addresses that a page of the users list links to, in order.
fn listed(page: &str) -> Vec<&str> {
    let cells = page.split(r#"<td class="lead"><a href="#).skip(1);
    cells.filter_map(|cell| cell.split(['>', '<']).nth(1)).collect()
}

fn device_of(appliance: &Appliance, email: &str) -> Visitor {
    let stranger = appliance.stranger();
    stranger.request_code(email);
    let code = appliance.inbox().take_about(email, "code").code();
    let answer = stranger.post("/api/auth/verify", json!({ "email": email, "code": code, "client": "studio" })).json();
    stranger.with("authorization", &format!("Bearer {}", text(&answer["token"])))
}

#[test]
fn to_anyone_but_an_owner_every_route_is_an_address_that_names_nothing() {
    at_each_base(|appliance| {
        let (olive, device) = (appliance.sign_in(OWNER), device_of(&appliance, OWNER));
        appliance.rwctl(&["users", "add", "helper@example.test", "--role", "admin"]).unwrap();
        let (helper, before) = (appliance.sign_in("helper@example.test"), appliance.audited());
        let look = |answer: Response| {
            let nonce = answer.header("content-security-policy").split("nonce-").nth(1).unwrap()[..32].to_owned();
            let names: Vec<_> = answer.headers.keys().map(ToString::to_string).collect();
            (answer.status, names, answer.text().replace(&nonce, ""))
        };

        for route in rwd_web::console_routes() {
            let (method, path) = route.split_once(' ').unwrap();
            let path = &path.replace(['{', '}'], "");
            for method in ["GET", "POST", "DELETE"] {
                assert_eq!(
                    look(helper.send(method, path, "a=b")),
                    look(helper.send(method, "/kettle", "a=b")),
                    "{route}"
                );
            }
            assert_eq!(device.send(method, path, "").refusal(), "403 browser_only");
            let signed_out = appliance.stranger().send(method, path, "");
            if method == "GET" {
                assert_eq!(signed_out.header("location"), format!("{}/login?next={path}", appliance.base));
                continue;
            }
            assert_eq!(signed_out.status, 401);
            let own_origin = olive.with("origin", &appliance.origin);
            for other in
                [olive.with("origin", "https://elsewhere.test"), own_origin.with("sec-fetch-site", "same-site")]
            {
                assert_eq!(other.submit(path, &[("email", BEN)]).refusal(), "403 cross_site", "{route}");
            }
        }
        assert_eq!(appliance.audited(), before);

        let saved = olive.submit("/admin/users/add?back=//elsewhere.test", &[("email", BEN)]);
        assert_eq!(saved.header("location"), format!("{}/admin/users", appliance.base));
        assert!(saved.header("set-cookie").contains(&format!("; Path={}/admin;", appliance.base)));
        assert_eq!(olive.get("/admin/users/u_nobody").status, 404);
    });
}

#[test]
fn users_are_searched_sorted_and_paged() {
    let many = "WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 159)
                INSERT INTO users (id, email, name, admin, created_at) SELECT 'u_' || i, 'n' || i || '@example.test', 'N', 0, i FROM n";
    let appliance = Appliance::boot().after(many);
    let (olive, ada, ben) = (appliance.sign_in(OWNER), appliance.admit("ada"), appliance.admit("ben"));
    ben.act("PATCH", "/api/me", json!({ "name": "Émile <script> 100%" }));
    let show = ada.make_show("Tea <b>Time");
    ada.make_show("Second");
    ada.share(&show, &ben, "editor");
    let users = |query: &str| listed(&olive.console(&format!("/users?{query}"))).join(" ").replace("@example.test", "");

    assert!(users("").starts_with("ben ada olive n159 ") && users("sort=-shows").starts_with("ada "));
    assert_eq!(users("sort=email&page=2"), "n148 n149 n150 n151 n152 n153 n154 n155 n156 n157 n158 n159 olive");
    assert_eq!(
        ["q=%C3%A9MILE", "q=%25", "q=+ADA@", "q=*", "q=n15&page=9", "status=disabled"].map(users),
        ["ben", "ben", "ada", "", "", ""]
    );
    assert_eq!(listed(&olive.console("/shows?q=ada@&sort=-people")), ["Tea &lt;b&gt;Time", "Second"]);
    for page in
        ["/users".into(), format!("/users/{}", ben.id()), format!("/shows/{}", show.replace('~', "/")), "/audit".into()]
    {
        assert!(olive.console(&page).contains("Émile &lt;script&gt;"), "{page}");
    }

    let totals = |search| {
        let user = appliance.rwctl_json(&["users", "list", search])[0].take();
        ["shows", "guests", "guestIn"].map(|total| user[total].as_u64().unwrap())
    };
    assert_eq!(["ada@", "ben@"].map(totals), [[2, 1, 0], [0, 0, 1]]);
    ada.act("POST", &format!("/api/shows/{show}/transfer"), json!({ "to": ben.id() }));
    ben.act("POST", &format!("/api/shows/{show}/transfer/accept"), json!({}));
    assert_eq!(["ada@", "ben@"].map(totals), [[1, 0, 1], [1, 1, 0]]);
    appliance.rwctl(&["users", "remove", "ada@example.test"]).unwrap();
    assert_eq!(totals("ben@"), [1, 0, 0]);
}

#[test]
fn an_owner_looks_after_an_account_and_deletes_it() {
    let appliance = Appliance::boot();
    let (olive, ben, device) = (appliance.sign_in(OWNER), appliance.member("ben"), device_of(&appliance, BEN));
    let (page, folder) = (format!("/users/{}", ben.id()), appliance.show_folder(&ben));
    let change = |what: &str, fields: &[(&str, &str)]| olive.operate(&format!("{page}/{what}"), fields);

    change("rename", &[("name", "Benedict")]);
    change("role", &[("role", "admin")]);
    let user = ben.read("/api/me")["user"].take();
    assert_eq!([&user["name"], &user["role"]], ["Benedict", "admin"]);
    for what in ["role", "disable", "delete"] {
        assert!(
            olive.operate(&format!("/users/{}/{what}", olive.id()), &[("confirm", OWNER)]).contains("ADMIN_EMAILS")
        );
    }
    change("mail-link", &[]);
    assert!(appliance.inbox().take(BEN).link("/login").ends_with("/login?email=ben%40example.test"));

    let mut socket = ben.open_show();
    change("end-session", &[("session", &text(&ben.read("/api/sessions")["sessions"][0]["id"]))]);
    assert_eq!((socket.close_code(), device.get("/api/me").status), (1012, 401));
    let mut socket = ben.open_show();
    change("sign-out", &[]);
    assert_eq!((socket.close_code(), ben.get("/api/me").status), (1008, 401));

    let mut socket = appliance.sign_in(BEN).open_show();
    change("disable", &[]);
    assert_eq!((socket.close_code(), ben.request_code(BEN).refusal().as_str()), (1008, "403 disabled"));
    wait_until("his daemon to stop", || appliance.daemons().is_empty());
    change("enable", &[]);
    assert!(appliance.rwctl(&["session", BEN]).is_ok() && olive.console(&page).contains("user.disabled"));

    assert!(change("delete", &[("confirm", OWNER)]).starts_with("problem: Nothing was deleted") && folder.exists());
    assert!(change("delete", &[("confirm", " Ben@example.test")]).starts_with("done") && !folder.exists());
    let done = each(&appliance.rwctl_json(&["audit", "--who", OWNER, "--target", BEN]), "action").join(" ");
    assert_eq!(
        done,
        "user.removed user.enabled user.disabled user.signed_out device.revoked user.link_mailed user.role user.renamed"
    );
}

#[test]
fn an_invite_is_sent_again_and_revoked() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    assert!(olive.operate("/users/invite", &[("email", "ben")]).contains("does not look like an email address"));

    olive.operate("/users/invite", &[("email", BEN), ("role", "admin")]);
    olive.operate("/users/resend", &[("email", BEN)]);

    assert_eq!(appliance.inbox().unread().len(), 2);
    assert_eq!(each(&appliance.rwctl_json(&["users", "invites"]), "role"), ["admin"]);
    olive.operate("/users/revoke", &[("email", BEN)]);
    assert_eq!(appliance.stranger().request_code(BEN).refusal(), "403 no_account");
}

#[test]
fn operations_shows_what_runs_and_what_is_stuck() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.admit("ben"));
    let (show, mut sockets) = (ben.demo(), [ben.open_show(), ben.open_show()]);
    let render = sockets[0].start_render("tea", "full");
    assert_eq!(
        olive.operate("/operations/test-mail", &[("email", BEN)]),
        format!("done: A test mail has gone to {OWNER}.")
    );
    assert!(appliance.inbox().take(OWNER).subject.contains("test") && appliance.inbox().unread().is_empty());
    appliance.setup.resend.fail_with(500, "internal_server_error");
    assert!(appliance.rwctl(&["mail", "test", BEN]).unwrap_err().contains("will be tried again"));
    appliance.crash("fetch");

    let (page, daemon) = (olive.console("/operations"), appliance.unit("show@").unwrap());
    let process = format!("pid {}<small>user {}", daemon["pid"], daemon["uid"]);
    for words in [&process, "ben</a> (2 tabs)", &render, "still trying", "internal_server_error", "killed by signal 9"]
    {
        assert!(page.contains(words), "{words} in {page}");
    }
    assert_eq!(each(&appliance.rwctl_json(&["mail", "stuck"]), "to"), [BEN]);
    assert_eq!(appliance.rwctl_json(&["renders"])[0]["by"]["name"], "ben");
    assert!(appliance.rwctl(&["shows"]).unwrap().contains(&show));
    let overview = olive.console("");
    assert!(overview.contains("Sign-ups by day: 2 in 30 days") && overview.contains("Renders by day: 1 in 30 days"));

    olive.operate(&format!("/renders/{render}/cancel"), &[]);
    sockets[0].event_in(&render, "cancelled");
    olive.operate(&format!("/shows/{}/stop", show.replace('~', "/")), &[]);
    assert_eq!(sockets.each_mut().map(Socket::close_code), [1012, 1012]);
    assert!(olive.console(&format!("/shows/{}", show.replace('~', "/"))).contains("daemon.stopped"));
    assert!(appliance.rwctl(&["daemons", "stop", &show]).unwrap_err().contains("not running"));
}

#[test]
fn the_audit_log_is_narrowed_paged_and_exported_as_text() {
    // One an hour, from 1 January 2020.
    let many = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 5099)
                INSERT INTO audit (at, action, target, detail) SELECT 1577836800 + i * 3600, 'old.entry', '', 'number ' || i FROM n";
    let appliance = Appliance::boot().after(many);
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.admit("ben"));
    ben.act("PATCH", "/api/me", json!({ "name": "=SUM(\"A\",1)" }));
    ben.make_show("His");
    let actions = |flags: &[&str]| each(&appliance.rwctl_json(&[&["audit"], flags].concat()), "action").join(" ");

    assert_eq!(actions(&["--who", " Ben@example.test"]), "show.created user.renamed");
    assert_eq!(actions(&["--target", BEN]), "show.created user.renamed session.minted user.added");
    assert_eq!(actions(&["--who", "service", "--what", "user."]), "user.added");
    assert_eq!(actions(&["--from", "2020-01-02", "--to", "2020-01-02"]).split(' ').count(), 24);
    assert_eq!(olive.get("/admin/audit?from=soon").status, 400);

    let follow = |page: &str, rel: &str| {
        let link = page.split_once(&format!(r#"" rel="{rel}""#))?.0.rsplit('"').next()?;
        Some(olive.console(&format!("/audit{}", link.replace("&amp;", "&").replace("&#x3D;", "="))))
    };
    let first = olive.console("/audit?to=2020-01-03");
    let second = follow(&first, "next").unwrap();
    assert_eq!([&first, &second].map(|page| page.matches("old.entry").count()), [50, 22]);
    assert_eq!([follow(&first, "prev"), follow(&second, "next")], [None, None]);
    assert!(follow(&second, "prev").unwrap().contains("number 71<"));

    let csv = olive.get("/admin/audit.csv");
    assert!(csv.header("content-type").starts_with("text/csv"));
    assert_eq!(csv.text().matches("\"old.entry\"").count(), 5100);
    assert!(csv.text().contains(&format!(r#""{BEN}","user.renamed","{BEN}","{BEN}","'=SUM(""A"",1)","127.0.0.1""#)));
    assert_eq!(actions(&["-n", "1"]), "audit.exported");
}
