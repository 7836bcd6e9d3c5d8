//! Requests to `rwd-booking`. Like a show's daemon, it reads people's JSON itself.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::Email;
use crate::auth::{Caller, Ordered};
use crate::protocol::protocol;

protocol! {
    BookingRequest at Booking {
        UseDesk -> String, from Web;
        OfferTools -> Vec<String>, from Web;
        ReadDirectory -> String, from Web;
        ExportCredits -> Vec<[String; 8]>, from Web;
        FetchLines -> Vec<u8>, from Web;

        AddStudio in Ordered -> AddedStudio, from Operator | Web;
        ListStudios in Ordered -> Studios, from Operator | Web;
        AddStudioOwner in Ordered -> (), from Operator | Web;
        CloseStudio in Ordered -> (), from Operator | Web;
        SetUserType in Ordered -> (), from Operator | Web;
    }
}

/// One tool, from MCP or from Studio. `input` and the answer are JSON objects.
#[derive(Debug, Serialize, Deserialize)]
pub struct UseDesk {
    pub caller: Caller,
    pub tool: String,
    pub input: String,
}

/// The names of the tools that are worth listing for them. With no studio, there are none.
#[derive(Debug, Serialize, Deserialize)]
pub struct OfferTools(pub Caller);

/// As `find_studio`, for anyone.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadDirectory {
    pub ip: IpAddr,
    pub name: String,
    pub cursor: Option<String>,
    pub limit: Option<u32>,
}

/// A session's credits as rows, with their headings first.
#[derive(Debug, Serialize, Deserialize)]
pub struct ExportCredits {
    pub caller: Caller,
    pub session: String,
}

/// The PDF of the lines that the caller is to perform at a session.
#[derive(Debug, Serialize, Deserialize)]
pub struct FetchLines {
    pub caller: Caller,
    pub session: String,
}

/// As a person types it.
#[derive(Debug, Serialize, Deserialize)]
pub struct AddStudio {
    pub name: String,
    pub owner: String,
    pub time_zone: String,
    pub rooms: Vec<String>,
    /// Such as `09:00-18:00`, for every day.
    pub hours: String,
    /// For an hour, such as `40` or `39.50`.
    pub rate: String,
    pub currency: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AddedStudio {
    pub id: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListStudios;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Studios {
    pub studios: Vec<KeptStudio>,
    pub user_types: Vec<SetUserType>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptStudio {
    pub id: String,
    pub name: String,
    pub time_zone: String,
    pub owners: Vec<Email>,
    pub rooms: u32,
    pub example: bool,
}

/// For a studio whose own owners cannot.
#[derive(Debug, Serialize, Deserialize)]
pub struct AddStudioOwner {
    pub studio: String,
    pub email: Email,
}

/// It leaves the directory and takes no more bookings. Its sessions and credits stay.
#[derive(Debug, Serialize, Deserialize)]
pub struct CloseStudio(pub String);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SetUserType {
    pub email: Email,
    pub user_type: UserType,
    /// A kiosk's.
    pub studio: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UserType {
    #[default]
    Ordinary,
    GlobalAdmin,
    ReadOnly,
    Kiosk,
}
