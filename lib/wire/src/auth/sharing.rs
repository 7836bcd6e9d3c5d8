//! Who is in a show: its people, invitations, requests for access, and offers of ownership.
//!
//! Roles, addresses and ids come as the text that was sent, since what is wrong with them is said only to those who may ask.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Named;
use crate::show::Role;
use crate::{Email, Refusal, Secret, ShowName, UserId};

#[derive(Debug, Serialize, Deserialize)]
pub struct ListPeople(pub ShowName);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct People {
    pub people: Vec<Member>,
    pub you: Rights,
    pub editors_can_invite: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Member {
    pub id: UserId,
    pub name: String,
    /// Only for those who manage the show's people.
    pub email: Option<Email>,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rights {
    pub role: Role,
    /// May change roles, and remove people.
    pub manage: bool,
    /// May invite, and answer requests.
    pub invite: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ChangeRole {
    pub show: ShowName,
    pub person: String,
    pub role: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RemovePerson {
    pub show: ShowName,
    pub person: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ChangeSharing {
    pub show: ShowName,
    pub editors_can_invite: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct LeaveShow(pub ShowName);

#[derive(Debug, Serialize, Deserialize)]
pub struct ListInvitations(pub ShowName);

#[derive(Debug, Serialize, Deserialize)]
pub struct Invitations {
    pub invitations: Vec<Invitation>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OneInvitation {
    pub invitation: Invitation,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Invitation {
    pub id: String,
    pub show: ShowCard,
    pub email: Email,
    pub role: Role,
    pub note: String,
    pub by: Named,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
    pub state: InvitationState,
}

/// What someone who is not in a show may be told of it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShowCard {
    pub key: ShowName,
    pub title: String,
    pub owner: Named,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InvitationState {
    Pending,
    Expired,
    Declined,
    Accepted,
    Revoked,
}

impl InvitationState {
    /// Why the invitation no longer works, if it does not.
    pub fn refusal(self) -> Option<Refusal> {
        let message = match self {
            Self::Pending => return None,
            Self::Expired => "That invitation has expired. Ask for a new one.",
            Self::Declined => "That invitation was declined.",
            Self::Accepted => "That invitation has already been accepted.",
            Self::Revoked => "That invitation was revoked.",
        };
        Some(crate::RefusalKind::Gone.because("invitation_gone", message))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Invite {
    pub show: ShowName,
    pub emails: Vec<String>,
    pub role: String,
    pub note: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Invited {
    pub invitations: Vec<Invitation>,
    pub refused: Vec<(String, Refusal)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ResendInvitation {
    pub show: ShowName,
    pub id: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RevokeInvitation {
    pub show: ShowName,
    pub id: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListMyInvitations;

#[derive(Debug, Serialize, Deserialize)]
pub struct AcceptInvitation(pub String);

#[derive(Debug, Serialize, Deserialize)]
pub struct DeclineInvitation(pub String);

/// By the token in its mail.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadInvitationLink(pub Secret);

#[derive(Debug, Serialize, Deserialize)]
pub struct DeclineByLink {
    pub token: Secret,
    pub ip: std::net::IpAddr,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AskForAccess {
    pub show: ShowName,
    pub note: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Asked {
    pub request: AccessRequest,
    /// They had not already asked.
    pub new: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListAccessRequests(pub ShowName);

#[derive(Debug, Serialize, Deserialize)]
pub struct AccessRequests {
    pub requests: Vec<AccessRequest>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AccessRequest {
    pub id: String,
    pub person: crate::show::Person,
    pub note: String,
    pub created_at: Timestamp,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AnswerAccessRequest {
    pub show: ShowName,
    pub id: String,
    /// `None` declines.
    pub role: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadOffer(pub ShowName);

#[derive(Debug, Serialize, Deserialize)]
pub struct OneOffer {
    pub offer: Option<Offer>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub to: Named,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OfferShow {
    pub show: ShowName,
    pub to: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WithdrawOffer(pub ShowName);

#[derive(Debug, Serialize, Deserialize)]
pub struct AcceptOffer(pub ShowName);

#[derive(Debug, Serialize, Deserialize)]
pub struct DeclineOffer(pub ShowName);
