//! Every tool of the booking desk, tried by every kind of person, over MCP and as Studio's pages do.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::*;

/// A stranger, the booking's customer, a participant, a guest, staff, the owner, a global admin, read-only staff, the kiosk, and
/// the owner of another studio.
const PEOPLE: [&str; 10] = ["x", "c", "p", "g", "s", "o", "a", "r", "k", "e"];
const ANYONE: &str = "xcpgsoarke";
const READERS: &str = "xcpgsoare";

/// The tool, its arguments, and who is let in. Whether they then succeed is for other tests.
#[rustfmt::skip]
const TOOLS: &[(&str, &str, &str)] = &[
    ("find_studio", r#"{"name":"ocean"}"#, ANYONE),
    ("list_all_studios", "{}", ANYONE),
    ("list_my_orgs", "{}", ANYONE),
    ("check_availability", r#"{STUDIO,DATE}"#, READERS),
    ("list_my_bookings", "{}", READERS),
    ("list_my_sessions", "{}", READERS),
    ("get_contributions", "{}", READERS),
    ("get_contributions", "{STUDIO}", "soar"),
    ("get_contributions", "{SESSION}", "cpsoar"),
    ("request_booking", r#"{STUDIO,DATE,"name":"A","email":"n@example.test"}"#, "xcpgsoae"),
    ("create_booking", "{STUDIO,DATE}", "gsoa"),
    ("get_summary_feed", "{STUDIO}", "soar"),
    ("list_studio_bookings", "{STUDIO}", "soar"),
    ("get_session", "{SESSION}", "cpsoar"),
    ("list_participants", "{SESSION}", "cpsoar"),
    ("list_check_ins", "{STUDIO}", "soark"),
    ("verify_attendance", "{SESSION}", "cpsoark"),
    ("check_in", "{SESSION,PERSON}", "psoak"),
    ("invite_participant", r#"{SESSION,"name":"N","email":"n@example.test"}"#, "csoa"),
    ("remove_participant", "{SESSION,PERSON}", "csoa"),
    ("record_contribution", r#"{SESSION,PERSON,"role":"bass","work":"One"}"#, "csoa"),
    ("remove_contribution", r#"{SESSION,"contributionId":"none"}"#, "csoa"),
    ("send_quote", "{BOOKING}", "soa"),
    ("approve_booking", "{BOOKING}", "soa"),
    ("accept_quote", "{BOOKING}", "csoa"),
    ("decline_booking", "{BOOKING}", "csoa"),
    ("reschedule_booking", "{BOOKING,DATE}", "csoa"),
    ("complete_booking", "{BOOKING}", "soa"),
    ("cancel_booking", "{BOOKING}", "csoa"),
    ("get_studio", "{STUDIO}", "soar"),
    ("add_closure", r#"{STUDIO,"from":"2100-01-01"}"#, "soa"),
    ("remove_closure", r#"{STUDIO,"closureId":"none"}"#, "soa"),
    ("update_studio", "{STUDIO}", "oa"),
    ("save_room", "{STUDIO}", "oa"),
    ("set_member", r#"{STUDIO,"email":"n@example.test"}"#, "oa"),
    ("save_artist", r#"{STUDIO,"name":"Band","members":[]}"#, "oa"),
    ("grant_share", "{STUDIO}", "oa"),
    ("revoke_share", r#"{STUDIO,"shareId":"none"}"#, "oa"),
];

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_tool_lets_in_its_own_people_and_tells_each_only_what_they_may_know() {
    assert_eq!(TOOLS.iter().map(|row| &row.0).collect::<BTreeSet<_>>(), rw_tools::desk::NAMES.iter().collect());
    let appliance = Appliance::boot();
    let people = PEOPLE.map(|name| appliance.admit(name));
    let clients = people.each_ref().map(Visitor::mcp);
    let [stranger, customer, participant, guest, _, owner, ..] = &clients;
    let studio = appliance.add_studio("Ocean Way", "o@example.test", "00:00-24:00");
    appliance.add_studio("Elsewhere", "e@example.test", "09:00-18:00");
    for (name, level) in [("g", "guest"), ("s", "staff"), ("r", "staff")] {
        owner
            .json("set_member", json!({ "studioId": studio, "email": format!("{name}@example.test"), "level": level }));
    }
    for (name, kind) in [("a", "global-admin"), ("r", "read-only"), ("k", "kiosk")] {
        appliance.rwctl(&["studios", "set-type", &format!("{name}@example.test"), kind, "--studio", &studio]).unwrap();
    }
    let start = jiff::Timestamp::now().strftime("%FT%H:%M:00Z").to_string();
    let order = json!({ "studioId": studio, "date": in_days(0), "start": start, "name": "C", "email": "c@example.test", "notes": "Hush" });
    let session = owner.json("create_booking", order)["bookingId"].take();
    let person =
        customer.json("invite_participant", json!({ "sessionId": session, "name": "P", "email": "p@example.test" }));

    let day = json!({ "studioId": studio, "date": in_days(3) });
    let seen = [stranger, customer, guest, owner].map(|client| client.json("check_availability", day.clone()));
    let (bare, with_room) = ("end start status", "end rate room roomId start status");
    assert_eq!(seen.each_ref().map(|answer| keys(&answer["slots"][0])), [bare, bare, with_room, with_room]);
    assert_eq!(
        [keys(&seen[0]), keys(&seen[2]), keys(&seen[3])],
        ["date slots timeZone", "date slots timeZone", "bookings date slots timeZone"]
    );
    assert_eq!(seen[2]["slots"][0]["rate"], json!({ "amount": 4000, "currency": "USD" }));
    let told = |client: &Mcp| {
        let words = ["get_session", "list_participants"]
            .map(|tool| client.words(tool, json!({ "sessionId": session })))
            .concat();
        ["Studio A", "amount", "Hush", "@example.test", "contact"].map(|part| words.contains(part))
    };
    assert_eq!(
        [participant, customer, owner].map(told),
        [[true, false, false, false, false], [true, true, true, true, false], [true; 5]]
    );
    assert!(owner.tool_names().contains(&"save_room".into()) && !stranger.tool_names().contains(&"save_room".into()));
    for tool in owner.tools().as_array().unwrap() {
        assert!(
            tool["inputSchema"]["properties"]
                .as_object()
                .unwrap()
                .values()
                .all(|input| input["description"].is_string()),
            "{tool}"
        );
    }

    let names = [
        ("STUDIO", format!(r#""studioId":"{studio}""#)),
        ("DATE", format!(r#""date":"{}""#, in_days(0))),
        ("SESSION", format!(r#""sessionId":{session}"#)),
        ("BOOKING", format!(r#""bookingId":{session}"#)),
        ("PERSON", format!(r#""participantId":{}"#, person["participantId"])),
    ];
    for (tool, arguments, wanted) in TOOLS {
        let arguments = names.iter().fold(arguments.to_string(), |text, (name, value)| text.replace(name, value));
        let (arguments, mut admitted): (Value, _) = (serde_json::from_str(&arguments).unwrap(), String::new());
        for ((name, person), client) in PEOPLE.iter().zip(&people).zip(&clients) {
            let refused =
                client.try_tool(tool, arguments.clone()).is_err_and(|(code, _)| code == "INSUFFICIENT_PERMISSIONS");
            let from_a_page = person.write("POST", &format!("/api/booking/{tool}"), arguments.clone());
            assert!(
                from_a_page.status < 500 && (from_a_page.status == 403) == refused,
                "{tool} by {name}: {}",
                from_a_page.text()
            );
            admitted += if refused { "" } else { name };
        }
        assert_eq!(admitted, *wanted, "{tool} {arguments}");
    }

    let audited = appliance.rwctl_json(&["audit", "-n", "1000"]);
    let acts = audited.as_array().unwrap().iter().filter(|entry| entry["action"] == "booking.global_admin");
    assert_eq!(
        acts.map(|entry| (text(&entry["actorEmail"]), text(&entry["target"]))).collect::<BTreeSet<_>>(),
        [("a@example.test".into(), studio)].into()
    );
}
