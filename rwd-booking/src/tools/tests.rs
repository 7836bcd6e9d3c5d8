//! The faults that booking systems are known for, tried on the real tools and a database, with the time as a value.

use jiff::Timestamp;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rw_store::{Queries, Store};
use rw_tools::desk;
use rw_wire::auth::Identity;
use rw_wire::booking::AddStudio;
use rw_wire::{Language, UserId};
use serde_json::{Value, json};

use super::{FromShow, dispatch, ensure_known};
use crate::call::Call;

struct Fixture {
    store: Store,
    studio: String,
    now: Timestamp,
}

impl Fixture {
    /// Olive owns it. It is the first of March 2027.
    fn new(zone: &str, hours: &str, rooms: &[&str]) -> Fixture {
        let store = Store::open(":memory:".as_ref(), &crate::MIGRATIONS).unwrap();
        let [name, owner, time_zone, hours, rate, currency] =
            ["Ocean", "olive@example.test", zone, hours, "40", "USD"].map(String::from);
        let studio = AddStudio {
            name,
            owner,
            time_zone,
            rooms: rooms.iter().map(ToString::to_string).collect(),
            hours,
            rate,
            currency,
        };
        let (studio, _) = store.transact(|db| crate::founding::found(db, &studio)).unwrap();
        Fixture { store, studio, now: "2027-03-01T12:00:00Z".parse().unwrap() }
    }

    /// The answer, or the refusal's message after its code. The studio's id is added where the tool takes one.
    fn call(&self, name: &str, tool: &str, mut input: Value) -> Result<Value, String> {
        if desk::card(tool).unwrap().input.get("required").is_some_and(|names| names.to_string().contains("studioId")) {
            input["studioId"] = self.studio.clone().into();
        }
        let (email, ip, language) =
            (format!("{name}@example.test").parse().unwrap(), [127, 0, 0, 1].into(), Language::English);
        let who = &Identity {
            id: UserId::random(),
            email,
            name: name.into(),
            language,
            ip,
            read_only: false,
            may_use_console: false,
        };
        let (input, effect) = (input.as_object().unwrap(), desk::effect(tool).unwrap());
        let run = || {
            self.store
                .transact(|db| dispatch(&Call { db, who, tool, effect, now: self.now }, input, FromShow::default()))
        };
        ensure_known(tool, input).and_then(|()| run()).map_err(|refusal| format!("{} {refusal}", refusal.code))
    }

    #[track_caller]
    fn owner(&self, tool: &str, input: Value) -> Value {
        self.call("olive", tool, input).unwrap()
    }

    fn request(&self, name: &str, date: &str, start: &str, end: &str) -> Result<Value, String> {
        let input =
            json!({ "date": date, "start": start, "end": end, "name": name, "email": format!("{name}@example.test") });
        self.call(name, "request_booking", input).map(|answer| json!({ "bookingId": answer["bookingId"] }))
    }

    fn book(&self, date: &str, start: &str, end: &str) -> Result<Value, String> {
        self.call("olive", "approve_booking", self.request("ada", date, start, end)?)
    }

    /// As a stranger sees them.
    fn starts(&self, date: &str) -> Vec<String> {
        let slots = self.call("cy", "check_availability", json!({ "date": date })).unwrap()["slots"].take();
        slots.as_array().unwrap().iter().map(|slot| slot["start"].as_str().unwrap().into()).collect()
    }

    fn clocks(&self, date: &str) -> String {
        self.starts(date).iter().map(|start| &start[11..13]).collect::<Vec<_>>().join(" ")
    }
}

#[track_caller]
fn assert_refused(outcome: Result<Value, String>, words: &str) {
    assert!(outcome.as_ref().is_err_and(|why| why.contains(words)), "{outcome:?}");
}

#[test]
fn of_two_overlapping_requests_only_one_is_confirmed_however_it_is_confirmed() {
    let desk = Fixture::new("UTC", "09:00-18:00", &["A"]);
    let [first, second, third] = [("ada", "10:00"), ("ben", "11:00"), ("cy", "11:30")]
        .map(|(who, start)| desk.request(who, "2027-03-02", start, "12:00").unwrap());
    desk.owner("send_quote", third.clone());
    assert_eq!(desk.clocks("2027-03-02"), "09 10 11 12 13 14 15 16 17", "neither a request nor a quote holds a slot");

    assert_eq!(desk.owner("approve_booking", first.clone())["price"], json!({ "amount": 8000, "currency": "USD" }));

    assert_refused(desk.call("olive", "approve_booking", second.clone()), "SLOT_UNAVAILABLE");
    assert_refused(desk.call("cy", "accept_quote", third), "SLOT_UNAVAILABLE");
    desk.call("ada", "cancel_booking", first.clone()).unwrap();
    assert_eq!(desk.owner("approve_booking", second)["status"], "booked");
    assert_refused(desk.call("olive", "approve_booking", first), "INVALID_STATE");
}

