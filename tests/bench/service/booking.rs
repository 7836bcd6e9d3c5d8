//! Availability, as a studio's bookings pile up.

use rustix::process::Signal;
use serde_json::json;

use crate::harness::*;
use crate::{medians, milliseconds, row};

/// Five a day, on the days to either side of today.
const BOOKINGS: &str = "
    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1),
        times(i, at) AS (SELECT i, unixepoch(date()) + (i / 5 - ?1 / 10) * 86400 + (9 + i % 5 * 2) * 3600 FROM n)
    INSERT INTO bookings (id, studio, status, booker, name, email, day, timed, starts_at, ends_at, room, price, currency)
        SELECT 'bk_' || i, studio, iif(at < unixepoch(), 'completed', 'booked'), 'ada@example.test', 'Ada', 'ada@example.test',
            date(at, 'unixepoch'), 1, at, at + 3600, id, 4000, 'USD' FROM times, rooms";

pub fn availability() {
    let studios = [1_000, 100_000].map(|count| {
        let appliance = Appliance::boot();
        let studio = appliance.add_studio("Ocean Way", "sam@example.test", "09:00-18:00");
        let (_, setup) = appliance.end(Signal::TERM);
        rusqlite::Connection::open(setup.data().join("booking/booking.db"))
            .unwrap()
            .execute(BOOKINGS, [count])
            .unwrap();
        let appliance = setup.boot();
        (["cy", "sam"].map(|name| appliance.admit(name)), json!({ "studioId": studio, "date": in_days(7) }), appliance)
    });
    for (who, (tier, slots)) in [("a stranger", 4), ("staff", 9)].into_iter().enumerate() {
        let [few, many] = medians(301, || {
            studios.each_ref().map(|(people, day, _)| {
                let ask = || people[who].act("POST", "/api/booking/check_availability", day.clone());
                milliseconds(|| assert_eq!(ask()["slots"].as_array().unwrap().len(), slots))
            })
        });
        let result = format!("{:.2} times: {few:.2} ms, then {many:.2} ms", many / few);
        row(&format!("Availability for {tier}, from 1,000 bookings to 100,000"), "Flat", result);
    }
}
