//! Every route and every socket method, tried by everyone who might try it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::*;

/// Signed out, the owner's cookie from another site's page, a stranger, a viewer, a reviewer, an editor, the owner.
type Statuses = [u16; 7];

const ANYONE: Statuses = [200; 7];
const READ_BY_ANY_ACCOUNT: Statuses = [401, 200, 200, 200, 200, 200, 200];
const READ_BY_ITS_PEOPLE: Statuses = [401, 200, 404, 200, 200, 200, 200];
const READ_BY_ITS_OWNER: Statuses = [401, 200, 404, 403, 403, 403, 200];
const STUDIO: Statuses = [302, 200, 200, 200, 200, 200, 200];

const fn for_anyone(status: u16) -> Statuses {
    [status, 403, status, status, status, status, status]
}

const fn for_any_account(status: u16) -> Statuses {
    [401, 403, status, status, status, status, status]
}

const fn for_its_people(status: u16) -> Statuses {
    [401, 403, 404, status, status, status, status]
}

const fn for_its_owner(status: u16) -> Statuses {
    [401, 403, 404, 403, 403, 403, status]
}

/// The route, what is added to its address, its JSON, and the answers. Rows run in order; at an empty one, a new crew takes over.
/// The show is on offer to the editor, and the stranger holds `{invitation}`. `{request}` is from someone else.
#[rustfmt::skip]
const ROUTES: &[(&str, &str, &str, Statuses)] = &[
    ("GET /healthz", "", "", ANYONE),
    ("GET /releases/{version}/{file}", "", "", [404; 7]),
    ("GET /.well-known/oauth-protected-resource", "", "", ANYONE),
    ("GET /.well-known/oauth-protected-resource/{*under}", "", "", ANYONE),
    ("GET /.well-known/oauth-authorization-server", "", "", ANYONE),
    ("GET /.well-known/oauth-authorization-server/{*under}", "", "", ANYONE),
    ("GET /.well-known/openid-configuration", "", "", ANYONE),
    ("GET /.well-known/openid-configuration/{*under}", "", "", ANYONE),
    ("GET /oauth/keys", "", "", ANYONE),
    ("GET /authorize", "", "", [302; 7]),
    ("GET /oauth/authorize", "", "", [302, 400, 400, 400, 400, 400, 400]),
    ("POST /oauth/authorize", "", "answer=allow", [302, 403, 400, 400, 400, 400, 400]),
    ("POST /register", "", r#"{"redirect_uris":["app://back"]}"#, for_anyone(201)),
    ("POST /oauth/register", "", r#"{"redirect_uris":["app://back"]}"#, for_anyone(201)),
    ("POST /token", "", "grant_type=password", for_anyone(400)),
    ("POST /oauth/token", "", "grant_type=password", for_anyone(400)),
    ("POST /oauth/revoke", "", "token=unknown", for_anyone(200)),
    ("POST /mcp", "", "{}", for_anyone(401)),
    ("DELETE /mcp", "", "", for_anyone(401)),
    ("GET /mcp", "", "", [401; 7]),
    ("GET /bridge", "", "", [401; 7]),
    ("GET /links/{token}/{name}", "", "", [410; 7]),
    ("GET /api/studios", "", "", ANYONE),
    ("POST /api/booking/{tool}", "", "{}", for_any_account(200)),
    ("GET /api/booking/sessions/{id}/credits.csv", "none", "", [401, 404, 404, 404, 404, 404, 404]),
    ("GET /api/booking/sessions/{id}/lines.pdf", "none", "", [401, 404, 404, 404, 404, 404, 404]),
    ("GET /api/mcp", "", "", READ_BY_ANY_ACCOUNT),
    ("POST /api/mcp/tokens", "", r#"{"name":"Laptop"}"#, for_any_account(201)),
    ("POST /api/mcp/plan-chat", "", r#"{"on":false}"#, for_any_account(200)),
    ("DELETE /api/mcp/connections/{id}", "{connection}", "", [401, 403, 404, 404, 404, 404, 200]),
    ("GET /", "", "", [302; 7]),
    ("GET /login", "", "", [200, 302, 302, 302, 302, 302, 302]),
    ("GET /studio", "", "", [302; 7]),
    ("GET /studio/", "", "", STUDIO),
    ("GET /studio/{*file}", "", "", STUDIO),
    ("GET /invitations/{token}", "", "", ANYONE),
    ("GET /unsubscribe", "?t={stop}", "", ANYONE),
    ("POST /unsubscribe", "?t={stop}", "{}", for_anyone(200)),
    ("POST /api/auth/request", "", r#"{"email":"nobody"}"#, for_anyone(400)),
    ("POST /api/auth/verify", "", r#"{"email":"nobody@example.test","code":"123456"}"#, for_anyone(400)),
    ("POST /api/waitlist", "", r#"{"email":"nobody@example.test"}"#, for_anyone(403)),
    ("GET /api/signed-in", "", "", ANYONE),
    ("POST /api/runner/pair", "", r#"{"code":"guess"}"#, for_anyone(400)),
    ("POST /api/runner/errands", "", "{}", for_anyone(401)),
    ("GET /api/runner/errands/{id}", "e_0", "", [401; 7]),
    ("POST /api/runner/errands/{id}", "e_0", "{}", for_anyone(401)),
    ("PUT /api/runner/errands/{id}", "e_0", "{}", for_anyone(401)),
    ("GET /api/runners", "", "", READ_BY_ANY_ACCOUNT),
    ("POST /api/runners", "", "{}", for_any_account(201)),
    ("DELETE /api/runners/{id}", "c_0", "", for_any_account(404)),
    ("GET /api/renders/estimate", "?show={show}&episode=tea&quality=full&frames=24", "", READ_BY_ITS_PEOPLE),
    ("GET /api/me", "", "", READ_BY_ANY_ACCOUNT),
    ("PATCH /api/me", "", r#"{"name":"Someone"}"#, for_any_account(200)),
    ("POST /api/me/language", "", r#"{"language":"en"}"#, for_any_account(200)),
    ("GET /api/sessions", "", "", READ_BY_ANY_ACCOUNT),
    ("GET /api/usage", "", "", READ_BY_ANY_ACCOUNT),
    ("GET /api/claude", "", "", READ_BY_ANY_ACCOUNT),
    ("POST /api/claude/key", "", r#"{"key":"sk-ant-api03-any_StandIn_key"}"#, for_any_account(200)),
    ("DELETE /api/claude/key", "", "", for_any_account(200)),
    ("GET /api/voices", "", "", READ_BY_ANY_ACCOUNT),
    ("POST /api/voices/key", "", r#"{"key":"sk_any_StandIn_key"}"#, for_any_account(200)),
    ("DELETE /api/voices/key", "", "", for_any_account(200)),
    ("GET /api/notifications", "", "", READ_BY_ANY_ACCOUNT),
    ("POST /api/notifications/read", "", r#"{"all":true}"#, for_any_account(200)),
    ("GET /api/notifications/prefs", "", "", READ_BY_ANY_ACCOUNT),
    ("PATCH /api/notifications/prefs", "", r#"{"prefs":{"comment":"off"}}"#, for_any_account(200)),
    ("GET /api/invitations", "", "", READ_BY_ANY_ACCOUNT),
    ("GET /api/shows", "", "", READ_BY_ANY_ACCOUNT),
    ("POST /api/shows", "", r#"{"title":"Mine"}"#, for_any_account(201)),
    ("POST /api/uploads", "", "{}", for_any_account(415)),
    ("POST /api/shows/{show}/open", "", "{}", for_its_people(200)),
    ("GET /api/session", "", "", READ_BY_ANY_ACCOUNT),
    ("GET /ws", "?show={show}", "", [401, 403, 404, 101, 101, 101, 101]),
    ("GET /api/file", "?path={picture}", "", [401, 200, 403, 200, 200, 200, 200]),
    ("GET /api/shows/{show}/pack", "", "", READ_BY_ITS_PEOPLE),
    ("POST /api/shows/{show}/duplicate", "", "{}", for_its_people(201)),
    ("POST /api/shows/{show}/archive", "", r#"{"archived":true}"#, for_its_people(200)),
    ("GET /api/shows/{show}/people", "", "", READ_BY_ITS_PEOPLE),
    ("GET /api/shows/{show}/transfer", "", "", READ_BY_ITS_PEOPLE),
    ("GET /api/shows/{show}/invitations", "", "", READ_BY_ITS_OWNER),
    ("GET /api/shows/{show}/requests", "", "", READ_BY_ITS_OWNER),
    ("POST /api/shows/{show}/people", "", r#"{"email":"one@example.test","role":"viewer"}"#, for_its_owner(201)),
    ("POST /api/shows/{show}/invitations", "", r#"{"emails":["two@example.test"],"role":"viewer"}"#, for_its_owner(201)),
    ("POST /api/shows/{show}/requests", "", "{}", [401, 403, 201, 409, 409, 409, 409]),
    ("POST /api/shows/{show}/requests/{id}/decline", "{request}", "{}", for_its_owner(200)),
    ("POST /api/shows/{show}/transfer/decline", "", "{}", [401, 403, 404, 404, 404, 200, 404]),
    ("POST /api/shows/{show}/transfer", "", r#"{"to":"{editor}"}"#, for_its_owner(201)),
    ("DELETE /api/shows/{show}/transfer", "", "", for_its_owner(200)),
    ("PATCH /api/shows/{show}/sharing", "", r#"{"editorsCanInvite":false}"#, for_its_owner(200)),
    ("POST /invitations/{token}", "", "answer=accept", [303, 403, 303, 410, 410, 410, 410]),
    ("POST /api/shows/{show}/leave", "", "{}", [401, 403, 200, 200, 200, 200, 400]),
    ("POST /logout", "", "{}", for_anyone(303)),
    ("", "", "", ANYONE),
    ("POST /api/shows/{show}/invitations/{id}/resend", "{invitation}", "{}", for_its_owner(200)),
    ("POST /api/invitations/{id}/decline", "{invitation}", "{}", [401, 403, 200, 404, 404, 404, 404]),
    ("DELETE /api/shows/{show}/invitations/{id}", "{invitation}", "", for_its_owner(200)),
    ("POST /api/invitations/{id}/accept", "{invitation}", "{}", [401, 403, 410, 404, 404, 404, 404]),
    ("POST /api/shows/{show}/requests/{id}/approve", "{request}", r#"{"role":"viewer"}"#, for_its_owner(200)),
    ("PATCH /api/shows/{show}/people/{person}", "", r#"{"role":"reviewer"}"#, for_its_owner(200)),
    ("DELETE /api/shows/{show}/people/{person}", "", "", for_its_owner(200)),
    ("POST /api/shows/{show}/transfer/accept", "", "{}", [401, 403, 404, 404, 404, 200, 404]),
    ("POST /api/logout", "", "{}", for_anyone(200)),
    ("", "", "", ANYONE),
    ("DELETE /api/shows/{show}", "", r#"{"confirm":"Tea Time"}"#, for_its_owner(200)),
    ("DELETE /api/sessions/{id}", "{session}", "", [401, 403, 404, 404, 404, 404, 200]),
];

struct Crew {
    /// In the order of [`Statuses`].
    callers: [Visitor; 7],
    /// What stands for each `{name}`.
    names: Vec<(&'static str, String)>,
}

impl Crew {
    fn gather(appliance: &Appliance, number: usize) -> Crew {
        let account = |name| appliance.admit(&format!("{name}{number}"));
        let [asker, stranger, viewer, reviewer, editor, owner] =
            ["asker", "stranger", "viewer", "reviewer", "editor", "owner"].map(account);
        let show = owner.make_show("Tea Time");
        for (person, role) in [(&viewer, "viewer"), (&reviewer, "reviewer"), (&editor, "editor")] {
            owner.share(&show, person, role);
        }
        owner.act("POST", &format!("/api/shows/{show}/transfer"), json!({ "to": editor.id() }));
        let invitation = owner.invite(&show, &stranger.email(), "viewer");
        let mail = appliance.inbox().take(&stranger.email());
        let end_of = |link: String| link.rsplit(['/', '=']).next().unwrap().to_owned();
        let picture = owner.open(&show).call("previews.get", json!({ "kind": "sound", "target": "sfx.knock" }));
        let names = vec![
            ("request", text(&asker.act("POST", &format!("/api/shows/{show}/requests"), json!({}))["request"]["id"])),
            ("session", text(&owner.read("/api/sessions")["sessions"][0]["id"])),
            ("picture", text(&picture["path"])),
            ("token", end_of(mail.link("/invitations/"))),
            ("stop", end_of(mail.link("/unsubscribe"))),
            ("invitation", invitation),
            ("show", show),
            ("person", asker.id()),
            ("editor", editor.id()),
            ("*file", "index.html".into()),
            ("connection", text(&owner.act("POST", "/api/mcp/tokens", json!({}))["connection"]["id"])),
            ("tool", "list_my_bookings".into()),
            ("*under", "mcp".into()),
            ("name", "episode.mp4".into()),
            ("version", "1.0.0".into()),
            ("file", "SHA256SUMS".into()),
        ];
        Crew {
            callers: [
                appliance.stranger(),
                owner.with("origin", "https://elsewhere.test"),
                stranger,
                viewer,
                reviewer,
                editor,
                owner,
            ],
            names,
        }
    }

    fn fill(&self, template: &str) -> String {
        self.names.iter().fold(template.to_owned(), |text, (name, value)| text.replace(&format!("{{{name}}}"), value))
    }

    fn try_route(&self, route: &str, more: &str, body: &str) -> Statuses {
        let (method, path) = route.split_once(' ').unwrap();
        let path = self.fill(&if path.contains("{id}") { path.replace("{id}", more) } else { format!("{path}{more}") });
        self.callers.each_ref().map(|caller| match route {
            "GET /ws" => {
                Socket::open_at(&format!("{}{path}", caller.url.replacen("http", "ws", 1)), caller).err().unwrap_or(101)
            }
            _ => {
                caller
                    .with("x-reelwright-studio", "1")
                    .with("content-type", "application/json")
                    .send(method, &path, self.fill(body))
                    .status
            }
        })
    }
}

#[test]
fn every_route_answers_each_caller_as_the_table_says() {
    let rows: BTreeSet<_> = ROUTES.iter().map(|row| row.0.to_owned()).filter(|route| !route.is_empty()).collect();
    let routes: BTreeSet<_> = rwd_web::routes().into_iter().collect();
    assert_eq!(
        routes.symmetric_difference(&rows).collect::<Vec<_>>(),
        [""; 0],
        "routes without rows, or rows without routes"
    );

    at_each_base(|appliance| {
        for (number, rows) in ROUTES.split(|row| row.0.is_empty()).enumerate() {
            let crew = Crew::gather(&appliance, number);
            for (route, more, body, statuses) in rows {
                assert_eq!(crew.try_route(route, more, body), *statuses, "{route}");
            }
        }
    });
}

#[test]
fn every_write_to_a_show_must_be_studios_own() {
    let appliance = Appliance::boot();
    let crew = Crew::gather(&appliance, 0);
    let is_write = |route: &str| {
        !route.starts_with("GET")
            && ["shows", "invitations", "notifications", "uploads", "mcp", "booking"]
                .iter()
                .any(|part| route.contains(&format!("/api/{part}")))
    };

    for (route, more, body, _) in ROUTES.iter().filter(|row| is_write(row.0)) {
        let (method, path) = route.split_once(' ').unwrap();
        let plain = crew.callers[6].with("content-type", "application/json");
        assert_eq!(
            plain.send(method, &crew.fill(&path.replace("{id}", more)), body).refusal(),
            "403 not_studio",
            "{route}"
        );
    }
}

/// Each role's methods, besides those of the roles before it. Without a role there is no socket: see `GET /ws` above.
const METHODS: [&str; 3] = [
    "session.hello show.read people.list presence.list presence.set episodes.status screenplays.read screenplays.check screenplays.export
     documents.list documents.read history.list history.read history.compare comments.list previews.get renders.list
     takes.list takes.lips world.catalogue cast.list cast.audition sets.list sets.options props.list sketches.draw
     playback.plan playback.frames playback.sound playback.waves playback.thumbnail playback.still playback.draft",
    "comments.add comments.reply comments.resolve comments.delete",
    "show.update episodes.rename episodes.delete screenplays.import screenplays.save documents.save documents.delete pictures.upload
     history.restore renders.start renders.cancel renders.delete
     takes.upload takes.pick takes.move takes.delete cast.shuffle playback.voice timeline.edit timeline.tidy
     chat.send chat.read chat.stop chat.clear proposals.list proposals.picture proposals.accept proposals.reject
     assist.write director.stage memory.learn voices.list voices.audition voices.pending voices.speak",
];

#[test]
fn every_method_is_open_to_its_roles_and_no_lower() {
    let appliance = Appliance::boot();
    let crew = Crew::gather(&appliance, 0);
    let up_to = |role: usize| {
        METHODS.iter().take(role + 1).flat_map(|methods| methods.split_whitespace()).collect::<BTreeSet<_>>()
    };

    for (role, person) in crew.callers[3..].iter().enumerate() {
        person.act("POST", "/api/claude/key", json!({ "key": Anthropic::key_of("any") }));
        person.act("POST", "/api/voices/key", json!({ "key": ElevenLabs::key_of("any") }));
        let mut socket = person.open(&crew.fill("{show}"));
        let hello = socket.call("session.hello", json!({ "token": "service" }));
        let offered = hello["capabilities"].as_array().unwrap().iter().filter_map(Value::as_str);
        let (offered, features): (BTreeSet<_>, _) = offered.partition(|name| name.contains('.'));
        assert_eq!(Vec::from_iter(features), if role >= 2 { vec!["chat", "cloud-voices"] } else { vec![] });
        assert_eq!(offered, up_to(role), "a method has no row, or the wrong one, for {}", hello["you"]);
        for method in up_to(3) {
            // The role is judged before the params are read.
            let refused = socket.try_call(method, json!({})).is_err_and(|error| error["data"]["code"] == "forbidden");
            assert_eq!(refused, !up_to(role).contains(method), "{method} by {}", hello["you"]);
        }
    }
}