#[test]
fn slots_keep_to_the_studios_clock_when_the_clocks_change() {
    let by_day = Fixture::new("America/New_York", "09:00-11:00", &["A"]);
    assert_eq!(by_day.starts("2027-03-13"), ["2027-03-13T09:00:00-05:00", "2027-03-13T10:00:00-05:00"]);
    assert_eq!(by_day.starts("2027-03-14"), ["2027-03-14T09:00:00-04:00", "2027-03-14T10:00:00-04:00"]);
    let booked = by_day.book("2027-03-13", "09:00", "10:00").unwrap();
    let moved = by_day.owner("reschedule_booking", json!({ "bookingId": booked["bookingId"], "date": "2027-03-15" }));
    assert_eq!(moved["start"], "2027-03-15T09:00:00-04:00");

    let by_night = Fixture::new("America/New_York", "23:00-04:00", &["A"]);
    assert_eq!([by_night.clocks("2027-03-13"), by_night.clocks("2027-11-06")], ["23 00 01 03", "23 00 01 01 02 03"]);
    assert_refused(by_night.request("ada", "2027-11-06", "01:00", "03:00"), "The clocks change");
    assert_eq!(by_night.book("2027-03-13", "23:00", "04:00").unwrap()["price"]["amount"], 4 * 4000);
}

#[test]
fn a_closure_falls_on_the_studios_own_day() {
    for zone in ["Pacific/Auckland", "Pacific/Honolulu"] {
        let desk = Fixture::new(zone, "09:00-11:00", &["A"]);
        desk.owner("add_closure", json!({ "from": "2027-03-10" }));
        assert_eq!(
            ["2027-03-09", "2027-03-10", "2027-03-11"].map(|day| desk.clocks(day)),
            ["09 10", "", "09 10"],
            "{zone}"
        );
        desk.book("2027-03-11", "09:00", "10:00").unwrap();
        assert_refused(desk.call("olive", "add_closure", json!({ "from": "2027-03-11" })), "Sessions are booked");
        let listed = |day| {
            desk.call("ada", "list_my_sessions", json!({ "from": day, "to": day })).unwrap()["sessions"]
                .as_array()
                .unwrap()
                .len()
        };
        assert_eq!(["2027-03-10", "2027-03-11", "2027-03-12"].map(listed), [0, 1, 0], "{zone}");
    }
}

#[test]
fn a_session_across_midnight_holds_both_sides_of_it() {
    let night = Fixture::new("Europe/Madrid", "22:00-03:00", &["A"]);
    let booked = night.book("2027-03-05", "23:00", "01:00").unwrap();
    assert_eq!((&booked["end"], night.clocks("2027-03-05")), (&json!("2027-03-06T01:00:00+01:00"), "22 01 02".into()));
    assert_refused(night.request("ben", "2027-03-06", "2027-03-05T23:30:00Z", "02:00"), "no longer free");
    assert_eq!(night.book("2027-03-05", "01:00", "02:00").unwrap()["start"], "2027-03-06T01:00:00+01:00");

    let always = Fixture::new("UTC", "00:00-24:00", &["A"]);
    always.book("2027-03-05", "22:00", "02:00").unwrap();
    assert!(always.clocks("2027-03-05").ends_with("20 21") && always.clocks("2027-03-06").starts_with("02 03"));
}

#[test]
fn two_sessions_are_one_buffer_apart() {
    let desk = Fixture::new("UTC", "09:00-15:00", &["A"]);
    desk.owner("update_studio", json!({ "bufferMinutes": 30 }));
    desk.book("2027-03-02", "11:00", "12:00").unwrap();

    assert_eq!(desk.clocks("2027-03-02"), "09 13 14");
    for (start, end) in [("12:29", "13:00"), ("09:00", "10:31")] {
        assert_refused(desk.book("2027-03-02", start, end), "no longer free");
    }
    for (start, end) in [("12:30", "15:00"), ("09:00", "10:30")] {
        desk.book("2027-03-02", start, end).unwrap();
    }
}

