//! What a call to Claude may cost, what it did cost, and what happens when it fails.

use rustix::process::Signal;
use serde_json::json;

use crate::harness::*;

/// A chat's worst case is about $0.20, so this has room for one at a time.
const ROOM_FOR_ONE: &str = "0.30";

fn spent(person: &Visitor) -> f64 {
    person.read("/api/claude")["claude"]["spentThisMonth"].as_f64().unwrap()
}

fn stall(appliance: &Appliance, socket: &mut Socket) {
    appliance.anthropic().will([Play::Stalls]);
    socket.call("chat.send", json!({ "text": "Take your time." }));
    socket.chat_until(&["text"]);
}

#[test]
fn a_call_is_settled_from_its_usage_at_the_prices_of_the_day() {
    let appliance = Appliance::boot();
    let (ada, olive) = (appliance.with_claude("ada"), appliance.sign_in(OWNER));
    let mut socket = ada.open_show();
    assert_eq!(socket.chat("Hello?").pop().unwrap()["usd"], CALL_USD);

    appliance.set("claude.model", "claude-opus-5-6");
    appliance.set("claude.prices", "claude-opus-5-6 40 200 1");
    assert_eq!(socket.chat("Hello?").pop().unwrap()["usd"], 0.162);
    appliance.set("claude.model", "claude-fable-5-2");
    assert_eq!(socket.chat_ending(), "no_price");

    let models: Vec<_> = appliance.anthropic().take_calls().iter().map(|call| text(&call.request["model"])).collect();
    assert_eq!(models, ["claude-sonnet-5-6", "claude-opus-5-6"]);
    assert_eq!(spent(&ada), 0.1704);
    assert!(
        ["", "/users?sort=-claude", &format!("/users/{}", ada.id())]
            .iter()
            .all(|path| olive.console(path).contains("$0.17"))
    );
    assert!(appliance.rwctl(&["metrics"]).unwrap().contains("reelwright_claude_month_dollars 0.1704"));
}

#[test]
fn each_limit_refuses_a_call_before_it_is_made_and_takes_effect_at_once() {
    let appliance = Appliance::boot();
    let (ada, olive) = (appliance.with_claude("ada"), appliance.sign_in(OWNER));
    let (mut socket, cap) = (ada.open_show(), format!("/users/{}/cap", ada.id()));

    for (field, code) in [("maxUsdPerRequest", "request"), ("maxUsdPerEpisode", "episode"), ("maxUsdPerMonth", "month")]
    {
        socket.call("show.update", json!({ "budget": { field: 0.05 } }));
        let passage =
            json!({ "task": "continue", "episode": "tea", "before": "", "selection": "Otto nods.", "after": "" });
        assert_eq!(socket.refusal("assist.write", passage), format!("budget.{code}"));
    }
    socket.call("show.update", json!({ "budget": {} }));
    olive.operate(&cap, &[("usd", "$0.05")]);
    let refusal = socket.chat("Hello?").pop().unwrap();
    assert_eq!(refusal["code"], "budget.cap");
    assert!(text(&refusal["message"]).contains("only $0.05 is left of the $0.05"), "{refusal}");
    assert_eq!(ada.read("/api/claude")["claude"]["monthlyCap"], 0.05);
    olive.operate(&cap, &[("usd", "")]);
    appliance.set("claude.ceiling", "0");
    assert_eq!(socket.chat_ending(), "budget.ceiling");
    assert!(olive.console("").contains("The spending ceiling is reached"));

    assert_eq!(appliance.anthropic().take_calls().len(), 0);
    appliance.set("claude.ceiling", "none");
    assert_eq!(socket.chat_ending(), "done");
    assert!(appliance.audited().contains(&"user.cap".into()));
}

#[test]
fn a_new_account_starts_with_the_cap_of_its_kind() {
    let appliance = Appliance::boot();
    let early = appliance.admit("early");
    appliance.set("claude.newAccountCap", "12.50");
    appliance.set("access.signups", "open");

    let people = [early, appliance.admit("added"), appliance.sign_in("free@example.test")];

    assert_eq!(
        people.map(|person| person.read("/api/claude")["claude"]["monthlyCap"].as_f64()),
        [None, Some(12.5), Some(5.0)]
    );
}

