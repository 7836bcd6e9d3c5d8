//! Requests to `rwd-mail`.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::protocol::protocol;
use crate::{Email, Secret};

protocol! {
    MailRequest at Mail {
        SendMail -> Delivery, from Auth | Booking;
        CheckMail -> MailHealth, from Operator | Auth;
        ListStuck -> Vec<StuckMail>, from Operator | Auth;
    }
}

/// Stores the mail, then waits a few seconds for its first attempt.
#[derive(Debug, Serialize, Deserialize)]
pub struct SendMail {
    /// A mail that is asked for again under the same id is sent once.
    pub id: String,
    pub to: Email,
    pub subject: Secret,
    pub text: Secret,
    pub html: Secret,
    /// Where one POST stops mails of this kind (RFC 8058).
    pub unsubscribe: Option<String>,
    pub attachments: Vec<Attachment>,
    /// When it is no longer worth sending.
    pub expires: Timestamp,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    /// A media type.
    pub kind: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Delivery {
    Sent,
    /// Not yet; the outbox keeps trying.
    Delayed(String),
    /// The carrier will never take it.
    Refused(String),
}

/// Asks the carrier whether it would take mail, and sends none.
#[derive(Debug, Serialize, Deserialize)]
pub struct CheckMail;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MailHealth {
    pub carrier: String,
    pub problem: Option<String>,
    pub waiting: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListStuck;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StuckMail {
    pub to: Email,
    pub since: Timestamp,
    pub attempts: u32,
    pub why: String,
    pub still_trying: bool,
}
