//! People's keys: connecting them, and each threat to them that docs/security.md lists.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::harness::*;

fn paste(person: &Visitor, key: impl Into<Value>) -> Response {
    person.write("POST", "/api/claude/key", json!({ "key": key.into() }))
}

fn holds(bytes: &[u8], words: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(words)
}

fn restart_with(appliance: Appliance, secret: &str) -> Appliance {
    appliance.end(Signal::TERM).1.variable("KEY_ENCRYPTION_KEY", secret).boot()
}

#[test]
fn a_key_is_checked_kept_and_removed_and_the_socket_follows() {
    at_each_base(|appliance| {
        let ada = appliance.admit("ada");
        let mut before = ada.open_show();
        assert_eq!(before.refusal("chat.send", json!({ "text": "Hello?" })), "claude_not_connected");

        let claude = paste(&ada, format!(" “{}”\n", Anthropic::key_of("ada"))).json()["claude"].take();

        assert_eq!((&claude["connected"], &claude["key"]), (&json!(true), &json!("sk-ant-…wxyz")));
        assert_eq!((before.close_code(), appliance.anthropic().take_calls().len()), (1012, 0));
        let mut after = ada.open_show();
        assert_eq!(after.chat_ending(), "done");

        assert_eq!(ada.act("DELETE", "/api/claude/key", json!({}))["claude"]["connected"], false);
        assert_eq!(after.close_code(), 1012);
        assert_eq!(ada.open_show().refusal("chat.send", json!({ "text": "Hello?" })), "claude_not_connected");
        let audited = appliance.audited().into_iter().filter(|action| action.starts_with("claude."));
        assert_eq!(audited.collect::<Vec<_>>(), ["claude.connected", "claude.disconnected"]);
    });
}

#[test]
fn what_is_no_api_key_is_refused_without_asking_or_quoting() {
    let appliance = Appliance::boot();
    let ada = appliance.admit("ada");

    for (pasted, refusal) in [
        (json!(" "), "400 no_key"),
        (json!(["sk-ant-api03-kettle-kettle"]), "400 no_key"),
        (json!("sk-ant-oat01-kettle-kettle"), "400 subscription_token"),
        (json!("sk-ant-ort01-kettle-kettle"), "400 subscription_token"),
        (json!("sk-ant-admin01-kettle-kettle"), "400 not_a_key"),
        (json!("sk-ant-api03-kettle\r\nx-evil: 1"), "400 not_a_key"),
        (json!("my kettle"), "400 not_a_key"),
    ] {
        let answer = paste(&ada, pasted);
        assert_eq!((answer.refusal().as_str(), holds(&answer.body, "kettle")), (refusal, false));
    }
    assert_eq!(appliance.anthropic().checks(), 0);
}

#[test]
fn restricted_and_workspace_keys_are_accepted_and_a_wrong_one_replaces_nothing() {
    let appliance = Appliance::boot();
    let ada = appliance.with_claude("restricted");
    ada.act("POST", "/api/voices/key", json!({ "key": ElevenLabs::key_of("restricted") }));
    assert_eq!(paste(&ada, Anthropic::key_of("linked")).refusal(), "422 key_refused");
    ada.act("POST", "/api/claude/key", json!({ "key": Anthropic::key_of("linked"), "workspace": "wrkspc_1" }));

    let refused = paste(&ada, Anthropic::key_of("wrong")).json();

    assert_eq!(refused["message"], "Anthropic refused that key: invalid key [key].");
    assert_eq!(ada.open_show().chat_ending(), "done");
    assert_eq!(appliance.anthropic().take_calls()[0].key, Anthropic::key_of("linked"));
    assert_eq!(ada.read("/api/voices")["voices"]["key"], "…4321");
}

#[test]
fn one_person_may_check_ten_keys_an_hour_of_either_vendor() {
    let appliance = Appliance::boot();
    let (ada, ben) = (appliance.admit("ada"), appliance.admit("ben"));
    for _ in 0..5 {
        assert_eq!(paste(&ada, Anthropic::key_of("wrong")).refusal(), "422 key_refused");
        let answer = ada.write("POST", "/api/voices/key", json!({ "key": ElevenLabs::key_of("wrong") }));
        assert_eq!(answer.refusal(), "422 key_refused");
    }
    appliance.crash("keys");

    assert_eq!(paste(&ada, Anthropic::key_of("ada")).refusal(), "429 rate_limited");
    assert_eq!(appliance.anthropic().checks(), 5);
    assert_eq!(paste(&ben, Anthropic::key_of("ben")).status, 200);
}

