//! The inputs of the tools for sessions: who comes, who came, and who performed what.

use jiff::civil::Date;
use rw_wire::{Email, ShowName};
use schemars::JsonSchema;
use serde::Deserialize;

use super::booking::Paging;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OneSession {
    /// The session's id, which is its booking's.
    #[serde(alias = "bookingId")]
    pub session_id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Invitation {
    /// The session's id, which is its booking's.
    #[serde(alias = "bookingId")]
    pub session_id: String,
    /// Their email address. They need no account.
    #[schemars(with = "String")]
    pub email: Email,
    /// Their name, as credits should have it.
    pub name: String,
    /// Such as guitarist or engineer.
    pub role: Option<String>,
    /// Which of the booking's characters they play. Only whoever booked for the show can say.
    #[serde(default)]
    pub characters: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OneParticipant {
    /// The session's id, which is its booking's.
    #[serde(alias = "bookingId")]
    pub session_id: String,
    /// From list_participants.
    pub participant_id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Arrival {
    /// The session's id, which is its booking's.
    #[serde(alias = "bookingId")]
    pub session_id: String,
    /// For staff and the kiosk: who has arrived. Without it, the person themselves.
    pub participant_id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Credit {
    /// The session's id, which is its booking's.
    #[serde(alias = "bookingId")]
    pub session_id: String,
    /// From list_participants.
    pub participant_id: String,
    /// What they did, such as guitar, lead vocals or mixing.
    pub role: String,
    /// The track or piece that they did it on.
    pub work: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OneCredit {
    /// The session's id, which is its booking's.
    #[serde(alias = "bookingId")]
    pub session_id: String,
    /// From get_contributions.
    pub contribution_id: String,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Provenance {
    /// Only this session.
    pub session_id: Option<String>,
    /// For staff: only this studio.
    pub studio_id: Option<String>,
    /// Only this show, by its id from list_shows.
    #[schemars(with = "Option<String>")]
    pub show: Option<ShowName>,
    /// With a show, only this episode, by its id.
    pub episode: Option<String>,
    /// Part of a character's name.
    pub character: Option<String>,
    /// Part of a track's or an episode's title.
    pub work: Option<String>,
    /// Part of a role, such as guitar.
    pub role: Option<String>,
    /// The first day, as YYYY-MM-DD. Five years ago, unless given.
    #[schemars(with = "Option<String>")]
    pub from: Option<Date>,
    #[serde(flatten)]
    pub paging: Paging,
}
