//! A booking as each kind of person sees it. Each type holds the one before it, and has no field for what comes after.

use jiff::civil::Date;
use rw_tools::desk::booking::Status;
use serde::Serialize;

use crate::booking::{Booking, Contact};
use crate::money::Money;
use crate::studio::Studio;

/// For a participant.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    booking_id: String,
    session_id: String,
    status: Status,
    studio_id: String,
    studio: String,
    time_zone: String,
    date: Date,
    start: String,
    end: String,
    /// No time has been asked for or settled, so `start` and `end` are the day's opening hours.
    any_time: bool,
    room: Option<String>,
    title: Option<String>,
    artist: Option<String>,
    episode: Option<Episode>,
}

/// All that is told of the show.
#[derive(Serialize)]
struct Episode {
    title: String,
    characters: Vec<String>,
}

/// For its customer.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OwnBooking {
    #[serde(flatten)]
    session: Session,
    price: Option<Money>,
    quote_note: Option<String>,
    notes: Option<String>,
}

/// For staff.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StudioBooking {
    #[serde(flatten)]
    booking: OwnBooking,
    room_id: Option<String>,
    contact: Contact,
}

impl Session {
    pub fn of(studio: &Studio, booking: &Booking) -> Session {
        let episode = |pass: &rw_wire::auth::Pass| Episode {
            title: pass.episode_title.clone(),
            characters: pass.parts.characters.clone(),
        };
        Session {
            booking_id: booking.id.clone(),
            session_id: booking.id.clone(),
            status: booking.status,
            studio_id: studio.id.clone(),
            studio: studio.name.clone(),
            time_zone: studio.zone_name(),
            date: booking.day,
            start: studio.moment(booking.span.start),
            end: studio.moment(booking.span.end),
            any_time: !booking.timed,
            room: booking.room.as_ref().and_then(|id| studio.room(id).ok()).map(|room| room.name.clone()),
            title: booking.title.clone(),
            artist: booking.artist.clone(),
            episode: booking.pass.as_ref().map(episode),
        }
    }
}

pub fn price_of(booking: &Booking) -> Option<Money> {
    booking.price.map(|amount| Money { amount, currency: booking.currency.clone() })
}

impl OwnBooking {
    pub fn of(studio: &Studio, booking: &Booking) -> OwnBooking {
        let (quote_note, notes) = (booking.quote_note.clone(), booking.notes.clone());
        OwnBooking { session: Session::of(studio, booking), price: price_of(booking), quote_note, notes }
    }
}

impl StudioBooking {
    pub fn of(studio: &Studio, booking: &Booking) -> StudioBooking {
        let (room_id, contact) = (booking.room.clone(), booking.contact.clone());
        StudioBooking { booking: OwnBooking::of(studio, booking), room_id, contact }
    }
}