#[test]
fn another_sites_page_can_change_no_key_and_no_cap() {
    let appliance = Appliance::boot();
    let (ada, olive) = (appliance.with_claude("ada"), appliance.sign_in(OWNER));
    let json = ada.with("content-type", "application/json");
    let studio = json.with("x-reelwright-studio", "1");
    let forgers = [
        json,
        studio.with("origin", "https://elsewhere.test"),
        studio.with("sec-fetch-site", "cross-site"),
        studio.with("sec-fetch-site", "same-site"),
        studio.with("content-type", "text/plain"),
        studio.with("content-type", "application/x-www-form-urlencoded"),
    ];

    for (forger, route) in forgers.iter().flat_map(|forger| [(forger, "/api/claude/key"), (forger, "/api/voices/key")])
    {
        let body = json!({ "key": Anthropic::key_of("eve") }).to_string();
        assert_eq!(
            ["POST", "DELETE"].map(|method| forger.send(method, route, &body).status),
            [403; 2],
            "{:?}",
            forger.headers
        );
    }
    let cap = format!("/admin/users/{}/cap", ada.id());
    assert_eq!(olive.with("origin", "https://elsewhere.test").submit(&cap, &[("usd", "0")]).status, 403);
    assert_eq!(ada.submit(&cap, &[("usd", "0")]).status, 404);

    assert_eq!(ada.open_show().chat_ending(), "done");
    assert_eq!(appliance.anthropic().take_calls()[0].key, Anthropic::key_of("ada"));
}

#[test]
fn in_one_show_each_call_is_on_its_own_persons_key() {
    let appliance = Appliance::boot();
    let ([ada, ben, cleo], dan) =
        (["ada", "ben", "cleo"].map(|name| appliance.with_claude(name)), appliance.admit("dan"));
    let show = ada.demo();
    [&ben, &cleo, &dan].iter().for_each(|person| ada.share(&show, person, "editor"));
    let mut sockets = [("ada", ada.open(&show)), ("ben", ben.open(&show)), ("cleo", cleo.open(&show))];

    for (name, socket) in &mut sockets {
        socket.call("chat.send", json!({ "text": format!("I am {name}.") }));
    }

    for (name, socket) in &mut sockets {
        assert_eq!(socket.chat_until(&["done"])[0]["text"], format!("I am {name}."));
        assert!(!socket.has_heard("chat.event"));
        assert_eq!(each(&socket.call("chat.read", json!({}))["entries"], "text"), [&format!("I am {name}."), "Hello."]);
    }
    let calls = appliance.anthropic().take_calls();
    for name in ["ada", "ben", "cleo"] {
        let keys = calls.iter().filter(|call| call.mentions(&format!("I am {name}."))).map(|call| call.key.clone());
        assert_eq!(keys.collect::<Vec<_>>(), [Anthropic::key_of(name)]);
    }
    assert_eq!(dan.open(&show).refusal("chat.send", json!({ "text": "And I?" })), "claude_not_connected");
    let spent = [&ada, &ben, &cleo, &dan].map(|person| person.read("/api/claude")["claude"]["spentThisMonth"].take());
    assert_eq!(spent, [CALL_USD, CALL_USD, CALL_USD, 0.0]);
}

