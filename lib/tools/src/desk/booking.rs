//! The inputs of the tools that find, make and change bookings.

use jiff::civil::Date;
use rw_wire::{Email, ShowName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Setup,
    Quoted,
    Booked,
    Completed,
    Declined,
    Cancelled,
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Paging {
    /// nextCursor, from the page before.
    pub cursor: Option<String>,
    /// How many to a page: 50, or up to 200.
    pub limit: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// Part of the studio's name.
    #[serde(default, alias = "query")]
    pub name: String,
    #[serde(flatten)]
    pub paging: Paging,
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Period {
    /// The first day, as YYYY-MM-DD. Today, unless given.
    #[schemars(with = "Option<String>")]
    pub from: Option<Date>,
    /// The last day: 90 days on, unless given, and at most a year after the first.
    #[schemars(with = "Option<String>")]
    pub to: Option<Date>,
    /// Only those with this status.
    pub status: Option<Status>,
    #[serde(flatten)]
    pub paging: Paging,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Diary {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    #[serde(flatten)]
    pub period: Period,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Feed {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    #[serde(flatten)]
    pub paging: Paging,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Day {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// The day in the studio's time zone, as YYYY-MM-DD.
    #[schemars(with = "String")]
    pub date: Date,
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct When {
    /// RFC 3339 with an offset, as a slot has it, or HH:MM by the studio's clock.
    pub start: Option<String>,
    /// In the same form. Without it, the booking is one slot long, or as long as it was.
    pub end: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Purpose {
    /// What the session is for, such as a track's name.
    pub title: Option<String>,
    /// The contact's telephone number.
    pub phone: Option<String>,
    /// Anything that the studio should know.
    pub notes: Option<String>,
    /// For a show's voices: its id, from list_shows. The studio learns only the episode's title and the characters' names.
    #[schemars(with = "Option<String>")]
    pub show: Option<ShowName>,
    /// With a show, the episode's id.
    pub episode: Option<String>,
    /// With a show, the characters to record.
    #[serde(default)]
    pub characters: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Inquiry {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// The day wanted, as YYYY-MM-DD.
    #[schemars(with = "String")]
    pub date: Date,
    /// The contact's name.
    pub name: String,
    /// The contact's email address.
    #[schemars(with = "String")]
    pub email: Email,
    #[serde(flatten)]
    pub when: When,
    #[serde(flatten)]
    pub purpose: Purpose,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// The day, as YYYY-MM-DD.
    #[schemars(with = "String")]
    pub date: Date,
    /// From check_availability. Without it, the first room that is free.
    pub room_id: Option<String>,
    /// The artist that it is for, from list_my_orgs.
    pub artist_id: Option<String>,
    /// The contact's name, if not the person's own.
    pub name: Option<String>,
    /// The contact's address, if not the person's own.
    #[schemars(with = "Option<String>")]
    pub email: Option<Email>,
    #[serde(flatten)]
    pub when: When,
    #[serde(flatten)]
    pub purpose: Purpose,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OneBooking {
    /// The booking's id.
    pub booking_id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Move {
    /// The booking's id.
    pub booking_id: String,
    /// Another day, as YYYY-MM-DD.
    #[schemars(with = "Option<String>")]
    pub date: Option<Date>,
    /// For members: another room.
    pub room_id: Option<String>,
    #[serde(flatten)]
    pub when: When,
}

#[derive(Deserialize, JsonSchema)]
pub struct Quote {
    #[serde(flatten)]
    pub place: Move,
    /// The whole price, in minor units of the studio's currency. Without it, the room's rate.
    pub amount: Option<u32>,
    /// What the price includes.
    pub note: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Acceptance {
    /// The booking's id.
    pub booking_id: String,
    /// The price that the person agreed to. If the quote has changed since, it is not accepted.
    pub amount: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    /// The booking's id.
    pub booking_id: String,
    /// Told to the other side.
    pub reason: Option<String>,
}