#[test]
fn parallel_calls_cannot_spend_the_same_dollar() {
    let appliance = Appliance::boot();
    appliance.set("claude.ceiling", ROOM_FOR_ONE);
    let mut sockets = ["ada", "ben", "cleo", "dan"].map(|name| appliance.with_claude(name).open_show());
    appliance.anthropic().will(vec![Play::Stalls; 4]);

    for socket in &mut sockets {
        socket.send(&json!({ "jsonrpc": "2.0", "method": "chat.send", "params": { "text": "Me first." } }).to_string());
    }

    let outcomes = sockets.each_mut().map(|socket| socket.chat_until(&["text", "failed"]).pop().unwrap());
    assert_eq!(outcomes.iter().filter(|outcome| outcome["code"] == "budget.ceiling").count(), 3);
    assert_eq!(appliance.anthropic().take_calls().len(), 1);
}

#[test]
fn no_stop_or_crash_leaves_a_hold_or_forgets_what_was_spent() {
    let appliance = Appliance::boot();
    let ada = appliance.with_claude("ada");
    appliance.rwctl(&["users", "cap", "ada@example.test", ROOM_FOR_ONE]).unwrap();
    let endings: [&dyn Fn(Socket); 4] = [
        &|mut socket| {
            socket.call("chat.stop", json!({}));
            assert_eq!(socket.chat_until(&["done"]).pop().unwrap()["stopped"], true);
        },
        &drop,
        &|mut socket| {
            appliance.crash("keys");
            assert_eq!(socket.close_code(), 1012);
        },
        &|mut socket| {
            signal(appliance.process("show@").0, Signal::KILL);
            socket.close_code();
        },
    ];

    for end in endings {
        let (mut socket, before) = (ada.open_show(), spent(&ada));
        wait_until("the last turn to end", || socket.call("chat.read", json!({}))["turn"].is_null());
        // It is made only if the last one's hold has gone.
        stall(&appliance, &mut socket);
        end(socket);
        wait_until("the call to end", || appliance.anthropic().stalled() == 0);
        assert!((0.0034..CALL_USD).contains(&(spent(&ada) - before)), "its prompt is charged for");
    }
    stall(&appliance, &mut ada.open_show());
    let appliance = appliance.end(Signal::KILL).1.boot();
    assert_eq!(appliance.again(&ada).open_show().chat_ending(), "done");
}

#[test]
fn what_passes_is_tried_again_and_what_does_not_is_reported() {
    let appliance = Appliance::boot();
    let ada = appliance.with_claude("ada");
    let mut socket = ada.open_show();
    let (overloaded, limited) =
        (Play::Refuses(529, "overloaded_error", None), |wait| Play::Refuses(429, "rate_limit_error", wait));

    for (plays, ending) in [
        (vec![overloaded.clone(), limited(Some(1)), says("At last.")], "done"),
        (vec![overloaded; 3], "claude_busy"),
        (vec![limited(None)], "claude_busy"),
        (vec![limited(Some(3600))], "claude_busy"),
        (vec![Play::Refuses(402, "billing_error", None)], "claude_failed"),
        (vec![Play::Refuses(401, "authentication_error", None)], "key_refused"),
        (vec![Play::FailsMidStream], "claude_busy"),
        (vec![Play::IsCutOff], "claude_failed"),
        (vec![Play::Stops("refusal")], "claude_declined"),
        (vec![Play::Stops("max_tokens")], "claude_cut_short"),
        (vec![says("Still here.")], "done"),
    ] {
        let (attempts, is_answered) = (plays.len(), !matches!(plays.last(), Some(Play::Refuses(..))));
        let before = spent(&ada);
        appliance.anthropic().will(plays);
        assert_eq!((socket.chat_ending().as_str(), appliance.anthropic().take_calls().len()), (ending, attempts));
        assert_eq!(spent(&ada) > before, is_answered, "{ending}");
    }
    let entries = socket.call("chat.read", json!({}))["entries"].take();
    let kept = entries.as_array().unwrap().iter().map(|entry| &entry["text"]);
    assert_eq!(kept.filter(|text| **text == "Once upon").count(), 2, "what had arrived is kept");
}
