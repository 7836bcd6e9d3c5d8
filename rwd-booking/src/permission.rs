//! Who may do what. Every tool, from MCP or from a page, passes through [`permit`].

use rw_tools::Effect;
use rw_tools::desk::studio::Level;
use rw_wire::booking::UserType;
use rw_wire::{Outcome, Refusal, RefusalKind};

/// What someone is to one studio, and to one of its bookings if the call is about one.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub user_type: UserType,
    /// Their connection may only read.
    pub read_only: bool,
    pub is_its_kiosk: bool,
    pub level: Option<Level>,
    pub is_customer: bool,
    pub is_participant: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Account,
    Level(Level),
    /// Or staff.
    Customer,
    /// Or the customer, or staff.
    Participant,
    /// Staff or the kiosk; and, for one session, its own people.
    Door,
}

pub const STAFF: Need = Need::Level(Level::Staff);
pub const OWNER: Need = Need::Level(Level::Owner);

/// The level that they act at.
pub fn permit(standing: Standing, need: Need, effect: Effect) -> Outcome<Option<Level>> {
    let Standing { user_type, is_customer, is_participant, .. } = standing;
    let level = match user_type {
        _ if effect != Effect::Reads && (standing.read_only || user_type == UserType::ReadOnly) => {
            return Err(insufficient("This account or connection may only read."));
        }
        UserType::Kiosk if need == Need::Door && standing.is_its_kiosk => return Ok(None),
        UserType::Kiosk => return Err(insufficient("A kiosk can only check people in, at its own studio.")),
        UserType::GlobalAdmin => Some(Level::Owner),
        UserType::Ordinary | UserType::ReadOnly => standing.level,
    };
    let is_staff = level >= Some(Level::Staff);
    let (is_met, who) = match need {
        Need::Account => (true, ""),
        Need::Level(Level::Guest) => (level.is_some(), "the studio's members. Anyone can ask with request_booking"),
        Need::Level(Level::Staff) => (is_staff, "the studio's staff"),
        Need::Level(Level::Owner) => (level == Some(Level::Owner), "the studio's owner"),
        Need::Customer => (is_staff || is_customer, "the booking's customer and the studio's staff"),
        Need::Participant | Need::Door => {
            (is_staff || is_customer || is_participant, "the session's people and the studio's staff")
        }
    };
    if is_met { Ok(level) } else { Err(insufficient(format!("That is for {who}."))) }
}

pub fn insufficient(why: impl Into<String>) -> Refusal {
    RefusalKind::Forbidden.because("INSUFFICIENT_PERMISSIONS", why)
}
