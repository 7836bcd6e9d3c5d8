//! Write with Claude, the model director and show memory.

use serde_json::json;

use crate::harness::*;

const PARK: &str = "EXT. PARK - DAY\n\nIVY\nWell.\n\nIvy capitulates to gravity.\n\nIvy transcends.\n";

#[test]
fn writing_streams_says_what_cannot_be_staged_and_changes_nothing() {
    let appliance = Appliance::boot();
    let mut socket = appliance.with_claude("ada").open_show();
    let history = socket.call("history.list", json!({}));
    appliance.anthropic().will([says(format!("```fountain\n{PARK}```")), says("Otto nods.\n\nOtto transcends.")]);

    let episode = socket.call("assist.write", json!({ "task": "episode", "premise": "Ivy has a bad day." }));
    let before = "INT. CAFE - DAY\n\nOTTO\nTea?\n\n";
    let passage = json!({ "task": "punch_up", "episode": "tea", "before": before, "selection": "Otto sits.", "after": "", "wish": "Drier" });
    let passage = socket.call("assist.write", passage);

    assert_eq!((text(&episode["text"]).as_str(), &episode["usd"]), (PARK.trim(), &json!(CALL_USD)));
    assert_eq!([&episode["problems"][0]["line"], &passage["problems"][0]["line"]], [6, 3]);
    assert!(text(&socket.notification("assist.event")["text"]).starts_with("```"));
    let calls = appliance.anthropic().take_calls();
    assert!(calls[0].mentions("Ivy has a bad day.") && calls[0].mentions("Otto"));
    assert!(calls[1].mentions("<selection>Otto sits.</selection>") && calls[1].mentions("Drier"));
    assert_eq!(socket.call("history.list", json!({})), history);
    for premise in [" ".into(), "x".repeat(4001)] {
        assert_eq!(socket.refusal("assist.write", json!({ "task": "episode", "premise": premise })), "bad_params");
    }
}

#[test]
fn the_director_saves_what_works_as_overrides_and_a_render_asks_nobody() {
    let appliance = Appliance::boot();
    let ada = appliance.with_claude("ada");
    let mut socket = ada.open_show();
    let episode = json!({ "episode": socket.import(PARK) });
    let answer =
        json!({ "paragraphs": [{ "line": 6, "acts": "Ivy falls." }, { "line": 8, "acts": "Ivy sublimates." }] });
    appliance.anthropic().will([says("Certainly!"), says(answer)]);
    assert_eq!(socket.refusal("director.stage", episode.clone()), "claude_failed");

    let staging = socket.call("director.stage", episode.clone());

    assert_eq!(staging["staged"], json!([{ "line": 6, "says": "Ivy capitulates to gravity.", "acts": "Ivy falls." }]));
    assert_eq!(staging["left"], 1);
    let asked = appliance.anthropic().take_calls().remove(1).request;
    assert_eq!([&asked["model"], &asked["output_config"]["format"]["type"]], ["claude-haiku-5-5", "json_schema"]);
    ada.act("DELETE", "/api/claude/key", json!({}));
    let mut socket = ada.open_show();
    socket.call("timeline.tidy", episode.clone());
    assert_eq!(socket.call("screenplays.read", episode.clone())["text"], PARK);
    let check = socket
        .call("screenplays.check", json!({ "episode": episode["episode"], "text": format!("Title: Later\n\n{PARK}") }));
    assert_eq!((each(&check["beats"], "does"), &check["problems"][0]["line"]), (vec!["fall".into()], &json!(10)));
    let render = socket.start_render(&text(&episode["episode"]), "preview");
    socket.event_in(&render, "done");
    assert_eq!(appliance.anthropic().take_calls().len(), 0);
}

#[test]
fn memory_is_learnt_edited_and_given_to_the_showrunner() {
    let appliance = Appliance::boot();
    let mut socket = appliance.with_claude("ada").open_show();
    let critic = json!({ "about": "Edie", "fact": "Edie is the tea critic." });
    appliance.anthropic().will(vec![says(json!({ "facts": [critic, { "about": "Otto", "fact": " " }] })); 2]);

    let [first, again] = [(); 2].map(|()| socket.call("memory.learn", json!({ "episode": "tea" }))["facts"].take());

    assert_eq!([first, again], [json!([critic]), json!([])]);
    assert!(appliance.anthropic().take_calls()[0].mentions("That is plant food."));
    let revision = socket.call("documents.read", json!({ "kind": "memory", "id": "memory" }))["revision"].take();
    let saving = |fact: &str| {
        let document = json!({ "facts": [critic, { "about": "Otto", "fact": fact }] });
        json!({ "kind": "memory", "id": "memory", "document": document, "revision": revision })
    };
    assert!(socket.try_call("documents.save", saving(&"x".repeat(501))).unwrap_err().to_string().contains("facts[1]"));
    socket.call("documents.save", saving("Otto is colour-blind."));
    socket.chat("Who is who?");
    let call = appliance.anthropic().take_calls().remove(0);
    assert!(call.mentions("Edie is the tea critic.") && call.mentions("Otto is colour-blind."));
}
