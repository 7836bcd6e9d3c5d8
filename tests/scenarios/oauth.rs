//! OAuth for MCP clients, and the ways in which real ones use it.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::harness::*;

const VERIFIER: &str = "a-verifier-that-is-long-enough-to-be-one-0123456789";
const BACK: &str = "https://app.example.test/back";

/// A client, on its way through the flow.
#[derive(Clone)]
struct App {
    person: Visitor,
    fields: BTreeMap<&'static str, String>,
}

impl App {
    fn known_as(person: &Visitor, id: &str, back: &str) -> App {
        let challenge = URL_SAFE_NO_PAD.encode(Sha256::digest(VERIFIER));
        App { person: person.clone(), fields: BTreeMap::new() }
            .with("response_type", "code")
            .with("client_id", id)
            .with("redirect_uri", back)
            .with("code_challenge", &challenge)
            .with("code_challenge_method", "S256")
            .with("state", "a b..//&c")
            .with("resource", &format!("{}/mcp", person.url))
    }

    fn register(person: &Visitor, uris: &[&str]) -> App {
        let card = json!({ "client_name": "<i>Scribe</i>", "redirect_uris": uris, "token_endpoint_auth_method": "client_secret_post" });
        let answer = Visitor::new(person.url.clone()).post("/oauth/register", card);
        assert_eq!((answer.status, &answer.json()["token_endpoint_auth_method"]), (201, &json!("none")));
        App::known_as(person, &text(&answer.json()["client_id"]), uris[0])
    }

    fn with(&self, name: &'static str, value: &str) -> App {
        let mut changed = self.clone();
        changed.fields.insert(name, value.into());
        changed
    }

    fn address(&self) -> String {
        format!(
            "/oauth/authorize?{}",
            form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.fields).finish()
        )
    }

    fn page(&self) -> Response {
        self.person.get(&self.address())
    }

    /// What the browser is sent back with.
    #[track_caller]
    fn returned(&self, response: Response) -> BTreeMap<String, String> {
        let (to, query) = response.header("location").split_once('?').unwrap_or_else(|| panic!("{}", response.text()));
        let fields: BTreeMap<_, _> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        assert_eq!(
            (to, &fields["state"], &fields["iss"]),
            (&*self.fields["redirect_uri"], &self.fields["state"], &self.person.url)
        );
        fields
    }

    #[track_caller]
    fn code(&self, access: &str) -> String {
        self.returned(self.person.submit(&self.address(), &[("answer", "allow"), ("access", access)]))["code"].clone()
    }

    fn ask(&self, path: &str, grant: &[(&str, &str)]) -> Response {
        let own = ["client_id", "redirect_uri", "resource"].map(|name| (name, &*self.fields[name]));
        Visitor::new(self.person.url.clone()).submit(path, &[&own, grant].concat())
    }

    fn exchange(&self, code: &str) -> Response {
        self.ask("/oauth/token", &[("grant_type", "authorization_code"), ("code", code), ("code_verifier", VERIFIER)])
    }

    fn refresh(&self, tokens: &Value) -> Response {
        self.ask("/oauth/token", &[("grant_type", "refresh_token"), ("refresh_token", &text(&tokens["refresh_token"]))])
    }

    #[track_caller]
    fn connect(&self) -> Value {
        self.exchange(&self.code("write")).json()
    }

    fn status(&self, tokens: &Value) -> u16 {
        Mcp::new(&self.person.url, &text(&tokens["access_token"])).status()
    }
}

#[test]
fn a_client_finds_the_way_in_at_the_root_and_under_the_base_path() {
    at_each_base(|appliance| {
        let (anyone, origin, base) = (appliance.stranger(), &appliance.origin, &appliance.base);
        let refused = anyone.post("/mcp", json!({}));
        let named = refused.header("www-authenticate").split('"').nth(1).unwrap();
        assert_eq!(refused.status, 401);

        let known = format!("{origin}/.well-known");
        for at in [
            named,
            &format!("{known}/oauth-protected-resource{base}/mcp"),
            &format!("{known}/oauth-protected-resource"),
        ] {
            let resource = anyone.read(at);
            assert_eq!(
                (&resource["resource"], &resource["authorization_servers"]),
                (&json!(format!("{}/mcp", anyone.url)), &json!([anyone.url]))
            );
        }
        let places = ["oauth-authorization-server", "openid-configuration"].map(|name| format!("{known}/{name}{base}"));
        for at in places.iter().map(String::as_str).chain(["/.well-known/openid-configuration"]) {
            let server = anyone.read(at);
            assert_eq!(
                (&server["issuer"], &server["code_challenge_methods_supported"]),
                (&json!(anyone.url), &json!(["S256"]))
            );
            assert!(
                server["authorization_response_iss_parameter_supported"] == true
                    && server["client_id_metadata_document_supported"] == true
            );
        }
        assert_eq!(anyone.get(&format!("{known}/oauth-protected-resource/another/app")).status, 404);
    });
}

