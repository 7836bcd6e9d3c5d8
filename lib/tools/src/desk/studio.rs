//! The inputs of the tools that run a studio.

use jiff::civil::Date;
use rw_wire::Email;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Guest,
    Staff,
    Owner,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Weekday {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

impl Weekday {
    pub const ALL: [Weekday; 7] = [Self::Mon, Self::Tue, Self::Wed, Self::Thu, Self::Fri, Self::Sat, Self::Sun];
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Opening {
    pub days: Vec<Weekday>,
    /// HH:MM.
    pub opens: String,
    /// HH:MM. If it is no later than `opens`, it is on the next day.
    pub closes: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OneStudio {
    /// The studio's id, from find_studio.
    pub studio_id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// Its name in the directory.
    pub name: Option<String>,
    /// A sentence or two for the directory.
    pub about: Option<String>,
    /// An IANA name, such as Europe/Madrid.
    pub time_zone: Option<String>,
    /// An ISO 4217 code, such as EUR. Rooms' rates keep their numbers.
    pub currency: Option<String>,
    /// The whole week. A day in none of them is closed.
    pub hours: Option<Vec<Opening>>,
    /// How long a slot is: 15 to 720.
    pub slot_minutes: Option<u32>,
    /// The least gap between two sessions in a room: 0 to 240.
    pub buffer_minutes: Option<u32>,
    /// How far ahead anyone but staff must ask: 0 to 2160.
    pub notice_hours: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RoomChange {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// The room to change. Leave it out for a new one.
    pub room_id: Option<String>,
    /// The room's name.
    pub name: Option<String>,
    /// For an hour, in minor units of the studio's currency.
    pub rate: Option<u32>,
    /// A retired room takes no more bookings.
    pub retired: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewClosure {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// The first day, as YYYY-MM-DD.
    #[schemars(with = "String")]
    pub from: Date,
    /// The last day, if another.
    #[schemars(with = "Option<String>")]
    pub to: Option<Date>,
    /// Only this room.
    pub room_id: Option<String>,
    /// For staff to read.
    pub reason: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OneClosure {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// From get_studio.
    pub closure_id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Membership {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// The address of the person's account.
    #[schemars(with = "String")]
    pub email: Email,
    /// Leave it out to remove them, with their shares and their places in artists.
    pub level: Option<Level>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ArtistChange {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// The artist to change. Leave it out for a new one.
    pub artist_id: Option<String>,
    /// The artist's name.
    pub name: String,
    /// All of its members' addresses. With none, the artist is removed.
    #[schemars(with = "Vec<String>")]
    pub members: Vec<Email>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewShare {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// Whose it is. They become a guest if they are no member.
    #[schemars(with = "Option<String>")]
    pub email: Option<Email>,
    /// Or else, which artist's.
    pub artist_id: Option<String>,
    /// Only for this room.
    pub room_id: Option<String>,
    /// The last day that it can book, as YYYY-MM-DD.
    #[schemars(with = "Option<String>")]
    pub until: Option<Date>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OneShare {
    /// The studio's id, from find_studio.
    pub studio_id: String,
    /// From get_studio.
    pub share_id: String,
}