#[test]
fn no_way_of_booking_skips_a_rule_that_availability_applies() {
    let mut desk = Fixture::new("UTC", "09:00-18:00", &["A"]);
    desk.owner("update_studio", json!({ "noticeHours": 24 }));
    desk.owner("grant_share", json!({ "email": "ben@example.test" }));
    let [waiting, stale] = ["2027-03-04", "2027-03-03"].map(|day| desk.request("ada", day, "10:00", "11:00").unwrap());
    desk.owner("add_closure", json!({ "from": "2027-03-04" }));
    let own = desk.call("ben", "create_booking", json!({ "date": "2027-03-09", "start": "10:00" })).unwrap();
    assert_eq!((&own["status"], desk.clocks("2027-03-02")), (&json!("booked"), "12 13 14 15 16 17".into()));

    let cases = [
        ("2027-03-02", "11:00", "notice"),
        ("2027-03-03", "17:30", "opening hours"),
        ("2027-03-04", "10:00", "closed"),
        ("2030-03-04", "10:00", "two years"),
    ];
    for (date, start, why) in cases {
        assert_refused(
            desk.call(
                "cy",
                "request_booking",
                json!({ "date": date, "start": start, "name": "Cy", "email": "cy@example.test" }),
            ),
            why,
        );
        assert_refused(desk.call("ben", "create_booking", json!({ "date": date, "start": start })), why);
        assert_refused(
            desk.call(
                "ben",
                "reschedule_booking",
                json!({ "bookingId": own["bookingId"], "date": date, "start": start }),
            ),
            why,
        );
    }
    for tool in ["approve_booking", "send_quote"] {
        assert_refused(desk.call("olive", tool, waiting.clone()), "closed");
    }
    desk.now = "2027-03-03T12:00:00Z".parse().unwrap();
    assert_refused(desk.call("olive", "approve_booking", stale), "past");
}

#[test]
fn a_booking_is_not_in_its_own_way_and_a_customer_who_moves_it_asks_again() {
    let desk = Fixture::new("UTC", "09:00-14:00", &["A"]);
    desk.owner("update_studio", json!({ "bufferMinutes": 15 }));
    let id = desk.book("2027-03-02", "10:00", "12:00").unwrap()["bookingId"].take();

    let moved = desk.owner("reschedule_booking", json!({ "bookingId": id, "start": "11:00" }));
    assert_eq!(
        (&moved["status"], &moved["end"], desk.clocks("2027-03-02")),
        (&json!("booked"), &json!("2027-03-02T13:00:00+00:00"), "09".into())
    );

    let asked = desk.call("ada", "reschedule_booking", json!({ "bookingId": id, "start": "12:00" })).unwrap();
    assert_eq!(
        (&asked["status"], asked.get("room"), desk.clocks("2027-03-02")),
        (&json!("setup"), None, "09 10 11 12 13".into())
    );
}

#[test]
fn a_session_that_moves_to_another_day_forgets_who_had_arrived() {
    let desk = Fixture::new("UTC", "09:00-18:00", &["A"]);
    let id = desk.book("2027-03-01", "13:00", "14:00").unwrap()["bookingId"].take();
    assert_eq!(desk.call("ada", "check_in", json!({ "sessionId": id })).unwrap()["checkedInBy"], "self");

    desk.owner("reschedule_booking", json!({ "bookingId": id, "date": "2027-03-02" }));
    let ada = desk.owner("verify_attendance", json!({ "sessionId": id }))["participants"][0].take();
    assert_eq!((&ada["attended"], ada.get("checkedInBy")), (&json!(false), None));
}

#[test]
fn a_retry_changes_nothing_and_sends_nothing() {
    let desk = Fixture::new("UTC", "09:00-18:00", &["A", "B"]);
    let twice = |who, tool, input: Value| {
        let once = || {
            (
                desk.call(who, tool, input.clone()).unwrap(),
                desk.store.read(|db| db.value::<u32>("SELECT count(*) FROM owed", [])),
            )
        };
        let (first, second) = (once(), once());
        assert_eq!(first, second, "{tool}");
        first.0
    };
    twice("olive", "create_booking", json!({ "date": "2027-03-02", "start": "09:00" }));
    let id = twice(
        "ada",
        "request_booking",
        json!({ "date": "2027-03-02", "name": "Ada", "email": "ada@example.test" }),
    )["bookingId"]
        .take();
    twice("olive", "send_quote", json!({ "bookingId": id, "amount": 3000 }));
    assert_refused(desk.call("ada", "accept_quote", json!({ "bookingId": id, "amount": 2000 })), "now 30.00 USD");
    assert_eq!(twice("ada", "accept_quote", json!({ "bookingId": id, "amount": 3000 }))["room"], "B");
    twice("olive", "reschedule_booking", json!({ "bookingId": id, "date": "2027-03-03" }));
    let person =
        twice("ada", "invite_participant", json!({ "sessionId": id, "name": "Ben", "email": "ben@example.test" }));
    twice(
        "ada",
        "record_contribution",
        json!({ "sessionId": id, "participantId": person["participantId"], "role": "bass", "work": "One" }),
    );
    twice("ada", "cancel_booking", json!({ "bookingId": id }));
    assert_eq!(desk.owner("list_studio_bookings", json!({}))["bookings"].as_array().unwrap().len(), 2);
}

