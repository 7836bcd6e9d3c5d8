//! The booking desk among the other services. Its rules of time are tested in `rwd-booking` itself.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::harness::*;

const SAM: &str = "sam@example.test";
const ADA: &str = "ada@example.test";

fn inquiry(studio: &str, start: &str) -> Value {
    json!({ "studioId": studio, "date": in_days(7), "start": start, "name": "Ada", "email": ADA })
}

/// The lines of its calendar invitation that begin with these names.
fn calendar(mail: &Mail, names: &[&str]) -> Vec<String> {
    let text = String::from_utf8(mail.attachment("session.ics").unwrap()).unwrap().replace("\r\n ", "");
    names.iter().map(|name| text.lines().find(|line| line.starts_with(name)).unwrap().into()).collect()
}

#[test]
fn the_desk_is_out_of_sight_until_an_owner_adds_a_studio() {
    let appliance = Appliance::boot();
    let (olive, anyone) = (appliance.sign_in(OWNER), appliance.stranger());
    let has_desk = || {
        (
            olive.mcp().tool_names().contains(&"find_studio".into()),
            olive.act("POST", "/api/booking/list_my_orgs", json!({}))["hasStudios"] == true,
        )
    };
    assert_eq!(has_desk(), (false, false));

    let form = |zone| {
        [
            ("name", "<b>Ocean</b>"),
            ("owner", SAM),
            ("timezone", zone),
            ("room", "A"),
            ("hours", "9:00–18:00"),
            ("rate", "39.5"),
            ("currency", "eur"),
        ]
    };
    assert!(
        olive.operate("/studios/add", &form("Mars/Olympus")).starts_with("problem: “Mars/Olympus” is not a time zone")
    );
    assert!(olive.operate("/studios/add", &form("europe/madrid")).starts_with("done"));

    assert_eq!(has_desk(), (true, true));
    assert!(olive.console("/studios").contains("&lt;b&gt;Ocean"));
    assert!(appliance.inbox().take(SAM).html.contains("&lt;b&gt;Ocean"));
    let listed = anyone.read("/api/studios?name=OCEAN")["studios"][0].take();
    assert_eq!(
        listed,
        json!({ "id": listed["id"], "name": "<b>Ocean</b>", "about": "", "timeZone": "Europe/Madrid", "example": false })
    );
    assert!((0..130).any(|_| anyone.get("/api/studios").status == 429));
    assert!(olive.operate("/studios/close", &[("studio", &text(&listed["id"]))]).starts_with("done"));
    assert_eq!(has_desk(), (false, false));
    assert!(
        appliance
            .audited()
            .iter()
            .filter(|action| action.starts_with("booking."))
            .eq(["booking.studio_added", "booking.studio_closed"])
    );
}

#[test]
fn dev_has_two_example_studios_once() {
    let appliance = Setup::new().flags(&["--dev"]).boot();
    appliance.crash("booking");
    let studios = appliance.stranger().read("/api/studios")["studios"].take();
    assert_eq!(studios.as_array().unwrap().iter().map(|studio| &studio["example"]).collect::<Vec<_>>(), [true, true]);
}

