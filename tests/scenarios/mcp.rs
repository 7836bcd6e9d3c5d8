//! The MCP endpoint's tools, and personal tokens.

use serde_json::{Value, json};

use crate::harness::*;

fn link_in(words: &str) -> String {
    words
        .split_whitespace()
        .find(|word| word.starts_with("http"))
        .unwrap_or_else(|| panic!("no link in {words}"))
        .into()
}

#[test]
fn a_client_makes_an_episode_whose_changes_are_its_persons_commits() {
    let appliance = Appliance::boot();
    let ada = appliance.admit("ada");
    let (mut studio, mcp) = (ada.open_show(), ada.mcp());

    let show = text(&mcp.json("create_show", json!({ "title": "Park Life" }))["show"]["id"]);
    let written = mcp.words("write_script", json!({ "show": show, "episode": "one", "text": TINY_SCRIPT }));
    assert!(written.starts_with("Saved for the episode one"), "{written}");
    mcp.words("edit_script", json!({ "show": show, "episode": "one", "old": "bench", "new": "gap" }));
    mcp.words("cast_character", json!({ "show": show, "name": "Ivy", "look": { "top": "#c0392b" } }));
    let still = mcp.try_tool("look", json!({ "show": show, "episode": "one" })).unwrap();
    assert_eq!((&still["content"][1]["mimeType"], still.get("structuredContent")), (&json!("image/png"), None));

    assert_eq!(each(&mcp.json("list_shows", json!({}))["shows"], "id"), ["marigold", "park-life"]);
    assert_eq!(ada.read("/api/session")["show"]["id"], "marigold", "Studio stays where it was");
    mcp.words("remember", json!({ "show": "marigold", "about": "Otto", "fact": "He fears geese." }));
    assert!(studio.has_heard("documents.changed"));
    let mut socket = ada.open(&show);
    assert!(text(&socket.call("screenplays.read", json!({ "episode": "one" }))["text"]).contains("Mind the gap."));
    assert_eq!(socket.call("proposals.list", json!({}))["proposals"], json!([]));
    let history = socket.call("history.list", json!({})).to_string();
    assert!(history.contains("Edit a script, over MCP") && history.contains("ada"), "{history}");
    assert!(appliance.rwctl(&["audit"]).unwrap().contains("blank (over MCP)"));
}

#[test]
fn every_tool_says_what_it_takes_and_whether_it_changes_anything() {
    let appliance = Appliance::boot();
    let ada = appliance.admit("ada");
    let (show, mcp) = (ada.demo(), ada.mcp());

    for tool in mcp.tools().as_array().unwrap() {
        let hints = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];
        assert!(hints.iter().all(|hint| tool["annotations"][hint].is_boolean()), "{tool}");
        assert!(tool.get("outputSchema").is_none() && text(&tool["description"]).len() > 30, "{tool}");
        assert!(
            tool["inputSchema"]["properties"]
                .as_object()
                .unwrap()
                .values()
                .all(|input| input["description"].is_string())
        );
    }
    // Claude Code takes 25,000 tokens of an answer.
    let long = format!("INT. ROOM - DAY\n\n{}", "IVY\nA line that is said over and over again.\n\n".repeat(1500));
    assert!(mcp.words("write_script", json!({ "show": show, "episode": "long", "text": long })).len() < 50_000);
    let (mut from, mut lines) = (Some(1), 0);
    while let Some(first) = from {
        let page = mcp.words("read_script", json!({ "show": show, "episode": "long", "from": first }));
        assert!(page.len() < 50_000);
        lines += page.lines().count() - 1;
        from = page.rsplit_once("from line ").map(|(_, rest)| rest.trim_end_matches(".)").parse().unwrap());
    }
    assert_eq!(lines, long.lines().count());
    assert!(mcp.words("list_choices", json!({ "show": show })).len() < 50_000);

    let (code, why) = mcp.try_tool("read_script", json!({ "episode": "tea" })).unwrap_err();
    assert!(code == "bad_params" && why.contains("show"), "{why}");
    assert_eq!(mcp.send("tools/call", json!({ "name": "rm" })).json()["error"]["code"], -32602);
    assert_eq!(mcp.send("ping", json!({ "padding": "x".repeat(5 << 20) })).refusal(), "413 too_large");
}