#[test]
fn a_grant_ends_with_the_role_the_key_or_the_switch_though_the_daemon_does_nothing() {
    let appliance = Appliance::boot();
    let (ada, olive) = (appliance.admit("ada"), appliance.sign_in(OWNER));
    let show = ada.demo();
    let seat = |person: &Visitor| format!("/api/shows/{show}/people/{}", person.id());
    let endings: [&(dyn Fn(&Visitor) + Sync); 5] = [
        &|person| _ = ada.act("PATCH", &seat(person), json!({ "role": "viewer" })),
        &|person| _ = ada.act("DELETE", &seat(person), json!({})),
        &|person| _ = paste(person, Anthropic::key_of("new")),
        &|person| _ = olive.operate(&format!("/users/{}/disconnect-anthropic", person.id()), &[]),
        &|_| appliance.set("claude.on", "off"),
    ];

    for (number, end) in endings.iter().enumerate() {
        let person = appliance.with_claude(&format!("editor{number}"));
        ada.share(&show, &person, "editor");
        appliance.anthropic().will([Play::Stalls]);
        let mut socket = person.open(&show);
        socket.call("chat.send", json!({ "text": "Go on." }));
        socket.chat_until(&["text"]);
        let daemon = appliance.process(&format!("show@{show}"));
        signal(daemon.0, Signal::STOP);

        std::thread::scope(|scope| {
            scope.spawn(|| end(&person));
            wait_until("the call to end", || appliance.anthropic().stalled() == 0);
            signal(daemon.0, Signal::CONT);
        });
    }
}

#[test]
fn switched_off_claude_keeps_its_keys_for_later() {
    let appliance = Appliance::boot();
    let ada = appliance.with_claude("ada");
    let mut socket = ada.open_show();

    appliance.set("claude.on", "off");

    assert_eq!(socket.close_code(), 1012);
    assert_eq!(ada.read("/api/claude")["claude"]["available"], false);
    assert_eq!(paste(&ada, Anthropic::key_of("ada")).refusal(), "403 claude_off");
    assert_eq!(
        ada.open_show().refusal("assist.write", json!({ "task": "episode", "premise": "Tea." })),
        "claude_not_connected"
    );
    appliance.set("claude.on", "on");
    assert_eq!(ada.open_show().chat_ending(), "done");
}

#[test]
fn a_key_is_in_no_answer_log_file_or_process_but_its_keeper() {
    let appliance = Setup::new().variable("ANTHROPIC_API_KEY", &Anthropic::key_of("machine")).boot();
    let (ada, olive) = (appliance.admit("ada"), appliance.sign_in(OWNER));
    let mut answers = Vec::new();
    for name in ["wrong", "ada"] {
        answers.push(paste(&ada, Anthropic::key_of(name)));
        answers.push(ada.write("POST", "/api/voices/key", json!({ "key": ElevenLabs::key_of(name) })));
    }
    let mut socket = ada.open_show();
    let mut heard = socket.chat("Put the kettle on.");
    heard.push(socket.call("voices.audition", json!({ "voice": "v2Basil", "text": "Tea." })));
    appliance.anthropic().revoke("ada");
    heard.extend(socket.chat("And now?"));
    assert_eq!(heard[heard.len() - 1]["code"], "key_refused");
    heard.extend(["session.hello", "chat.read"].map(|method| socket.call(method, json!({ "token": "service" }))));
    answers.extend(["/api/claude", "/api/voices", "/api/session"].map(|path| ada.get(path)));
    let pages = ["/users", &format!("/users/{}", ada.id()), "/audit", "/operations"].map(|path| olive.console(path));
    assert!(pages[..2].iter().all(|page| page.contains("connected")) && !pages.concat().contains("wxyz"));
    let folder = appliance.show_folder(&ada);
    for private in [appliance.data().join("keys/keys.db"), folder.join(format!(".reelwright/chats/{}.json", ada.id()))]
    {
        assert!(private.exists() && ada.file(&private).status >= 400, "{private:?}");
    }

    let mut places = vec![("the socket".to_owned(), json!(heard).to_string().into_bytes())];
    places.extend([("the log".into(), appliance.log().into()), ("the console".into(), pages.concat().into())]);
    places.extend(
        answers.iter().map(|answer| ("an answer".into(), format!("{:?}{}", answer.headers, answer.text()).into())),
    );
    let files =
        walkdir::WalkDir::new(appliance.data()).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    places
        .extend(files.map(|file| (file.path().display().to_string(), std::fs::read(file.path()).unwrap_or_default())));
    for unit in appliance.units() {
        places.push((unit["name"].to_string(), Process(unit["pid"].as_i64().unwrap() as i32).file("environ").into()));
    }
    if is_root() {
        assert!(holds(&appliance.process("show@").memory(), "Put the kettle on."), "memory was not read");
        places.extend(["show@", "auth", "render"].map(|unit| (unit.into(), appliance.process(unit).memory())));
    }
    for (place, bytes) in places {
        assert!(!holds(&bytes, "StandIn0123") && !holds(&bytes, Setup::SECRET), "a secret is in {place}");
    }
    assert!(appliance.anthropic().take_calls().iter().all(|call| call.key == Anthropic::key_of("ada")));
}

