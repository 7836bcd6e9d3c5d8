//! A day's slots, in as much detail as the caller may have.

use jiff::civil::Date;
use rw_tools::desk::booking::{Day, Period};
use serde::Serialize;

use super::{Answer, lists};
use crate::calendar::{Obstacle, Span};
use crate::call::Call;
use crate::input;
use crate::money::Money;
use crate::permission::Need;
use crate::views::StudioBooking;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Availability {
    date: Date,
    time_zone: String,
    #[serde(flatten)]
    tier: Tier,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Tier {
    /// Only the free ones, and each once however many rooms are free.
    Public {
        slots: Vec<Slot>,
    },
    Member {
        slots: Vec<RoomSlot>,
    },
    Staff {
        slots: Vec<RoomSlot>,
        bookings: Vec<StudioBooking>,
    },
}

#[derive(Serialize)]
struct Slot {
    start: String,
    end: String,
    status: SlotStatus,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum SlotStatus {
    Available,
    Booked,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RoomSlot {
    #[serde(flatten)]
    slot: Slot,
    room_id: String,
    room: String,
    /// For an hour.
    rate: Money,
}

pub fn check(call: &Call, Day { studio_id, date }: Day) -> Answer<Availability> {
    let visit = call.at_studio(&studio_id, Need::Account)?;
    let (studio, date) = (&visit.studio, input::day(date)?);
    let calendar = studio.calendar(call.db, date, studio.earliest(visit.is_staff(), call.now), "")?;
    let (spans, rooms) = (calendar.slots(date), studio.rooms_among(None)?);
    let slot = |span: &Span, status| Slot { start: studio.moment(span.start), end: studio.moment(span.end), status };
    let by_room = || {
        let pairs = spans.iter().flat_map(|span| rooms.iter().map(move |room| (span, room)));
        let slots = pairs.filter_map(|(span, room)| {
            let status = match calendar.judge(&room.id, *span) {
                Ok(()) => SlotStatus::Available,
                Err(Obstacle::Taken) => SlotStatus::Booked,
                Err(_) => return None,
            };
            Some(RoomSlot {
                slot: slot(span, status),
                room_id: room.id.clone(),
                room: room.name.clone(),
                rate: studio.money(room.rate),
            })
        });
        slots.collect()
    };
    let tier = match visit.level {
        None => {
            let free = spans.iter().filter(|span| rooms.iter().any(|room| calendar.judge(&room.id, **span).is_ok()));
            Tier::Public { slots: free.map(|span| slot(span, SlotStatus::Available)).collect() }
        }
        Some(_) if visit.is_staff() => {
            let day = Period { from: Some(date), to: Some(date), ..Period::default() };
            Tier::Staff { slots: by_room(), bookings: lists::of_studio(&visit, &day)?.bookings }
        }
        Some(_) => Tier::Member { slots: by_room() },
    };
    Ok(Availability { date, time_zone: studio.zone_name(), tier })
}