#[test]
fn claude_cursor_and_vs_code_each_get_in_in_their_own_way() {
    let appliance = Setup::new().variable("BASE_PATH", "/app").boot();
    let (ada, root) = (appliance.admit("ada"), Visitor::new(appliance.origin.clone()));
    let cursor = [
        "cursor://anysphere.cursor-mcp/oauth/callback",
        "https://www.cursor.com/agents/mcp/oauth/callback",
        "http://localhost:8787/callback",
    ];
    let vs_code = ["https://vscode.dev/redirect", "http://127.0.0.1:33418/"];
    let clients: [(&[&str], &[&str]); 3] = [
        (&["http://localhost/callback"], &["http://localhost:51234/callback"]),
        (&cursor, &cursor),
        (&vs_code, &[vs_code[0], "http://127.0.0.1:40000/"]),
    ];
    for (registered, used) in clients {
        let app = App::register(&ada, registered);
        for app in used.iter().map(|back| app.with("redirect_uri", back)) {
            assert_eq!(app.status(&app.connect()), 200, "{:?}", app.fields);
        }
    }

    // Claude's apps may ignore what was advertised, and come to the root.
    let back = "https://claude.ai/api/mcp/auth_callback";
    let id = text(&root.post("/register", json!({ "redirect_uris": [back] })).json()["client_id"]);
    let app = App::known_as(&ada, &id, back).with("scope", "claudeai").with("resource", &format!("{}/mcp/", ada.url));
    assert_eq!(root.get(&app.address().replace("/oauth", "")).header("location"), format!("/app{}", app.address()));
    let grant = [("grant_type", "authorization_code"), ("code", &app.code("write")), ("code_verifier", VERIFIER)];
    let tokens = app.ask(&format!("{}/token", appliance.origin), &grant).json();
    assert_eq!((app.status(&tokens), &tokens["scope"]), (200, &json!("read write")));
}

#[test]
fn the_person_is_asked_and_the_browser_goes_only_where_the_client_said_it_lives() {
    let appliance = Appliance::boot();
    let ada = appliance.admit("ada");
    let app = App::register(&ada, &[BACK]);

    let page = app.page().text();
    assert!(
        ["Connect &lt;i&gt;Scribe", "app.example.test", "Only read", "ada@example.test"]
            .iter()
            .all(|words| page.contains(words)),
        "{page}"
    );
    let sign_in = appliance.stranger().get(&app.address());
    let again = ada.get(ada.get(sign_in.header("location")).header("location"));
    assert!(again.text().contains("Scribe"), "signing in leads back to the question");
    assert_eq!(app.returned(ada.submit(&app.address(), &[("answer", "deny")]))["error"], "access_denied");
    assert_eq!(ada.with("origin", "https://elsewhere.test").submit(&app.address(), &[("answer", "allow")]).status, 403);

    for (name, value) in [("redirect_uri", "https://elsewhere.test/back"), ("client_id", "nobody")] {
        let refused = app.with(name, value).page();
        assert_eq!((refused.status, refused.header("location")), (400, ""));
    }
    for (name, value, error) in [
        ("code_challenge", "", "invalid_request"),
        ("code_challenge_method", "plain", "invalid_request"),
        ("response_type", "token", "unsupported_response_type"),
        ("resource", "https://elsewhere.test/mcp", "invalid_target"),
    ] {
        assert_eq!(app.returned(app.with(name, value).page())["error"], error);
    }
    for uri in ["javascript:alert(1)", "http://app.example.test/back", "https://app.example.test/#back", "back"] {
        let refused = appliance.stranger().post("/oauth/register", json!({ "redirect_uris": [uri] }));
        assert_eq!(refused.refusal(), "400 invalid_redirect_uri", "{uri}");
    }

    assert_eq!(app.exchange(&app.code("read")).json()["scope"], "read");
    assert_eq!(app.with("scope", "read").connect()["scope"], "read", "nobody is given more than they asked for");
    assert_eq!(ada.read("/api/mcp")["mcp"]["connections"][0]["readOnly"], true);
}