#[test]
fn a_stolen_database_opens_under_no_other_secret_and_for_no_other_person() {
    let appliance = Appliance::boot();
    let (ada, ben) = (appliance.with_claude("ada"), appliance.with_claude("ben"));
    let swap = format!("UPDATE keys SET sealed = (SELECT sealed FROM keys WHERE person = '{}')", ada.id());
    let is_connected =
        |appliance: &Appliance, person| appliance.again(person).read("/api/claude")["claude"]["connected"].take();

    let appliance = restart_with(appliance, "QW5vdGhlciBzZWNyZXQsIGZvciB0ZXN0cyBvbmx5ISE=");
    assert!(text(&appliance.again(&ada).read("/api/claude")["claude"]["problem"]).contains("Connect your key again"));
    assert_eq!(is_connected(&appliance, &ada), false);
    assert!(appliance.sign_in(OWNER).console("").contains("2 keys were sealed under another"));

    let (_, setup) = appliance.end(Signal::TERM);
    rusqlite::Connection::open(setup.data().join("keys/keys.db")).unwrap().execute_batch(&swap).unwrap();
    let appliance = setup.variable("KEY_ENCRYPTION_KEY", Setup::SECRET).boot();
    assert_eq!([is_connected(&appliance, &ada), is_connected(&appliance, &ben)], [true, false]);
}

#[test]
fn after_a_rotation_nobody_connects_again_and_the_old_secret_opens_nothing() {
    let appliance = Appliance::boot();
    let ada = appliance.with_claude("ada");

    let secret = appliance.rwctl(&["keys", "rotate"]).unwrap();

    let ben = appliance.with_claude("ben");
    let mut appliance = appliance;
    // A restart before the variable is changed loses nothing either.
    for secret in [Setup::SECRET, secret.trim()] {
        appliance = restart_with(appliance, secret);
        assert_eq!([&ada, &ben].map(|person| appliance.again(person).open_show().chat_ending()), ["done"; 2]);
    }
    let appliance = restart_with(appliance, Setup::SECRET);
    assert_eq!(appliance.again(&ada).read("/api/claude")["claude"]["connected"], false);
}

#[test]
fn without_a_secret_no_key_is_taken_and_the_rest_works() {
    let appliance = Setup::new().without("KEY_ENCRYPTION_KEY").boot();
    let ada = appliance.admit("ada");

    assert_eq!(paste(&ada, Anthropic::key_of("ada")).refusal(), "503 keys_unavailable");

    assert_eq!((&ada.read("/api/claude")["claude"]["available"], appliance.anthropic().checks()), (&json!(false), 0));
    assert_eq!(ada.open_show().call("episodes.status", json!({}))["episodes"][0]["id"], "tea");
    let log = Setup::new().variable("KEY_ENCRYPTION_KEY", "my kettle").try_boot().err().unwrap();
    assert!(log.contains("32 bytes in base64") && !log.contains("kettle"), "{log}");
}

#[test]
fn a_deleted_accounts_keys_go_with_it() {
    let appliance = Appliance::boot();
    appliance.with_claude("ada").act("POST", "/api/voices/key", json!({ "key": ElevenLabs::key_of("ada") }));
    let ben = appliance.with_claude("ben").id();

    appliance.rwctl(&["users", "remove", "ada@example.test"]).unwrap();

    let (_, setup) = appliance.end(Signal::TERM);
    let keys = rusqlite::Connection::open(setup.data().join("keys/keys.db")).unwrap();
    assert_eq!(keys.query_row("SELECT group_concat(person) FROM keys", [], |row| row.get(0)), Ok(ben));
}