#[test]
fn roles_quotas_and_maintenance_hold_as_in_studio() {
    let appliance = Appliance::boot();
    let [ada, ben, cy] = ["ada", "ben", "cy"].map(|name| appliance.admit(name));
    let show = ada.make_show("Park Life");
    ada.share(&show, &ben, "reviewer");
    let (owner, reviewer, stranger) = (ada.mcp(), ben.mcp(), cy.mcp());
    let script = json!({ "show": show, "episode": "one", "text": TINY_SCRIPT });
    let order = json!({ "show": show, "episode": "one", "quality": "preview" });
    owner.words("write_script", script.clone());

    assert!(reviewer.words("read_show", json!({ "show": show })).contains("Park Life"));
    assert_eq!(stranger.refusal("read_show", json!({ "show": show })), "not_found");
    for tool in owner.tools().as_array().unwrap().iter().filter(|tool| tool["annotations"]["readOnlyHint"] == false) {
        if tool["inputSchema"]["properties"].get("show").is_some() {
            assert_eq!(
                reviewer.refusal(&text(&tool["name"]), json!({ "show": show })),
                "forbidden",
                "{}",
                tool["name"]
            );
        }
    }

    appliance.set("quotas.rendersPerDay", "1");
    appliance.set("quotas.shows", "1");
    let mut words = owner.words("start_render", order.clone());
    let render = json!({ "show": show, "render": words.split(' ').nth(2).unwrap() });
    while words.contains("still under way") {
        words = owner.words("get_render", render.clone());
    }
    assert_eq!(owner.refusal("start_render", order), "quota.renders_today");
    assert_eq!(owner.refusal("create_show", json!({ "title": "Two" })), "quota_shows");

    let (link, theirs) = (link_in(&words), link_in(&reviewer.words("get_render", render)));
    let fetch = |link: &str| appliance.stranger().get(link);
    assert_eq!(each(&streams(&fetch(&theirs).body), "codec_name")[..2], ["h264", "aac"]);
    assert_eq!(fetch(&link.replace("/links/Z", "/links/Y")).status, 410);
    ben.act("POST", &format!("/api/shows/{show}/leave"), json!({}));
    assert_eq!((fetch(&theirs).status, fetch(&link).status), (410, 200));

    appliance.set("maintenance.on", "true");
    assert_eq!(owner.send("ping", json!({})).refusal(), "503 maintenance");
}

#[test]
fn a_personal_token_opens_mcp_and_nothing_else_until_it_ends() {
    let appliance = Setup::new().variable("BASE_PATH", "/app").boot();
    let olive = appliance.sign_in(OWNER);
    let (lasting, brief) = (olive.mcp(), olive.mcp_with(json!({ "name": "<b>Brief</b>", "expiresInDays": 1 })));

    assert!(lasting.token.starts_with("rwp_") && lasting.status() == 200);
    for path in ["/api/me", "/api/claude", "/api/mcp", "/api/shows"] {
        assert_eq!(lasting.visitor.get(path).status, 401, "{path}");
    }
    assert_eq!(
        lasting.visitor.write("POST", "/api/claude/key", json!({ "key": Anthropic::key_of("any") })).status,
        401
    );
    assert_ne!(lasting.visitor.get("/admin").status, 200);
    assert_eq!(Mcp { visitor: olive.clone(), token: String::new() }.status(), 401, "a cookie is no token");
    assert_eq!(Mcp { visitor: lasting.visitor.with("host", "rebound.test"), ..lasting.clone() }.status(), 403);
    assert_eq!(olive.write("POST", "/api/mcp/tokens", json!({ "expiresInDays": 0 })).refusal(), "400 bad_request");

    let mcp = &olive.read("/api/mcp")["mcp"];
    assert_eq!((&mcp["url"], &mcp["planChat"]), (&json!(format!("{}/mcp", olive.url)), &json!(false)));
    let facts = |at: usize| ["lastUsedAt", "expiresAt"].map(|field| mcp["connections"][at][field].is_string());
    assert_eq!(
        (each(&mcp["connections"], "label"), facts(0), facts(1)),
        (vec!["<b>Brief</b>".into(), "Test".into()], [false, true], [true, false])
    );
    assert_eq!(each(&olive.read("/api/sessions")["sessions"], "kind"), ["browser"]);
    for file in ["reelwright.db", "reelwright.db-wal"] {
        let stored = std::fs::read(appliance.data().join("auth").join(file)).unwrap();
        assert!(!String::from_utf8_lossy(&stored).contains(&lasting.token));
    }

    let appliance = appliance.after("UPDATE sessions SET expires_at = expires_at - 86400");
    let [lasting, brief] = [lasting, brief].map(|mcp| Mcp::new(&appliance.stranger().url, &mcp.token));
    assert_eq!((lasting.status(), brief.status()), (200, 401));
    appliance.again(&olive).act(
        "DELETE",
        &format!("/api/mcp/connections/{}", text(&mcp["connections"][1]["id"])),
        Value::Null,
    );
    assert_eq!(lasting.status(), 401);
    assert!(appliance.audited().ends_with(&["mcp.token_created".into(), "mcp.disconnected".into()]));
}

#[test]
fn a_read_only_connection_is_offered_no_way_to_write_and_told_why() {
    let appliance = Appliance::boot();
    let ada = appliance.admit("ada");
    let (show, reader) = (ada.demo(), ada.mcp_with(json!({ "readOnly": true })));

    let names = ["list_shows", "read_show", "read_script", "check_script", "list_choices", "look", "get_render"];
    assert_eq!(reader.tool_names(), names);
    assert!(reader.words("read_script", json!({ "show": show, "episode": "tea" })).contains("OTTO"));
    let refused = reader.send("tools/call", json!({ "name": "create_show", "arguments": { "title": "Mine" } }));
    assert_eq!(refused.refusal(), "403 insufficient_scope");
    assert!(refused.header("www-authenticate").contains(r#"error="insufficient_scope""#));
    assert_eq!(reader.visitor.get("/bridge").status, 403);
}