#[test]
fn lists_come_in_pages_and_reach_ninety_days_unless_asked() {
    let desk = Fixture::new("UTC", "09:00-18:00", &["A"]);
    for (who, day) in [
        ("ada", "2027-03-02"),
        ("ben", "2027-03-02"),
        ("cy", "2027-03-02"),
        ("ada", "2027-05-30"),
        ("ada", "2027-05-31"),
    ] {
        desk.request(who, day, "10:00", "11:00").unwrap();
    }
    let sizes = |mut input: Value| {
        let mut sizes = Vec::new();
        while sizes.is_empty() || input["cursor"].is_string() {
            let page = desk.owner("list_studio_bookings", input.clone());
            sizes.push(page["bookings"].as_array().unwrap().len());
            input["cursor"] = page["nextCursor"].clone();
        }
        sizes
    };
    assert_eq!(
        [sizes(json!({ "limit": 2 })), sizes(json!({ "limit": 2, "to": "2027-12-31" }))],
        [vec![2, 2], vec![2, 2, 1]]
    );
    assert_refused(desk.call("olive", "list_studio_bookings", json!({ "to": "2030-01-01" })), "at most 366 days");
    assert_refused(desk.call("ada", "check_availability", json!({ "date": "9999-12-31" })), "INVALID_INPUT");
    assert_refused(
        desk.call("olive", "create_booking", json!({ "date": "2027-03-02", "startTime": "10:00" })),
        "takes no startTime",
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_sequence_of_calls_books_a_room_twice(buffer in 0..40_i64, steps in prop::collection::vec((0..9, 0..12_usize, 0..28_i64, 1..9_i64), 40)) {
        let desk = Fixture::new("America/New_York", "20:00-05:00", &["A", "B"]);
        desk.owner("update_studio", json!({ "bufferMinutes": buffer }));
        let rooms = desk.owner("grant_share", json!({ "email": "ben@example.test" }))["rooms"].take();
        // The night that the clocks go forward.
        let at = |quarters: i64| Timestamp::from_second("2027-03-14T01:00:00Z".parse::<Timestamp>().unwrap().as_second() + quarters * 900).unwrap();
        let mut ids = vec![desk.book("2027-03-13", "22:00", "23:00").unwrap()["bookingId"].take()];

        for (kind, which, start, length) in steps {
            let (id, room) = (ids[which % ids.len()].clone(), &rooms[which % 2]["id"]);
            let (date, start, end) = ("2027-03-13", at(start), at(start + length));
            let answer = match kind {
                0 => desk.call("ada", "request_booking", json!({ "date": date, "start": start, "end": end, "name": "Ada", "email": "ada@example.test" })),
                1 => desk.call("ben", "create_booking", json!({ "date": date, "start": start, "end": end })),
                2 => desk.call("olive", "create_booking", json!({ "date": date, "start": start, "end": end, "roomId": room })),
                3 => desk.call("olive", "approve_booking", json!({ "bookingId": id })),
                4 => desk.call("olive", "send_quote", json!({ "bookingId": id, "start": start, "roomId": room })),
                5 => desk.call("ada", "accept_quote", json!({ "bookingId": id })),
                6 => desk.call("olive", "reschedule_booking", json!({ "bookingId": id, "start": start, "end": end })),
                7 => desk.call(["ada", "ben"][which % 2], "reschedule_booking", json!({ "bookingId": id, "start": start })),
                _ => desk.call("olive", "cancel_booking", json!({ "bookingId": id })),
            };
            prop_assert!(!answer.as_ref().is_err_and(|why| why.starts_with("internal")), "{answer:?}");
            ids.extend(answer.ok().filter(|_| kind < 3).map(|mut made| made["bookingId"].take()));
            let clash = "SELECT 1 FROM bookings a, bookings b WHERE a.status = 'booked' AND (a.room IS NULL OR (b.status = 'booked'
                         AND a.id < b.id AND a.room = b.room AND a.starts_at < b.ends_at + ?1 AND b.starts_at < a.ends_at + ?1))";
            prop_assert!(!desk.store.read(|db| db.any(clash, [buffer * 60])).unwrap());
        }
    }
}