#[test]
fn of_many_approvals_at_once_for_one_slot_exactly_one_is_booked() {
    let appliance = Appliance::boot();
    let (sam, ada) = (appliance.admit("sam").mcp(), appliance.admit("ada").mcp());
    let studio = appliance.add_studio("Ocean Way", SAM, "09:00-18:00");
    let requests: Vec<_> =
        (10..26).map(|minute| ada.json("request_booking", inquiry(&studio, &format!("10:{minute}")))).collect();

    let approve = |request: &Value| sam.try_tool("approve_booking", json!({ "bookingId": request["bookingId"] }));
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = requests.iter().map(|request| scope.spawn(|| approve(request))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });

    let refusals: Vec<_> = outcomes.into_iter().filter_map(Result::err).map(|(code, _)| code).collect();
    assert_eq!(refusals, ["SLOT_UNAVAILABLE"; 15]);
    assert_eq!(
        sam.json("list_studio_bookings", json!({ "studioId": studio, "status": "booked" }))["bookings"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn each_step_is_mailed_and_the_invitation_follows_the_booking_through_an_outage() {
    let appliance = Appliance::boot();
    let (sam, ada, inbox) = (appliance.admit("sam").mcp(), appliance.admit("ada").mcp(), appliance.inbox());
    let (studio, day) = (appliance.add_studio("Ocean; Way", SAM, "09:00-18:00"), in_days(7).replace('-', ""));
    let mut asked = inquiry(&studio, "10:00");
    asked["title"] = "One\r\nATTENDEE:mailto:eve@example.test, two".into();
    let id = ada.json("request_booking", asked)["bookingId"].take();
    assert!(inbox.take_about(ADA, "has your request").attachments.is_empty());
    assert!(inbox.take_about(SAM, "A request").text.contains("10:00–11:00 (UTC)"));

    sam.json("send_quote", json!({ "bookingId": id, "amount": 3550, "note": "With an engineer." }));
    assert!(["35.50 USD", "With an engineer."].iter().all({
        let quote = inbox.take_about(ADA, "A quote").text;
        move |words| quote.contains(words)
    }));
    ada.json("accept_quote", json!({ "bookingId": id }));
    let (booked, names) = (inbox.take_about(ADA, "Booked"), ["METHOD", "UID", "SEQUENCE", "DTSTART"]);
    let expected = |method, sequence, hour| {
        [
            format!("METHOD:{method}"),
            format!("UID:{}@localhost", text(&id)),
            format!("SEQUENCE:{sequence}"),
            format!("DTSTART:{day}T{hour}0000Z"),
        ]
    };
    assert_eq!(calendar(&booked, &names), expected("REQUEST", 0, 10));
    assert_eq!(calendar(&booked, &["SUMMARY"]), [r"SUMMARY:One ATTENDEE:mailto:eve@example.test\, two (Ocean\; Way)"]);
    inbox.take_about(SAM, "A new session");
    ada.json("invite_participant", json!({ "sessionId": id, "name": "Ben", "email": "ben@example.test" }));
    assert!(!inbox.take("ben@example.test").text.contains("USD"));

    appliance.setup.resend.fail_with(503, "internal_server_error");
    sam.json("reschedule_booking", json!({ "bookingId": id, "start": "14:00" }));
    appliance.crash("booking");
    appliance.crash("mail");
    appliance.setup.resend.recover();
    ada.json("cancel_booking", json!({ "bookingId": id }));
    for to in [ADA, "ben@example.test"] {
        assert_eq!(calendar(&inbox.take_about(to, "Moved"), &names), expected("REQUEST", 1, 14));
        assert_eq!(calendar(&inbox.take_about(to, "Cancelled"), &names), expected("CANCEL", 2, 14));
    }
}

#[test]
fn a_session_for_a_show_sends_the_lines_and_credits_the_takes_and_the_studio_learns_no_more() {
    let appliance = Appliance::boot();
    let [ada, sam, vera, pia] = ["ada", "sam", "vera", "pia"].map(|name| appliance.admit(name));
    let (studio, show) = (appliance.add_studio("Ocean Way", SAM, "09:00-18:00"), ada.make_show("Secret Project"));
    ada.share(&show, &vera, "viewer");
    let mut socket = ada.open(&show);
    let episode = socket.import(SHORT_SCRIPT);
    let (booker, staff, viewer) = (ada.mcp(), sam.mcp(), vera.mcp());
    let for_show = |character: &str| {
        let mut asked = inquiry(&studio, "10:00");
        (asked["show"], asked["episode"], asked["characters"]) = (json!(show), json!(episode), json!([character]));
        asked
    };
    assert_eq!(viewer.refusal("request_booking", for_show("Ivy")), "INSUFFICIENT_PERMISSIONS");
    assert!(booker.try_tool("request_booking", for_show("Zed")).unwrap_err().1.contains("Zed has no lines"));
    let session = booker.json("request_booking", for_show("Ivy"))["bookingId"].take();
    staff.json("approve_booking", json!({ "bookingId": session }));

    let casting = |email: &str, part: &str| json!({ "sessionId": session, "name": "=Pia Núñez", "email": email, "characters": [part] });
    assert_eq!(staff.refusal("invite_participant", casting(SAM, "Ivy")), "INSUFFICIENT_PERMISSIONS");
    assert_eq!(booker.refusal("invite_participant", casting("pia@example.test", "Ben")), "INVALID_INPUT");
    booker.json(
        "invite_participant",
        json!({ "sessionId": session, "name": "Pia", "email": "pia@example.test", "characters": ["ivy"] }),
    );
    let file = |who: &Visitor, name: &str| who.get(&format!("/api/booking/sessions/{}/{name}", text(&session)));
    for pdf in [
        appliance.inbox().take_about("pia@example.test", "A session").attachment("lines.pdf").unwrap(),
        file(&pia, "lines.pdf").body,
    ] {
        let lines = text_of_pdf(&pdf);
        assert!(
            lines.contains("EXT. PARK") && lines.contains("Mind the bench.") && !lines.contains("Too late."),
            "{lines}"
        );
    }
    assert_eq!((file(&sam, "lines.pdf").status, file(&pia, "credits.csv").status), (403, 403));

    let last_frame = |socket: &mut Socket| {
        let seconds = socket.call("episodes.status", json!({}))["episodes"][0]["seconds"].as_f64().unwrap();
        let still = socket
            .call("previews.get", json!({ "kind": "still", "target": episode, "frame": (seconds * 24.0) as u32 - 36 }));
        ada.file(text(&still["path"])).body
    };
    let sound = std::process::Command::new("espeak-ng").args(["--stdout", "Mind the bench."]).output().unwrap().stdout;
    let take = |line: u32, session: &Value| json!({ "episode": episode, "line": line, "session": session, "bytes": STANDARD.encode(&sound) });
    assert_eq!(socket.refusal("takes.upload", take(8, &session)), "no_performer");
    socket.call("takes.upload", take(5, &Value::Null));
    let uncredited = last_frame(&mut socket);
    assert_eq!(socket.call("takes.upload", take(5, &session))["take"]["by"], "Pia");
    assert_ne!(last_frame(&mut socket), uncredited, "the end credits name her");

    booker.json("invite_participant", casting("pia@example.test", "Ivy"));
    assert_eq!(socket.call("takes.list", json!({ "episode": episode }))["lines"][0]["takes"][1]["by"], "=Pia Núñez");
    let question = json!({ "show": show, "episode": episode, "character": "ivy" });
    let credit = viewer.json("get_contributions", question.clone())["contributions"][0].take();
    assert_eq!(
        (&credit["performer"], &credit["takes"], &credit["heard"]),
        (&json!("=Pia Núñez"), &json!(1), &json!(1))
    );
    assert_eq!(staff.refusal("get_contributions", question), "not_found");
    let about_studio = ["list_studio_bookings", "get_summary_feed", "get_contributions"]
        .map(|tool| staff.words(tool, json!({ "studioId": studio })));
    assert!(
        about_studio[0].contains("Wet Paint") && !about_studio.concat().to_lowercase().contains("secret"),
        "{about_studio:?}"
    );

    ada.act("DELETE", &format!("/api/shows/{show}"), json!({ "confirm": "Secret Project" }));
    let row = format!(r#""{}","Ocean Way","Wet Paint","voice","IVY","'=Pia Núñez","1","no""#, in_days(7));
    assert_eq!((file(&sam, "credits.csv").text().lines().nth(1), file(&pia, "lines.pdf").status), (Some(&*row), 403));
}

#[test]
fn the_four_demo_scenes_play_through_the_official_client() {
    tell("booking-scenes.ts", Appliance::boot());
}

#[test]
fn a_studio_is_found_booked_run_and_checked_into_in_the_browser() {
    tell("booking.ts", Appliance::boot());
}

#[test]
fn a_request_for_any_time_spans_the_days_hours_and_a_closure_takes_its_own_night() {
    let appliance = Appliance::boot();
    let (sam, studio) = (appliance.admit("sam").mcp(), appliance.add_studio("Night Owl", SAM, "18:00-04:00"));
    let free_slots = |days| {
        let slots =
            sam.json("check_availability", json!({ "studioId": studio, "date": in_days(days) }))["slots"].take();
        each(&slots, "status").iter().filter(|status| *status == "available").count()
    };

    let request =
        sam.json("request_booking", json!({ "studioId": studio, "date": in_days(3), "name": "Ada", "email": ADA }));
    sam.json("add_closure", json!({ "studioId": studio, "from": in_days(7) }));

    assert_eq!(
        (&request["anyTime"], &text(&request["start"])[11..16], &text(&request["end"])[11..16]),
        (&json!(true), "18:00", "04:00")
    );
    assert_eq!([6, 7, 8].map(free_slots), [10, 0, 10]);
}

#[test]
fn a_move_keeps_an_agreed_price_and_a_cancelled_session_credits_nobody() {
    let appliance = Appliance::boot();
    let (sam, ada) = (appliance.admit("sam").mcp(), appliance.admit("ada").mcp());
    let studio = appliance.add_studio("Ocean Way", SAM, "09:00-18:00");
    sam.json("save_room", json!({ "studioId": studio, "name": "Studio B", "rate": 9000 }));
    sam.json("create_booking", inquiry(&studio, "14:00"));
    let id = ada.json("request_booking", inquiry(&studio, "10:00"))["bookingId"].take();
    sam.json("send_quote", json!({ "bookingId": id, "amount": 1000 }));
    ada.json("accept_quote", json!({ "bookingId": id }));
    let to = |start| json!({ "bookingId": id, "start": start });

    assert_eq!(sam.refusal("reschedule_booking", to("14:00")), "SLOT_UNAVAILABLE");
    assert_eq!(sam.json("reschedule_booking", to("16:00"))["price"]["amount"], 1000);

    let performer =
        sam.json("list_participants", json!({ "sessionId": id }))["participants"][0]["participantId"].take();
    sam.json(
        "record_contribution",
        json!({ "sessionId": id, "participantId": performer, "role": "Bass", "work": "One" }),
    );
    let credits = || each(&sam.json("get_contributions", json!({ "studioId": studio }))["contributions"], "role");
    assert_eq!(credits(), ["Bass"]);
    ada.json("cancel_booking", json!({ "bookingId": id }));
    assert_eq!(credits(), [""; 0]);
}