#[test]
fn a_code_or_a_refresh_token_used_twice_ends_its_connection() {
    let appliance = Appliance::boot();
    let ada = appliance.admit("ada");
    let (app, other) = (App::register(&ada, &[BACK]), App::register(&ada, &[BACK]));

    let code = app.code("write");
    let wrong = [("grant_type", "authorization_code"), ("code", &code), ("code_verifier", "another")];
    for refused in [
        app.ask("/oauth/token", &wrong),
        other.exchange(&code),
        app.with("redirect_uri", "https://app.example.test/").exchange(&code),
    ] {
        assert_eq!(refused.refusal(), "400 invalid_grant");
    }
    assert_eq!(app.with("resource", "https://elsewhere.test/mcp").exchange(&code).refusal(), "400 invalid_target");
    let tokens = app.exchange(&code).json();
    assert_eq!((app.status(&tokens), app.exchange(&code).status, app.status(&tokens)), (200, 400, 401));

    let first = app.connect();
    assert_eq!(other.refresh(&first).refusal(), "400 invalid_grant");
    let second = app.refresh(&first).json();
    assert_eq!((app.status(&first), app.status(&second)), (200, 200));
    assert_eq!(Mcp::new(&ada.url, &text(&second["refresh_token"])).status(), 401);
    assert_eq!(app.refresh(&first).refusal(), "400 invalid_grant");
    assert_eq!((app.status(&second), app.refresh(&second).status), (401, 400));

    for kind in ["access_token", "refresh_token"] {
        let tokens = app.connect();
        assert_eq!(app.ask("/oauth/revoke", &[("token", &text(&tokens[kind]))]).status, 200);
        assert_eq!((app.status(&tokens), app.refresh(&tokens).status), (401, 400));
    }
    assert_eq!(ada.read("/api/mcp")["mcp"]["connections"], json!([]));
}

#[test]
fn an_access_token_lasts_an_hour_at_the_one_address_it_was_given_for() {
    let appliance = Setup::new().variable("PUBLIC_URL", "https://toons.example.test").boot();
    let ada = appliance.admit("ada");
    let app = App::register(&ada, &[BACK]).with("resource", "https://toons.example.test/mcp");
    let sent_back = ada.submit(&app.address(), &[("answer", "allow")]);
    let tokens = app.exchange(sent_back.header("location").split(['=', '&']).nth(1).unwrap()).json();
    assert_eq!(Mcp::new(&ada.url, &text(&tokens["access_token"])).visitor.get("/api/me").status, 401);

    let appliance = appliance.after("UPDATE access_tokens SET expires_at = expires_at - 3600");
    let app = App { person: appliance.again(&ada), ..app };
    let renewed = app.refresh(&tokens).json();
    assert_eq!((app.status(&tokens), app.status(&renewed)), (401, 200));

    let moved =
        appliance.end(rustix::process::Signal::TERM).1.variable("PUBLIC_URL", "https://other.example.test").boot();
    assert_eq!(App { person: moved.again(&ada), ..app }.status(&renewed), 401);
}

#[test]
fn a_client_may_publish_who_it_is_but_not_at_a_private_address() {
    let publisher = Publisher::start();
    let card = |path: &str, padding: usize| {
        let id = format!("{}{path}", publisher.url);
        json!({ "client_id": id, "client_name": "Scribe", "redirect_uris": [BACK], "more": "x".repeat(padding) })
            .to_string()
    };
    let good = publisher.publish("/good.json", "200 OK", &card("/good.json", 0));
    let setup = Setup::new();
    let certificate = setup.folder.path().join("publisher.pem");
    std::fs::write(&certificate, &publisher.certificate).unwrap();
    let appliance = setup.variable("SSL_CERT_FILE", certificate.to_str().unwrap()).boot();
    let ada = appliance.admit("ada");

    for id in [good.clone(), good.replace("127.0.0.1", "localhost")] {
        assert!(App::known_as(&ada, &id, BACK).page().text().contains("its address is a private one"));
    }
    assert_eq!(publisher.connections(), 0);

    let appliance = appliance.end(rustix::process::Signal::TERM).1.variable("OAUTH_PRIVATE_HOSTS", "127.0.0.1").boot();
    let app = App::known_as(&appliance.again(&ada), &good, BACK);
    assert!(app.page().text().contains("Its name comes from 127.0.0.1"));
    assert_eq!(app.status(&app.connect()), 200);
    assert_eq!(app.with("redirect_uri", "https://elsewhere.test/").page().status, 400);
    for (id, why) in [
        (publisher.publish("/copy.json", "200 OK", &card("/good.json", 0)), "another client_id"),
        (publisher.publish("/long.json", "200 OK", &card("/long.json", 20_000)), "over 16 kB"),
        (publisher.publish("/moved.json", &format!("302 Found\r\nLocation: {good}"), ""), "answered 302"),
        (good.replace("https", "http"), "plain https address"),
    ] {
        let page = app.with("client_id", &id).page();
        assert!(page.status == 400 && page.text().contains(why), "{id}: {}", page.text());
    }
}
